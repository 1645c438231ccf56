"""The nouns that pass between packages."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from cner_model.text.spans import Fragment, Fragments, canonical, covers, merged, trimmed

Language = Literal["zh", "es", "en"]
Split = Literal["train", "dev", "test"]


class Mention(NamedTuple):
    """What makes two entities the same: the label and the fragments."""

    label: str
    fragments: Fragments


@dataclass(frozen=True, slots=True)
class Entity:
    """A label on one or more sorted, non-touching fragments."""

    label: str
    fragments: Fragments
    attributes: Mapping[str, str] = field(default_factory=dict, hash=False)
    note: str = ""
    id: str = field(default="", compare=False)
    """Unique within the record; what links and edits refer to."""
    confidence: float | None = field(default=None, compare=False)
    """From 0 to 1 on a model's entity, None on a person's."""

    @classmethod
    def at(cls, label: str, *spans: tuple[int, int]) -> "Entity":
        return cls(label, merged(spans))

    @property
    def start(self) -> int:
        return self.fragments[0].start

    @property
    def end(self) -> int:
        return self.fragments[-1].end

    @property
    def extent(self) -> Fragment:
        """From the first start to the last end, gaps included."""
        return Fragment(self.start, self.end)

    def mention(self, text: str) -> Mention:
        """The canonical form, which scoring and agreement compare."""
        return Mention(self.label, canonical(text, self.fragments))

    def surface(self, text: str, gap: str = "…") -> str:
        return gap.join(fragment.of(text) for fragment in canonical(text, self.fragments))

    def shifted(self, by: int) -> "Entity":
        # Several times faster than `replace`, and whole corpora pass through here.
        moved = tuple(part.shifted(by) for part in self.fragments)
        return Entity(self.label, moved, self.attributes, self.note, self.id, self.confidence)


def in_reading_order(entities: Iterable[Entity]) -> tuple[Entity, ...]:
    return tuple(sorted(entities, key=reading_position))


def reading_position(one: Entity | Mention) -> tuple[int, int, Fragments, str]:
    fragments = one.fragments
    return fragments[0].start, fragments[-1].end, fragments, one.label


Placed = TypeVar("Placed", Entity, Mention)


def overlap_groups(ordered: Iterable[Placed]) -> list[list[Placed]]:
    """Those in reading order, grouped where their extents overlap. Groups are tagged apart."""
    groups: list[list[Placed]] = []
    reach = 0
    for one in ordered:
        if one.fragments[0].start >= reach:
            groups.append([])
        groups[-1].append(one)
        reach = max(reach, one.fragments[-1].end)
    return groups


LinkKind = Literal["relation", "event", "equivalence", "normalisation", "attribute", "note"]


@dataclass(frozen=True, slots=True)
class Link:
    """An annotation about entities or other links, carried along but not edited."""

    id: str
    kind: LinkKind
    type: str
    arguments: tuple[tuple[str, str], ...]
    """Pairs of a role (which may be empty) and the id of an entity or link."""
    value: str = ""
    text: str = ""


class Section(NamedTuple):
    name: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Record:
    name: str
    text: str
    entities: tuple[Entity, ...] = ()
    confirmed: Fragments = ()
    """The ranges whose entities are complete. Elsewhere they are unknown, not absent."""
    model_labelled: bool = False
    """The entities are a model's, and no person has checked them."""
    split: Split | None = None
    patient: str = ""
    sections: tuple[Section, ...] = ()
    links: tuple[Link, ...] = ()
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def wholly_confirmed(self) -> bool:
        content = trimmed(self.text, (0, len(self.text)))
        return content.start == content.end or covers(canonical(self.text, self.confirmed), content)

    def section_at(self, offset: int) -> str:
        return next((name for name, start, end in self.sections if start <= offset < end), "")
