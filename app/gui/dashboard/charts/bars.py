"""A horizontal bar chart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from app.gui.dashboard.charts.chart import GAP, Chart, ChartPainter, Hotspot, Legend
from app.gui.theme.chart_colours import ThemeColour
from app.gui.theme.drawing import LEFT, RIGHT

_THICKNESS = 14.0
_MIN_ROW_LINES, _MAX_ROW_LINES = 1.25, 1.9
"""The smallest and largest height of a row, in lines of text."""


@dataclass(frozen=True, slots=True)
class Bar:
    """One row of a bar chart."""

    name: str
    parts: Sequence[tuple[float, ThemeColour]]
    """The stacked parts, each with its share of the full length and its colour."""
    figure: str = ""
    remark: str = ""
    """Muted text after the figure."""
    tip: str = ""
    interval: tuple[float, float] | None = None
    choice: object = None
    note: str = ""
    """Text that is drawn instead of the bar."""


class BarChart(Chart):
    """Draws named rows of stacked bars, each with a figure and an optional interval."""

    def __init__(self, empty_text: str = "", *, has_track: bool = True) -> None:
        super().__init__(empty_text)
        self._has_track = has_track
        self._bars: Sequence[Bar] = ()

    def show_bars(self, bars: Sequence[Bar], legend: Legend = ()) -> None:
        self._bars = bars
        lines = len(bars) * _MIN_ROW_LINES + bool(legend) * _MIN_ROW_LINES
        self.setMinimumHeight(math.ceil(max(lines, 2) * self.line_height))
        self.set_content(not bars, legend)

    def draw(self, painter: ChartPainter, area: QRectF) -> list[Hotspot]:
        def widest(texts: list[str]) -> float:
            return max(map(painter.width, texts)) + GAP if any(texts) else 0.0

        bars, theme = self._bars, painter.theme
        names = min(widest([bar.name for bar in bars]), area.width() * 0.35)
        figures = widest([bar.figure for bar in bars])
        remarks = widest([bar.remark for bar in bars])
        pitch = min(area.height() / len(bars), self.line_height * _MAX_ROW_LINES)
        inset = GAP * 0.75 if any(bar.choice is not None for bar in bars) else 0.0
        hotspots = []
        for index, bar in enumerate(bars):
            whole = QRectF(area.left(), area.top() + index * pitch, area.width(), pitch)
            row = whole.adjusted(inset, 0, -inset, 0)
            painter.text(QRectF(row.x(), row.y(), names - GAP, pitch), bar.name, LEFT, theme.text)
            painter.text(row.adjusted(0, 0, -remarks, 0), bar.figure, RIGHT, theme.text)
            painter.text(row, bar.remark, RIGHT)
            spare = (pitch - _THICKNESS) / 2
            lane = row.adjusted(names, 0, -figures - remarks, 0)
            if bar.note:
                painter.text(lane, bar.note, LEFT)
            else:
                self._draw_bar(painter, bar, lane.adjusted(0, spare, 0, -spare))
            hotspots.append(Hotspot(whole, bar.tip, bar.choice))
        return hotspots

    def _draw_bar(self, painter: ChartPainter, bar: Bar, lane: QRectF) -> None:
        length = 1.0 if self._has_track else sum(share for share, _ in bar.parts)
        outline = QPainterPath()
        outline.addRoundedRect(lane.x(), lane.y(), lane.width() * length, lane.height(), 4, 4)
        painter.qt_painter.save()
        painter.qt_painter.setClipPath(outline)
        painter.box(lane, painter.theme.border, 0)
        left = lane.left()
        for share, colour_of in (part for part in bar.parts if part[0]):
            piece = QRectF(left, lane.top(), max(2.0, share * lane.width()), lane.height())
            painter.box(piece, colour_of(painter.theme), 0)
            if left > lane.left():
                painter.line(piece.topLeft(), piece.bottomLeft(), painter.theme.surface)
            left = piece.right()
        painter.qt_painter.restore()
        if bar.interval:
            _draw_whisker(painter, lane, *bar.interval)


def _draw_whisker(painter: ChartPainter, lane: QRectF, low: float, high: float) -> None:
    y, colour = lane.center().y(), painter.theme.text
    start, end = (lane.left() + share * lane.width() for share in (low, high))
    painter.line(QPointF(start, y), QPointF(end, y), colour, 1.3)
    for x in (start, end):
        painter.line(QPointF(x, y - 3.5), QPointF(x, y + 3.5), colour, 1.3)
