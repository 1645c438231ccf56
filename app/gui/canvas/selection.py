"""The selection on the canvas, and the rules for which entities a command applies to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, TypeVar

from cner_model.text import Entity, Fragment, Fragments, Mention
from cner_model.text.spans import merged, share_a_character


class HasEntity(Protocol):
    @property
    def entity(self) -> Entity: ...


Selectable = TypeVar("Selectable", bound=HasEntity)
"""A `DrawnEntity` on the canvas, or an `Annotation` in an editor."""
Key = TypeVar("Key")


class RelationKey(NamedTuple):
    """What identifies a relation in a selection. Accepting a suggestion keeps its key."""

    type: str
    head: Mention
    tail: Mention

    @property
    def ends(self) -> tuple[Mention, Mention]:
        return self.head, self.tail


@dataclass(frozen=True, slots=True)
class Selection:
    """The caret, and the selected text, entity or relation. Each method returns a new selection."""

    caret: int = 0
    anchor: int = 0
    """The fixed end of the range that is being selected."""
    kept: Fragments = ()
    """The ranges that were selected before the active one."""
    pinned: Fragments = ()
    """Fragments that stay selected after an entity is made."""
    added_keys: tuple[Mention, ...] = ()
    """The entities whose fragments were all added to the selected text, as by Ctrl+click."""
    selected_key: Mention | None = None
    """The selected entity."""
    just_edited: bool = False
    """True if the entity is selected only because it was edited last."""
    relation_key: RelationKey | None = None
    """The selected relation. No text or entity is selected together with it."""

    @classmethod
    def at(cls, offset: int) -> "Selection":
        return cls(offset, offset)

    @property
    def active_range(self) -> Fragment:
        return Fragment(min(self.anchor, self.caret), max(self.anchor, self.caret))

    @property
    def text_ranges(self) -> Fragments:
        """The selected text, without the pinned fragments."""
        return merged((*self.kept, self.active_range))

    @property
    def fragments(self) -> Fragments:
        """The fragments that a label key would make into an entity."""
        return merged((*self.pinned, *self.text_ranges))

    def moved(self, offset: int, *, extend: bool = False) -> "Selection":
        anchor = self.anchor if extend else offset
        return replace(self, caret=offset, anchor=anchor, relation_key=None)

    def cleared(self, offset: int) -> "Selection":
        """Put the caret at the offset, and deselect everything but the pinned fragments."""
        return Selection(offset, offset, pinned=self.pinned)

    def with_range_kept(self) -> "Selection":
        """Keep the active range as a fragment, so that another range can be selected."""
        return replace(self, kept=self.text_ranges, anchor=self.caret)

    def with_entity_selected(
        self, key: Mention | None, *, just_edited: bool = False
    ) -> "Selection":
        return replace(self.cleared(self.caret), selected_key=key, just_edited=just_edited)

    def with_relation_selected(self, key: RelationKey | None) -> "Selection":
        return replace(self.cleared(self.caret), relation_key=key)

    def with_entity_added(self, key: Mention, part: Fragment | None = None) -> "Selection":
        """Add an entity's fragments, or one of them, to the selected text.

        An entity that the user had selected is added too.
        """
        selected = [self.selected_key] if self.selected_key and not self.just_edited else []
        is_whole = part is None or (part,) == key.fragments
        keys = tuple(dict.fromkeys([*self.added_keys, *selected, *([key] if is_whole else [])]))
        fragments = [fragment for one in keys for fragment in one.fragments]
        kept = merged([*self.text_ranges, *fragments, *([part] if part else [])])
        return replace(self.cleared(self.caret), kept=kept, added_keys=keys)

    def with_pin_toggled(self) -> "Selection":
        """Pin the selected text, or else the selected entity's first fragment, or else unpin."""
        head = self.selected_key.fragments[:1] if self.selected_key and not self.pinned else ()
        return Selection(self.caret, self.caret, pinned=self.text_ranges or head)

    def deselected(self) -> "Selection":
        """Deselect the text, entity or relation. If none was selected, remove the pin."""
        if self.text_ranges or self.relation_key or (self.selected_key and not self.just_edited):
            return self.cleared(self.caret)
        return Selection.at(self.caret)

    def selected_entity(self, entities: Sequence[Selectable]) -> Selectable | None:
        return next((one for one in entities if key_of(one.entity) == self.selected_key), None)

    def targets(self, entities: Sequence[Selectable]) -> list[Selectable]:
        """Return the entities that a command applies to.

        They are the added ones, or else those in the selected text, or else the selected one, or
        else the one at the caret.
        """
        if self.relation_key:
            return []
        if self.added_keys:
            return [one for one in entities if key_of(one.entity) in self.added_keys]
        if ranges := self.text_ranges:
            return [one for one in entities if share_a_character(one.entity.fragments, ranges)]
        if selected := self.selected_entity(entities):
            return [selected]
        return entities_at(entities, self.caret)[:1]

    def relabel_target(self, entities: Sequence[Selectable]) -> Selectable | None:
        """Return the entity that a label key relabels, or None if the key makes a new one."""
        return None if self.text_ranges else self.selected_entity(entities)

    def reshape_target(self, entities: Sequence[Selectable]) -> Selectable | None:
        """Return the one entity whose fragments a command changes."""
        selected = self.selected_entity(entities)
        if selected and not (self.just_edited and self.text_ranges):
            return selected
        return next(iter(self.targets(entities)), None)

    def split_target(self, entities: Sequence[Selectable]) -> Selectable | None:
        """Return the entity that has the caret inside it, preferring the selected one."""
        candidates = (self.selected_entity(entities), *entities_at(entities, self.caret))
        return next(
            (one for one in candidates if one and one.entity.start < self.caret < one.entity.end),
            None,
        )

    def nearest_fragment(self, entity: Entity) -> Fragment:
        """Return the entity's fragment that is nearest to the caret."""
        caret = self.caret
        return min(entity.fragments, key=lambda part: max(part.start - caret, caret - part.end, 0))


def key_of(entity: Entity) -> Mention:
    """Return what identifies an entity in a selection. Accepting a suggestion keeps its key."""
    return Mention(entity.label, entity.fragments)


def entities_at(entities: Sequence[Selectable], offset: int) -> list[Selectable]:
    """Return the entities on a character, the shortest first."""
    found = (one for one in entities if any(a <= offset < b for a, b in one.entity.fragments))
    return sorted(found, key=lambda one: one.entity.end - one.entity.start)


def next_entity(
    entities: Sequence[Selectable], after: Mention | None, step: int = 1
) -> Selectable | None:
    """Return the entity that follows or precedes one, wrapping round at the ends."""
    if not entities:
        return None
    keys = [key_of(one.entity) for one in entities]
    return entities[keys.index(following(keys, after, step))]


def following(keys: Sequence[Key], after: Key | None, step: int = 1) -> Key:
    """Return the key that follows or precedes one, or the first or last if it is not among them."""
    if after not in keys:
        return keys[0 if step > 0 else -1]
    return keys[(keys.index(after) + step) % len(keys)]
