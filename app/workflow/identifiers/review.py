"""Hold a project's identifiers in memory for a review, grouped by value."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from app.workflow.core.batched_writer import PacedWriter
from app.workflow.core.project import Project
from app.workflow.identifiers.marking import Places
from app.workflow.identifiers.scanning import scan
from app.workflow.identifiers.stored import (
    BY_A_PERSON,
    RecordIdentifiers,
    each_record,
    marked_values,
    matcher_of,
    overlaps_any,
    record_ids,
)
from cner_model.identifiers import Identifier, Kind, Known
from cner_model.identifiers.folding import value_key
from cner_model.text import Message, Progress, no_progress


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


def places_of(occurrences: Iterable[Occurrence], kind: Kind | None = None) -> Places:
    """Return occurrences in the form that `marking` takes, perhaps under another kind."""
    places = defaultdict(list)
    for record_id, one in occurrences:
        places[record_id].append(one._replace(kind=kind or one.kind))
    return places


class Review:
    """Every record's identifiers. A value that a person has marked is found in all the records."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.records: dict[str, RecordIdentifiers] = {}
        """By id, in the order of import."""
        self._marked: set[Known] = set()
        self._entries: dict[str, list[tuple[State, str, Identifier]]] = {}

    @classmethod
    def read(cls, project: Project, progress: Progress = no_progress) -> "Review":
        """Scan what has not been scanned, and read every record."""
        scan(PacedWriter(project), progress)
        review = cls(project)
        review.update(record_ids(project), progress)
        return review

    @property
    def checked(self) -> int:
        return sum(record.is_checked for record in self.records.values())

    def update(self, ids: Iterable[str], progress: Progress = no_progress) -> None:
        """Read these records again, and follow the values that were marked or unmarked."""
        with self._project.read() as connection:
            marked = marked_values(connection, BY_A_PERSON)
        changed, self._marked = matcher_of(marked ^ self._marked), marked
        matcher, ids = matcher_of(marked), dict.fromkeys(ids)
        for record in list(self.records.values()) if changed else ():
            if record.id not in ids and changed and changed.find(record.text):
                self._keep(replace(record, matches=()).with_matches(matcher))
        for done, record in enumerate(each_record(self._project, ids, matcher)):
            progress(Message("Collecting identifiers"), done, len(ids))
            self._keep(record)

    def groups(self, state: State) -> list[Group]:
        """Return the groups in a state, by kind, and the commonest first within a kind."""
        by_value = defaultdict(list)
        for record_id, entries in self._entries.items():
            for own_state, key, one in entries:
                if own_state == state:
                    by_value[key].append(Occurrence(record_id, one))
        groups = [
            Group(key, state, self.records[record_id].value(first), first.kind, occurrences)
            for key, occurrences in by_value.items()
            for record_id, first in occurrences[:1]
        ]
        order = {kind: at for at, kind in enumerate(Kind)}
        return sorted(groups, key=lambda group: (order[group.kind], -len(group.occurrences)))

    def states(self, record_id: str) -> list[tuple[State, Identifier]]:
        """Return a record's identifiers, the dismissed ones included, each with its state."""
        return [(state, one) for state, _, one in self._entries[record_id]]

    def _keep(self, record: RecordIdentifiers) -> None:
        self.records[record.id] = record
        found, current = record.found, record.all
        states = [
            *((State.FOUND if overlaps_any(one, found) else State.MARKED, one) for one in current),
            *((State.DISMISSED, one) for one in record.dismissed if not overlaps_any(one, current)),
        ]
        self._entries[record.id] = [
            (state, value_key(record.value(one)), one) for state, one in states
        ]
