"""Hold a project's identifiers in memory for a review, grouped by value."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from app.workflow.core.project import Project
from app.workflow.identifiers.marking import Places
from app.workflow.identifiers.scanning import scanned_records
from app.workflow.identifiers.stored import (
    RecordIdentifiers,
    each_record,
    matcher_of,
    overlaps_any,
)
from cner_model.identifiers import Identifier, Kind, Known
from cner_model.identifiers.folding import value_key
from cner_model.text import Progress, no_progress


class State(Enum):
    """How far an identifier has been reviewed."""

    FOUND = auto()
    MARKED = auto()
    DISMISSED = auto()


class Occurrence(NamedTuple):
    record_id: str
    identifier: Identifier


@dataclass(frozen=True, slots=True)
class Group:
    """The occurrences of one value that are in the same state."""

    key: str
    state: State
    value: str
    kind: Kind
    occurrences: list[Occurrence]


class _Entry(NamedTuple):
    state: State
    key: str
    identifier: Identifier


def places_of(occurrences: Iterable[Occurrence], kind: Kind | None = None) -> Places:
    """Return occurrences in the form that `marking` takes, perhaps under another kind."""
    places = defaultdict(list)
    for record_id, one in occurrences:
        places[record_id].append(one._replace(kind=kind or one.kind))
    return places


class Review:
    """Every record's identifiers. A value that a person has marked is found in all the records.

    A key press waits for `update`, so that reads only the records which it is given.
    """

    def __init__(self, project: Project) -> None:
        self._project = project
        self.records: dict[str, RecordIdentifiers] = {}
        """By id, in the order of import."""
        self._marked: Counter[Known] = Counter()
        self._entries: dict[str, list[_Entry]] = {}
        self._groups: dict[State, dict[str, dict[str, list[Identifier]]]] = {
            one: {} for one in State
        }
        """By state, value and record id."""

    @classmethod
    def read(cls, project: Project, progress: Progress = no_progress) -> "Review":
        """Scan what has not been scanned, and read every record."""
        review = cls(project)
        for record in scanned_records(project, progress):
            review._marked.update(record.marked_by_hand)
            review._keep(record)
        return review

    @property
    def checked(self) -> int:
        return sum(record.is_checked for record in self.records.values())

    def update(self, ids: Iterable[str]) -> None:
        """Read these records again, and follow the values that were marked or unmarked."""
        before = set(+self._marked)
        for record in each_record(self._project, ids):
            earlier = self.records[record.id]
            self._marked.subtract(earlier.marked_by_hand)
            self._marked.update(record.marked_by_hand)
            self._keep(replace(record, matches=earlier.matches))
        now = set(+self._marked)
        if added := matcher_of(now - before):
            for record in self._mentioning(now - before):
                self._keep(replace(record, matches=[*record.matches, *added.find(record.text)]))
        if affected := self._mentioning(before - now):
            remaining = matcher_of(now)
            for record in affected:
                self._keep(replace(record, matches=()).with_matches(remaining))

    def count(self, state: State) -> int:
        """Return the number of distinct values in a state."""
        return len(self._groups[state])

    def groups(self, state: State, containing: str = "", most: int | None = None) -> list[Group]:
        """Return the groups in a state, by kind, and those of the most records first."""
        order, wanted = {kind: at for at, kind in enumerate(Kind)}, value_key(containing)
        ranked = sorted(
            (order[next(iter(places.values()))[0].kind], -len(places), key)
            for key, places in self._groups[state].items()
            if wanted in key
        )
        return [self._group(state, key) for *_, key in ranked[:most]]

    def to_review(self, record_id: str) -> int:
        return sum(entry.state == State.FOUND for entry in self._entries[record_id])

    def states(self, record_id: str) -> list[tuple[State, Identifier]]:
        """Return a record's identifiers, the dismissed ones included, each with its state."""
        return [(state, one) for state, _, one in self._entries[record_id]]

    def _group(self, state: State, key: str) -> Group:
        places = self._groups[state][key]
        in_order = sorted(places, key=lambda own: self.records[own].position)
        occurrences = [Occurrence(own, one) for own in in_order for one in places[own]]
        record_id, first = occurrences[0]
        return Group(key, state, self.records[record_id].value(first), first.kind, occurrences)

    def _mentioning(self, values: Iterable[Known]) -> list[RecordIdentifiers]:
        """Return the records that have a word of any of the values, which is quick to tell."""
        words = {value_key(word) for one in values for word in re.findall(r"\w+", one.value)}
        if not words:
            return []
        has_one = AhoCorasick(sorted(filter(None, words))).find_matches_as_indexes
        return [self.records[key] for key, text in self._folded.items() if has_one(text)]

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {key: value_key(record.text) for key, record in self.records.items()}

    def _keep(self, record: RecordIdentifiers) -> None:
        for state, key, _ in self._entries.get(record.id, ()):
            self._groups[state].get(key, {}).pop(record.id, None)
            if not self._groups[state].get(key, True):
                del self._groups[state][key]
        found, current = record.found, record.all
        states = [
            *((State.FOUND if overlaps_any(one, found) else State.MARKED, one) for one in current),
            *((State.DISMISSED, one) for one in record.dismissed if not overlaps_any(one, current)),
        ]
        entries = [_Entry(state, value_key(record.value(one)), one) for state, one in states]
        self.records[record.id], self._entries[record.id] = record, entries
        for state, key, one in entries:
            self._groups[state].setdefault(key, {}).setdefault(record.id, []).append(one)
