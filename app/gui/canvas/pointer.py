"""What a press, a drag and a click do to the selection."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF

from app.gui.canvas.column import SentenceColumn
from app.gui.canvas.content import DrawnEntity
from app.gui.canvas.selection import Selection, cycled, marks_at
from app.gui.canvas.sentence_layout import EdgeHandle
from cner_model.text import Fragment


class PointerTarget(NamedTuple):
    """Everything under one point."""

    sentence: int
    boundary: int
    character: int | None
    marks: list[DrawnEntity]
    """The mark whose lane it is, or all those on the character."""
    edge_handle: EdgeHandle | None


def hit_at(column: SentenceColumn, point: QPointF, selection: Selection) -> PointerTarget | None:
    placed = column.nearest(point.y())
    if placed is None:
        return None
    block = placed.block
    local = point - QPointF(column.metrics.gutter, placed.top)
    character = block.character_at(local)
    if character is not None:
        marks = marks_at(block.sentence.marks, character)
    else:
        marks = [entity_row.mark] if (entity_row := block.entity_row_at(local)) else []
    # The next drag often starts at the edge of the entity just made, and must not reshape it.
    held = None if selection.just_made else selection.mark_in_hand(block.sentence.marks)
    edge_handle = block.edge_handle_at(local, held)
    return PointerTarget(placed.number, block.boundary_at(local), character, marks, edge_handle)


@dataclass(frozen=True, slots=True)
class Gesture:
    """A press of the left button, until it is released."""

    pressed: PointerTarget
    before: Selection
    adds: bool
    extends: bool

    @property
    def edge_handle(self) -> EdgeHandle | None:
        return None if self.adds or self.extends else self.pressed.edge_handle

    def dragged_to(self, boundary: int) -> Selection:
        if self.extends:
            return self.before.moved(boundary, extend=True)
        if self.edge_handle:
            return self.before.picking(self.edge_handle.mark.key).moved(boundary)
        return self.spanning((self.pressed.boundary, boundary))

    def spanning(self, span: tuple[int, int]) -> Selection:
        anchor, caret = span
        base = self.before.keeping() if self.adds else self.before.restarted(anchor)
        return base.moved(anchor).moved(caret, extend=True)

    def reshaped_to(self, boundary: int) -> Fragment | None:
        """The gripped fragment with its edge there. It never shrinks to nothing."""
        if self.edge_handle is None:
            return None
        start, end = self.edge_handle.fragment
        if self.edge_handle.is_end:
            return Fragment(start, max(boundary, start + 1))
        return Fragment(min(boundary, end - 1), end)

    def clicked(self) -> Selection:
        """Pick the mark there, or the next of several; with Ctrl, take it as a fragment."""
        hit = self.pressed
        selection = self.dragged_to(hit.boundary)
        if self.extends or not hit.marks:
            return selection
        if not self.adds:
            mark = cycled(hit.marks, self.before.picked)
            return selection.picking(mark.key) if mark else selection
        key, at = hit.marks[0].key, hit.character
        parts = (one for one in key.fragments if at is not None and one.start <= at < one.end)
        return selection.taking(key, next(parts, None))
