"""Choose the other end of a new relation, by dragging, by clicking or by a key."""

from dataclasses import dataclass, field
from string import ascii_uppercase

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRegion

from app.gui.canvas.caret import sentence_at
from app.gui.canvas.column import SentenceColumn
from app.gui.canvas.content import DrawnEntity
from app.gui.canvas.pointer import PointerTarget
from app.gui.canvas.selection import following
from app.gui.theme import Theme
from app.gui.theme.drawing import draw_rounded_rect, translucent
from cner_model.text import Mention

TARGET_KEYS = "123456789" + ascii_uppercase


@dataclass(slots=True)
class Linking:
    """A relation that is being made from one entity."""

    source: DrawnEntity
    keys: dict[str, Mention] = field(default_factory=dict)
    """The targets by the keys that choose them. It is empty during a drag."""
    current: Mention | None = None
    """The target that Enter, or releasing the mouse button, would choose."""
    pointer: QPointF | None = None

    def accepts(self, drawn: DrawnEntity) -> bool:
        return drawn.entity.label in self.source.linkable_labels and drawn.key != self.source.key

    def target_under(self, hit: PointerTarget | None) -> Mention | None:
        return next((one.key for one in hit.entities if self.accepts(one)), None) if hit else None

    def assign_keys(self, column: SentenceColumn) -> None:
        """Give keys to the visible targets, the source's own sentence first and nearest first."""
        source, spans = self.source.entity, column.page.spans
        here = sentence_at(spans, source.start)

        def distance(key: Mention) -> tuple[bool, int]:
            start, end = key.fragments[0].start, key.fragments[-1].end
            return sentence_at(spans, start) != here, max(start - source.end, source.start - end)

        targets = dict.fromkeys(drawn.key for drawn, _ in column.chips() if self.accepts(drawn))
        self.keys = dict(zip(TARGET_KEYS, sorted(targets, key=distance), strict=False))
        self.current = self.keys.get(TARGET_KEYS[0])

    def step(self, step: int) -> None:
        """Make the next or previous target in reading order the current one."""
        if ordered := sorted(self.keys.values(), key=lambda key: key.fragments[-1]):
            self.current = following(ordered, self.current, step)


def paint_linking(
    painter: QPainter, theme: Theme, column: SentenceColumn, linking: Linking
) -> None:
    """Dim all but the source and the valid targets, and show the targets' keys."""
    chips = [
        (drawn.key, chip)
        for drawn, chip in column.chips()
        if linking.accepts(drawn) or drawn.key == linking.source.key
    ]
    _dim_all_but(painter, theme, column, {key for key, _ in chips})
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    boxes, accent = dict(chips), QColor(theme.accent)
    if source := boxes.get(linking.source.key):
        current = boxes.get(linking.current) if linking.current else None
        if tip := linking.pointer or (current and QPointF(current.center().x(), current.bottom())):
            painter.setPen(QPen(accent, 2, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap))
            painter.drawLine(QLineF(QPointF(source.center().x(), source.bottom()), tip))
    names = {key: name for name, key in linking.keys.items()}
    painter.setFont(column.metrics.heading_font)
    for key, chip in chips:
        if key != linking.source.key:
            pen = QPen(accent, 3 if key == linking.current else 1.2)
            draw_rounded_rect(painter, chip.adjusted(-1, -1, 1, 1), None, pen)
        if name := names.get(key):
            side = chip.height() + 2
            badge = QRectF(chip.left() - 0.85 * side, chip.top() - 1, side, side)
            draw_rounded_rect(painter, badge, accent, QPen(QColor(theme.surface)))
            painter.setPen(QColor(theme.on_accent))
            painter.drawText(badge.translated(0, -1), Qt.AlignmentFlag.AlignCenter, name)


def _dim_all_but(
    painter: QPainter, theme: Theme, column: SentenceColumn, keys: set[Mention]
) -> None:
    whole = painter.window()
    dimmed = QRegion(whole)
    for _, top, layout in column.visible_sentences():
        for entity_row in (one for one in layout.entity_rows if one.drawn.key in keys):
            boxes = [box for piece in entity_row.pieces for box in layout.boxes(piece.fragment)]
            for box in (*boxes, layout.chip(entity_row)):
                dimmed -= box.translated(column.metrics.gutter, round(top)).toAlignedRect()
    painter.save()
    painter.setClipRegion(dimmed)
    painter.fillRect(whole, translucent(theme.window, 0.5))
    painter.restore()
