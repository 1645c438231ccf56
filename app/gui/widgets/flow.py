"""A container with a flow layout."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

_GAP = 4


class Flow(QWidget):
    """Arranges widgets from left to right, and wraps them into further rows."""

    def __init__(self, widgets: Sequence[QWidget]) -> None:
        super().__init__()
        self.widgets = widgets
        for widget in widgets:
            widget.setParent(self)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for box in self._boxes(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(100, self.heightForWidth(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        for widget, box in zip(self.widgets, self._boxes(self.width()), strict=True):
            widget.setGeometry(box)

    def _boxes(self, width: int) -> Iterator[QRect]:
        corner, bottom = QPoint(), 0
        for widget in self.widgets:
            size = widget.sizeHint()
            if corner.x() and corner.x() + size.width() > width:
                corner = QPoint(0, bottom + _GAP)
            yield QRect(corner, size)
            bottom = max(bottom, corner.y() + size.height())
            corner += QPoint(size.width() + _GAP, 0)
