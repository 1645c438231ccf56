"""Paint marks: solid for a person's entity, dashed and hollow for a suggestion."""

from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from app.gui.canvas.block import Block, Strand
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


class MarkPainter:
    def __init__(self, painter: QPainter, theme: Theme, block: Block) -> None:
        self._painter = painter
        self._theme = theme
        self._block = block
        self._metrics = block.metrics

    def tint_text(self) -> None:
        """A fragment that several entities share is tinted once, so that it stays readable."""
        block = self._block
        tints = {
            (one.line, piece.left, piece.right, one.mark.colour, one.mark.is_suggestion): None
            for one in block.strands
            for piece in one.pieces
        }
        for line, left, right, colour, is_suggestion in tints:
            box = QRectF(
                left + 1, block.tops[line] + 1, right - left - 2, self._metrics.text_height - 2
            )
            strength = (0.09 if is_suggestion else 0.24) + 0.05 * self._theme.is_dark
            rounded(self._painter, box, wash(colour, strength))

    def spotlight(self, strand: Strand, *, in_hand: bool) -> None:
        """Frame a mark's characters, down to its lane."""
        block, mark = self._block, strand.mark
        ink = self._theme.ink(mark.colour)
        top, bottom = block.tops[strand.line], block.lane_top(strand) + self._metrics.bar
        for piece in strand.pieces:
            box = QRectF(piece.left + 1, top, piece.right - piece.left - 2, bottom - top)
            rounded(self._painter, box, wash(mark.colour, 0.13))
            box.setHeight(self._metrics.text_height)
            pen = QPen(QColor(self._theme.text if in_hand else ink), 2 if in_hand else 1)
            rounded(self._painter, box, None, pen)

    def draw(self, strand: Strand, *, in_hand: bool) -> None:
        ink = QColor(self._theme.ink(strand.mark.colour))
        y = self._block.lane_top(strand) + self._metrics.bar / 2
        self._links(strand, y, ink)
        self._bars(strand, y, ink)
        self._chip(strand, ink, in_hand)
        if in_hand:
            self._grips(strand, y)

    def _bars(self, strand: Strand, y: float, ink: QColor) -> None:
        mark = strand.mark
        pen = QPen(QColor(self._theme.solid(mark.colour)[0]), self._metrics.bar)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if mark.is_suggestion:
            pen.setColor(ink)
            pen.setDashPattern([1.6, 0.8])
        self._painter.setPen(pen)
        for piece in strand.pieces:
            self._painter.drawLine(QLineF(piece.left + 1.5, y, piece.right - 1.5, y))

    def _links(self, strand: Strand, y: float, ink: QColor) -> None:
        """A thin line that sags from fragment to fragment, with an arrow where it leaves a line."""
        painter, size = self._painter, 3.5 * self._metrics.zoom
        stops = [
            strand.left,
            *(x for one in strand.pieces for x in (one.left, one.right)),
            strand.right,
        ]
        painter.setPen(QPen(ink, 1.2 * self._metrics.zoom))
        low = y + size
        for number, (left, right) in enumerate(pairwise(stops)):
            if number % 2 or right - left < 1:
                continue
            enters, leaves = number == 0, number == len(stops) - 2
            points = [] if enters else [QPointF(left - 1.5, y)]
            points += [
                QPointF(left + size * (not enters), low),
                QPointF(right - size * (not leaves), low),
            ]
            painter.drawPolyline(points + ([] if leaves else [QPointF(right + 1.5, y)]))
        for tip in [strand.left + 1] * strand.comes_in + [strand.right] * strand.goes_on:
            tail = tip - size
            painter.drawPolyline(
                [QPointF(tail, low - size), QPointF(tip, low), QPointF(tail, low + size)]
            )

    def _chip(self, strand: Strand, ink: QColor, in_hand: bool) -> None:
        if strand.caption is None:
            return
        painter, theme, mark = self._painter, self._theme, strand.mark
        chip = self._block.chip(strand)
        fill, on_fill = map(QColor, theme.solid(mark.colour))
        if mark.is_suggestion:
            fill, on_fill = QColor(theme.surface), ink
        rounded(painter, chip, fill)
        colours = (
            on_fill,
            QColor(theme.surface),
            QColor(theme.muted) if mark.is_suggestion else on_fill,
        )
        painter.setFont(self._metrics.caption_font)
        box = QRectF(chip.left(), chip.top(), 0, chip.height())
        widths = self._metrics.part_widths(strand.caption)
        for number, (words, width, colour) in enumerate(
            zip(strand.caption, widths, colours, strict=True)
        ):
            box = QRectF(box.right(), box.top(), width, box.height())
            if number == 1 and words:
                shade = theme.muted if mark.is_suggestion else theme.text
                rounded(painter, box.adjusted(-0.5, 1.5, -1.5, -1.5), QColor(shade))
            painter.setPen(colour)
            painter.drawText(
                box.translated(-1 if number else 0, -0.5), Qt.AlignmentFlag.AlignCenter, words
            )
        if in_hand:
            rounded(painter, chip, None, QPen(QColor(theme.text), 1.6))
        elif mark.is_suggestion:
            rounded(
                painter, chip.adjusted(0.5, 0.5, -0.5, -0.5), None, QPen(wash(ink.name(), 0.7), 1)
            )

    def _grips(self, strand: Strand, y: float) -> None:
        self._painter.setPen(QPen(QColor(self._theme.text), 1.4))
        self._painter.setBrush(QColor(self._theme.surface))
        radius = 0.62 * self._metrics.grip
        for piece in strand.pieces:
            for x in [piece.left + 1] * piece.opens + [piece.right - 1] * piece.closes:
                self._painter.drawEllipse(QPointF(x, y), radius, radius)
