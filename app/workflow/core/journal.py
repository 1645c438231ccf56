"""Log each change that a person makes as a named operation: one transaction and one event."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from sqlalchemy import ColumnElement, Connection, Executable, Table, bindparam, select

from app.workflow.core.change import Change, Changed
from app.workflow.core.coverage import refresh_coverage
from app.workflow.core.layers import ENTITIES
from app.workflow.core.project import Project
from app.workflow.core.references import REFERRING_LAYERS, refresh_references
from app.workflow.core.rows import Values, overlapping
from app.workflow.core.running_import import refuse_during_import
from app.workflow.core.splits import refresh_splits
from cner.store.labels import RELATION_TYPES
from cner_model.text import Fragment, Fragments
from cner_model.text.spans import merged
from db.bulk import insert_all, insert_into
from db.ids import new_id
from db.tables.corpus import annotators, labels, sentences
from db.tables.history import changes, events
from db.tables.labelling import confirmations


class EventState(StrEnum):
    """Whether a logged operation is in effect, and whether it can be undone or redone."""

    DONE = "done"
    UNDONE = "undone"
    ABANDONED = "abandoned"
    """Undone, and can no longer be redone."""
    FINAL = "final"
    """In effect, and cannot be undone."""


IS_WORK_BY_HAND = events.c.state.in_(
    [EventState.DONE.value, EventState.FINAL.value]
) & events.c.operation.not_in(
    [
        "import",
        "undo",
        "redo",
        "save_groups",
        "save_label",
        "merge_labels",
        "save_relation_type",
        "merge_relation_types",
    ]
)
"""The SQL condition that an event is in effect and is a person's work on its sentences."""

_ABANDON_UNDONE = (
    events.update()
    .where(events.c.annotator_id == bindparam("me"), events.c.state == EventState.UNDONE.value)
    .values(state=EventState.ABANDONED.value)
)


@dataclass(frozen=True, slots=True)
class Step:
    """A change to one row. `before` is None for an insert, and `after` for a deletion."""

    table: Table
    before: Values | None
    after: Values | None

    @property
    def rows(self) -> list[Values]:
        return [row for row in (self.before, self.after) if row is not None]


