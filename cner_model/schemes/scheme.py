"""The contract between entities and tags."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from cner_model.text import Entity, Fragment

OUTSIDE = "O"


@dataclass(frozen=True, slots=True)
class Encoding:
    tags: tuple[str, ...]
    """One for each token."""
    lost: tuple[Entity, ...]
    """The entities that decoding the tags does not give back."""


class Scheme(ABC):
    name: str

    @abstractmethod
    def encode(
        self, text: str, tokens: Sequence[Fragment], entities: Sequence[Entity]
    ) -> Encoding: ...

    @abstractmethod
    def decode(self, tokens: Sequence[Fragment], tags: Sequence[str]) -> list[Entity]:
        """The entities in reading order. Any sequence of well-formed tags decodes."""

    @abstractmethod
    def may_follow(self, previous: str, tag: str) -> bool:
        """A sentence begins after, and ends before, `OUTSIDE`."""
