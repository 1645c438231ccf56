"""Ask the lead a question about a sentence, answer it, or remove it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr
from app.gui.editor.state import EditorState
from app.gui.theme import plain_label, styled
from app.workflow.annotation import sentences
from app.workflow.core.change import Change
from app.workflow.core.rows import FlagKind

_LONGEST_QUOTE = 240


class LineDialog(QDialog):
    """A dialog that quotes a text and asks for one line about it."""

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

    def open_and_save(self, editor_state: EditorState, save: Callable[[str], Change]) -> None:
        """Open the dialog. When it is accepted, store its text with `save`."""
        self._save: Callable[[], None] = lambda: editor_state.apply(save(self.field.text()))
        self.open()

    def accept(self) -> None:
        """Save and close. If saving fails, stay open with the typed text."""
        with showing_errors(self):
            self._save()
            super().accept()


def ask_lead(parent: QWidget, editor_state: EditorState) -> None:
    if view := editor_state.view:
        question, sentence = view.flag(FlagKind.QUESTION), view.sentence
        quote = sentence.span.of(editor_state.session.text(sentence.record_id))
        prompt = tr("What would you like to ask about this sentence?")
        dialog = LineDialog(
            parent, tr("Ask the lead"), quote, prompt, question.text if question else ""
        )
        dialog.open_and_save(editor_state, partial(sentences.flag, editor_state.session, sentence))


def answer_question(parent: QWidget, editor_state: EditorState) -> None:
    if (view := editor_state.view) and (question := view.flag(FlagKind.QUESTION)):
        dialog = LineDialog(
            parent, tr("Answer"), question.text, tr("Your answer:"), question.answer
        )
        dialog.open_and_save(
            editor_state, partial(sentences.answer, editor_state.session, question.id)
        )


def withdraw_question(editor_state: EditorState) -> None:
    if (view := editor_state.view) and (question := view.flag(FlagKind.QUESTION)):
        editor_state.apply(sentences.remove_flag(editor_state.session, question.id))
