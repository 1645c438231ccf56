"""List who did what to an entity, and when."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, select

from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.layers import ENTITIES
from app.workflow.core.people import ADJUDICATION, all_annotators
from app.workflow.core.rows import (
    AnyRow,
    ConfirmationMode,
    Provenance,
    Values,
    rows_of,
    unpack_fragments,
)
from app.workflow.core.visibility import Visibility
from app.workflow.suggestions.registry import source_named
from cner.store.labels import current_label_ids
from cner_model.text import Entity, Message
from db.tables.history import changes, events
from db.tables.labelling import confirmations, entities

_ORIGINS = {
    Provenance.PERSON: Message("by hand"),
    Provenance.IMPORT: Message("from a file"),
}


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    at: float
    who: str
    what: Message


def entity_history(
    session: AnnotationSession,
    record_id: str,
    entity_id: str,
    display_name: Callable[[str], str] = str,
) -> list[HistoryEntry]:
    """Return an entity's history, oldest first.

    It includes the same entity in the other versions that the viewer may see. `display_name`
    translates attributes and their values into the interface's language.
    """
    text = session.text(record_id)
    with session.project.read() as connection:
        rows = _related_rows(connection, session, record_id, entity_id)
        if not rows:
            return []
        names = {one.id: one.name for one in all_annotators(connection)}
        shown = {label.id: label.name for label in session.labels}
        label_names = {
            old: shown.get(new, new) for old, new in current_label_ids(connection).items()
        }
        steps = _steps(connection, changes.c.row_id.in_([row["id"] for row in rows]))
        confirming = _steps(
            connection, changes.c.record_id == record_id, changes.c.table_name == confirmations.name
        )
    describer = _Describer(text, label_names, display_name)
    entries = list(_unlogged_origins(rows, steps, names, describer))
    described = list(describer.of_steps(steps))
    described += _confirmations(confirming, rows)
    entries += [
        HistoryEntry(step.at, names[step.annotator_id], _with_undo_prefix(step, what))
        for step, what in described
    ]
    return sorted(entries, key=lambda entry: entry.at)


def _related_rows(
    connection: Connection, session: AnnotationSession, record_id: str, entity_id: str
) -> list[Values]:
    """Return the entity's row, then those of its original and of equal entities."""
    visible = [entities.c.record_id == record_id]
    if not Visibility.of(connection, session.annotator, record_id).sees_colleagues:
        visible.append(entities.c.annotator_id == session.annotator.id)
    found = rows_of(connection, entities, *visible, entities.c.id == entity_id)
    if not found:
        return []
    row = found[0]
    is_equal = (entities.c.label_id == row["label_id"]) & (entities.c.fragments == row["fragments"])
    is_related = (is_equal | (entities.c.id == row["copy_of"])) & (entities.c.id != entity_id)
    return [row, *rows_of(connection, entities, *visible, is_related)]


def _steps(connection: Connection, *where: ColumnElement[bool]) -> Sequence[AnyRow]:
    return connection.execute(
        select(changes, events.c.annotator_id, events.c.operation, events.c.at)
        .join(events)
        .where(*where)
        .order_by(events.c.number, changes.c.step)
    ).all()


def _unlogged_origins(
    rows: Sequence[Values],
    steps: Sequence[AnyRow],
    names: Mapping[str, str],
    describer: "_Describer",
) -> Iterator[HistoryEntry]:
    """Yield the creation of the rows whose creation is not in the log.

    An import logs no rows, and a pack has only its owner's part of the log.
    """
    for row in rows:
        first = next((step.before for step in steps if step.row_id == row["id"]), row)
        if first:
            yield HistoryEntry(
                first["at"], names[first["annotator_id"]], describer.of_origin(first)
            )


