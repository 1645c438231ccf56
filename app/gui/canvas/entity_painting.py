"""Paint marks: solid for a person's entity, dashed and hollow for a suggestion."""

from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from app.gui.canvas.content import Caption
from app.gui.canvas.sentence_layout import EntityRow, SentenceLayout
from app.gui.theme import Theme


def wash(colour: str, opacity: float) -> QColor:
    washed = QColor(colour)
    washed.setAlphaF(opacity)
    return washed


def rounded(painter: QPainter, box: QRectF, fill: QColor | None, pen: QPen | None = None) -> None:
    painter.setPen(pen or Qt.PenStyle.NoPen)
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    radius = min(4.0, box.height() / 2)
    painter.drawRoundedRect(box, radius, radius)


class EntityPainter:
    def __init__(self, painter: QPainter, theme: Theme, block: SentenceLayout) -> None:
        self._painter = painter
        self._theme = theme
        self._block = block
        self._metrics = block.metrics

    def tint_text(self) -> None:
        """A fragment that several entities share is tinted once, so that it stays readable."""
        block = self._block
        tints = {
            (one.line, piece.left, piece.right, one.mark.colour, one.mark.is_suggestion): None
            for one in block.entity_rows
            for piece in one.pieces
        }
        for line, left, right, colour, is_suggestion in tints:
            box = QRectF(
                left + 1, block.tops[line] + 1, right - left - 2, self._metrics.text_height - 2
            )
            strength = (0.09 if is_suggestion else 0.24) + 0.03 * self._theme.is_dark
            rounded(self._painter, box, wash(self._theme.solid(colour)[0], strength))

    def spotlight(self, entity_row: EntityRow, *, in_hand: bool) -> None:
        """Frame a mark's characters, down to its lane."""
        block, mark = self._block, entity_row.mark
        ink = self._theme.ink(mark.colour)
        top, bottom = block.tops[entity_row.line], block.lane_top(entity_row) + self._metrics.bar
        for piece in entity_row.pieces:
            box = QRectF(piece.left + 1, top, piece.right - piece.left - 2, bottom - top)
            rounded(self._painter, box, wash(mark.colour, 0.13))
            box.setHeight(self._metrics.text_height)
            pen = QPen(QColor(self._theme.text if in_hand else ink), 2 if in_hand else 1)
            rounded(self._painter, box, None, pen)

    def draw(self, entity_row: EntityRow, *, in_hand: bool) -> None:
        ink = QColor(self._theme.ink(entity_row.mark.colour))
        y = self._block.lane_top(entity_row) + self._metrics.bar / 2
        self._links(entity_row, y, ink)
        self._bars(entity_row, y)
        self._chip(entity_row, in_hand)
        if in_hand:
            self._edge_handles(entity_row, y)

    def _bars(self, entity_row: EntityRow, y: float) -> None:
        mark = entity_row.mark
        pen = QPen(QColor(self._theme.solid(mark.colour)[0]), self._metrics.bar)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if mark.is_suggestion:
            pen.setDashPattern([1.6, 0.8])
        self._painter.setPen(pen)
        for piece in entity_row.pieces:
            self._painter.drawLine(QLineF(piece.left + 1.5, y, piece.right - 1.5, y))

    def _links(self, entity_row: EntityRow, y: float, ink: QColor) -> None:
        """A thin line that sags from fragment to fragment, with an arrow where it leaves a line."""
        painter, size = self._painter, 3.5 * self._metrics.zoom
        painter.setPen(QPen(ink, 1.2 * self._metrics.zoom))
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
        if entity_row.comes_in:
            self._arrow(entity_row.left, first + 1.5, entity_row.left + size, y)
        if entity_row.goes_on:
            self._arrow(last - 1.5, entity_row.right, entity_row.right, y)

    def _arrow(self, left: float, right: float, tip: float, y: float) -> None:
        size = 3 * self._metrics.zoom
        self._painter.drawLine(QLineF(left, y, right, y))
        head = (tip - size, y - size), (tip, y), (tip - size, y + size)
        self._painter.drawPolyline([QPointF(*corner) for corner in head])

    def _chip(self, entity_row: EntityRow, in_hand: bool) -> None:
        if entity_row.caption is None:
            return
        theme, mark, chip = self._theme, entity_row.mark, self._block.chip(entity_row)
        fill, on_fill = theme.solid(mark.colour)
        outline = QPen(QColor(theme.text), 1.6) if in_hand else QPen(QColor(fill), 1)
        inside = QColor(theme.surface if mark.is_suggestion else fill)
        rounded(self._painter, chip.adjusted(0.5, 0.5, -0.5, -0.5), inside, outline)
        looks: list[tuple[str | None, str]]
        if mark.is_suggestion:
            evidence = (
                (theme.tint(theme.danger, 0.16), theme.danger)
                if mark.is_doubtful
                else (None, theme.muted)
            )
            looks = [(None, theme.ink(mark.colour)), evidence, (theme.muted, theme.surface)]
        else:
            looks = [(None, on_fill), (None, on_fill), (theme.text, theme.surface)]
        self._caption(entity_row.caption, chip, looks)

    def _caption(self, caption: Caption, chip: QRectF, looks: list[tuple[str | None, str]]) -> None:
        """Each part has its look: a patch behind it or none, and the colour of its words."""
        painter, left = self._painter, chip.left()
        painter.setFont(self._metrics.caption_font)
        widths = self._metrics.part_widths(caption)
        for words, width, (patch, colour) in zip(caption, widths, looks, strict=True):
            if words:
                box = QRectF(left, chip.top(), width, chip.height())
                box.translate(-1 if left > chip.left() else 0, 0)
                if patch:
                    rounded(painter, box.adjusted(0.5, 1.5, -0.5, -1.5), QColor(patch))
                painter.setPen(QColor(colour))
                painter.drawText(box.translated(0, -0.5), Qt.AlignmentFlag.AlignCenter, words)
            left += width

    def _edge_handles(self, entity_row: EntityRow, y: float) -> None:
        self._painter.setPen(QPen(QColor(self._theme.text), 1.4))
        self._painter.setBrush(QColor(self._theme.surface))
        radius = 0.62 * self._metrics.edge_handle
        for piece in entity_row.pieces:
            for x in [piece.left + 1] * piece.opens + [piece.right - 1] * piece.closes:
                self._painter.drawEllipse(QPointF(x, y), radius, radius)
