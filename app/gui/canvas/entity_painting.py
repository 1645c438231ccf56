"""Paint entities with solid bars, and suggestions with dashed bars and hollow chips."""

from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from app.gui.canvas.content import Caption, DrawnValue, ValueKind
from app.gui.canvas.sentence_layout import EntityRow, SentenceLayout
from app.gui.theme import Theme
from app.gui.theme.drawing import draw_rounded_rect, translucent


class _PartStyle(NamedTuple):
    """The colours of one part of a chip: its text and any fill."""

    text: str
    fill: str = ""


class EntityPainter:
    """Paints the tints, bars, links and chips of one sentence's entities."""

    def __init__(self, painter: QPainter, theme: Theme, layout: SentenceLayout) -> None:
        self._painter = painter
        self._theme = theme
        self._layout = layout
        self._metrics = layout.metrics

    def tint_text(self) -> None:
        """Tint the text of the entities. A shared fragment is tinted once, to stay readable."""
        layout = self._layout
        tints = {
            (one.line, piece.left, piece.right, one.drawn.colour, one.drawn.is_suggestion): None
            for one in layout.entity_rows
            for piece in one.pieces
            if not one.drawn.is_negated
        }
        for line, left, right, colour, is_suggestion in tints:
            box = self._text_box(line, left, right)
            strength = (0.09 if is_suggestion else 0.24) + 0.03 * self._theme.is_dark
            draw_rounded_rect(
                self._painter, box, translucent(self._theme.fill_colours(colour)[0], strength)
            )

    def hatch_negated_text(self) -> None:
        """Hatch each negated entity's last fragment. An earlier one may be shared."""
        self._painter.setPen(Qt.PenStyle.NoPen)
        hatching = QBrush(translucent(self._theme.danger, 0.42), Qt.BrushStyle.BDiagPattern)
        for one in self._layout.entity_rows:
            for piece in one.pieces:
                if one.drawn.is_negated and piece.fragment == one.drawn.entity.fragments[-1]:
                    box = self._text_box(one.line, piece.left, piece.right)
                    self._painter.fillRect(box, hatching)

    def draw_highlight(self, entity_row: EntityRow, *, is_selected: bool) -> None:
        """Draw a frame round the text of a selected or hovered entity."""
        layout, drawn = self._layout, entity_row.drawn
        text_colour = self._theme.text_colour(drawn.colour)
        top, bottom = layout.tops[entity_row.line], layout.lane_top(entity_row) + self._metrics.bar
        for piece in entity_row.pieces:
            box = QRectF(piece.left + 1, top, piece.right - piece.left - 2, bottom - top)
            draw_rounded_rect(self._painter, box, translucent(drawn.colour, 0.13))
            box.setHeight(self._metrics.text_height)
            pen = QPen(
                QColor(self._theme.text if is_selected else text_colour), 2 if is_selected else 1
            )
            draw_rounded_rect(self._painter, box, None, pen)

    def draw(self, entity_row: EntityRow, *, is_selected: bool) -> None:
        text_colour = QColor(self._theme.text_colour(entity_row.drawn.colour))
        y = self._layout.lane_top(entity_row) + self._metrics.bar / 2
        self._links(entity_row, y, text_colour)
        self._bars(entity_row, y)
        self._chip(entity_row, is_selected)
        if is_selected:
            self._edge_handles(entity_row, y)

    def _text_box(self, line: int, left: float, right: float) -> QRectF:
        top, height = self._layout.tops[line], self._metrics.text_height
        return QRectF(left + 1, top + 1, right - left - 2, height - 2)

    def _bars(self, entity_row: EntityRow, y: float) -> None:
        drawn = entity_row.drawn
        pen = QPen(QColor(self._theme.fill_colours(drawn.colour)[0]), self._metrics.bar)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if drawn.is_suggestion:
            pen.setDashPattern([2.2, 1.1])
        self._painter.setPen(pen)
        for piece in entity_row.pieces:
            self._painter.drawLine(QLineF(piece.left + 1.5, y, piece.right - 1.5, y))

    def _links(self, entity_row: EntityRow, y: float, text_colour: QColor) -> None:
        """Draw the thin lines that link fragments, with arrows where they cross a line break."""
        painter, size = self._painter, 3.5 * self._metrics.zoom
        painter.setPen(QPen(text_colour, 1.2 * self._metrics.zoom))
        for before, after in pairwise(entity_row.pieces):
            left, right = before.right, after.left
            bends = (
                (left - 1.5, y),
                (left + size, y + size),
                (right - size, y + size),
                (right + 1.5, y),
            )
            painter.drawPolyline([QPointF(*bend) for bend in bends])
        first, last = (
            (entity_row.pieces[0].left, entity_row.pieces[-1].right)
            if entity_row.pieces
            else (0, 0)
        )
        if entity_row.continues_before:
            self._arrow(entity_row.left, first + 1.5, entity_row.left + size, y)
        if entity_row.continues_after:
            self._arrow(last - 1.5, entity_row.right, entity_row.right, y)

    def _arrow(self, left: float, right: float, tip: float, y: float) -> None:
        size = 3 * self._metrics.zoom
        self._painter.drawLine(QLineF(left, y, right, y))
        head = (tip - size, y - size), (tip, y), (tip - size, y + size)
        self._painter.drawPolyline([QPointF(*corner) for corner in head])

    def _chip(self, entity_row: EntityRow, is_selected: bool) -> None:
        if entity_row.caption is None:
            return
        theme, drawn, chip = self._theme, entity_row.drawn, self._layout.chip(entity_row)
        fill, on_fill = theme.fill_colours(drawn.colour)
        outline = QPen(QColor(theme.text), 1.6) if is_selected else QPen(QColor(fill), 1)
        inside = QColor(theme.surface if drawn.is_suggestion else fill)
        draw_rounded_rect(self._painter, chip.adjusted(0.5, 0.5, -0.5, -0.5), inside, outline)
        name = evidence = _PartStyle(on_fill)
        if drawn.is_suggestion:
            name, evidence = _PartStyle(theme.text_colour(drawn.colour)), _PartStyle(theme.muted)
            if drawn.has_low_confidence:
                evidence = _PartStyle(theme.danger, theme.tint(theme.danger, 0.16))
        values = map(self._value_style, entity_row.caption.values)
        self._caption(entity_row.caption, chip, [name, evidence, *values])

    def _value_style(self, value: DrawnValue) -> _PartStyle:
        theme = self._theme
        colour = {
            ValueKind.ATTRIBUTE: theme.muted if value.is_suggestion else theme.text,
            ValueKind.NEGATION: theme.danger,
            ValueKind.CODE: theme.accent,
        }[value.kind]
        if value.is_suggestion:
            return _PartStyle(theme.text_colour(colour), theme.tint(colour, 0.14))
        return _PartStyle(theme.surface, colour)

    def _caption(self, caption: Caption, chip: QRectF, styles: list[_PartStyle]) -> None:
        painter, left = self._painter, chip.left()
        painter.setFont(self._metrics.caption_font)
        texts = caption.name, caption.evidence, *(value.text for value in caption.values)
        widths = self._metrics.part_widths(caption)
        for part_text, width, style in zip(texts, widths, styles, strict=True):
            if part_text:
                box = QRectF(left, chip.top(), width, chip.height())
                box.translate(-1 if left > chip.left() else 0, 0)
                if style.fill:
                    inside = box.adjusted(0.5, 1.5, -0.5, -1.5)
                    draw_rounded_rect(painter, inside, QColor(style.fill))
                painter.setPen(QColor(style.text))
                painter.drawText(box.translated(0, -0.5), Qt.AlignmentFlag.AlignCenter, part_text)
            left += width

    def _edge_handles(self, entity_row: EntityRow, y: float) -> None:
        self._painter.setPen(QPen(QColor(self._theme.text), 1.4))
        self._painter.setBrush(QColor(self._theme.surface))
        radius = 0.62 * self._metrics.edge_handle
        for piece in entity_row.pieces:
            for x in [piece.left + 1] * piece.has_start + [piece.right - 1] * piece.has_end:
                self._painter.drawEllipse(QPointF(x, y), radius, radius)
