"""Read and copy a pack's event log. The steps that a project lacks are the pack's unmerged work."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Iterator
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, Connection, select

from app.workflow.core.journal import EventState
from app.workflow.core.layers import ANNOTATION_TABLES
from app.workflow.core.layers.identifiers import IDENTIFIER_TABLES
from app.workflow.core.rows import Values, rows_of
from db.bulk import batches, insert_all
from db.tables.corpus import sentences
from db.tables.history import changes, events
from db.tables.labelling import confirmations, decisions, muted_terms, sentence_flags

_MERGED_TABLES = [
    table.name
    for table in (
        sentences,
        *ANNOTATION_TABLES,
        *IDENTIFIER_TABLES,
        confirmations,
        decisions,
        sentence_flags,
        muted_terms,
    )
]
# A merge may change rows, as when two labels have become one, so a copied event cannot be undone.
_STATES_AFTER_COPY = {EventState.DONE: EventState.FINAL, EventState.UNDONE: EventState.ABANDONED}

EarlierRows = dict[str, Values | None]
"""Each row as it was before its first change, by id. It is None for a new row."""


def event_authors(connection: Connection, event_ids: Iterable[str]) -> dict[str, str]:
    """Return the annotator's id for each of these events that the project has."""
    query = select(events.c.id, events.c.annotator_id)
    return {
        event_id: author
        for batch in batches(event_ids, 500)
        for event_id, author in connection.execute(query.where(events.c.id.in_(batch)))
    }


@dataclass(frozen=True, slots=True)
class LogEntry:
    """One event and its steps. Each step is the change of one row."""

    event: Values
    steps: list[Values]
    target_state: str | None
    """For an undo or redo, the current state of the event that it undid or redid."""

    @property
    def record_ids(self) -> set[str]:
        return {step["record_id"] for step in self.steps} - {None}


@dataclass(frozen=True, slots=True)
class PackLog:
    """The part of an event log that is copied between a project and a pack."""

    entries: list[LogEntry]

    @classmethod
    def read(cls, connection: Connection, *where: ColumnElement[bool]) -> "PackLog":
        logged = {row["id"]: row for row in rows_of(connection, events, *where)}
        of_these = changes.c.event_id.in_(select(events.c.id).where(*where))
        steps = defaultdict(list)
        for step in rows_of(
            connection, changes, of_these, changes.c.table_name.in_(_MERGED_TABLES)
        ):
            steps[step["event_id"]].append(step)
        return cls(
            [
                LogEntry(event, steps[one], logged.get(event["target_id"], {}).get("state"))
                for one, event in logged.items()
                if one in steps
            ]
        )

    @classmethod
    def of_annotator(cls, project: Connection, annotator_id: str) -> "PackLog":
        """Read a person's changes to their own rows and to sentence boundaries."""

        def is_own(step: Values) -> bool:
            rows = filter(None, (step["before"], step["after"]))
            return all(row.get("annotator_id", annotator_id) == annotator_id for row in rows)

        return cls.read(project, events.c.annotator_id == annotator_id)._with_steps(is_own)

    @property
    def event_ids(self) -> list[str]:
        return [entry.event["id"] for entry in self.entries]

    @property
    def record_ids(self) -> set[str]:
        return {record_id for entry in self.entries for record_id in entry.record_ids}

    def missing_from(self, project: Connection) -> "PackLog":
        """Return the steps that the project lacks.

        An event that spans several records may have been merged for only some of them.
        """
        query = select(changes.c.event_id, changes.c.step)
        known = {
            tuple(row)
            for batch in batches(self.event_ids, 500)
            for row in project.execute(query.where(changes.c.event_id.in_(batch)))
        }
        return self._with_steps(lambda step: (step["event_id"], step["step"]) not in known)

    def within(self, record_ids: Collection[str], record_texts: Container[str]) -> "PackLog":
        """Return the log without any trace of other records.

        `record_texts` is the text of the given records. A muted term that is not in it is blanked.
        """
        wanted = {*record_ids, None}
        related = [one for one in self.entries if not one.record_ids or one.record_ids & wanted]
        kept = PackLog(related)._with_steps(lambda step: step["record_id"] in wanted)

        def without_foreign_term(row: Values) -> Values:
            # A step that unmutes a term needs only the row's id.
            is_foreign = row.keys() == set(muted_terms.c.keys()) and row["term"] not in record_texts
            return row | {"term": ""} if is_foreign else row

        return kept.rewritten(without_foreign_term)

    def rewritten(self, rewrite: Callable[[Values], Values]) -> "PackLog":
        """Apply a function to each event, each step and each row that a step holds."""

        def of_step(step: Values) -> Values:
            rows = {side: step[side] and rewrite(step[side]) for side in ("before", "after")}
            return rewrite(step) | rows

        return PackLog(
            [
                replace(entry, event=rewrite(entry.event), steps=list(map(of_step, entry.steps)))
                for entry in self.entries
            ]
        )

    def earlier_rows(self) -> defaultdict[tuple[str, str | None], EarlierRows]:
        """Return the changed rows as they were before this log, by table name and record id."""
        earlier: defaultdict[tuple[str, str | None], EarlierRows] = defaultdict(dict)
        for step in self._steps():
            earlier[step["table_name"], step["record_id"]].setdefault(
                step["row_id"], step["before"]
            )
        return earlier

    def moved_cuts(self) -> defaultdict[str, Counter[int]]:
        """Return the changes of sentence boundaries, by record id and offset.

        The count is 1 where a sentence now starts, and -1 where one no longer does.
        """
        cuts: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for step in self._steps():
            for row, weight in ((step["before"], -1), (step["after"], 1)):
                if row and step["table_name"] == sentences.name:
                    cuts[row["record_id"]][row["start"]] += weight
        return cuts

    def append_to(self, target: Connection) -> None:
        """Add these events and steps to another project's log."""
        known = event_authors(target, self.event_ids)
        new = (entry.event for entry in self.entries if entry.event["id"] not in known)
        insert_all(target, events, map(_copied_event, new))
        insert_all(target, changes, self._steps())
        for entry in self.entries:
            if entry.target_state:
                undone = events.update().where(events.c.id == entry.event["target_id"])
                target.execute(undone.values(state=_state_after_copy(entry.target_state)))

    def _steps(self) -> Iterator[Values]:
        return (step for entry in self.entries for step in entry.steps)

    def _with_steps(self, is_wanted: Callable[[Values], bool]) -> "PackLog":
        return PackLog(
            [
                replace(entry, steps=steps)
                for entry in self.entries
                if (steps := list(filter(is_wanted, entry.steps)))
            ]
        )


def _copied_event(event: Values) -> Values:
    unnumbered = {name: value for name, value in event.items() if name != "number"}
    return unnumbered | {"state": _state_after_copy(event["state"])}


def _state_after_copy(given: str) -> str:
    state = EventState(given)
    return _STATES_AFTER_COPY.get(state, state).value
