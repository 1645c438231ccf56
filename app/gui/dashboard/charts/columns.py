"""A column chart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF

from app.gui.dashboard.charts.axes import Scale, draw_grid, height_of
from app.gui.dashboard.charts.chart import GAP, Chart, ChartPainter, Hotspot
from app.gui.theme.chart_colours import accent
from app.gui.theme.drawing import CENTRE

_WIDEST = 36.0


@dataclass(frozen=True, slots=True)
class ChartColumn:
    name: str
    value: float
    tip: str


class ColumnChart(Chart):
    """Draws counts as upright columns, such as one for each day."""

    def __init__(self, empty_text: str) -> None:
        super().__init__(empty_text)
        self._columns: Sequence[ChartColumn] = ()
        self.setMinimumSize(240, 120)

    def show_columns(self, columns: Sequence[ChartColumn]) -> None:
        self._columns = columns
        self.set_content(not any(column.value for column in columns))

    def draw(self, painter: ChartPainter, area: QRectF) -> list[Hotspot]:
        columns, line = self._columns, self.line_height
        scale = Scale.covering(0, max(one.value for one in columns), int(area.height() / 42), 1)
        name_width = max(painter.width(one.name) for one in columns)
        above_names = area.adjusted(0, 0, -name_width / 2, -line - GAP / 2)
        plot = draw_grid(painter, above_names, scale, "{:,.0f}".format)
        pitch = plot.width() / len(columns)
        width = min(_WIDEST, pitch * 0.7)
        named_every = math.ceil((name_width + 2 * GAP) / pitch)
        hotspots = []
        for index, column in enumerate(columns):
            middle, top = plot.left() + (index + 0.5) * pitch, height_of(plot, scale, column.value)
            body = QRectF(middle - width / 2, top, width, plot.bottom() - top)
            painter.box(body, accent(painter.theme), 2)
            if (len(columns) - 1 - index) % named_every == 0:
                under = QRectF(middle - name_width / 2, plot.bottom() + GAP / 2, name_width, line)
                painter.text(under, column.name, CENTRE)
            slot = QRectF(middle - pitch / 2, plot.top(), pitch, plot.height())
            hotspots.append(Hotspot(slot, column.tip))
        return hotspots
