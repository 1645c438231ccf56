"""Undo and redo operations. Both read the event log, so they work after a restart."""

from sqlalchemy import Connection, select
from sqlalchemy.exc import IntegrityError

from app.workflow.core.change import Change
from app.workflow.core.journal import EventState, Journal, Step, operation
from app.workflow.core.project import Project
from app.workflow.core.references import without_derived
from app.workflow.core.rows import Values
from cner_model.text import CnerError
from db.tables import metadata
from db.tables.history import changes, events


class _ChangedSince(Exception):
    """The rows that an operation touched have been changed since."""


def undo(project: Project, annotator_id: str) -> Change:
    """Reverse this annotator's last operation. The change is empty if there is none."""
    return _replay(project, annotator_id, undoing=True)


def redo(project: Project, annotator_id: str) -> Change:
    """Repeat the operation that this annotator last undid. The change is empty if there is none."""
    return _replay(project, annotator_id, undoing=False)


def can_undo(connection: Connection, annotator_id: str) -> bool:
    return _next_event(connection, annotator_id, undoing=True) is not None


def can_redo(connection: Connection, annotator_id: str) -> bool:
    return _next_event(connection, annotator_id, undoing=False) is not None


def _replay(project: Project, annotator_id: str, *, undoing: bool) -> Change:
    name = "undo" if undoing else "redo"
    event_id = None
    try:
        with operation(project, annotator_id, name, undoable=False) as journal:
            connection = journal.connection
            if event_id := _next_event(connection, annotator_id, undoing=undoing):
                for step in _steps(connection, event_id, backwards=undoing):
                    _apply_if_untouched(journal, step)
                journal.note_target(event_id)
                _set_state(connection, event_id, EventState.UNDONE if undoing else EventState.DONE)
    except (_ChangedSince, IntegrityError):
        # Skip this operation from now on, so that the others can still be undone or redone.
        with project.write() as connection:
            _set_state(connection, event_id, EventState.FINAL if undoing else EventState.ABANDONED)
        raise CnerError(
            "That step was left as it is, because later work depends on it or has changed it. "
            "Correct it by hand."
        ) from None
    return journal.change


def _next_event(connection: Connection, annotator_id: str, *, undoing: bool) -> str | None:
    state = EventState.DONE if undoing else EventState.UNDONE
    found: str | None = connection.scalar(
        select(events.c.id)
        .where(events.c.annotator_id == annotator_id, events.c.state == state.value)
        .order_by(events.c.number.desc() if undoing else events.c.number)
        .limit(1)
    )
    return found


def _set_state(connection: Connection, event_id: str | None, state: EventState) -> None:
    connection.execute(events.update().where(events.c.id == event_id).values(state=state.value))


def _steps(connection: Connection, event_id: str, *, backwards: bool) -> list[Step]:
    rows = connection.execute(
        select(changes).where(changes.c.event_id == event_id).order_by(changes.c.step)
    )
    steps = [Step(metadata.tables[row.table_name], row.before, row.after) for row in rows]
    if backwards:
        return [Step(step.table, step.after, step.before) for step in reversed(steps)]
    return steps


def _apply_if_untouched(journal: Journal, step: Step) -> None:
    found = journal.rows(step.table, step.table.c.id == step.rows[0]["id"])
    current = found[0] if found else None
    if _without_derived(step, current) != _without_derived(step, step.before):
        raise _ChangedSince
    journal.apply(Step(step.table, current, step.after))


def _without_derived(step: Step, row: Values | None) -> Values | None:
    """Leave out the columns that may change without anyone's edit of the row."""
    if row and step.table.name == "sentences":
        return row | {"split": None}
    return row and without_derived(step.table.name, row)
