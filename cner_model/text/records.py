"""`Record`, `Entity` and the other types in which packages exchange annotated text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from cner_model.text.spans import Fragment, Fragments, canonical, covers, merged, trimmed

Language = Literal["zh", "es", "en"]
Split = Literal["train", "dev", "test"]


class Mention(NamedTuple):
    """An entity's label and fragments. Two entities with equal mentions count as the same."""

    label: str
    fragments: Fragments


@dataclass(frozen=True, slots=True)
class Entity:
    """A labelled span of text, made of one or more sorted fragments that do not touch."""

    label: str
    fragments: Fragments
    attributes: Mapping[str, str] = field(default_factory=dict, hash=False)
    note: str = ""
    id: str = field(default="", compare=False)
    """The identifier that links and edits refer to, unique within the record."""
    confidence: float | None = field(default=None, compare=False)
    """A model's confidence from 0 to 1, or None if a person made the entity."""

    @classmethod
    def at(cls, label: str, *spans: tuple[int, int]) -> "Entity":
        """Create an entity from (start, end) pairs, which may be unsorted or overlap."""
        return cls(label, merged(spans))

    @property
    def start(self) -> int:
        return self.fragments[0].start

    @property
    def end(self) -> int:
        return self.fragments[-1].end

    @property
    def extent(self) -> Fragment:
        """The range from the first fragment's start to the last one's end, gaps included."""
        fragments = self.fragments
        return fragments[0] if len(fragments) == 1 else Fragment(self.start, self.end)

    def mention(self, text: str) -> Mention:
        """Return the label and canonical fragments, which scoring and agreement compare."""
        return Mention(self.label, canonical(text, self.fragments))

    def surface(self, text: str, gap: str = "…") -> str:
        """Return the entity's text, with `gap` between its fragments."""
        return gap.join(fragment.of(text) for fragment in canonical(text, self.fragments))

    def shifted(self, by: int) -> "Entity":
        # Several times faster than `replace`, and whole corpora pass through here.
        moved = tuple(part.shifted(by) for part in self.fragments)
        return Entity(self.label, moved, self.attributes, self.note, self.id, self.confidence)


def in_reading_order(entities: Iterable[Entity]) -> tuple[Entity, ...]:
    return tuple(sorted(entities, key=reading_position))


def reading_position(one: Entity | Mention) -> tuple[int, int, Fragments, str]:
    """Return the sort key of reading order: start, end, fragments and label."""
    fragments = one.fragments
    return fragments[0].start, fragments[-1].end, fragments, one.label


Placed = TypeVar("Placed", Entity, Mention)


def overlap_groups(ordered: Iterable[Placed]) -> list[list[Placed]]:
    """Group entities or mentions whose extents overlap. They must be given in reading order."""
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
    """An annotation about entities or other links, such as a relation or a code."""

    id: str
    kind: LinkKind
    type: str
    arguments: tuple[tuple[str, str], ...]
    """Pairs of a role (which may be empty) and the id of an entity or link."""
    value: str = ""
    text: str = ""
    confidence: float | None = field(default=None, compare=False)
    """A model's confidence from 0 to 1, or None if a person made the link."""


class Section(NamedTuple):
    """A named range of a record, such as the chief complaint."""

    name: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Record:
    """One document, with its annotations and metadata."""

    name: str
    text: str
    entities: tuple[Entity, ...] = ()
    confirmed: Fragments = ()
    """The ranges in which every entity is labelled. Elsewhere, entities may be missing."""
    model_labelled: bool = False
    """Whether a model made the entities, and no person has checked them."""
    split: Split | None = None
    patient: str = ""
    sections: tuple[Section, ...] = ()
    links: tuple[Link, ...] = ()
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False)
    open_layers: tuple[str, ...] = ()
    """Those of "relations" and "codes" that nobody has confirmed in some of the confirmed text."""
    is_numbered: bool = field(default=False, compare=False, repr=False)
    """The file gave it no name, so it is named by its place in the file."""
    distinction: str = field(default="", compare=False, repr=False)
    """What is never stored but tells it from others in one import, such as a patient's name."""
    personal: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)
    """The headings and values of its file's personal fields, which an import finds in the text."""

    @property
    def wholly_confirmed(self) -> bool:
        """Whether all of the text, apart from whitespace, is confirmed."""
        content = trimmed(self.text, (0, len(self.text)))
        return content.start == content.end or covers(canonical(self.text, self.confirmed), content)

    def section_at(self, offset: int) -> str:
        """Return the name of the section at this offset, or an empty string."""
        return next((name for name, start, end in self.sections if start <= offset < end), "")
