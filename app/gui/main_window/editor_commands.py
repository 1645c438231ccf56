"""Editor commands that need the window, for a dialog, the clipboard or the worker."""

from functools import partial
from importlib.metadata import version

from PySide6.QtWidgets import QApplication

from app.gui.canvas.caret import sentence_at
from app.gui.common import preferences
from app.gui.common.command import Command, Menu, caret_commands, command_group
from app.gui.common.dialogs import PRODUCT, inform
from app.gui.common.i18n import tr
from app.gui.editor import bulk_actions, questions, selection_actions
from app.gui.editor.entity_actions import NOTHING_SELECTED
from app.gui.editor.shortcut_sheet import ShortcutSheet
from app.gui.encoder import commands as encoder
from app.gui.main_window.window import MainWindow
from app.workflow.core.rows import FlagKind
from app.workflow.jobs.queue import cancel_jobs
from app.workflow.training.layer_triggers import request_full_retrain
from cner_model.text import Message


def _undo_or_redo(window: MainWindow, *, undoing: bool) -> None:
    bulk_actions.undo_or_redo(window, window.navigator, undoing=undoing)
    window.poller.recount_repeats()


def _confirm_repeats(window: MainWindow) -> None:
    bulk_actions.confirm_repeats(window, window.editor_state)
    window.poller.recount_repeats()


def _copy(window: MainWindow) -> None:
    page, selection = window.editor_state.page, window.editor_state.selection
    fragments = selection.text_ranges or (
        selection.selected_key.fragments if selection.selected_key else ()
    )
    if page and fragments:
        QApplication.clipboard().setText(" ".join(part.of(page.text) for part in fragments))


def _move_by_line(window: MainWindow, step: int, *, extend: bool = False) -> None:
    editor_state, column = window.editor_state, window.canvas.column
    if column and editor_state.page and editor_state.sentence:
        caret = editor_state.selection.caret
        offset = column.offset_beside(sentence_at(editor_state.page.spans, caret), caret, step)
        selection_actions.put_caret(editor_state, offset, extend=extend)


def _write_note(window: MainWindow) -> None:
    if window.editor_state.selected_annotation is None or window.editor_state.selection.text_ranges:
        window.editor_state.show_hint(NOTHING_SELECTED)
        return
    preferences.SHOWS_DETAILS.set(True)
    window.workspace.show_panels()
    window.workspace.details.note.setFocus()
    window.workspace.details.note.end(False)


def _show_history(window: MainWindow) -> None:
    from app.gui.team.history import show_history

    if selected_annotation := window.editor_state.selected_annotation:
        show_history(window, selected_annotation)


def _is_entity_selected(window: MainWindow) -> bool:
    return (
        selected_annotation := window.editor_state.selected_annotation
    ) is not None and not selected_annotation.suggested


def _has_question(window: MainWindow) -> bool:
    return (view := window.editor_state.view) is not None and view.flag(
        FlagKind.QUESTION
    ) is not None


def _retrain(window: MainWindow) -> None:
    request_full_retrain(window.session.project)
    window.poller.worker.start()
    window.poller.poll()


def _cancel_training(window: MainWindow) -> None:
    cancel_jobs(window.session.project)
    window.poller.poll()


def _about(window: MainWindow) -> None:
    summary = tr("Every change is saved at once. Your records never leave the project.")
    inform(window, f"{PRODUCT} {version('cner-annotator')}\n\n{summary}")


HISTORY_COMMANDS: list[Command[MainWindow]] = command_group(
    Menu.EDIT,
    "history",
    ("undo", Message("Undo"), partial(_undo_or_redo, undoing=True), "Ctrl+Z"),
    ("redo", Message("Redo"), partial(_undo_or_redo, undoing=False), "Ctrl+Y Ctrl+Shift+Z"),
)

CANVAS_COMMANDS: list[Command[MainWindow]] = [
    *caret_commands(
        ("Up", Message("Previous line"), partial(_move_by_line, step=-1)),
        ("Down", Message("Next line"), partial(_move_by_line, step=1)),
    ),
    Command("copy", Message("Copy"), _copy, Menu.EDIT, "selection", ("Ctrl+C",)),
    Command("note", Message("Write a note"), _write_note, Menu.ENTITY, "about", ("M",)),
    Command(
        "history",
        Message("History…"),
        _show_history,
        Menu.ENTITY,
        "about",
        available=_is_entity_selected,
    ),
    Command(
        "confirm_record",
        Message("Confirm the whole record"),
        lambda window: bulk_actions.confirm_record(window, window.navigator),
        Menu.SENTENCE,
        "bulk",
        ("Ctrl+Return", "Ctrl+Enter"),
    ),
    Command(
        "confirm_repeats",
        Message("Confirm repeats…"),
        _confirm_repeats,
        Menu.SENTENCE,
        "bulk",
    ),
    Command(
        "flag",
        Message("Ask the lead…"),
        lambda window: questions.ask_lead(window, window.editor_state),
        Menu.SENTENCE,
        "questions",
        ("L",),
    ),
    Command(
        "answer",
        Message("Answer the question…"),
        lambda window: questions.answer_question(window, window.editor_state),
        Menu.SENTENCE,
        "questions",
        lead_only=True,
        available=_has_question,
    ),
    Command(
        "withdraw_question",
        Message("Remove the question"),
        lambda window: questions.withdraw_question(window.editor_state),
        Menu.SENTENCE,
        "questions",
        available=_has_question,
    ),
]

WINDOW_COMMANDS: list[Command[MainWindow]] = [
    Command(
        "retrain", Message("Retrain"), _retrain, Menu.PROJECT, "training", ("F5",), lead_only=True
    ),
    Command(
        "cancel_training",
        Message("Cancel training"),
        _cancel_training,
        Menu.PROJECT,
        "training",
        lead_only=True,
    ),
    *encoder.COMMANDS,
    Command(
        "shortcuts",
        Message("Keys and mouse"),
        lambda window: ShortcutSheet(window, window.menus).open(),
        Menu.HELP,
        keys=("F1",),
    ),
    Command("about", Message("About"), _about, Menu.HELP),
]
