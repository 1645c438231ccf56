"""Create and open a project."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, inspect

from app.disk.atomic import atomic_file
from app.workflow.core.labels import add_labels
from app.workflow.core.people import ADJUDICATION, Role, add_annotator, ensure_annotator
from app.workflow.core.running_import import hide_running_import
from app.workflow.files.backups import back_up
from cner.store.database import LOCK_WAIT_SECONDS, Database, open_database
from cner.store.faults import StoreError
from cner.store.labels import RELATION_TYPES, stored_relation_types
from cner.store.location import Location
from cner.store.settings import LANGUAGE, Setting
from cner_model.text import CnerError, Label, Language, RelationType
from db import schema
from db.ids import new_id

PROJECT_ID = Setting("project_id", "")
"""Shared by a project's copies and packs."""

DEFAULT_LEAD = "lead"


class Project:
    """An open project. Safe to share between threads."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.location = database.location
        with self.read() as connection:
            self.language = LANGUAGE.get(connection)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self.database.read() as connection:
            hide_running_import(connection)
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Open an unlogged write transaction, for derived data and bookkeeping.

        What a person does goes through `journal.operation` instead.
        """
        with self.database.write() as connection:
            hide_running_import(connection)
            yield connection

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def create_project(
    where: str | Path | Location,
    labels: Sequence[Label],
    language: Language = "zh",
    lead: str = DEFAULT_LEAD,
    relation_types: Sequence[RelationType] = (),
    fill: Callable[[Connection], None] = lambda connection: None,
) -> Project:
    """Create a project with these labels and a lead, and open it. An existing one is refused.

    `fill` adds whatever else it starts with, in the same transaction.
    """
    location = Location.parse(where)
    if location.path is None:
        _initialise(location, labels, language, lead, relation_types, fill)
        return open_project(location)
    if location.path.exists():
        raise _already_there(location)
    try:
        with atomic_file(location.path, "usual") as draft:
            _initialise(Location.parse(draft), labels, language, lead, relation_types, fill)
    except StoreError as error:
        about_project = error.message.values | {"project": location}
        raise StoreError(error.message.template, **about_project) from None
    return open_project(location)


def open_project(where: str | Path | Location, lock_wait: float = LOCK_WAIT_SECONDS) -> Project:
    """Open a project, migrating it if it is outdated. A file is backed up before migration."""
    database = open_database(where, lock_wait)
    try:
        _bring_up_to_date(database)
        return Project(database)
    except BaseException:
        database.close()
        raise


@contextmanager
def reading_unchanged(path: Path) -> Iterator[Project]:
    """Open a pack or a backup without changing its file.

    One from an earlier version is migrated in memory, because someone may still use that version.
    """
    with closing(Database(Location.parse(path))) as database:
        if schema.is_outdated(database):
            database.detach_in_memory()
            with database.write() as connection:
                schema.migrate(connection)
        yield Project(database)


def _bring_up_to_date(database: Database) -> None:
    if schema.is_outdated(database):
        if database.location.path:
            back_up(database.location.path, "migration")
        schema.upgrade(database)


def _initialise(
    location: Location,
    labels: Sequence[Label],
    language: Language,
    lead: str,
    relation_types: Sequence[RelationType],
    fill: Callable[[Connection], None],
) -> None:
    database = Database(location)
    try:
        with database.write() as connection:
            if inspect(connection).get_table_names():
                raise _already_there(location)
            schema.create(connection)
            LANGUAGE.set(connection, language)
            PROJECT_ID.set(connection, new_id())
            add_annotator(connection, ADJUDICATION)
            ensure_annotator(connection, lead, Role.LEAD)
            add_labels(connection, labels)
            if relation_types:
                RELATION_TYPES.set(connection, stored_relation_types(relation_types))
            fill(connection)
    finally:
        database.close()


def _already_there(location: Location) -> CnerError:
    return CnerError(
        "{project} already exists, and was left as it is. Open it, or choose another name.",
        project=location,
    )
