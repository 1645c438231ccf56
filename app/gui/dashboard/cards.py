"""The base page and the cards from which the dashboard's tabs are built."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from app.gui.theme import plain_label, styled
from app.workflow.reports.dashboard_data import LabellingFigures, ModelFigures

SPACING = 10


class _PageContent(QWidget):
    """Shrinks as far as it can before its scroll area starts to scroll."""

    def heightForWidth(self, width: int) -> int:
        layout = self.layout()
        assert layout
        return layout.totalMinimumHeightForWidth(width)


class DashboardPage(QWidget):
    """The base class of the dashboard's tabs, which scroll on a low screen."""

    def __init__(self) -> None:
        super().__init__()
        self.rows = QVBoxLayout(content := _PageContent())
        self.rows.setContentsMargins(14, 12, 14, 14)
        self.rows.setSpacing(SPACING)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(in_scroll_area(content))

    def show_models(self, models: ModelFigures) -> None:
        """Show the models' figures, which are loaded first. By default this does nothing."""

    def show_labelling(self, labelling: LabellingFigures, models: ModelFigures) -> None:
        """Show the labelling figures, which are loaded later. By default this does nothing."""

    def add_row(self, *widgets: tuple[QWidget, int], stretch: int = 0) -> None:
        """Add widgets side by side, each with its share of the width."""
        row = QHBoxLayout()
        for widget, share in widgets:
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            row.addWidget(widget, share)
        self.rows.addLayout(row, stretch)


class Card(QFrame):
    """A frame with a title, an optional hint, and contents."""

    def __init__(self, title: str, *contents: QWidget | QLayout, hint: str = "") -> None:
        super().__init__()
        styled(self, "card")
        self.title = plain_label(title, "heading")
        self.hint = plain_label(hint, "muted")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.head = QHBoxLayout()
        self.head.addWidget(self.title)
        self.head.addWidget(self.hint, 1)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(14, 9, 14, 10)
        self.body.setSpacing(6)
        self.body.addLayout(self.head)
        for content in contents:
            if isinstance(content, QLayout):
                self.body.addLayout(content)
            else:
                self.body.addWidget(content)


class FigureCard(QFrame):
    """A card that shows one large number, with its name above and its context below."""

    def __init__(self, name: str) -> None:
        super().__init__()
        styled(self, "card")
        self.value, self.context = plain_label("–", "title"), plain_label(" ", "muted")
        self.context.setWordWrap(True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 8, 10, 8)
        layout.setSpacing(0)
        for label in (plain_label(name, "muted"), self.value, self.context):
            layout.addWidget(label)
        layout.addStretch()

    def show_figure(self, value: str, context: str) -> None:
        self.value.setText(value)
        self.context.setText(context)


def in_scroll_area(content: QWidget) -> QScrollArea:
    """Wrap a widget in a scroll area without a frame."""
    area = styled(QScrollArea(widgetResizable=True), "bare")
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setCornerWidget(QWidget())
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area
