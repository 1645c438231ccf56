"""The base of the indexes that recommenders keep in memory and update from the event log."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, func, select

from app.workflow.core.journal import EventState
from app.workflow.core.rows import AnyRow
from db.tables.history import changes, events

_MOST_STEPS_TO_FOLLOW = 300

_LAST_EVENT = select(func.coalesce(func.max(events.c.number), 0))
_MY_NEW_EVENT = select(func.count().filter(events.c.annotator_id == bindparam("me"))).where(
    events.c.number > bindparam("seen")
)
_NEW_STEPS = (
    select(events.c.state, events.c.target_id, changes.c.table_name, changes.c.before)
    .add_columns(changes.c.after)
    .outerjoin(changes)
    .where(events.c.number > bindparam("seen"))
    .limit(_MOST_STEPS_TO_FOLLOW)
)


class LogFollower(ABC):
    """Keeps one annotator's index up to date, without making a key press wait for long."""

    def __init__(self, annotator_id: str) -> None:
        self._annotator_id = annotator_id
        self._seen: int | None = None

    def catch_up(self, connection: Connection, *, wait_for_own_edit: bool) -> None:
        """Apply the new events in the log, or read everything again after a large change.

        With `wait_for_own_edit`, colleagues' changes are applied only after the annotator's next.
        """
        latest = connection.scalar(_LAST_EVENT)
        mine = {"seen": self._seen, "me": self._annotator_id}
        if latest != self._seen:
            is_first = self._seen is None
            if wait_for_own_edit and not (is_first or connection.scalar(_MY_NEW_EVENT, mine)):
                return
            steps = [] if is_first else connection.execute(_NEW_STEPS, {"seen": self._seen}).all()
            is_unlogged = any(one.state == EventState.FINAL and not one.target_id for one in steps)
            if 0 < len(steps) < _MOST_STEPS_TO_FOLLOW and not is_unlogged:
                self._follow(connection, steps)
            else:
                self._start_again(connection)
            self._seen = latest
        elif wait_for_own_edit:
            return
        self._read_more(connection)

    @abstractmethod
    def _follow(self, connection: Connection, steps: Sequence[AnyRow]) -> None:
        """Apply logged steps, each with its `table_name` and its row `before` and `after`."""

    @abstractmethod
    def _start_again(self, connection: Connection) -> None:
        """Empty the index, so that `_read_more` fills it from the beginning."""

    @abstractmethod
    def _read_more(self, connection: Connection) -> None:
        """Read the next part of the project into the index, if any is left."""
