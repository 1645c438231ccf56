"""Keep pictures of the sentences that a key leaves as they are."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QPainter, QPixmap

from app.gui.canvas.column import PlacedSentence
from app.gui.canvas.painting import Scene, SentencePainter
from app.gui.canvas.sentence_layout import SentenceLayout

_PICTURES_KEPT = 40
_TALLEST_PICTURE = 400


class SentencePixmapCache:
    """Painting marks is slow, and most of those in sight are the same from key to key."""

    def __init__(self) -> None:
        self._picture = lru_cache(_PICTURES_KEPT)(_picture)

    def paint(self, painter: QPainter, scene: Scene, placed: PlacedSentence) -> None:
        ratio = painter.device().devicePixelRatio()
        if picture := self.picture(scene, placed, ratio):
            painter.drawPixmap(QPoint(0, round(placed.top)), picture)
        else:
            _paint(painter, scene, placed)

    def picture(self, scene: Scene, placed: PlacedSentence, ratio: float) -> QPixmap | None:
        number, _, block = placed
        if number == scene.focus or block.height > _TALLEST_PICTURE or _is_touched(scene, block):
            return None
        return self._picture(scene.at_rest(), PlacedSentence(number, 0, block), ratio)


def _is_touched(scene: Scene, block: SentenceLayout) -> bool:
    chosen, sentence = scene.selection, block.sentence
    spans = (*chosen.pinned, *chosen.loose, *([scene.dragged] if scene.dragged else []))
    return any(map(sentence.span.overlaps, spans)) or any(
        mark.key in (chosen.picked, scene.hovered) for mark in sentence.marks
    )


def _picture(scene: Scene, placed: PlacedSentence, ratio: float) -> QPixmap:
    block = placed.block
    width = block.metrics.gutter + block.width + block.metrics.right_margin
    picture = QPixmap(ceil(width * ratio), ceil(block.height * ratio))
    picture.setDevicePixelRatio(ratio)
    # On a transparent ground, text would lose its subpixel smoothing.
    picture.fill(QColor(scene.theme.window))
    with QPainter(picture) as painter:
        _paint(painter, scene, placed)
    return picture


def _paint(painter: QPainter, scene: Scene, placed: PlacedSentence) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(placed.block.metrics.gutter, round(placed.top))
    SentencePainter(painter, scene, placed.number, placed.block).paint()
    painter.restore()
