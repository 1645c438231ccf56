"""Paint one sentence with its frame, status, text, selection, entities and relations."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from app.gui.canvas.entity_painting import EntityPainter
from app.gui.canvas.relation_painting import RelationPainter
from app.gui.canvas.selection import RelationKey, Selection
from app.gui.canvas.sentence_layout import SentenceLayout
from app.gui.theme import Theme
from app.gui.theme.drawing import draw_rounded_rect, translucent
from cner_model.text import Fragment, Fragments, Mention

_CARD_INSET = 10
_UNCERTAINTY_COLOUR = "#ff7a1a"


@dataclass(frozen=True, slots=True)
class PaintState:
    """The theme, selection and pointer state, which can change without a new layout."""

    theme: Theme
    selection: Selection
    focus: int
    hovered: Mention | RelationKey | None
    dragged: Fragment | None
    """Where a fragment would lie if its edge were dropped now."""
    shows_caret: bool
    shades_uncertainty: bool

    def stands_out(self, key: RelationKey) -> bool:
        """Return whether a relation, or the entity at one of its ends, is selected or hovered."""
        chosen = self.selection.relation_key, self.selection.selected_key, self.hovered
        return key in chosen or key.head in chosen or key.tail in chosen

    def without_selection(self, focus: int = -1) -> "PaintState":
        """Return this state with nothing selected or hovered."""
        return PaintState(
            self.theme, Selection(), focus, None, None, False, self.shades_uncertainty
        )


class SentencePainter:
    """Paints one laid-out sentence."""

    def __init__(
        self, painter: QPainter, state: PaintState, number: int, layout: SentenceLayout
    ) -> None:
        self._painter = painter
        self._paint_state = state
        self._theme = state.theme
        self._number = number
        self._layout = layout
        self._metrics = layout.metrics
        self._in_focus = number == state.focus

    def paint(self) -> None:
        painter, state, layout = self._painter, self._paint_state, self._layout
        entity_painter, selected_key = (
            EntityPainter(painter, self._theme, layout),
            state.selection.selected_key,
        )
        self._heading()
        if self._in_focus:
            self._card()
        self._status_icon()
        if state.shades_uncertainty:
            self._uncertainty()
        else:
            entity_painter.tint_text()
        entity_painter.hatch_negated_text()
        lit = {one.key for one in layout.sentence.relations if state.stands_out(one.key)}
        framed = {selected_key, state.hovered, *(end for key in lit for end in key.ends)}
        for entity_row in layout.entity_rows:
            if entity_row.drawn.key in framed:
                entity_painter.draw_highlight(
                    entity_row, is_selected=entity_row.drawn.key == selected_key
                )
        self._text(self._theme.text if self._in_focus else self._theme.muted)
        self._highlight(state.selection.pinned, self._theme.warning)
        selection = (state.dragged,) if state.dragged else state.selection.text_ranges
        self._highlight(selection, self._theme.accent)
        self._caret()
        RelationPainter(painter, self._theme, layout).draw(lit, state.selection.relation_key)
        painter.setOpacity(1 if self._in_focus else 0.82)
        for entity_row in layout.entity_rows:
            entity_painter.draw(entity_row, is_selected=entity_row.drawn.key == selected_key)

    def _heading(self) -> None:
        layout, metrics = self._layout, self._metrics
        if layout.heading:
            self._painter.setFont(metrics.heading_font)
            self._painter.setPen(QColor(self._theme.accent))
            fitted = QFontMetrics(metrics.heading_font).elidedText(
                layout.heading, Qt.TextElideMode.ElideRight, int(layout.width)
            )
            self._painter.drawText(QPointF(0, 0.72 * metrics.heading_height), fitted)

    def _card(self) -> None:
        layout, metrics = self._layout, self._metrics
        left, right = _CARD_INSET - metrics.gutter, layout.width + metrics.right_margin - 6
        card = QRectF(left, layout.card_top + 1, right - left, layout.height - layout.card_top - 2)
        self._painter.setPen(QPen(translucent(self._theme.accent, 0.55), 1))
        self._painter.setBrush(QColor(self._theme.surface))
        self._painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), 9, 9)

    def _status_icon(self) -> None:
        """Draw the sentence's number, and a tick, a question mark or an empty ring."""
        painter, theme, zoom = self._painter, self._theme, self._metrics.zoom
        sentence = self._layout.sentence
        centre = QPointF(-22 * zoom, self._layout.tops[0] + self._metrics.text_height / 2)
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
        sentence = self._layout.sentence
        for offset, uncertainty in enumerate(sentence.uncertainty, sentence.span.start):
            if uncertainty > 0.03:
                for box in self._layout.boxes(Fragment(offset, offset + 1)):
                    self._painter.fillRect(
                        box.toRect(), translucent(_UNCERTAINTY_COLOUR, 0.6 * min(uncertainty, 1))
                    )

    def _text(self, colour: str) -> None:
        self._painter.setPen(QColor(colour))
        for line, top in enumerate(self._layout.tops):
            self._layout.shaped.draw(self._painter, line, top + self._metrics.baseline)

    def _highlight(self, fragments: Fragments, colour: str) -> None:
        painter, layout = self._painter, self._layout
        for box in (box for fragment in fragments for box in layout.boxes(fragment)):
            draw_rounded_rect(painter, box, QColor(colour))
            painter.save()
            painter.setClipRect(box)
            painter.setPen(QColor(self._theme.on_accent))
            layout.shaped.draw(
                painter, layout.line_at(box.top()), box.top() + self._metrics.baseline
            )
            painter.restore()

    def _caret(self) -> None:
        start, end = self._layout.sentence.span
        caret = self._paint_state.selection.caret
        if self._paint_state.shows_caret and self._in_focus and start <= caret <= end:
            self._painter.fillRect(self._layout.caret(caret), QColor(self._theme.accent))
