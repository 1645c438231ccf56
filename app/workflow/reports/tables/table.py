"""A table, and the kinds of value that its cells hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import Enum, auto
from itertools import chain, pairwise

from cner_model.text import Entity, Fragments, Label, Message


class ColumnKind(Enum):
    TEXT = auto()
    PROSE = auto()
    """Long text, which takes whatever width is left."""
    COUNT = auto()
    DECIMAL = auto()
    RATIO = auto()
    SHARE = auto()
    """From 0 to 1, shown as a percentage."""
    DAY = auto()
    TIME = auto()


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A sentence, and the characters in it that the row is about."""

    text: str
    fragments: Fragments = ()

    def pieces(self) -> list[tuple[str, bool]]:
        """The text, cut at the fragments' edges; each piece with whether it is a fragment."""
        edges = (0, *chain.from_iterable(self.fragments), len(self.text))
        return [
            (self.text[start:end], place % 2 == 1)
            for place, (start, end) in enumerate(pairwise(edges))
        ]


Cell = str | Message | Excerpt | float | date | datetime | None
"""A `str` is someone's own text, and is never translated."""


@dataclass(frozen=True, slots=True)
class Column:
    heading: Message
    kind: ColumnKind = ColumnKind.COUNT
    for_window: bool = True
    """Otherwise it is detail that only the workbook has room for."""


@dataclass(frozen=True, slots=True)
class Table:
    title: Message
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    plots: Sequence[tuple[Column, Column]] = ()
    """Pairs of x and y, for a workbook to draw: a line for each value of the first column."""


def label_name(labels: Mapping[str, Label], label_id: str) -> str:
    return labels[label_id].name if label_id in labels else label_id


def described(labels: Mapping[str, Label], text: str, entities: Sequence[Entity]) -> str | Message:
    """Like `皮肤…苍白 [症状 absent]`."""

    def one(entity: Entity) -> str:
        said = " ".join((label_name(labels, entity.label), *entity.attributes.values()))
        return f"{entity.surface(text)} [{said}]"

    return "  ".join(map(one, entities)) or Message("(no entity)")