def _confirmations(
    steps: Sequence[AnyRow], rows: Sequence[Values]
) -> Iterator[tuple[AnyRow, Message]]:
    """Yield the events that confirmed or reopened the entity's sentence.

    Cutting a confirmed range deletes it and inserts the rest, so only an event's net effect counts.
    """
    owners, offset = {row["annotator_id"] for row in rows}, rows[0]["start"]
    balance: defaultdict[str, int] = defaultdict(int)
    for step in steps:
        for row, weight in ((step.before, -1), (step.after, 1)):
            is_here = row and row["annotator_id"] in owners and row["start"] <= offset < row["end"]
            if (
                is_here
                and row["layer"] == ENTITIES.name
                and row["how"] != ConfirmationMode.REVIEWED
            ):
                balance[step.event_id] += weight
    for event_id, step in {step.event_id: step for step in steps}.items():
        if balance[event_id] > 0:
            yield step, Message("Confirmed the sentence")
        elif balance[event_id] < 0:
            yield step, Message("Reopened the sentence")


def _with_undo_prefix(step: AnyRow, what: Message) -> Message:
    if step.operation == "undo":
        return Message("Undo: {what}", what=what)
    return Message("Redo: {what}", what=what) if step.operation == "redo" else what


@dataclass(frozen=True, slots=True)
class _Describer:
    """Turns logged changes of an entity into messages."""

    text: str
    label_names: Mapping[str, str]
    display_name: Callable[[str], str]

    def of_origin(self, row: Values) -> Message:
        named = {"words": self._words(row), "label": self._label(row)}
        if row["annotator_id"] == ADJUDICATION.id:
            return Message("Adjudicated “{words}” as {label}", **named)
        if row["copy_of"]:
            return Message("Took “{words}” as {label} from a colleague's version", **named)
        how = _ORIGINS.get(row["source"]) or source_named(row["source"]).history
        return Message("Marked “{words}” as {label}, {how}", **named, how=how)

    def of_steps(self, steps: Sequence[AnyRow]) -> Iterator[tuple[AnyRow, Message]]:
        deleted = set()
        for step in steps:
            if step.after is None:
                deleted.add(step.row_id)
                yield step, Message("Deleted it")
            elif step.before is None and step.row_id in deleted:
                yield step, Message("Restored it")
            else:
                yield from ((step, what) for what in self._of_edit(step.before, step.after))

    def _of_edit(self, before: Values | None, after: Values) -> Iterator[Message]:
        if before is None:
            yield self.of_origin(after)
            before = after | {"attributes": {}, "note": ""}
        if before["label_id"] != after["label_id"]:
            old, new = self._label(before), self._label(after)
            yield Message("Changed the label from {old} to {new}", old=old, new=new)
        if before["fragments"] != after["fragments"]:
            old, new = self._words(before), self._words(after)
            yield Message("Changed “{old}” to “{new}”", old=old, new=new)
        yield from self._of_attributes(before["attributes"], after)
        if before["note"] != after["note"]:
            wrote = Message("Wrote the note “{note}”", note=after["note"])
            yield wrote if after["note"] else Message("Removed the note")

    def _of_attributes(self, before: Values, row: Values) -> Iterator[Message]:
        after = row["attributes"]
        for name in sorted({*before, *after}):
            attribute, value = self.display_name(name), self.display_name(after.get(name, ""))
            if value and after[name] != before.get(name):
                named = {"attribute": attribute, "value": value}
                source = row["attribute_sources"][name]
                if source in (row["source"], *_ORIGINS):
                    yield Message("Set {attribute} to {value}", **named)
                else:
                    how = source_named(source).history
                    yield Message("Set {attribute} to {value}, {how}", **named, how=how)
            elif before.get(name) and not value:
                yield Message("Unset {attribute}", attribute=attribute)

    def _words(self, row: Values) -> str:
        return Entity("", unpack_fragments(row["fragments"])).surface(self.text)

    def _label(self, row: Values) -> str:
        label: str = row["label_id"]
        return self.label_names.get(label, label)
