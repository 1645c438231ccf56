"""A cache of painted sentences."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QPainter, QPixmap

from app.gui.canvas.column import PlacedSentence
from app.gui.canvas.painting import PaintState, SentencePainter
from app.gui.canvas.sentence_layout import SentenceLayout

_PIXMAPS_KEPT = 40
_TALLEST_PIXMAP = 400


class SentencePixmapCache:
    """Reuses the pixmaps of sentences that have not changed.

    Painting entities is slow, and a key press changes few of the visible sentences.
    """

    def __init__(self) -> None:
        self._render = lru_cache(_PIXMAPS_KEPT)(_render)

    def paint(self, painter: QPainter, state: PaintState, placed: PlacedSentence) -> None:
        ratio = painter.device().devicePixelRatio()
        if pixmap := self.pixmap(state, placed, ratio):
            painter.drawPixmap(QPoint(0, round(placed.top)), pixmap)
        else:
            _paint(painter, state, placed)

    def pixmap(self, state: PaintState, placed: PlacedSentence, ratio: float) -> QPixmap | None:
        """Return a sentence's pixmap, or None if the sentence must be painted directly."""
        number, _, layout = placed
        if number == state.focus or layout.height > _TALLEST_PIXMAP or _is_touched(state, layout):
            return None
        return self._render(state.without_selection(), PlacedSentence(number, 0, layout), ratio)


def _is_touched(state: PaintState, layout: SentenceLayout) -> bool:
    selection, sentence = state.selection, layout.sentence
    spans = (*selection.pinned, *selection.text_ranges, *([state.dragged] if state.dragged else []))
    return (
        any(map(sentence.span.overlaps, spans))
        or any(drawn.key in (selection.selected_key, state.hovered) for drawn in sentence.entities)
        or any(state.stands_out(drawn.key) for drawn in sentence.relations)
    )


def _render(state: PaintState, placed: PlacedSentence, ratio: float) -> QPixmap:
    layout = placed.layout
    width = layout.metrics.gutter + layout.width + layout.metrics.right_margin
    pixmap = QPixmap(ceil(width * ratio), ceil(layout.height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    # On a transparent background, text would lose its subpixel smoothing.
    pixmap.fill(QColor(state.theme.window))
    with QPainter(pixmap) as painter:
        _paint(painter, state, placed)
    return pixmap


def _paint(painter: QPainter, state: PaintState, placed: PlacedSentence) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(placed.layout.metrics.gutter, round(placed.top))
    SentencePainter(painter, state, placed.number, placed.layout).paint()
    painter.restore()
