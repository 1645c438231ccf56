"""What the annotator has in hand: characters, kept and pinned fragments, and marks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.gui.canvas.content import DrawnEntity
from cner_model.text import Fragment, Fragments, Mention
from cner_model.text.spans import merged, share_a_character


@dataclass(frozen=True, slots=True)
class Selection:
    caret: int = 0
    anchor: int = 0
    """The end of the running selection that stays put."""
    kept: Fragments = ()
    """Fragments that were chosen before the running one."""
    pinned: Fragments = ()
    """Fragments that outlast the making of an entity."""
    added_keys: tuple[Mention, ...] = ()
    """The marks that lent their fragments whole."""
    selected_key: Mention | None = None
    """The mark that commands act on."""
    just_edited: bool = False
    """The picked mark is in hand only because it was edited last."""

    @classmethod
    def at(cls, offset: int) -> "Selection":
        return cls(offset, offset)

    @property
    def active_range(self) -> Fragment:
        return Fragment(min(self.anchor, self.caret), max(self.anchor, self.caret))

    @property
    def text_ranges(self) -> Fragments:
        """The selected characters, pinned ones aside."""
        return merged((*self.kept, self.active_range))

    @property
    def fragments(self) -> Fragments:
        """What a label key would make an entity of."""
        return merged((*self.pinned, *self.text_ranges))

    def moved(self, offset: int, *, extend: bool = False) -> "Selection":
        return replace(self, caret=offset, anchor=self.anchor if extend else offset)

    def cleared(self, offset: int) -> "Selection":
        """Nothing in hand but the pin."""
        return Selection(offset, offset, pinned=self.pinned)

    def with_range_kept(self) -> "Selection":
        """The running selection becomes a fragment, so that another can follow."""
        return replace(self, kept=self.text_ranges, anchor=self.caret)

    def with_entity_selected(self, mention: Mention, *, just_edited: bool = False) -> "Selection":
        return replace(self.cleared(self.caret), selected_key=mention, just_edited=just_edited)

    def with_entity_added(self, mention: Mention, part: Fragment | None = None) -> "Selection":
        """Add a mark's fragments, or just one of them. A mark in hand comes along."""
        selected = [self.selected_key] if self.selected_key and not self.just_edited else []
        is_whole = part is None or (part,) == mention.fragments
        added_keys = tuple(
            dict.fromkeys([*self.added_keys, *selected, *([mention] if is_whole else [])])
        )
        fragments = [fragment for one in added_keys for fragment in one.fragments]
        kept = merged([*self.text_ranges, *fragments, *([part] if part else [])])
        return replace(self.cleared(self.caret), kept=kept, added_keys=added_keys)

    def with_pin_toggled(self) -> "Selection":
        """Pin the selected characters, or else the first fragment in hand, or else unpin."""
        head = self.selected_key.fragments[:1] if self.selected_key and not self.pinned else ()
        return Selection(self.caret, self.caret, pinned=self.text_ranges or head)

    def deselected(self) -> "Selection":
        """One step back: first whatever is loose or picked, then the pin."""
        if self.text_ranges or (self.selected_key and not self.just_edited):
            return self.cleared(self.caret)
        return Selection.at(self.caret)

    def selected_entity(self, entities: Sequence[DrawnEntity]) -> DrawnEntity | None:
        return next((drawn for drawn in entities if drawn.key == self.selected_key), None)

    def targets(self, entities: Sequence[DrawnEntity]) -> list[DrawnEntity]:
        """The marks that a command means: taken, selected, picked, or else under the caret."""
        if self.added_keys:
            return [drawn for drawn in entities if drawn.key in self.added_keys]
        if text_ranges := self.text_ranges:
            return [
                drawn
                for drawn in entities
                if share_a_character(drawn.entity.fragments, text_ranges)
            ]
        if selected := self.selected_entity(entities):
            return [selected]
        return entities_at(entities, self.caret)[:1]


def entities_at(entities: Sequence[DrawnEntity], offset: int) -> list[DrawnEntity]:
    """The marks on a character, the shortest first."""
    return sorted(
        (drawn for drawn in entities if drawn.covers(offset)),
        key=lambda drawn: drawn.entity.end - drawn.entity.start,
    )


def next_entity(
    entities: Sequence[DrawnEntity], after: Mention | None, step: int = 1
) -> DrawnEntity | None:
    """The mark that follows one, going round; the first or last if that one is not there."""
    if not entities:
        return None
    keys = [drawn.key for drawn in entities]
    if after not in keys:
        return entities[0 if step > 0 else -1]
    return entities[(keys.index(after) + step) % len(entities)]
