"""Copy a project file while others may be writing to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from cner.store.database import LOCK_WAIT_SECONDS
from cner.store.faults import explain
from cner.store.location import Location, sqlite_uri
from cner_model.text import Message, Progress

# Writers wait for one step at most: 4 MB.
_PAGES_A_STEP = 1024
# A write by another connection restarts the copy. After this many restarts it is made in one step.
_RESTARTS = 3
_AT_ONCE = -1


class _TooManyRestarts(Exception):
    """Raised when other writers have restarted the copy too often."""


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a plain sqlite3 connection to an existing file, without checking its schema."""
    address = f"{sqlite_uri(path.resolve())}?mode=rw"
    try:
        with closing(sqlite3.connect(address, LOCK_WAIT_SECONDS, uri=True)) as connection:
            yield connection
    except sqlite3.Error as error:
        raise explain(DBAPIError(None, None, error), Location.parse(path)) or error from None


def is_sound(connection: sqlite3.Connection) -> bool:
    """Return whether the database passes SQLite's quick check."""
    try:
        return bool(connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return False
        raise


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection, progress: Progress) -> None:
    """Replace the target with a consistent snapshot of the source, in one transaction."""
    restarts, left = 0, float("inf")

    def watch(status: int, remaining: int, total: int) -> None:
        nonlocal restarts, left
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            # Python would wait for ever.
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = status
            raise error
        if status != sqlite3.SQLITE_OK:
            return
        restarts += remaining >= left
        left = remaining
        if restarts > _RESTARTS:
            raise _TooManyRestarts
        progress(Message("Copying the project"), total - remaining, total)

    try:
        source.backup(target, pages=_PAGES_A_STEP, progress=watch)
    except _TooManyRestarts:
        source.backup(target, pages=_AT_ONCE, progress=watch)