class Journal:
    """Writes the rows of one operation and logs them, so that the operation can be undone.

    It works on tables whose primary key is `id`.
    """

    def __init__(
        self, connection: Connection, annotator_id: str, name: str, undoable: bool = True
    ) -> None:
        self.connection = connection
        self.annotator_id = annotator_id
        self.change = Change()
        """What the operation changed. It is complete once the journal is closed."""
        self.attached: set[str] = set()
        """The ids of new relations and codes whose ranges were just taken from their entities."""
        self._steps: list[Step] = []
        self._derived_steps = 0
        self._unlogged = False
        state = EventState.DONE if undoable else EventState.FINAL
        self._event: Values = {
            "id": new_id(),
            "annotator_id": annotator_id,
            "operation": name,
            "state": state.value,
        }

    def rows(self, table: Table, *where: ColumnElement[bool]) -> list[Values]:
        return self.selected(select(table).where(*where).order_by(table.c.id), {})

    def selected(self, query: Executable, values: Values) -> list[Values]:
        found = self.connection.execute(query, values)
        names = list(map(str, found.keys()))
        return [dict(zip(names, row, strict=True)) for row in found]

    def insert(self, table: Table, row: Values) -> Values:
        """Insert a row, which must name every column, and return it."""
        self.apply(Step(table, None, row))
        return row

    def insert_all(self, table: Table, rows: Sequence[Values]) -> None:
        """Insert rows that belong to records, in one statement."""
        insert_all(self.connection, table, rows)
        self._steps += [Step(table, None, row) for row in rows]

    def update(self, table: Table, row: Values, **values: object) -> Values:
        after = row | values
        if after != row:
            self.apply(Step(table, row, after))
        return after

    def delete(self, table: Table, *where: ColumnElement[bool]) -> None:
        for row in self.rows(table, *where):
            self.apply(Step(table, row, None))

    def apply(self, step: Step) -> None:
        """Write a step to the database and log it."""
        table = step.table
        if table in (labels, annotators):
            refuse_during_import(self.connection)
        if step.before is None:
            self.connection.execute(insert_into(table), step.after)
        elif step.after is None:
            self.connection.execute(table.delete().where(table.c.id == step.before["id"]))
        else:
            altered = {key: new for key, new in step.after.items() if new != step.before.get(key)}
            self.connection.execute(_update_of(table), altered | {"its_id": step.before["id"]})
        self.log(step)

    def log(self, step: Step) -> None:
        """Add a step that the caller has already written to the database."""
        self._steps.append(step)

    @property
    def has_steps(self) -> bool:
        return bool(self._steps)

    def note_place(self, record_id: str, span: Fragment, seconds: float | None = None) -> None:
        """Record where the work was done, and the active time that it took."""
        self._event.update(
            record_id=record_id, start=span.start, end=span.end, active_seconds=seconds
        )

    def note_target(self, event_id: str) -> None:
        """Record the event that this undo or redo acts on."""
        self._event["target_id"] = event_id

    def note_unlogged_work(self) -> None:
        """Record that rows were written without logging, so the operation cannot be undone."""
        self._unlogged = True
        self._event["state"] = EventState.FINAL.value

    def refresh_derived(self) -> None:
        """Bring derived rows up to date with the steps so far. `close` also does this."""
        fresh, self._derived_steps = self._steps[self._derived_steps :], len(self._steps)
        for record_id, spans in _ranges([s for s in fresh if s.table is sentences]).items():
            refresh_splits(self.connection, overlapping(sentences, record_id, _extent(spans)))
        covering = [step for step in fresh if step.table in (sentences, confirmations)]
        for record_id, spans in _ranges(covering).items():
            refresh_coverage(self.connection, record_id, _extent(spans))
        changed_ids = defaultdict(set)
        for step in filter(self._affects_references, fresh):
            changed_ids[step.rows[0]["record_id"]].add(step.rows[0]["id"])
        for record_id, ids in changed_ids.items():
            refresh_references(self.connection, record_id, ids)

    def close(self) -> None:
        """Log the event, unless nothing changed. The caller commits."""
        if not (self._steps or self._unlogged):
            return
        self.refresh_derived()
        if self._event["state"] == EventState.DONE:
            self.connection.execute(_ABANDON_UNDONE, {"me": self.annotator_id})
        self.connection.execute(insert_into(events), self._event | {"at": time.time()})
        insert_all(self.connection, changes, self._logged_steps())
        written = [s.after["id"] for s in self._steps if s.table.name == "entities" and s.after]
        changed = Changed.from_tables(step.table for step in self._steps)
        if any(step.rows[0]["id"] == RELATION_TYPES.key for step in self._steps):
            changed |= Changed.LABELS
        self.change = Change(
            changed=Changed.EVERYTHING if self._unlogged else changed,
            ranges=_ranges(self._steps),
            entity_ids=tuple(dict.fromkeys(written)),
        )

    def _affects_references(self, step: Step) -> bool:
        if step.table is not ENTITIES.table:
            is_attached = step.before is None and step.rows[0]["id"] in self.attached
            return step.table.name in REFERRING_LAYERS and not is_attached
        if step.before is None:
            # Nothing refers to a new entity, but undo and redo bring back old ones.
            return "target_id" in self._event
        return step.after is None or step.after["fragments"] != step.before["fragments"]

    def _logged_steps(self) -> Iterator[Values]:
        for number, step in enumerate(self._steps):
            yield {
                "event_id": self._event["id"],
                "step": number,
                "table_name": step.table.name,
                "row_id": step.rows[0]["id"],
                "record_id": step.rows[0].get("record_id"),
                "before": step.before,
                "after": step.after,
            }


@contextmanager
def operation(
    project: Project, annotator_id: str, name: str, *, undoable: bool = True
) -> Iterator[Journal]:
    """Open a journal for one operation, and commit it when the block ends.

    An exception leaves the project as it was.
    """
    with project.write() as connection:
        journal = Journal(connection, annotator_id, name, undoable)
        yield journal
        journal.close()


@cache
def _update_of(table: Table) -> Executable:
    return table.update().where(table.c.id == bindparam("its_id"))


def _ranges(steps: list[Step]) -> dict[str, Fragments]:
    spans = defaultdict(list)
    for step in steps:
        for row in step.rows:
            if "start" in row:
                spans[row["record_id"]].append((row["start"], row["end"]))
    return {record_id: merged(found) for record_id, found in spans.items()}


def _extent(spans: Fragments) -> Fragment:
    return Fragment(spans[0].start, spans[-1].end)
