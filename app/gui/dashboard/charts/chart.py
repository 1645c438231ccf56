"""What all charts share: the empty state, the legend, tooltips, and choosing by mouse or keys."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from app.gui.dashboard.charts.paints import Paint
from app.gui.theme import current_theme, plain_tip

LEFT, CENTRE, RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter
    for side in (
        Qt.AlignmentFlag.AlignLeft,
        Qt.AlignmentFlag.AlignHCenter,
        Qt.AlignmentFlag.AlignRight,
    )
)
GAP = 8.0

Legend = Sequence[tuple[str, Paint]]

_KEY_SIZE = 10.0
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


@dataclass(frozen=True, slots=True)
class Spot:
    area: QRectF
    tip: str
    choice: object = None
    """What `chosen` carries. A spot without one only has a tooltip."""


class Brush:
    """A painter with the theme and the few strokes that charts need."""

    def __init__(self, painter: QPainter) -> None:
        self.painter = painter
        self.theme = current_theme()
        self.metrics = QFontMetricsF(painter.font())

    def width(self, text: str) -> float:
        return self.metrics.horizontalAdvance(text) + 1

    def text(self, area: QRectF, text: str, side: Qt.AlignmentFlag, colour: str = "") -> None:
        self.painter.setPen(QColor(colour or self.theme.muted))
        fitted = self.metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        self.painter.drawText(area, side | Qt.TextFlag.TextSingleLine, fitted)

    def box(self, area: QRectF, colour: str, radius: float = 3) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawRoundedRect(area, radius, radius)

    def frame(self, area: QRectF, colour: str, width: float = 2) -> None:
        self.painter.setPen(QPen(QColor(colour), width))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), 4, 4)

    def line(self, start: QPointF, end: QPointF, colour: str, width: float = 1) -> None:
        self.painter.setPen(QPen(QColor(colour), width))
        self.painter.drawLine(start, end)


class Chart(QWidget):
    chosen = Signal(object)

    def __init__(self, empty_text: str = "") -> None:
        super().__init__()
        self.empty_text = empty_text
        self.choice: object = None
        self.spots: list[Spot] = []
        """As last painted."""
        self._legend: Legend = ()
        self._is_empty: bool | None = None
        """None until the data has been read, so that a chart does not claim there is none."""
        self._hovered: Spot | None = None
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 0.92)
        self.setFont(font)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def line_height(self) -> float:
        return QFontMetricsF(self.font()).height()

    def draw(self, brush: Brush, area: QRectF) -> list[Spot]:
        raise NotImplementedError

    def present(self, is_empty: bool, legend: Legend = ()) -> None:
        """Call when the data has changed."""
        self._is_empty, self._legend, self._hovered = is_empty, legend, None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_empty is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            brush, area = Brush(painter), QRectF(self.rect())
            if self._is_empty:
                self.spots = []
                painter.setPen(QColor(brush.theme.muted))
                inner = area.adjusted(3 * GAP, 0, -3 * GAP, 0)
                painter.drawText(inner, CENTRE | Qt.TextFlag.TextWordWrap, self.empty_text)
                return
            self.spots = self.draw(brush, area.adjusted(0, self._draw_legend(brush), 0, 0))
            for spot in self._choosable():
                if spot.choice == self.choice:
                    brush.frame(spot.area, brush.theme.text, 2 if self.hasFocus() else 1.4)
                elif spot == self._hovered:
                    brush.frame(spot.area, brush.theme.outline, 1.4)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        if spot != self._hovered:
            self._hover(spot)
            tip = plain_tip(spot.tip if spot else "")
            QToolTip.showText(event.globalPosition().toPoint(), tip, self)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        if spot and spot.choice is not None:
            self._choose(spot.choice)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        choices = [spot.choice for spot in self._choosable()]
        step = _STEPS.get(Qt.Key(event.key()))
        if not (step and choices):
            super().keyPressEvent(event)
        elif self.choice in choices:
            self._choose(choices[(choices.index(self.choice) + step) % len(choices)])
        else:
            self._choose(choices[0])

    def _choose(self, choice: object) -> None:
        self.choice = choice
        self.update()
        self.chosen.emit(choice)

    def _choosable(self) -> list[Spot]:
        return [spot for spot in self.spots if spot.choice is not None]

    def _hover(self, spot: Spot | None) -> None:
        self._hovered = spot
        can_choose = spot is not None and spot.choice is not None
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if can_choose else Qt.CursorShape.ArrowCursor
        )
        self.update()

    def _spot_at(self, point: QPointF) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.area.contains(point)), None)

    def _draw_legend(self, brush: Brush) -> float:
        """Returns the height that it took."""
        left, top, height = 0.0, 0.0, self.line_height
        for name, paint in self._legend:
            width = _KEY_SIZE + GAP * 0.75 + brush.width(name)
            if left and left + width > self.width():
                left, top = 0.0, top + height
            key = QRectF(left, top + (height - _KEY_SIZE) / 2, _KEY_SIZE, _KEY_SIZE)
            brush.box(key, paint(brush.theme))
            brush.text(QRectF(left, top, width, height), name, RIGHT)
            left += width + 2 * GAP
        return top + height + GAP / 2 if self._legend else 0.0
