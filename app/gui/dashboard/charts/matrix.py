"""A heat map, used for the confusion matrix."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from PySide6.QtCore import QRectF

from app.gui.dashboard.charts.chart import GAP, Chart, ChartPainter, Hotspot, Legend
from app.gui.theme.chart_colours import ThemeColour
from app.gui.theme.drawing import CENTRE, LEFT

_NARROWEST, _WIDEST_NAME = 27, 130
_MIN_ROW_LINES, _MAX_ROW_LINES = 1.25, 2.2
"""The smallest and largest height of a row, in lines of text."""


@dataclass(frozen=True, slots=True)
class Tile:
    """One cell of a matrix."""

    count: int
    strength: float
    """How strongly the cell is shaded, from 0 to 1."""
    colour_of: ThemeColour
    tip: str
    choice: object


class Matrix(Chart):
    """Draws counts in a grid, shaded by their size."""

    def __init__(self, empty_text: str) -> None:
        super().__init__(empty_text)
        self._rows: Sequence[str] = ()
        self._columns: Sequence[str] = ()
        self._tiles: Mapping[tuple[int, int], Tile] = {}

    def show_tiles(
        self,
        rows: Sequence[str],
        columns: Sequence[str],
        tiles: Mapping[tuple[int, int], Tile],
        legend: Legend,
    ) -> None:
        """Show tiles keyed by row and column. A cell without a tile is left blank."""
        self._rows, self._columns, self._tiles = rows, columns, tiles
        height = math.ceil((len(rows) + 2) * _MIN_ROW_LINES * self.line_height)
        width = _WIDEST_NAME + (len(columns) + 1) * _NARROWEST
        self.setMinimumSize(width * bool(tiles), height * bool(tiles))
        self.set_content(not tiles, legend)

    def draw(self, painter: ChartPainter, area: QRectF) -> list[Hotspot]:
        theme, head = painter.theme, self.line_height * _MIN_ROW_LINES
        rows, columns = self._headings(painter, area.width())
        names = _name_width(painter, rows)
        widths = _column_widths(painter, columns, area.width() - names)
        edges = list(accumulate(widths[:-1], initial=area.left() + names))
        pitch = min((area.height() - head) / len(rows), self.line_height * _MAX_ROW_LINES)
        hotspots = []
        for heading, name, left, width in zip(columns, self._columns, edges, widths, strict=True):
            hotspots.append(Hotspot(QRectF(left, area.top(), width, head), name))
            painter.text(hotspots[-1].area, heading, CENTRE, theme.text)
        for row, name in enumerate(rows):
            top = area.top() + head + row * pitch
            hotspots.append(Hotspot(QRectF(area.left(), top, names - GAP, pitch), name))
            painter.text(hotspots[-1].area, name, LEFT, theme.text)
            for column, (left, width) in enumerate(zip(edges, widths, strict=True)):
                cell = QRectF(left, top, width, pitch).adjusted(1, 1, -1, -1)
                if tile := self._tiles.get((row, column)):
                    painter.box(
                        cell, theme.tint(tile.colour_of(theme), 0.18 + 0.3 * tile.strength), 4
                    )
                    painter.text(cell, str(tile.count), CENTRE, theme.text)
                    hotspots.append(Hotspot(cell, tile.tip, tile.choice))
                else:
                    painter.box(cell, theme.tint(theme.outline, 0.14), 4)
        return hotspots

    def _headings(self, painter: ChartPainter, width: float) -> tuple[Sequence[str], Sequence[str]]:
        """Return the row and column headings. Columns use row numbers if names do not fit."""
        rows, columns = self._rows, self._columns
        if _name_width(painter, rows) + sum(_needed(painter, columns)) <= width:
            return rows, columns
        numbers = {name: str(number) for number, name in enumerate(rows, 1) if name in columns}
        return (
            [f"{numbers[name]}. {name}" if name in numbers else name for name in rows],
            [numbers.get(name, name) for name in columns],
        )


def _name_width(painter: ChartPainter, rows: Sequence[str]) -> float:
    return min(max(map(painter.width, rows)) + GAP, _WIDEST_NAME)


def _needed(painter: ChartPainter, columns: Sequence[str]) -> list[float]:
    return [max(painter.width(name) + GAP, _NARROWEST) for name in columns]


def _column_widths(painter: ChartPainter, columns: Sequence[str], room: float) -> list[float]:
    """Return equal widths if every name fits, or else each name's width plus an equal share."""
    needed, even = _needed(painter, columns), room / len(columns)
    if max(needed) <= even:
        return [even] * len(columns)
    return [width + (room - sum(needed)) / len(columns) for width in needed]
