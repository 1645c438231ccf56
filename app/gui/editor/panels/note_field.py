"""The note on the entity in hand."""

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
    """Saves on Enter and whenever the focus leaves; Esc gives up the edit.

    A note that cannot be saved stays in the field, with the focus, until one of those succeeds.
    """

    left = Signal()

    def __init__(self, store: Callable[[Annotation, str], None]) -> None:
        super().__init__()
        self._store = store
        self._item: Annotation | None = None
        self._in_hand: Annotation | None = None
        self._is_composing = False
        self._is_refused = False
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMaxLength(1_000_000)

    def show_note_of(self, item: Annotation | None) -> None:
        self._in_hand = item
        if self.isModified() or self._is_composing:
            return
        self._item = item
        self.setEnabled(item is not None)
        note = item.entity.note.replace("\n", _LINE_BREAK_SIGN) if item else ""
        # Setting the text would move the caret, and end a composition that is just beginning.
        if note != self.text() or not self.hasFocus():
            self.setText(note)
            self.setCursorPosition(0)

    def save(self) -> bool:
        """Store what was typed. If that is refused, say why and return False."""
        item, typed = self._item, self.text()
        if item is None or not self.isModified():
            return True
        self.setModified(False)
        try:
            self._store(item, typed.replace(_LINE_BREAK_SIGN, "\n"))
        except CnerError as error:
            self._keep(item, typed, error)
            return False
        self._is_refused = False
        return True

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
            self._is_refused = False
            self.show_note_of(self._in_hand)
            self.left.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.save():
                self.left.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._is_composing = False
        # After a refusal the message takes the focus, and so does the window that frees the disk.
        if not (self._is_refused and event.reason() == Qt.FocusReason.ActiveWindowFocusReason):
            self.save()

    def _keep(self, item: Annotation, typed: str, error: CnerError) -> None:
        self._item, self._is_refused = item, True
        self.setText(typed)
        self.setModified(True)
        advice = tr(
            "{cause}\n\nYour note is still in its field. Press Enter there to try again, or Esc to "
            "give it up.",
            cause=error,
        )
        warn(self, advice)
        # The focus may be on its way to another widget just now.
        QTimer.singleShot(0, self, self.setFocus)
