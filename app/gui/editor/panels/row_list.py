"""The list view and drawing functions that the Queue and Records tabs share."""

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QPersistentModelIndex, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from app.gui.theme import current_theme, styled
from app.gui.theme.drawing import draw_rounded_rect

Index = QModelIndex | QPersistentModelIndex


class RowList(QTableView):
    """A list made from a one-column table, because `QListView` would visit all 100,000 rows."""

    def __init__(
        self, model: QAbstractItemModel, delegate: QStyledItemDelegate, height: int
    ) -> None:
        super().__init__()
        styled(self, "bare")
        self.setModel(model)
        self.setItemDelegate(delegate)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(height)

    def select_row(self, row: int | None) -> None:
        if row is None:
            self.clearSelection()
        else:
            self.setCurrentIndex(self.model().index(row, 0))


def draw_row_background(painter: QPainter, option: QStyleOptionViewItem) -> QRect:
    """Draw a row's background, and return the rectangle for its content."""
    theme, box = current_theme(), option.rect.adjusted(6, 1, -6, -1)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(option.font)
    if option.state & QStyle.StateFlag.State_Selected:
        draw_rounded_rect(painter, QRectF(box), QColor(theme.accent_soft))
    elif option.state & QStyle.StateFlag.State_MouseOver:
        draw_rounded_rect(painter, QRectF(box), QColor(theme.hover))
    return box.adjusted(8, 4, -6, -4)


def smaller(font: QFont) -> QFont:
    small = QFont(font)
    small.setPixelSize(12)
    return small


def draw_line(
    painter: QPainter, box: QRect, text: str, colour: str, *, small: bool = False
) -> None:
    """Draw one line of text, elided to fit the rectangle."""
    painter.save()
    if small:
        painter.setFont(smaller(painter.font()))
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(
        " ".join(text.split()), Qt.TextElideMode.ElideRight, box.width()
    )
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, fitted)
    painter.restore()
