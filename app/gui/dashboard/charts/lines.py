"""A line chart with confidence bands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from app.gui.dashboard.charts.axes import Scale, draw_grid, height_of
from app.gui.dashboard.charts.chart import GAP, Chart, ChartPainter, Hotspot
from app.gui.theme.chart_colours import ThemeColour
from app.gui.theme.drawing import CENTRE

_BAND_OPACITY = 0.14
_HOTSPOT_RADIUS = 9.0
_MAX_DOTS = 40


@dataclass(frozen=True, slots=True)
class ChartPoint:
    """A point of a line, with the bounds of its interval and its tooltip."""

    x: float
    y: float
    low: float
    high: float
    tip: str


@dataclass(frozen=True, slots=True)
class ChartLine:
    name: str
    colour_of: ThemeColour
    points: Sequence[ChartPoint]


_Locate = Callable[[float, float], QPointF]


class LineChart(Chart):
    """Draws percentages against an amount, each line with its interval."""

    def __init__(self, x_title: str, empty_text: str) -> None:
        super().__init__(empty_text)
        self._x_title = x_title
        self._lines: Sequence[ChartLine] = ()
        self.setMinimumSize(240, 150)

    def show_lines(self, lines: Sequence[ChartLine]) -> None:
        self._lines = [line for line in lines if line.points]
        self.set_content(not self._lines, [(line.name, line.colour_of) for line in self._lines])

    def draw(self, painter: ChartPainter, area: QRectF) -> list[Hotspot]:
        points = [point for line in self._lines for point in line.points]
        line_height = self.line_height
        x_scale = Scale.covering(0, max(one.x for one in points), int(area.width() / 90), 1)
        lowest, highest = min(one.low for one in points), max(one.high for one in points)
        y_scale = Scale.covering(lowest, highest, int(area.height() / 42), 0.01)
        overhang = painter.width(f"{x_scale.high:,.0f}") / 2
        above_titles = area.adjusted(0, 0, -overhang, -2 * line_height - GAP / 2)
        plot = draw_grid(painter, above_titles, y_scale, "{:.0%}".format)

        def locate(x: float, y: float) -> QPointF:
            return QPointF(
                plot.left() + x_scale.share(x) * plot.width(), height_of(plot, y_scale, y)
            )

        for tick in x_scale.ticks:
            foot = locate(tick, y_scale.low)
            under = QRectF(foot.x() - 45, foot.y() + GAP / 2, 90, line_height)
            painter.text(under, f"{tick:,.0f}", CENTRE)
        last_line = QRectF(plot.left(), area.bottom() - line_height, plot.width(), line_height)
        painter.text(last_line, self._x_title, CENTRE)
        # Only the first band is filled, because overlapping fills would mix their colours.
        _draw_band(painter, self._lines[0], locate)
        for line in self._lines[1:]:
            _draw_edges(painter, line, locate)
        return [
            hotspot
            for line in reversed(self._lines)
            for hotspot in _draw_line(painter, line, locate)
        ]


def _draw_band(painter: ChartPainter, line: ChartLine, locate: _Locate) -> None:
    colour = QColor(line.colour_of(painter.theme))
    colour.setAlphaF(_BAND_OPACITY)
    outline = [locate(one.x, one.high) for one in line.points]
    outline += [locate(one.x, one.low) for one in reversed(line.points)]
    # The band of a lone point has no width, so it is drawn as a stroke.
    is_lone = len({one.x for one in line.points}) == 1
    painter.qt_painter.setPen(QPen(colour, _HOTSPOT_RADIUS) if is_lone else QPen(Qt.PenStyle.NoPen))
    painter.qt_painter.setBrush(colour)
    painter.qt_painter.drawPolygon(outline)


def _draw_edges(painter: ChartPainter, line: ChartLine, locate: _Locate) -> None:
    painter.qt_painter.setPen(QPen(QColor(line.colour_of(painter.theme)), 1.2, Qt.PenStyle.DotLine))
    lows = [locate(one.x, one.low) for one in line.points]
    highs = [locate(one.x, one.high) for one in line.points]
    painter.qt_painter.drawPolyline([*highs, *reversed(lows), highs[0]])


def _draw_line(painter: ChartPainter, line: ChartLine, locate: _Locate) -> list[Hotspot]:
    qt_painter, colour = painter.qt_painter, QColor(line.colour_of(painter.theme))
    centres = [locate(one.x, one.y) for one in line.points]
    pen = QPen(colour, 2)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    qt_painter.setPen(pen)
    qt_painter.drawPolyline(centres)
    qt_painter.setPen(QPen(QColor(painter.theme.surface), 1.5))
    qt_painter.setBrush(colour)
    for centre in centres if len(centres) <= _MAX_DOTS else centres[-1:]:
        qt_painter.drawEllipse(centre, 4, 4)
    return [
        Hotspot(
            QRectF(
                centre.x() - _HOTSPOT_RADIUS,
                centre.y() - _HOTSPOT_RADIUS,
                2 * _HOTSPOT_RADIUS,
                2 * _HOTSPOT_RADIUS,
            ),
            point.tip,
        )
        for centre, point in zip(centres, line.points, strict=True)
    ]
