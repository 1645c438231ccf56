"""The sentence commands that ask something first, or may take long."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from app.gui.common.dialogs import ask, refusals_shown
from app.gui.common.i18n import tr
from app.gui.common.tasks import run_task
from app.gui.editor.navigation import Navigator
from app.gui.editor.page import RecordPage
from app.gui.editor.state import EditorState, TextPosition
from app.gui.theme import plain_label, styled
from app.workflow.annotation import bulk, sentences
from app.workflow.core.change import Change
from app.workflow.core.rows import FlagKind
from app.workflow.core.undo import redo, undo
from app.workflow.suggestions.annotations import SentenceView
from cner_model.text import Message, Progress

_LONGEST_QUOTE = 240


class LineDialog(QDialog):
    """Asks for one line about a quoted text."""

    def __init__(self, parent: QWidget, title: str, quote: str, prompt: str, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(520)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.field = QLineEdit(text)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        styled(buttons.addButton(tr("Save"), QDialogButtonBox.ButtonRole.AcceptRole), "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        cut = quote[:_LONGEST_QUOTE] + "…" * (len(quote) > _LONGEST_QUOTE)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(plain_label(cut, "muted", wrap=True))
        for widget in (plain_label(prompt, wrap=True), self.field, buttons):
            layout.addWidget(widget)

    def then(self, editor_state: EditorState, save: Callable[[str], Change]) -> None:
        self._save: Callable[[], None] = lambda: editor_state.apply(save(self.field.text()))
        self.open()

    def accept(self) -> None:
        """Stays open, with what was typed, if it cannot be saved."""
        with refusals_shown(self):
            self._save()
            super().accept()


def ask_lead(parent: QWidget, editor_state: EditorState) -> None:
    if view := editor_state.view:
        asked, sentence = view.mark(FlagKind.QUESTION), view.sentence
        quote = sentence.span.of(editor_state.session.text(sentence.record_id))
        prompt = tr("What would you like to ask about this sentence?")
        dialog = LineDialog(parent, tr("Ask the lead"), quote, prompt, asked.text if asked else "")
        dialog.then(editor_state, partial(sentences.flag, editor_state.session, sentence))


def answer_question(parent: QWidget, editor_state: EditorState) -> None:
    if (view := editor_state.view) and (asked := view.mark(FlagKind.QUESTION)):
        dialog = LineDialog(parent, tr("Answer"), asked.text, tr("Your answer:"), asked.answer)
        dialog.then(editor_state, partial(sentences.answer, editor_state.session, asked.id))


def withdraw_question(editor_state: EditorState) -> None:
    if (view := editor_state.view) and (asked := view.mark(FlagKind.QUESTION)):
        editor_state.apply(sentences.remove_mark(editor_state.session, asked.id))


def confirm_record(parent: QWidget, navigator: Navigator) -> None:
    editor_state, page = navigator.editor_state, navigator.editor_state.page
    if page is None:
        return
    waiting = [index for index in range(len(page.spans)) if index not in page.confirmed]
    views = run_task(parent, tr("Confirm the record"), partial(_views_of, page, waiting))
    if views is None:
        return
    seen = {page.spans[index] for index in page.shown}
    # Confirming one of these unread would record that it holds no entities.
    unread = [view for view in views if view.blind and view.sentence.span not in seen]
    views = [view for view in views if view.sentence.span in seen or not view.blind]
    unseen = sum(view.sentence.span not in seen for view in views)
    question = tr(
        "Sentences of this record that have not been on the screen: {count}. "
        "Confirm them too, with their suggestions?",
        count=unseen,
    )
    if unseen and not ask(parent, question, tr("Confirm the record")):
        return
    seconds = sum(editor_state.stopwatch.seconds(view.sentence) for view in views)
    change = run_task(
        parent,
        tr("Confirm the record"),
        lambda _: sentences.confirm(editor_state.session, views, seconds),
    )
    for view in views:
        editor_state.stopwatch.reset(view.sentence)
    if not unread:
        navigator.advance(change or Change("confirm"))
        return
    editor_state.apply(change or Change("confirm"))
    navigator.visit(TextPosition(page.record_id, unread[0].sentence.span.start))
    editor_state.on_hint(
        Message(
            "Sentences left for you to read, because they have no suggestions: {count}.",
            count=len(unread),
        )
    )


def confirm_repeats(parent: QWidget, editor_state: EditorState) -> None:
    title = tr("Confirm repeats")
    count = run_task(parent, title, lambda _: bulk.count_repeats(editor_state.session))
    question = tr(
        "Sentences identical to confirmed ones: {count}. "
        "Confirm them with the same entities and attributes? You can undo it.",
        count=count,
    )
    if count == 0:
        editor_state.on_hint(Message("No unconfirmed sentence repeats a confirmed one."))
    elif count and ask(parent, question, title):
        change = run_task(parent, title, partial(bulk.confirm_repeats, editor_state.session))
        editor_state.apply(change or Change("confirm_repeats"))


def replay(parent: QWidget, navigator: Navigator, *, undoing: bool) -> None:
    """Undo or redo, and go to where it happened."""
    session, step = navigator.editor_state.session, undo if undoing else redo
    title = tr("Undo") if undoing else tr("Redo")
    if change := run_task(parent, title, lambda _: step(session.project, session.annotator.id)):
        navigator.show(change)
    else:
        idle = (
            Message("There is nothing to undo.")
            if undoing
            else Message("There is nothing to redo.")
        )
        navigator.editor_state.on_hint(idle)


def _views_of(page: RecordPage, indices: list[int], progress: Progress) -> list[SentenceView]:
    views = []
    for done, index in enumerate(indices):
        progress(Message("Reading the record"), done, len(indices))
        if view := page.view(index):
            views.append(view)
        elif page.trouble:
            raise page.trouble
    return views
