"""Transactions that behave alike on SQLite and PostgreSQL: many readers, one writer."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Protocol, cast

from sqlalchemy import Connection, Engine, QueuePool, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from cner.store.faults import NoProjectError, explain
from cner.store.location import Location
from cner.store.server import server_engine

LOCK_WAIT_SECONDS = 10.0
_WRITER_LOCK = 0x636E6572

_COMMON: dict[str, Any] = {
    "hide_parameters": True,
    # Most rows have no attributes, and parsing that fact is a large share of an export.
    "json_deserializer": lambda stored: {} if stored == "{}" else json.loads(stored),
    "json_serializer": partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
}


class Readable(Protocol):
    """Anything that opens read transactions: a `Project` or a `Database`."""

    location: Location

    def read(self) -> AbstractContextManager[Connection]: ...


class Database:
    """A project's database. Threads may share it: each transaction has its own connection."""

    def __init__(self, location: Location, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        self.location = location
        connect = _file_engine if location.path else server_engine
        self._engine = connect(location, lock_wait, _COMMON)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Open a read transaction. Keep it short, because on SQLite it delays every commit."""
        with self.connect() as connection:
            if self.location.path:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Open a write transaction, which commits at the end of the block.

        Only one runs at a time, so what it has read cannot change before it commits.
        """
        with self.connect() as connection:
            self.lock(connection)
            yield connection
            connection.commit()

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """Open a connection without beginning a transaction."""
        try:
            with self._engine.connect() as connection:
                try:
                    yield connection
                except DBAPIError:
                    # After a failed COMMIT, SQLite stays in the transaction and keeps its lock.
                    connection.invalidate()
                    raise
        except DBAPIError as error:
            if explained := explain(error, self.location):
                raise explained from None
            raise

    def lock(self, connection: Connection) -> None:
        """Begin a write transaction."""
        if self.location.path:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})")

    def detach_in_memory(self) -> None:
        """Switch to a copy of the file in memory, so that no write reaches the file."""
        copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        with self.read() as connection:
            # The first read takes the lock, and reports a busy or damaged file in our own words.
            connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").close()
            cast(sqlite3.Connection, connection.connection.driver_connection).backup(copy)
        self._engine.dispose()
        self._engine = create_engine(
            "sqlite://", creator=lambda: copy, poolclass=StaticPool, **_COMMON
        )

    def close(self) -> None:
        self._engine.dispose()


def open_database(where: str | Path | Location, lock_wait: float = LOCK_WAIT_SECONDS) -> Database:
    """Connect to a project that exists already."""
    location = Location.parse(where)
    if location.path and not location.path.is_file():
        raise NoProjectError(
            "There is no project at {project}. Check the name, or create one with `cner init`.",
            project=location,
        )
    return Database(location, lock_wait)


def _file_engine(location: Location, lock_wait: float, common: Mapping[str, Any]) -> Engine:
    engine = create_engine(
        location.url,
        poolclass=QueuePool,
        connect_args={"timeout": lock_wait, "isolation_level": None, "check_same_thread": False},
        **common,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        # The default rollback journal, unlike WAL, keeps a project one file that can be copied.
        connection.execute("PRAGMA synchronous = EXTRA")
        # On macOS a plain fsync leaves the data in the drive's cache.
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA foreign_keys = ON")
        # Purged text must not linger in free pages.
        connection.execute("PRAGMA secure_delete = ON")
        # A large sort would otherwise spill record text into the system's temporary folder.
        connection.execute("PRAGMA temp_store = MEMORY")
        connection.execute("PRAGMA cache_size = -32000")

    return engine
