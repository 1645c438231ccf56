"""A table, and the kinds of value that its cells hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import Enum, auto
from itertools import chain, pairwise

from cner_model.text import Entity, Fragments, Label, Message


class ColumnKind(Enum):
    """The kind of value in a column, which decides its format and width."""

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
        """Split the text at the fragments' edges, and pair each piece with whether it is one."""
        edges = (0, *chain.from_iterable(self.fragments), len(self.text))
        return [
            (self.text[start:end], place % 2 == 1)
            for place, (start, end) in enumerate(pairwise(edges))
        ]


Cell = str | Message | Excerpt | float | date | datetime | None
"""The value of one cell. A `str` is the user's own text, and is never translated."""


@dataclass(frozen=True, slots=True)
class Column:
    """A column's heading, and the kind of its values."""

    heading: Message
    kind: ColumnKind = ColumnKind.COUNT
    for_window: bool = True
    """False for a column of detail that only the workbook shows."""


@dataclass(frozen=True, slots=True)
class Table:
    """Rows of cells under a title and column headings."""

    title: Message
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    plots: Sequence[tuple[Column, Column]] = ()
    """The x and y columns of each chart. It has a line for each value of the first column."""


def label_name(labels: Mapping[str, Label], label_id: str) -> str:
    return labels[label_id].name if label_id in labels else label_id


def described(labels: Mapping[str, Label], text: str, entities: Sequence[Entity]) -> str | Message:
    """Return the entities as text, such as `皮肤…苍白 [症状 absent]`."""

    def one(entity: Entity) -> str:
        caption = " ".join((label_name(labels, entity.label), *entity.attributes.values()))
        return f"{entity.surface(text)} [{caption}]"

    return "  ".join(map(one, entities)) or Message("(no entity)")
