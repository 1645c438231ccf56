"""A pack's event log. The events that a project lacks are the pack's unmerged work."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Table, select

from app.workflow.journal import EventState
from app.workflow.rows import Values
from db.bulk import batches, insert_all
from db.tables.corpus import records, sentences
from db.tables.history import changes, events
from db.tables.labelling import confirmations, decisions, entities, marks, muted_terms

_TRAVELLING = [
    table.name for table in (sentences, entities, confirmations, decisions, marks, muted_terms)
]
# Rows change on arrival, as when a label has been merged, so a step that travels cannot be undone.
_ON_ARRIVAL = {EventState.DONE: EventState.FINAL, EventState.UNDONE: EventState.ABANDONED}

Earlier = dict[str, Values | None]
"""By row id, the row before its first change; None for one that is new."""


def rows_of(connection: Connection, table: Table, *where: ColumnElement[bool]) -> list[Values]:
    found = connection.execute(select(table).where(*where).order_by(*table.primary_key))
    return [{str(name): value for name, value in row.items()} for row in found.mappings()]


def existing_records(connection: Connection, ids: Iterable[str]) -> set[str]:
    return {
        found
        for batch in batches(ids, 500)
        for found in connection.scalars(select(records.c.id).where(records.c.id.in_(batch)))
    }


@dataclass(frozen=True, slots=True)
class Entry:
    event: Values
    steps: list[Values]
    target_state: str | None
    """What an undo or redo has left its target in, by now."""

    @property
    def record_ids(self) -> set[str]:
        return {step["record_id"] for step in self.steps} - {None}


@dataclass(frozen=True, slots=True)
class PackLog:
    entries: list[Entry]

    @classmethod
    def read(cls, pack: Connection, without: Collection[str] = ()) -> "PackLog":
        logged = {row["id"]: row for row in rows_of(pack, events)}
        wanted = [event_id for event_id in logged if event_id not in without]
        steps = defaultdict(list)
        for batch in batches(wanted, 500):
            travelling = changes.c.event_id.in_(batch), changes.c.table_name.in_(_TRAVELLING)
            for step in rows_of(pack, changes, *travelling):
                steps[step["event_id"]].append(step)
        return cls(
            [
                Entry(
                    logged[one], steps[one], logged.get(logged[one]["target_id"], {}).get("state")
                )
                for one in wanted
                if one in steps
            ]
        )

    @classmethod
    def unmerged(cls, pack: Connection, project: Connection, owner_id: str) -> "PackLog":
        known = project.scalars(select(events.c.id).where(events.c.annotator_id == owner_id))
        return cls.read(pack, set(known))

    @property
    def record_ids(self) -> set[str]:
        return {record_id for entry in self.entries for record_id in entry.record_ids}

    def within(self, record_ids: Collection[str]) -> "PackLog":
        """Without a trace of any other record, since it may have been purged."""
        kept = []
        for entry in self.entries:
            inside = {one for one in entry.record_ids if one in record_ids}
            if inside or not entry.record_ids:
                steps = [step for step in entry.steps if step["record_id"] in (*inside, None)]
                kept.append(Entry(entry.event, steps, entry.target_state))
        return PackLog(kept)

    def earlier_rows(self) -> defaultdict[tuple[str, str | None], Earlier]:
        """By table name and record id."""
        earlier: defaultdict[tuple[str, str | None], Earlier] = defaultdict(dict)
        for step in self._steps():
            earlier[step["table_name"], step["record_id"]].setdefault(
                step["row_id"], step["before"]
            )
        return earlier

    def moved_cuts(self) -> defaultdict[str, Counter[int]]:
        """By record id and offset: 1 where a sentence has come to start, -1 where none does now."""
        cuts: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for step in self._steps():
            for row, weight in ((step["before"], -1), (step["after"], 1)):
                if row and step["table_name"] == sentences.name:
                    cuts[row["record_id"]][row["start"]] += weight
        return cuts

    def append_to(self, target: Connection) -> None:
        insert_all(target, events, (_arriving(entry.event) for entry in self.entries))
        insert_all(target, changes, self._steps())
        for entry in self.entries:
            if entry.target_state:
                undone = events.update().where(events.c.id == entry.event["target_id"])
                target.execute(undone.values(state=_state_on_arrival(entry.target_state)))

    def _steps(self) -> Iterator[Values]:
        return (step for entry in self.entries for step in entry.steps)


def _arriving(event: Values) -> Values:
    unnumbered = {name: value for name, value in event.items() if name != "number"}
    return unnumbered | {"state": _state_on_arrival(event["state"])}


def _state_on_arrival(given: str) -> str:
    state = EventState(given)
    return _ON_ARRIVAL.get(state, state).value
