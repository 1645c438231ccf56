"""The data that the canvas draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol

from app.gui.canvas.selection import RelationKey, key_of
from cner_model.text import Entity, Fragment, Mention, Section

LOW_CONFIDENCE = 0.7


class ValueKind(Enum):
    """What a value in a chip is, which decides its colours."""

    ATTRIBUTE = auto()
    NEGATION = auto()
    CODE = auto()


class DrawnValue(NamedTuple):
    """An attribute value or a code in a chip."""

    text: str
    kind: ValueKind = ValueKind.ATTRIBUTE
    is_suggestion: bool = False


class Caption(NamedTuple):
    """The text in the chip under an entity."""

    name: str
    evidence: str = ""
    """A suggestion's confidence or source, drawn next to the label's name."""
    values: tuple[DrawnValue, ...] = ()


@dataclass(frozen=True, slots=True)
class DrawnEntity:
    """An entity or a suggestion, with its colour, captions and tooltip."""

    entity: Entity
    is_suggestion: bool
    colour: str
    caption: Caption
    brief: Caption
    """A shorter caption, used when the next entity leaves too little room."""
    description: str = ""
    linkable_labels: frozenset[str] = frozenset()
    """The labels of the entities that a relation may join to this one."""

    @property
    def key(self) -> Mention:
        return key_of(self.entity)

    @property
    def is_negated(self) -> bool:
        return any(value.kind == ValueKind.NEGATION for value in self.caption.values)

    @property
    def has_low_confidence(self) -> bool:
        confidence = self.entity.confidence
        return confidence is not None and confidence < LOW_CONFIDENCE


@dataclass(frozen=True, slots=True)
class DrawnRelation:
    """A relation or a suggested one, with its colour, caption and tooltip."""

    key: RelationKey
    is_suggestion: bool
    colour: str
    caption: str
    description: str = ""


@dataclass(frozen=True, slots=True)
class DrawnSentence:
    """A sentence with its entities and its state."""

    span: Fragment
    entities: tuple[DrawnEntity, ...] = ()
    """The entities in reading order, including those that start in an earlier sentence."""
    confirmed: bool = False
    flagged: bool = False
    uncertainty: Sequence[float] = ()
    """The model's uncertainty for each character, from 0 to 1. Empty without a prediction."""
    relations: tuple[DrawnRelation, ...] = ()
    """The relations that have at least one end among the entities."""


class CanvasContent(Protocol):
    """A record as the canvas needs it. The canvas asks only for the visible sentences."""

    @property
    def text(self) -> str: ...

    @property
    def spans(self) -> Sequence[Fragment]: ...

    @property
    def sections(self) -> Sequence[Section]: ...

    def sentence(self, index: int) -> DrawnSentence: ...
