"""Turn mouse presses, drags and clicks into selections."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF

from app.gui.canvas.column import SentenceColumn
from app.gui.canvas.content import DrawnEntity, DrawnRelation
from app.gui.canvas.selection import Selection, entities_at, following, next_entity
from app.gui.canvas.sentence_layout import EdgeHandle
from cner_model.text import Fragment


class PointerTarget(NamedTuple):
    """The sentence, character, entities, edge handle and relations under a point."""

    sentence: int
    boundary: int
    character: int | None
    entities: list[DrawnEntity]
    """The entity whose lane is under the point, or all entities on the character."""
    edge_handle: EdgeHandle | None
    relations: Sequence[DrawnRelation] = ()

    @property
    def link_source(self) -> DrawnEntity | None:
        """The entity whose chip is under the point, if dragging the chip can make a relation."""
        on_chip = self.entities and self.character is None and self.edge_handle is None
        return self.entities[0] if on_chip and self.entities[0].linkable_labels else None

    def is_selected_in(self, selection: Selection) -> bool:
        return selection.selected_entity(self.entities) is not None or any(
            one.key == selection.relation_key for one in self.relations
        )


def target_at(column: SentenceColumn, point: QPointF, selection: Selection) -> PointerTarget | None:
    placed = column.nearest(point.y())
    if placed is None:
        return None
    layout = placed.layout
    local = point - QPointF(column.metrics.gutter, placed.top)
    character = layout.character_at(local)
    entities, relations = [], []
    if character is not None:
        entities = entities_at(layout.sentence.entities, character)
    elif entity_row := layout.entity_row_at(local):
        entities = [entity_row.drawn]
    else:
        relations = layout.relations_at(local)
    # The next drag often starts at the edge of the entity just made, and must not reshape it.
    selected = (
        None if selection.just_edited else selection.selected_entity(layout.sentence.entities)
    )
    edge_handle = layout.edge_handle_at(local, selected)
    boundary = layout.boundary_at(local)
    return PointerTarget(placed.number, boundary, character, entities, edge_handle, relations)


@dataclass(frozen=True, slots=True)
class Gesture:
    """One use of the left mouse button, from press to release."""

    pressed: PointerTarget
    before: Selection
    adds: bool
    extends: bool

    @property
    def edge_handle(self) -> EdgeHandle | None:
        return None if self.adds or self.extends else self.pressed.edge_handle

    @property
    def link_source(self) -> DrawnEntity | None:
        return None if self.adds or self.extends else self.pressed.link_source

    def dragged_to(self, boundary: int) -> Selection:
        """Return the selection when the pointer has been dragged to an offset."""
        if self.extends:
            return self.before.moved(boundary, extend=True)
        if self.edge_handle:
            return self.before.with_entity_selected(self.edge_handle.drawn.key).moved(boundary)
        return self.spanning((self.pressed.boundary, boundary))

    def spanning(self, span: tuple[int, int]) -> Selection:
        anchor, caret = span
        base = self.before.with_range_kept() if self.adds else self.before.cleared(anchor)
        return base.moved(anchor).moved(caret, extend=True)

    def reshaped_to(self, boundary: int) -> Fragment | None:
        """Return the dragged fragment with its edge at the offset. It never becomes empty."""
        if self.edge_handle is None:
            return None
        start, end = self.edge_handle.fragment
        if self.edge_handle.is_end:
            return Fragment(start, max(boundary, start + 1))
        return Fragment(min(boundary, end - 1), end)

    def clicked(self) -> Selection:
        """Return the selection after a click.

        A click selects the entity or relation there, and further clicks go through overlapping
        ones. With Ctrl it adds the entity's fragment to the selected text.
        """
        hit = self.pressed
        selection = self.dragged_to(hit.boundary)
        if hit.relations and not (self.adds or self.extends):
            keys = [one.key for one in hit.relations]
            return selection.with_relation_selected(following(keys, self.before.relation_key))
        if self.extends or not hit.entities:
            return selection
        if not self.adds:
            drawn = next_entity(hit.entities, self.before.selected_key)
            return selection.with_entity_selected(drawn.key) if drawn else selection
        key, at = hit.entities[0].key, hit.character
        parts = (one for one in key.fragments if at is not None and one.start <= at < one.end)
        return selection.with_entity_added(key, next(parts, None))
