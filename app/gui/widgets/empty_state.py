"""The placeholder for a view that has nothing to show."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from app.gui.theme import plain_label, styled


class EmptyState(QWidget):
    """Shows a title, advice on what to do next, and an optional button."""

    def __init__(self) -> None:
        super().__init__()
        self.title = plain_label("", "subtitle", wrap=True)
        self.advice = plain_label("", "muted", wrap=True)
        self.button = styled(QPushButton(), "primary")
        self._action: Callable[[], None] = lambda: None
        self.button.clicked.connect(lambda: self._action())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(18, 18, 18, 18)
        layout.addStretch(2)
        for label in (self.title, self.advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            layout.addWidget(label)
        layout.addSpacing(8)
        layout.addWidget(self.button, 0, Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch(3)

    def explain(
        self, title: str, advice: str, action: tuple[str, Callable[[], None]] | None = None
    ) -> None:
        self.title.setText(title)
        self.advice.setText(advice)
        self.button.setVisible(action is not None)
        if action:
            text, self._action = action
            self.button.setText(text)
