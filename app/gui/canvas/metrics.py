"""The canvas's fonts and distances."""

from functools import cache

from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtWidgets import QApplication

from app.gui.canvas.content import Caption


class Metrics:
    """The fonts, and the distances in pixels, at one zoom level."""

    def __init__(self, zoom: float) -> None:
        self.zoom = zoom
        self.text_font = _font(22 * zoom)
        self.caption_font = _font(11.5 * zoom)
        self.heading_font = _font(13 * zoom)
        self.heading_font.setBold(True)
        self.text_height = round(30 * zoom)
        self.baseline = round(23 * zoom)
        self.bar = max(2, round(3 * zoom))
        self.chip_height = round(16 * zoom)
        self.lane_height = self.bar + self.chip_height + round(4 * zoom)
        self.line_gap = round(4 * zoom)
        self.padding = round(7 * zoom)
        self.heading_height = round(30 * zoom)
        self.gutter = round(22 + 50 * zoom)
        self.right_margin = round(14 + 16 * zoom)
        self.edge_handle = 5 * zoom
        self.text_width = cache(QFontMetricsF(self.caption_font).horizontalAdvance)

    def part_widths(self, caption: Caption) -> list[float]:
        """Return the widths of a caption's three parts. An absent part has width 0."""
        # A brief caption with a score must fit under two characters of text.
        padding = (4, 1.5, 4) if caption.evidence.endswith("%") else (6, 4, 4.5)
        parts = zip(caption, padding, strict=True)
        return [self.text_width(part) + spare * self.zoom if part else 0 for part, spare in parts]


def _font(pixels: float) -> QFont:
    font = QApplication.font()
    font.setPixelSize(round(pixels))
    return font
