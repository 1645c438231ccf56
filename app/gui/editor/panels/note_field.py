"""The text field for the selected entity's note."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from app.gui.common.dialogs import warn
from app.gui.common.i18n import tr
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import CnerError

_LINE_BREAK_SIGN = "↵"


class NoteField(QLineEdit):
    """Edits a note. It saves on Enter and when it loses the focus, and Esc discards the edit.

    A note that cannot be saved stays in the field, which keeps the focus.
    """

    editing_finished = Signal()

    def __init__(self, store: Callable[[Annotation, str], None]) -> None:
        super().__init__()
        self._store = store
        self._annotation: Annotation | None = None
        self._selected: Annotation | None = None
        self._is_composing = False
        self._save_failed = False
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMaxLength(1_000_000)

    def show_note_of(self, annotation: Annotation | None) -> None:
        self._selected = annotation
        if self.isModified() or self._is_composing:
            return
        self._annotation = annotation
        self.setEnabled(annotation is not None)
        note = annotation.entity.note.replace("\n", _LINE_BREAK_SIGN) if annotation else ""
        # Setting the text would move the caret, and end a composition that is just beginning.
        if note != self.text() or not self.hasFocus():
            self.setText(note)
            self.setCursorPosition(0)

    def save(self) -> bool:
        """Store what was typed. If that fails, show the error and return False."""
        annotation, typed = self._annotation, self.text()
        if annotation is None or not self.isModified():
            return True
        self.setModified(False)
        try:
            self._store(annotation, typed.replace(_LINE_BREAK_SIGN, "\n"))
        except CnerError as error:
            self._keep_unsaved(annotation, typed, error)
            return False
        self._save_failed = False
        return True

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._is_composing = bool(event.preeditString())
        super().inputMethodEvent(event)
        if event.commitString():
            self.setModified(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_composing:
            # The input method is using this key to choose a candidate.
            return
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
            self._save_failed = False
            self.show_note_of(self._selected)
            self.editing_finished.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.save():
                self.editing_finished.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._is_composing = False
        # After a failed save, switching to the error box or another program must not retry it.
        if not (self._save_failed and event.reason() == Qt.FocusReason.ActiveWindowFocusReason):
            self.save()

    def _keep_unsaved(self, annotation: Annotation, typed: str, error: CnerError) -> None:
        self._annotation, self._save_failed = annotation, True
        self.setText(typed)
        self.setModified(True)
        advice = tr(
            "{cause}\n\nYour note is still in its field. Press Enter there to try again, or "
            "Esc to discard it.",
            cause=error,
        )
        warn(self, advice)
        # The focus may be on its way to another widget just now.
        QTimer.singleShot(0, self, self.setFocus)
