"""Decide the columns that a mention belongs to: its groups, or else its codes, or else its term."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import translate
from typing import Literal

from cner_model.codes.terminology import folded
from cner_model.text.links import Concept

Kind = Literal["group", "code", "term"]


@dataclass(eq=False, slots=True)
class Column:
    """One concept of the table."""

    heading: str
    kind: Kind
    members: tuple[str, ...]
    """Its term, its code and that code's name, or what its group lists."""
    words: set[str] = field(default_factory=set)
    """How its mentions are written."""
    labels: set[str] = field(default_factory=set)
    patients: Counter[str] = field(default_factory=Counter)
    """How many patients have each value. It is filled when the table is complete."""

    @property
    def names(self) -> list[str]:
        """The members as a group's pattern sees them."""
        return list(map(folded, self.members))


class Columns:
    """The columns that mentions have needed so far. Every group has one from the start."""

    def __init__(self, groups: Mapping[str, Sequence[str]], taken: Iterable[str]) -> None:
        self._headings = set(map(folded, taken))
        self._by_key: dict[tuple[Kind, str], Column] = {}
        self._groups = [
            (self._column("group", name, name, *members), member_pattern(members))
            for name, members in groups.items()
        ]
        self._found: dict[tuple[str, tuple[Concept, ...]], list[Column]] = {}

    @property
    def all(self) -> list[Column]:
        return list(self._by_key.values())

    def of(self, term: str, concepts: tuple[Concept, ...]) -> list[Column]:
        """Return the columns of a mention with this text and these codes."""
        if (term, concepts) not in self._found:
            self._found[term, concepts] = list(dict.fromkeys(self._find(term, concepts)))
        return self._found[term, concepts]

    def _find(self, term: str, concepts: tuple[Concept, ...]) -> Iterable[Column]:
        by_term = self._groups_of(term)
        yield from by_term
        for concept in concepts:
            if groups := self._groups_of(concept.code, concept.bare_code, concept.name):
                yield from groups
            elif not by_term:
                heading = f"{concept.code} {concept.name}".strip()
                names = filter(None, (concept.code, concept.bare_code, concept.name))
                yield self._column("code", concept.key, heading, *names)
        if not (by_term or concepts):
            heading = " ".join(term.split())
            yield self._column("term", folded(term), heading, heading)

    def _groups_of(self, *names: str) -> list[Column]:
        keys = [folded(name) for name in names if name]
        return [column for column, members in self._groups if any(map(members.match, keys))]

    def _column(self, kind: Kind, key: str, heading: str, *members: str) -> Column:
        if (kind, key) not in self._by_key:
            while folded(heading) in self._headings:
                heading = f"{heading} ({kind})"
            self._headings.add(folded(heading))
            self._by_key[kind, key] = Column(heading, kind, members)
        return self._by_key[kind, key]


def member_pattern(members: Sequence[str]) -> re.Pattern[str]:
    """Return a pattern for the members, in which only `*` is special."""
    globs = (re.sub(r"[\[?]", r"[\g<0>]", folded(member)) for member in members)
    return re.compile("|".join(map(translate, globs)) or "(?!)")
