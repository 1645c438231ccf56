"""What a press, a drag and a click do to the selection."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF

from app.gui.canvas.column import Column
from app.gui.canvas.content import Mark
from app.gui.canvas.selection import Selection, cycled, marks_at
from app.gui.canvas.sentence_layout import Grip
from cner_model.text import Fragment


class Hit(NamedTuple):
    """Everything under one point."""

    sentence: int
    boundary: int
    character: int | None
    marks: list[Mark]
    """The mark whose lane it is, or all those on the character."""
    grip: Grip | None


def hit_at(column: Column, point: QPointF, selection: Selection) -> Hit | None:
    placed = column.nearest(point.y())
    if placed is None:
        return None
    block = placed.block
    local = point - QPointF(column.metrics.gutter, placed.top)
    character = block.character_at(local)
    if character is not None:
        marks = marks_at(block.sentence.marks, character)
    else:
        marks = [strand.mark] if (strand := block.strand_at(local)) else []
    # The next drag often starts at the edge of the entity just made, and must not reshape it.
    held = None if selection.just_made else selection.mark_in_hand(block.sentence.marks)
    grip = block.grip_at(local, held)
    return Hit(placed.number, block.boundary_at(local), character, marks, grip)


@dataclass(frozen=True, slots=True)
class Gesture:
    """A press of the left button, until it is released."""

    pressed: Hit
    before: Selection
    adds: bool
    extends: bool

    @property
    def grip(self) -> Grip | None:
        return None if self.adds or self.extends else self.pressed.grip

    def dragged_to(self, boundary: int) -> Selection:
        if self.extends:
            return self.before.moved(boundary, extend=True)
        if self.grip:
            return self.before.picking(self.grip.mark.key).moved(boundary)
        return self.spanning((self.pressed.boundary, boundary))

    def spanning(self, span: tuple[int, int]) -> Selection:
        anchor, caret = span
        base = self.before.keeping() if self.adds else self.before.restarted(anchor)
        return base.moved(anchor).moved(caret, extend=True)

    def reshaped_to(self, boundary: int) -> Fragment | None:
        """The gripped fragment with its edge there. It never shrinks to nothing."""
        if self.grip is None:
            return None
        start, end = self.grip.fragment
        if self.grip.is_end:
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
