"""Write an import in short transactions, and remove what an unfinished one has left."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from sqlalchemy import Connection, select, tuple_

from app.workflow.core.clock import shared_time
from app.workflow.core.processes import is_alive, this_process
from app.workflow.core.project import Project
from app.workflow.core.running_import import HIDDEN_TABLES, RunningImport, import_is_running
from cner.store.faults import StoreError
from cner_model.text import CnerError
from db.ids import new_id_prefix
from db.tables.corpus import records

_CLAIM_SECONDS = 600.0
"""How long an import on another machine may go without a write. A large workbook takes minutes."""
_PAUSE_SECONDS = 0.11
"""The pause between writes. SQLite does not queue writers: they retry at most 0.1 s apart."""
_RECORDS_PER_DELETE, _ROWS_PER_DELETE = 100, 3000

_running_here: set[str] = set()


class StagingWriter:
    """Opens transactions that see the import's hidden rows, with a pause between them."""

    def __init__(self, project: Project, running: RunningImport) -> None:
        self.running = running
        self._database = project.database
        self._next_write_at = 0.0
        self._has_begun = False

    @contextmanager
    def write(self) -> Iterator[Connection]:
        time.sleep(max(0.0, self._next_write_at - time.monotonic()))
        with self._database.write() as connection:
            stored = RunningImport.read(connection)
            if not self._has_begun:
                if stored:
                    raise import_is_running()
            elif stored is None or (stored.id, stored.owner) != (
                self.running.id,
                self.running.owner,
            ):
                raise CnerError(
                    "The import was interrupted for too long, and nothing was imported. "
                    "Start it again."
                )
            self.running = replace(
                self.running, expires_at=shared_time(connection) + _CLAIM_SECONDS
            )
            self.running.store(connection)
            yield connection
        self._has_begun = True
        self._next_write_at = time.monotonic() + _PAUSE_SECONDS

    def hide_label(self, connection: Connection, label_id: str) -> None:
        self.running = replace(self.running, new_labels=(*self.running.new_labels, label_id))
        self.running.store(connection)


@contextmanager
def staging(project: Project) -> Iterator[StagingWriter]:
    """Begin an import, and delete the rows that are still hidden when the block ends."""
    discard_interrupted_import(project)
    with project.read() as connection:
        # A table that cannot be read must stop the import before it writes to the damaged file.
        for table in HIDDEN_TABLES:
            connection.execute(select(table).limit(1)).all()
    import_id = new_id_prefix()
    _running_here.add(import_id)
    try:
        yield StagingWriter(project, RunningImport(import_id, this_process(), 0.0))
    finally:
        _running_here.discard(import_id)
        # On a full disk the rows stay hidden until the worker or the next import removes them.
        with suppress(StoreError):
            discard_interrupted_import(project)


def discard_interrupted_import(project: Project) -> None:
    """Remove the rows of an import that failed, or whose process has died."""
    with project.read() as connection:
        if not _is_interrupted(connection):
            return
    discard_hidden_rows(project, only_if_interrupted=True)


def discard_hidden_rows(project: Project, *, only_if_interrupted: bool = False) -> None:
    """Remove the rows of the running import. In a backup, no import is still running."""
    with project.write() as connection:
        running = RunningImport.read(connection)
        if running is None or (only_if_interrupted and not _is_interrupted(connection)):
            return
        replace(running, owner="").store(connection)
    # The records come first, because deleting them cascades to most other rows.
    for table in HIDDEN_TABLES:
        key = table.primary_key.columns
        size = _RECORDS_PER_DELETE if table is records else _ROWS_PER_DELETE
        some = select(*key).where(running.owns(table)).limit(size).correlate(None)
        while True:
            with project.write() as connection:
                # Another process may be removing them too, and may have finished.
                if _running_id(connection) != running.id:
                    return
                deleted = connection.execute(table.delete().where(tuple_(*key).in_(some))).rowcount
            if deleted < size:
                break
            time.sleep(_PAUSE_SECONDS)
    with project.write() as connection:
        if _running_id(connection) == running.id:
            running.end(connection)


def _running_id(connection: Connection) -> str | None:
    running = RunningImport.read(connection)
    return running.id if running else None


def _is_interrupted(connection: Connection) -> bool:
    running = RunningImport.read(connection)
    if running is None or not running.owner:
        return running is not None
    if running.owner == this_process():
        return running.id not in _running_here
    return not is_alive(running.owner, running.expires_at < shared_time(connection))
