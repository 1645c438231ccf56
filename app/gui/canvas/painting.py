"""Paint one sentence: its card, state, text, selection and marks."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from app.gui.canvas.entity_painting import EntityPainter, rounded, wash
from app.gui.canvas.selection import Selection
from app.gui.canvas.sentence_layout import SentenceLayout
from app.gui.theme import Theme
from cner_model.text import Fragment, Fragments, Mention

_CARD_INSET = 10
_HEAT = "#ff7a1a"


@dataclass(frozen=True, slots=True)
class Scene:
    """What is painted over the record, and changes without a new layout."""

    theme: Theme
    selection: Selection
    focus: int
    hovered: Mention | None
    dragged: Fragment | None
    """Where a fragment would lie if its edge were dropped now."""
    shows_caret: bool
    shades_uncertainty: bool

    def at_rest(self, focus: int = -1) -> "Scene":
        """With nothing in hand or under the pointer."""
        return Scene(self.theme, Selection(), focus, None, None, False, self.shades_uncertainty)


class SentencePainter:
    def __init__(self, painter: QPainter, scene: Scene, number: int, block: SentenceLayout) -> None:
        self._painter = painter
        self._scene = scene
        self._theme = scene.theme
        self._number = number
        self._block = block
        self._metrics = block.metrics
        self._in_focus = number == scene.focus

    def paint(self) -> None:
        painter, scene, block = self._painter, self._scene, self._block
        marks, picked = EntityPainter(painter, self._theme, block), scene.selection.picked
        self._heading()
        if self._in_focus:
            self._card()
        self._state()
        if scene.shades_uncertainty:
            self._uncertainty()
        else:
            marks.tint_text()
        for entity_row in block.entity_rows:
            if entity_row.mark.key in (picked, scene.hovered):
                marks.spotlight(entity_row, in_hand=entity_row.mark.key == picked)
        self._text(self._theme.text if self._in_focus else self._theme.muted)
        self._highlight(scene.selection.pinned, self._theme.warning)
        chosen = (scene.dragged,) if scene.dragged else scene.selection.loose
        self._highlight(chosen, self._theme.accent)
        self._caret()
        painter.setOpacity(1 if self._in_focus else 0.82)
        for entity_row in block.entity_rows:
            marks.draw(entity_row, in_hand=entity_row.mark.key == picked)

    def _heading(self) -> None:
        block, metrics = self._block, self._metrics
        if block.heading:
            self._painter.setFont(metrics.heading_font)
            self._painter.setPen(QColor(self._theme.accent))
            fitted = QFontMetrics(metrics.heading_font).elidedText(
                block.heading, Qt.TextElideMode.ElideRight, int(block.width)
            )
            self._painter.drawText(QPointF(0, 0.72 * metrics.heading_height), fitted)

    def _card(self) -> None:
        block, metrics = self._block, self._metrics
        left, right = _CARD_INSET - metrics.gutter, block.width + metrics.right_margin - 6
        card = QRectF(left, block.card_top + 1, right - left, block.height - block.card_top - 2)
        self._painter.setPen(QPen(wash(self._theme.accent, 0.55), 1))
        self._painter.setBrush(QColor(self._theme.surface))
        self._painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), 9, 9)

    def _state(self) -> None:
        """The sentence's number, then a tick, a question mark or an empty ring."""
        painter, theme, zoom = self._painter, self._theme, self._metrics.zoom
        sentence = self._block.sentence
        centre = QPointF(-22 * zoom, self._block.tops[0] + self._metrics.text_height / 2)
        radius = 7 * zoom
        disc = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
        painter.setFont(self._metrics.caption_font)
        painter.setPen(QColor(theme.accent if self._in_focus else theme.muted))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(
            disc.adjusted(-99, -4, -2 * radius - 4 * zoom, 4), right, str(self._number + 1)
        )
        if sentence.flagged:
            self._badge(disc, theme.warning)
            painter.drawText(disc.adjusted(0, -4, 0, 3), Qt.AlignmentFlag.AlignCenter, "?")
            disc.translate(0, 2.6 * radius)
        if sentence.confirmed:
            self._badge(disc, theme.success)
            tick = ((-3.2, 0.2), (-1, 2.4), (3.2, -2.4))
            painter.drawPolyline([disc.center() + QPointF(x, y) * zoom for x, y in tick])
        elif not sentence.flagged:
            painter.setPen(QPen(QColor(theme.accent if self._in_focus else theme.outline), 1.4))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(disc.adjusted(1, 1, -1, -1))

    def _badge(self, disc: QRectF, colour: str) -> None:
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(QColor(colour))
        self._painter.drawEllipse(disc)
        self._painter.setPen(QPen(QColor(self._theme.surface), 1.7 * self._metrics.zoom))

    def _uncertainty(self) -> None:
        sentence = self._block.sentence
        for offset, doubt in enumerate(sentence.uncertainty, sentence.span.start):
            if doubt > 0.03:
                for box in self._block.boxes(Fragment(offset, offset + 1)):
                    self._painter.fillRect(box.toRect(), wash(_HEAT, 0.6 * min(doubt, 1)))

    def _text(self, colour: str) -> None:
        self._painter.setPen(QColor(colour))
        for line, top in enumerate(self._block.tops):
            self._block.shaped.draw(self._painter, line, top + self._metrics.baseline)

    def _highlight(self, fragments: Fragments, colour: str) -> None:
        painter, block = self._painter, self._block
        for box in (box for fragment in fragments for box in block.boxes(fragment)):
            rounded(painter, box, QColor(colour))
            painter.save()
            painter.setClipRect(box)
            painter.setPen(QColor(self._theme.on_accent))
            block.shaped.draw(painter, block.line_at(box.top()), box.top() + self._metrics.baseline)
            painter.restore()

    def _caret(self) -> None:
        start, end = self._block.sentence.span
        caret = self._scene.selection.caret
        if self._scene.shows_caret and self._in_focus and start <= caret <= end:
            self._painter.fillRect(self._block.caret(caret), QColor(self._theme.accent))
