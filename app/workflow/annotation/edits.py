"""The rules for editing entities, as pure functions that the editor and adjudication share.

Each function returns an `Edit`, which is empty if there is nothing to do. Nothing is stored here.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cner_model.text import Entity, Fragment, Fragments, Label
from cner_model.text.spans import canonical, merged, without

Spans = Iterable[tuple[int, int]]


class Replacement(NamedTuple):
    """One entity before and after an edit. `old` is None for a new one, `new` for a removed one."""

    old: Entity | None
    new: Entity | None


Edit = list[Replacement]
"""The first replacement is the entity that the user acted on."""


def create(text: str, label: str, spans: Spans) -> Edit:
    """Make an entity of the spans, without the whitespace at their edges."""
    fragments = canonical(text, spans)
    return [Replacement(None, Entity(label, fragments))] if fragments else []


def relabel(entities: Iterable[Entity], label: Label) -> Edit:
    """Give the entities another label, and drop the attributes that it does not have."""
    names = {attribute.name for attribute in label.attributes}

    def relabelled(entity: Entity) -> Entity:
        kept = {name: value for name, value in entity.attributes.items() if name in names}
        return replace(entity, label=label.id, attributes=kept)

    return [Replacement(entity, relabelled(entity)) for entity in entities]


def reshape(text: str, entity: Entity, spans: Spans) -> Edit:
    """Give one entity other fragments, as when one is added or removed."""
    fragments = canonical(text, spans)
    if fragments in ((), entity.fragments):
        return []
    return [Replacement(entity, replace(entity, fragments=fragments))]


def move_fragment(
    text: str, entity: Entity, fragment: Fragment, to: Fragment, neighbours: Iterable[Entity]
) -> Edit:
    """Move one of an entity's fragments, and move it too in each neighbour that shares it."""
    edit = reshape(text, entity, (*without(entity.fragments, fragment), to))
    for other in neighbours if edit else ():
        if other != entity:
            edit += reshape(text, other, _after_shared_move(other, entity, fragment, to))
    return edit


def join(text: str, entities: Sequence[Entity], spans: Spans = ()) -> Edit:
    """Make one entity of several and of further spans.

    The one that ends last gives the label, attributes and note: in 皮肤 + 苍白 it is the finding.
    """
    if not entities:
        return []
    last, *others = sorted(entities, key=lambda entity: entity.end, reverse=True)
    fragments = canonical(text, [*spans, *(part for one in entities for part in one.fragments)])
    joined = Replacement(last, replace(last, fragments=fragments))
    return [joined, *(Replacement(other, None) for other in others)] if fragments else []


def split(text: str, entity: Entity, offset: int) -> Edit:
    """Make two entities of one, before and after the offset. Both keep its attributes."""
    before = canonical(text, without(entity.fragments, Fragment(offset, len(text))))
    after = canonical(text, without(entity.fragments, Fragment(0, offset)))
    if not (before and after):
        return []
    return [
        Replacement(entity, replace(entity, fragments=before)),
        Replacement(None, Entity(entity.label, after, entity.attributes)),
    ]


def set_attribute(
    entities: Iterable[Entity], labels: Iterable[Label], name: str, value: str
) -> Edit:
    """Set an attribute on each entity whose label allows the value. An empty value unsets it."""
    allowing = {
        label.id
        for label in labels
        for attribute in label.attributes
        if attribute.name == name and value in ("", *attribute.values)
    }

    def with_value(entity: Entity) -> Entity:
        values = {**entity.attributes, name: value}
        return replace(entity, attributes={key: one for key, one in values.items() if one})

    return [Replacement(one, with_value(one)) for one in entities if one.label in allowing]


def toggle_attribute(
    entities: Iterable[Entity], labels: Sequence[Label], name: str, value: str
) -> Edit:
    """Set an attribute, or unset it if all the entities that allow the value already have it."""
    edit = set_attribute(entities, labels, name, value)
    if any(old != new for old, new in edit):
        return edit
    return set_attribute([old for old, _ in edit if old], labels, name, "")


def _after_shared_move(other: Entity, moved: Entity, fragment: Fragment, to: Fragment) -> Fragments:
    """Return the fragments of `other` after a fragment of `moved` has moved."""
    if len(moved.fragments) == len(other.fragments) == 1:
        return other.fragments
    if fragment in other.fragments:
        return merged((*without(other.fragments, fragment), to))
    # 皮肤粗糙 and 皮肤…苍白 share a head, although it is a whole fragment in only one of them.
    followed = merged(
        (to.start if start == fragment.start else start, to.end if end == fragment.end else end)
        for start, end in other.fragments
    )
    shares_head = other.label == moved.label and len(followed) == len(other.fragments)
    return followed if shares_head else other.fragments
