"""Counts in a grid, shaded by size."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF

from app.gui.lead.charts.chart import CENTRE, GAP, RIGHT, Brush, Chart, Legend, Spot
from app.gui.lead.charts.paints import Paint

_NARROWEST = 56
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
        self.setMinimumSize((len(columns) + 2) * _NARROWEST * bool(tiles), height * bool(tiles))
        self.present(not tiles, legend)

    def draw(self, brush: Brush, area: QRectF) -> list[Spot]:
        theme, head = brush.theme, self.line_height * _TIGHTEST
        names = min(max(map(brush.width, self._rows)) + GAP, 2.0 * _NARROWEST)
        widths = self._column_widths(brush, area.width() - names)
        edges = [area.left() + names + sum(widths[:place]) for place in range(len(widths))]
        pitch = min((area.height() - head) / len(self._rows), self.line_height * _LOOSEST)
        spots = []
        for name, left, width in zip(self._columns, edges, widths, strict=True):
            spots.append(Spot(QRectF(left, area.top(), width, head), name))
            brush.text(spots[-1].area, name, CENTRE, theme.text)
        for row, name in enumerate(self._rows):
            top = area.top() + head + row * pitch
            spots.append(Spot(QRectF(area.left(), top, names - GAP, pitch), name))
            brush.text(spots[-1].area, name, RIGHT, theme.text)
            for column, (left, width) in enumerate(zip(edges, widths, strict=True)):
                cell = QRectF(left, top, width, pitch).adjusted(1, 1, -1, -1)
                if tile := self._tiles.get((row, column)):
                    brush.box(cell, theme.tint(tile.paint(theme), 0.12 + 0.3 * tile.strength), 4)
                    brush.text(cell, f"{tile.count:,}", CENTRE, theme.text)
                    spots.append(Spot(cell, tile.tip, tile.choice))
                else:
                    brush.box(cell, theme.tint(theme.outline, 0.14), 4)
        return spots

    def _column_widths(self, brush: Brush, room: float) -> list[float]:
        """What each name needs, with spare room shared out; all alike if there is none."""
        needed = [brush.width(name) + GAP for name in self._columns]
        even = room / len(needed)
        if max(needed) <= even or sum(needed) > room:
            return [even] * len(needed)
        return [width + (room - sum(needed)) / len(needed) for width in needed]
