"""What the canvas is given to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from app.gui.canvas.selection import key_of
from cner_model.text import Entity, Fragment, Mention, Section

LOW_CONFIDENCE = 0.7


class Caption(NamedTuple):
    """The words under a mark."""

    name: str
    evidence: str = ""
    """A suggestion's confidence or source. It stands by the name, which is what it is about."""
    attributes: str = ""


@dataclass(frozen=True, slots=True)
class DrawnEntity:
    """A person's entity, or a suggestion."""

    entity: Entity
    is_suggestion: bool
    colour: str
    caption: Caption
    brief: Caption
    """Stands in for the caption where the next mark is near."""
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
    span: Fragment
    entities: tuple[DrawnEntity, ...] = ()
    """In reading order, with those that reach in from another sentence."""
    confirmed: bool = False
    flagged: bool = False
    uncertainty: Sequence[float] = ()
    """From 0 to 1 for each character, when a model has scored them."""


class CanvasContent(Protocol):
    """One record. Only the sentences in sight are asked for."""

    @property
    def text(self) -> str: ...

    @property
    def spans(self) -> Sequence[Fragment]: ...

    @property
    def sections(self) -> Sequence[Section]: ...

    def sentence(self, index: int) -> DrawnSentence: ...
