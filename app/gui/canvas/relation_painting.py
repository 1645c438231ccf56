"""Paint relations with solid lines, and suggested ones with dashed lines and hollow captions."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from app.gui.canvas.content import DrawnRelation
from app.gui.canvas.selection import RelationKey
from app.gui.canvas.sentence_layout import SentenceLayout
from app.gui.canvas.tracks import Track
from app.gui.theme import Theme, blend
from app.gui.theme.drawing import draw_rounded_rect

_FADED = 0.3
"""How far the other relations blend into the background while some stand out."""


class RelationPainter:
    """Paints the tracks of one sentence's relations."""

    def __init__(self, painter: QPainter, theme: Theme, layout: SentenceLayout) -> None:
        self._painter = painter
        self._theme = theme
        self._tracks = layout.tracks
        self._metrics = layout.metrics

    def draw(self, lit: Collection[RelationKey] = (), selected: RelationKey | None = None) -> None:
        """Draw all the relations. The `lit` ones are bold, and the others then fade."""
        theme, fading = self._theme, _FADED if lit else 0
        bold = []
        for track in self._tracks:
            every = track.bundle.relations
            colour = theme.text_colour(every[0].colour)
            self._lines(track, every, blend(colour, theme.surface, fading), 1)
            bold.append([one for one in every if one.key in lit])
        for track, relations in zip(self._tracks, bold, strict=True):
            if relations:
                self._lines(track, relations, theme.text_colour(relations[0].colour), 2)
            if chosen := [one for one in relations if one.key == selected]:
                self._lines(track, chosen, theme.text, 2.4)
        for track, relations in zip(self._tracks, bold, strict=True):
            is_selected = any(one.key == selected for one in relations)
            self._caption(track, 0 if relations else fading, is_selected=is_selected)

    def _lines(
        self, track: Track, relations: Sequence[DrawnRelation], colour: str, weight: float
    ) -> None:
        painter, zoom = self._painter, self._metrics.zoom
        pen = QPen(QColor(colour), weight * zoom)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if relations[0].is_suggestion:
            pen.setDashPattern([4 / weight, 2.5 / weight])
        left, right = track.span_of(relations)
        bend = min(4 * zoom, (right - left) / 2)
        tails = {one.key.tail for one in relations}
        ends = tails | {one.key.head for one in relations}
        stems = {end: top for end, top in track.stems.items() if end in ends}
        path = QPainterPath()
        for top in stems.values():
            # Each stem curves into the line, which tells it from one that only crosses.
            x = top.x()
            path.moveTo(top)
            path.lineTo(x, track.y - bend)
            path.quadTo(x, track.y, x + (bend if x < (left + right) / 2 else -bend), track.y)
        painter.strokePath(path, pen)
        painter.setPen(pen)
        painter.drawLine(QLineF(left + bend, track.y, right - bend, track.y))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        size = self._metrics.arrow + weight
        for end, top in stems.items():
            if end in tails:
                corners = (0, 0), (-0.55 * size, size), (0.55 * size, size)
                painter.drawPolygon([top + QPointF(*corner) for corner in corners])
            else:
                painter.drawEllipse(top + QPointF(0, zoom), 0.35 * size, 0.35 * size)

    def _caption(self, track: Track, fading: float, *, is_selected: bool) -> None:
        painter, theme, box = self._painter, self._theme, track.caption_box
        first = track.bundle.relations[0]
        colour = blend(theme.text_colour(first.colour), theme.surface, fading)
        pen = QPen(QColor(theme.text), 1.6) if is_selected else QPen(QColor(colour), 1)
        if first.is_suggestion:
            pen.setDashPattern([3, 2])
        fill = theme.tint(first.colour, 0 if first.is_suggestion else 0.18 * (1 - fading))
        is_outlined = is_selected or first.is_suggestion
        draw_rounded_rect(painter, box, QColor(fill), pen if is_outlined else None)
        painter.setFont(self._metrics.relation_font)
        left = box.left()
        far_colour = blend(theme.text, theme.surface, fading)
        for text, text_colour in ((first.caption, colour), (track.bundle.elsewhere, far_colour)):
            width = self._metrics.relation_width(text)
            painter.setPen(QColor(text_colour))
            part = QRectF(left, box.top() - 0.5, width, box.height())
            painter.drawText(part, Qt.AlignmentFlag.AlignCenter, text)
            left += width - 2 * self._metrics.zoom
