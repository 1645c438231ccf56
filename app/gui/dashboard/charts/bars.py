"""Named rows of stacked bars, each with its figure at the right and perhaps an interval."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from app.gui.dashboard.charts.chart import GAP, LEFT, RIGHT, Brush, Chart, Legend, Spot
from app.gui.dashboard.charts.paints import Paint

_THICKNESS = 14.0
_TIGHTEST, _LOOSEST = 1.25, 1.9
"""A row's height, in lines."""


@dataclass(frozen=True, slots=True)
class Bar:
    name: str
    parts: Sequence[tuple[float, Paint]]
    """Shares of the full length."""
    figure: str = ""
    remark: str = ""
    """Follows the figure, less loudly."""
    tip: str = ""
    interval: tuple[float, float] | None = None
    choice: object = None
    note: str = ""
    """Stands in place of the bar."""


class BarChart(Chart):
    def __init__(self, empty_text: str = "", *, has_track: bool = True) -> None:
        super().__init__(empty_text)
        self._has_track = has_track
        self._bars: Sequence[Bar] = ()

    def show_bars(self, bars: Sequence[Bar], legend: Legend = ()) -> None:
        self._bars = bars
        lines = len(bars) * _TIGHTEST + bool(legend) * _TIGHTEST
        self.setMinimumHeight(math.ceil(max(lines, 2) * self.line_height))
        self.present(not bars, legend)

    def draw(self, brush: Brush, area: QRectF) -> list[Spot]:
        def widest(texts: list[str]) -> float:
            return max(map(brush.width, texts)) + GAP if any(texts) else 0.0

        bars, theme = self._bars, brush.theme
        names = min(widest([bar.name for bar in bars]), area.width() * 0.35)
        figures = widest([bar.figure for bar in bars])
        remarks = widest([bar.remark for bar in bars])
        pitch = min(area.height() / len(bars), self.line_height * _LOOSEST)
        inset = GAP * 0.75 if any(bar.choice is not None for bar in bars) else 0.0
        spots = []
        for place, bar in enumerate(bars):
            whole = QRectF(area.left(), area.top() + place * pitch, area.width(), pitch)
            row = whole.adjusted(inset, 0, -inset, 0)
            brush.text(QRectF(row.x(), row.y(), names - GAP, pitch), bar.name, LEFT, theme.text)
            brush.text(row.adjusted(0, 0, -remarks, 0), bar.figure, RIGHT, theme.text)
            brush.text(row, bar.remark, RIGHT)
            spare = (pitch - _THICKNESS) / 2
            lane = row.adjusted(names, 0, -figures - remarks, 0)
            if bar.note:
                brush.text(lane, bar.note, LEFT)
            else:
                self._draw_bar(brush, bar, lane.adjusted(0, spare, 0, -spare))
            spots.append(Spot(whole, bar.tip, bar.choice))
        return spots

    def _draw_bar(self, brush: Brush, bar: Bar, lane: QRectF) -> None:
        length = 1.0 if self._has_track else sum(share for share, _ in bar.parts)
        outline = QPainterPath()
        outline.addRoundedRect(lane.x(), lane.y(), lane.width() * length, lane.height(), 4, 4)
        brush.painter.save()
        brush.painter.setClipPath(outline)
        brush.box(lane, brush.theme.border, 0)
        left = lane.left()
        for share, paint in (part for part in bar.parts if part[0]):
            piece = QRectF(left, lane.top(), max(2.0, share * lane.width()), lane.height())
            brush.box(piece, paint(brush.theme), 0)
            if left > lane.left():
                brush.line(piece.topLeft(), piece.bottomLeft(), brush.theme.surface)
            left = piece.right()
        brush.painter.restore()
        if bar.interval:
            _draw_whisker(brush, lane, *bar.interval)


def _draw_whisker(brush: Brush, lane: QRectF, low: float, high: float) -> None:
    y, colour = lane.center().y(), brush.theme.text
    start, end = (lane.left() + share * lane.width() for share in (low, high))
    brush.line(QPointF(start, y), QPointF(end, y), colour, 1.3)
    for x in (start, end):
        brush.line(QPointF(x, y - 3.5), QPointF(x, y + 3.5), colour, 1.3)
