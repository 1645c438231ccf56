"""The note on the entity in hand."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from app.workflow.annotate.view import Item

_LINE_BREAK_SIGN = "↵"


class NoteField(QLineEdit):
    """Saves on Enter and whenever the focus leaves; Esc gives up the edit."""

    written = Signal(object, str)
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._item: Item | None = None
        self._is_composing = False
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMaxLength(1_000_000)

    def show_note_of(self, item: Item | None) -> None:
        if self.isModified() and self.hasFocus():
            return
        self._item = item
        self.setEnabled(item is not None)
        self.setText(item.entity.note.replace("\n", _LINE_BREAK_SIGN) if item else "")
        self.setCursorPosition(0)

    def save(self) -> None:
        if self._item and self.isModified():
            self.setModified(False)
            self.written.emit(self._item, self.text().replace(_LINE_BREAK_SIGN, "\n"))

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._is_composing = bool(event.preeditString())
        super().inputMethodEvent(event)
        if event.commitString():
            self.setModified(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_composing:
            # The key is the input method's, which chooses a candidate with it.
            return
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
            self.show_note_of(self._item)
            self.left.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.save()
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._is_composing = False
        self.save()
