"""Message boxes. Their text is always plain, because it may quote a record."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from app.gui.common.i18n import translated
from cner_model.text import CnerError

PRODUCT = "CNER Annotator"


def inform(parent: QWidget | None, text: str) -> None:
    _box(parent, QMessageBox.Icon.Information, text).exec()


def warn(parent: QWidget | None, text: str) -> None:
    _box(parent, QMessageBox.Icon.Warning, text).exec()


def ask(parent: QWidget | None, question: str, action: str) -> bool:
    """Ask a question, and return True if the user chooses the `action` button over Cancel."""
    box = _box(parent, QMessageBox.Icon.Question, question)
    go_ahead = box.addButton(action, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    return box.clickedButton() is go_ahead


def choose(parent: QWidget | None, question: str, actions: Sequence[str]) -> int | None:
    """Ask a question, and return the index of the action chosen, or None for Cancel."""
    box = _box(parent, QMessageBox.Icon.Question, question)
    buttons = [box.addButton(one, QMessageBox.ButtonRole.AcceptRole) for one in actions]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    box.exec()
    return next((index for index, one in enumerate(buttons) if one is box.clickedButton()), None)


@contextmanager
def showing_errors(parent: QWidget | None) -> Iterator[None]:
    """Catch a `CnerError` raised in the block, and show it in a message box."""
    try:
        yield
    except CnerError as error:
        warn(parent, translated(error))


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setIcon(icon)
    box.setWindowTitle(PRODUCT)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box
