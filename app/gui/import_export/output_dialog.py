"""The base of the dialogs that write a file."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QPushButton, QWidget


class OutputDialog(QDialog):
    """Enter presses the button that has the focus, or else `start_button`."""

    start_button: QPushButton
    fields_ignoring_enter: Sequence[QWidget] = ()
    """The fields in which Enter only ends an input method's text."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        # A held key is the one that chose the menu's command.
        elif focused not in self.fields_ignoring_enter and not event.isAutoRepeat():
            (focused if isinstance(focused, QPushButton) else self.start_button).click()
