"""Counts in a grid, shaded by size."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from PySide6.QtCore import QRectF

from app.gui.dashboard.charts.chart import CENTRE, GAP, LEFT, Brush, Chart, Legend, Spot
from app.gui.dashboard.charts.paints import Paint

_NARROWEST, _WIDEST_NAME = 27, 130
_TIGHTEST, _LOOSEST = 1.25, 2.2
"""A row's height, in lines."""


@dataclass(frozen=True, slots=True)
class Tile:
    count: int
    strength: float
    """From 0 to 1."""
    paint: Paint
    tip: str
    choice: object


class Matrix(Chart):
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
        """Tiles are keyed by row and column; a missing one is left blank."""
        self._rows, self._columns, self._tiles = rows, columns, tiles
        height = math.ceil((len(rows) + 2) * _TIGHTEST * self.line_height)
        width = _WIDEST_NAME + (len(columns) + 1) * _NARROWEST
        self.setMinimumSize(width * bool(tiles), height * bool(tiles))
        self.present(not tiles, legend)

    def draw(self, brush: Brush, area: QRectF) -> list[Spot]:
        theme, head = brush.theme, self.line_height * _TIGHTEST
        rows, columns = self._headings(brush, area.width())
        names = _name_width(brush, rows)
        widths = _column_widths(brush, columns, area.width() - names)
        edges = list(accumulate(widths[:-1], initial=area.left() + names))
        pitch = min((area.height() - head) / len(rows), self.line_height * _LOOSEST)
        spots = []
        for heading, name, left, width in zip(columns, self._columns, edges, widths, strict=True):
            spots.append(Spot(QRectF(left, area.top(), width, head), name))
            brush.text(spots[-1].area, heading, CENTRE, theme.text)
        for row, name in enumerate(rows):
            top = area.top() + head + row * pitch
            spots.append(Spot(QRectF(area.left(), top, names - GAP, pitch), name))
            brush.text(spots[-1].area, name, LEFT, theme.text)
            for column, (left, width) in enumerate(zip(edges, widths, strict=True)):
                cell = QRectF(left, top, width, pitch).adjusted(1, 1, -1, -1)
                if tile := self._tiles.get((row, column)):
                    brush.box(cell, theme.tint(tile.paint(theme), 0.18 + 0.3 * tile.strength), 4)
                    brush.text(cell, str(tile.count), CENTRE, theme.text)
                    spots.append(Spot(cell, tile.tip, tile.choice))
                else:
                    brush.box(cell, theme.tint(theme.outline, 0.14), 4)
        return spots

    def _headings(self, brush: Brush, width: float) -> tuple[Sequence[str], Sequence[str]]:
        """Where the columns' names do not fit, they go by the numbers of their rows."""
        rows, columns = self._rows, self._columns
        if _name_width(brush, rows) + sum(_needed(brush, columns)) <= width:
            return rows, columns
        numbers = {name: str(number) for number, name in enumerate(rows, 1) if name in columns}
        return (
            [f"{numbers[name]}. {name}" if name in numbers else name for name in rows],
            [numbers.get(name, name) for name in columns],
        )


def _name_width(brush: Brush, rows: Sequence[str]) -> float:
    return min(max(map(brush.width, rows)) + GAP, _WIDEST_NAME)


def _needed(brush: Brush, columns: Sequence[str]) -> list[float]:
    return [max(brush.width(name) + GAP, _NARROWEST) for name in columns]


def _column_widths(brush: Brush, columns: Sequence[str], room: float) -> list[float]:
    """All alike if each name fits so; else what each needs, with the spare room shared out."""
    needed, even = _needed(brush, columns), room / len(columns)
    if max(needed) <= even:
        return [even] * len(columns)
    return [width + (room - sum(needed)) / len(columns) for width in needed]
