"""The notice that an operation returns to say what it changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cner_model.text import Fragments


@dataclass(frozen=True, slots=True)
class Change:
    """What an operation touched; views refresh from this alone."""

    operation: str
    ranges: Mapping[str, Fragments] = field(default_factory=dict)
    """By record id."""
    tables: frozenset[str] = frozenset()
    entity_ids: tuple[str, ...] = ()
    """The entities made or altered."""
    everything: bool = False
    """The change went beyond what is listed here, as an import does."""

    def __bool__(self) -> bool:
        return self.everything or bool(self.tables)
