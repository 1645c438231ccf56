"""The base class of the charts, and their painter."""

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

from app.gui.theme import current_theme, plain_tip
from app.gui.theme.chart_colours import ThemeColour
from app.gui.theme.drawing import CENTRE, RIGHT

GAP = 8.0

Legend = Sequence[tuple[str, ThemeColour]]

_KEY_SIZE = 10.0
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


@dataclass(frozen=True, slots=True)
class Hotspot:
    """An area of a chart that has a tooltip and may be selectable."""

    area: QRectF
    tip: str
    choice: object = None
    """The value that `Chart.chosen` carries, or None if the area cannot be selected."""


class ChartPainter:
    """Wraps a `QPainter` with the theme and the few shapes that charts draw."""

    def __init__(self, qt_painter: QPainter) -> None:
        self.qt_painter = qt_painter
        self.theme = current_theme()
        self.metrics = QFontMetricsF(qt_painter.font())

    def width(self, text: str) -> float:
        return self.metrics.horizontalAdvance(text) + 1

    def text(self, area: QRectF, text: str, side: Qt.AlignmentFlag, colour: str = "") -> None:
        self.qt_painter.setPen(QColor(colour or self.theme.muted))
        fitted = self.metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        self.qt_painter.drawText(area, side | Qt.TextFlag.TextSingleLine, fitted)

    def box(self, area: QRectF, colour: str, radius: float = 3) -> None:
        self.qt_painter.setPen(Qt.PenStyle.NoPen)
        self.qt_painter.setBrush(QColor(colour))
        self.qt_painter.drawRoundedRect(area, radius, radius)

    def frame(self, area: QRectF, colour: str, width: float = 2) -> None:
        self.qt_painter.setPen(QPen(QColor(colour), width))
        self.qt_painter.setBrush(Qt.BrushStyle.NoBrush)
        self.qt_painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), 4, 4)

    def line(self, start: QPointF, end: QPointF, colour: str, width: float = 1) -> None:
        self.qt_painter.setPen(QPen(QColor(colour), width))
        self.qt_painter.drawLine(start, end)


class Chart(QWidget):
    """Handles the empty state, legend, tooltips and selection. Subclasses implement `draw`."""

    chosen = Signal(object)

    def __init__(self, empty_text: str = "") -> None:
        super().__init__()
        self.empty_text = empty_text
        self.choice: object = None
        self.hotspots: list[Hotspot] = []
        """The hotspots from the last paint."""
        self._legend: Legend = ()
        self._is_empty: bool | None = None
        """None until the data has been read, so that a chart does not claim there is none."""
        self._hovered: Hotspot | None = None
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 0.92)
        self.setFont(font)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def line_height(self) -> float:
        return QFontMetricsF(self.font()).height()

    def draw(self, painter: ChartPainter, area: QRectF) -> list[Hotspot]:
        """Draw the data in the area, and return its hotspots."""
        raise NotImplementedError

    def set_content(self, is_empty: bool, legend: Legend = ()) -> None:
        """Set the legend and the empty state, and repaint. Call it when the data has changed."""
        self._is_empty, self._legend, self._hovered = is_empty, legend, None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_empty is None:
            return
        with QPainter(self) as qt_painter:
            qt_painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter, area = ChartPainter(qt_painter), QRectF(self.rect())
            if self._is_empty:
                self.hotspots = []
                qt_painter.setPen(QColor(painter.theme.muted))
                inner = area.adjusted(3 * GAP, 0, -3 * GAP, 0)
                qt_painter.drawText(inner, CENTRE | Qt.TextFlag.TextWordWrap, self.empty_text)
                return
            self.hotspots = self.draw(painter, area.adjusted(0, self._draw_legend(painter), 0, 0))
            for hotspot in self._choosable():
                if hotspot.choice == self.choice:
                    painter.frame(hotspot.area, painter.theme.text, 2 if self.hasFocus() else 1.4)
                elif hotspot == self._hovered:
                    painter.frame(hotspot.area, painter.theme.outline, 1.4)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        hotspot = self._hotspot_at(event.position())
        if hotspot != self._hovered:
            self._hover(hotspot)
            tip = plain_tip(hotspot.tip if hotspot else "")
            QToolTip.showText(event.globalPosition().toPoint(), tip, self)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hotspot = self._hotspot_at(event.position())
        if hotspot and hotspot.choice is not None:
            self._choose(hotspot.choice)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        choices = [hotspot.choice for hotspot in self._choosable()]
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

    def _choosable(self) -> list[Hotspot]:
        return [hotspot for hotspot in self.hotspots if hotspot.choice is not None]

    def _hover(self, hotspot: Hotspot | None) -> None:
        self._hovered = hotspot
        can_choose = hotspot is not None and hotspot.choice is not None
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if can_choose else Qt.CursorShape.ArrowCursor
        )
        self.update()

    def _hotspot_at(self, point: QPointF) -> Hotspot | None:
        return next(
            (hotspot for hotspot in reversed(self.hotspots) if hotspot.area.contains(point)), None
        )

    def _draw_legend(self, painter: ChartPainter) -> float:
        """Draw the legend, and return its height."""
        left, top, height = 0.0, 0.0, self.line_height
        for name, colour_of in self._legend:
            width = _KEY_SIZE + GAP * 0.75 + painter.width(name)
            if left and left + width > self.width():
                left, top = 0.0, top + height
            key = QRectF(left, top + (height - _KEY_SIZE) / 2, _KEY_SIZE, _KEY_SIZE)
            painter.box(key, colour_of(painter.theme))
            painter.text(QRectF(left, top, width, height), name, RIGHT)
            left += width + 2 * GAP
        return top + height + GAP / 2 if self._legend else 0.0
