"""Commands that need the window: for a dialog, the clipboard or the worker."""

from __future__ import annotations

from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from app.gui.canvas.caret import sentence_at
from app.gui.common import preferences
from app.gui.common.command import Command, Menu
from app.gui.common.dialogs import PRODUCT, inform
from app.gui.common.i18n import tr
from app.gui.editor import selection_actions, sentence_dialogs
from app.gui.editor.commands.rows import caret_rows, rows
from app.gui.editor.entity_actions import NOTHING_IN_HAND
from app.gui.editor.shortcut_sheet import ShortcutSheet
from app.workflow.core.rows import FlagKind
from app.workflow.jobs.queue import cancel_jobs, request_retrain
from cner_model.text import Message

if TYPE_CHECKING:
    from app.gui.main_window.window import MainWindow


def _replay(window: MainWindow, *, undoing: bool) -> None:
    sentence_dialogs.replay(window, window.navigator, undoing=undoing)


def _copy(window: MainWindow) -> None:
    page, chosen = window.editor_state.page, window.editor_state.selection
    fragments = chosen.loose or (chosen.picked.fragments if chosen.picked else ())
    if page and fragments:
        QApplication.clipboard().setText(" ".join(part.of(page.text) for part in fragments))


def _move_by_line(window: MainWindow, step: int, *, extend: bool = False) -> None:
    editor_state, column = window.editor_state, window.canvas.column
    if column and editor_state.page and editor_state.sentence:
        caret = editor_state.selection.caret
        offset = column.offset_beside(sentence_at(editor_state.page.spans, caret), caret, step)
        selection_actions.put_caret(editor_state, offset, extend=extend)


def _write_note(window: MainWindow) -> None:
    if window.editor_state.held is None or window.editor_state.selection.loose:
        window.editor_state.on_hint(NOTHING_IN_HAND)
        return
    preferences.SHOWS_DETAILS.set(True)
    window.workspace.show_panels()
    window.workspace.details.note.setFocus()
    window.workspace.details.note.end(False)


def _show_history(window: MainWindow) -> None:
    from app.gui.team.history import show_history

    if held := window.editor_state.held:
        show_history(window, held)


def _holds_entity(window: MainWindow) -> bool:
    return (held := window.editor_state.held) is not None and not held.suggested


def _has_question(window: MainWindow) -> bool:
    return (view := window.editor_state.view) is not None and view.mark(
        FlagKind.QUESTION
    ) is not None


def _retrain(window: MainWindow) -> None:
    request_retrain(window.session.project)
    window.poller.worker.start()
    window.poller.poll()


def _cancel_training(window: MainWindow) -> None:
    cancel_jobs(window.session.project)
    window.poller.poll()


def _quit(window: MainWindow) -> None:
    window.close()


def _about(window: MainWindow) -> None:
    promise = tr("Every change is saved at once. Your records never leave the project.")
    inform(window, f"{PRODUCT} {version('cner-annotator')}\n\n{promise}")


HISTORY_COMMANDS: list[Command[MainWindow]] = rows(
    Menu.EDIT,
    "history",
    ("undo", Message("Undo"), partial(_replay, undoing=True), "Ctrl+Z"),
    ("redo", Message("Redo"), partial(_replay, undoing=False), "Ctrl+Y Ctrl+Shift+Z"),
)

CANVAS_COMMANDS: list[Command[MainWindow]] = [
    *caret_rows(
        ("Up", Message("Up a line"), partial(_move_by_line, step=-1)),
        ("Down", Message("Down a line"), partial(_move_by_line, step=1)),
    ),
    Command("copy", Message("Copy"), _copy, Menu.EDIT, "selection", ("Ctrl+C",)),
    Command("note", Message("Write a note"), _write_note, Menu.ENTITY, "about", ("M",)),
    Command(
        "history", Message("History…"), _show_history, Menu.ENTITY, "about", available=_holds_entity
    ),
    Command(
        "confirm_record",
        Message("Confirm the whole record"),
        lambda window: sentence_dialogs.confirm_record(window, window.navigator),
        Menu.SENTENCE,
        "bulk",
        ("Ctrl+Return", "Ctrl+Enter"),
    ),
    Command(
        "confirm_repeats",
        Message("Confirm repeats…"),
        lambda window: sentence_dialogs.confirm_repeats(window, window.editor_state),
        Menu.SENTENCE,
        "bulk",
    ),
    Command(
        "flag",
        Message("Ask the lead…"),
        lambda window: sentence_dialogs.ask_lead(window, window.editor_state),
        Menu.SENTENCE,
        "questions",
        ("L",),
    ),
    Command(
        "answer",
        Message("Answer the question…"),
        lambda window: sentence_dialogs.answer_question(window, window.editor_state),
        Menu.SENTENCE,
        "questions",
        lead_only=True,
        available=_has_question,
    ),
    Command(
        "withdraw_question",
        Message("Remove the question"),
        lambda window: sentence_dialogs.withdraw_question(window.editor_state),
        Menu.SENTENCE,
        "questions",
        available=_has_question,
    ),
]

WINDOW_COMMANDS: list[Command[MainWindow]] = [
    Command("quit", Message("Quit"), _quit, Menu.FILE, "quit", ("Ctrl+Q",)),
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
    Command(
        "shortcuts",
        Message("Keys and mouse"),
        lambda window: ShortcutSheet(window, window.menus).open(),
        Menu.HELP,
        keys=("F1",),
    ),
    Command("about", Message("About"), _about, Menu.HELP),
]
