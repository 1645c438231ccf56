"""The canvas's fonts and distances."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtWidgets import QApplication

from app.gui.canvas.content import Caption


class Metrics:
    """The fonts, and the distances in pixels, at one zoom level."""

    def __init__(self, zoom: float) -> None:
        self.zoom = zoom
        self.text_font = _font(19 * zoom)
        self.caption_font = _font(11.5 * zoom)
        self.relation_font = _font(11 * zoom)
        self.heading_font = _font(13 * zoom)
        self.heading_font.setBold(True)
        self.text_height = round(25 * zoom)
        self.baseline = round(19.5 * zoom)
        self.bar = max(2, round(2 * zoom))
        self.chip_height = round(15 * zoom)
        self.lane_height = self.bar + self.chip_height + round(3 * zoom)
        self.arrow = 5 * zoom
        self.track_height = round(16 * zoom)
        self.line_gap = round(2 * zoom)
        self.padding = round(4 * zoom)
        self.heading_height = round(24 * zoom)
        self.gutter = round(22 + 46 * zoom)
        self.right_margin = round(14 + 16 * zoom)
        self.edge_handle = 5 * zoom
        self.text_width = _cached_widths(self.caption_font)
        self._relation_text_width = _cached_widths(self.relation_font)

    def part_widths(self, caption: Caption) -> list[float]:
        """Return the widths of a caption's name, evidence and values. No evidence has width 0."""
        name, evidence, values = caption
        parts = [(name, 6), (evidence, 3), *((value.text, 6) for value in values)]
        return [self.text_width(part) + spare * self.zoom if part else 0 for part, spare in parts]

    def relation_width(self, text: str) -> float:
        """Return the width of one part of a relation's caption."""
        return self._relation_text_width(text) + 8 * self.zoom if text else 0


def _font(pixels: float) -> QFont:
    font = QApplication.font()
    font.setPixelSize(round(pixels))
    return font


def _cached_widths(font: QFont) -> Callable[[str], float]:
    # Given the method itself, `cache` would read its docstring, which costs PySide 0.2 s to make.
    return cache(partial(QFontMetricsF(font).horizontalAdvance))
