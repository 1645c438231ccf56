"""Copy a whole project, between a file and a server in either direction."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, Table, func, inspect, select

from app.disk.atomic import atomic_file
from app.workflow.core.project import Project
from cner.store.database import Database
from cner.store.faults import UnstorableTextError
from cner.store.location import Location
from cner_model.text import CnerError, Message, Progress, no_progress
from db import schema
from db.tables import metadata
from db.tables.training import blobs, jobs, leases

# Jobs and leases belong to the processes at work on the original.
_TABLES = [table for table in metadata.sorted_tables if table not in (jobs, leases)]


def copy_project(
    project: Project, target: str | Path | Location, progress: Progress = no_progress
) -> Location:
    """Copy a snapshot of the project, whole or not at all. The target must be new or empty."""
    location = Location.parse(target)
    if location.path is None:
        _copy_tables(project, location, progress)
    elif location.path.exists():
        raise _occupied(location)
    else:
        with atomic_file(location.path, project.location.path or "private") as temporary:
            _copy_tables(project, Location.parse(temporary), progress)
    return location


@contextmanager
def filling(location: Location) -> Iterator[Connection]:
    """Create the tables in an empty database, and yield the transaction to fill them in."""
    with closing(Database(location)) as database, database.write() as connection:
        if inspect(connection).get_table_names():
            raise _occupied(location)
        schema.create(connection)
        yield connection


def copy_rows(
    source: Connection, target: Connection, table: Table, *where: ColumnElement[bool]
) -> None:
    for _ in _copied_batches(source, target, table, *where):
        pass


def _copied_batches(
    source: Connection, target: Connection, table: Table, *where: ColumnElement[bool]
) -> Iterator[int]:
    size = 20 if table is blobs else 2000
    wanted = select(table).where(*where).execution_options(yield_per=size)
    with source.execute(wanted) as found:
        for batch in found.partitions():
            target.execute(table.insert(), [row._asdict() for row in batch])
            yield len(batch)


def _copy_tables(project: Project, location: Location, progress: Progress) -> None:
    done = 0
    try:
        with filling(location) as target, project.read() as source:
            total = sum(source.scalars(select(func.count()).select_from(t)).one() for t in _TABLES)
            for table in _TABLES:
                for count in _copied_batches(source, target, table):
                    done += count
                    progress(Message("Copying the project"), done, total)
                if location.path is None:
                    _continue_numbering(target, table)
    except UnstorableTextError:
        raise CnerError(
            "Some text in the table “{table}” holds the character U+0000 (NUL), which a server "
            "cannot store. Nothing was copied. Remove that character, or keep working in the file.",
            table=table.name,
        ) from None


def _continue_numbering(server: Connection, table: Table) -> None:
    """Advance a PostgreSQL sequence past the numbers that were copied into its table."""
    if (column := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        server.execute(select(func.setval(sequence, func.max(column))))


def _occupied(location: Location) -> CnerError:
    return CnerError(
        "{project} already holds something, and was left as it is. "
        "Choose a new file or an empty database.",
        project=location,
    )
