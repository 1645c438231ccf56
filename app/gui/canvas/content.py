"""The data that the canvas draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from app.gui.canvas.selection import key_of
from cner_model.text import Entity, Fragment, Mention, Section

LOW_CONFIDENCE = 0.7


class Caption(NamedTuple):
    """The text in the chip under an entity."""

    name: str
    evidence: str = ""
    """A suggestion's confidence or source, drawn next to the label's name."""
    attributes: str = ""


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

    @property
    def key(self) -> Mention:
        return key_of(self.entity)

    @property
    def has_low_confidence(self) -> bool:
        confidence = self.entity.confidence
        return confidence is not None and confidence < LOW_CONFIDENCE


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


class CanvasContent(Protocol):
    """A record as the canvas needs it. The canvas asks only for the visible sentences."""

    @property
    def text(self) -> str: ...

    @property
    def spans(self) -> Sequence[Fragment]: ...

    @property
    def sections(self) -> Sequence[Section]: ...

    def sentence(self, index: int) -> DrawnSentence: ...
