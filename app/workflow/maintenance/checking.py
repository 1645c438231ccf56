"""Check a project: the database's own integrity, then what the program relies on.

Problems name records and offsets, and never quote text.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from sqlalchemy import JSON, Column, Connection, func, select

from app.workflow.core.project import Project, reading_unchanged
from app.workflow.files.backups import list_backups
from app.workflow.maintenance.record_checks import record_problems, stored_tables
from app.workflow.models.active import active_model
from cner.store.faults import DamagedError, StoreError
from cner.store.models import read_weights
from cner_model.storage import unpack
from cner_model.text import Message, Progress, no_progress
from cner_model.text.errors import DamagedModelError
from db.bulk import batches
from db.tables.corpus import records

MOST_PROBLEMS = 100
_RECORDS_PER_READ = 100


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """The problems that a check found, and what to do about them."""

    problems: list[Message]
    advice: Message | None = None
    """What to do, unless the problems say so themselves."""
    backup: Path | None = None
    """The newest backup that has none of the problems."""


def check_project(project: Project, progress: Progress = no_progress) -> list[Message]:
    """Return the project's problems. It changes nothing, and others may work meanwhile."""
    return [*_data_problems(project, progress), *_model_problems(project)]


def diagnose(project: Project, progress: Progress = no_progress) -> Diagnosis:
    """Check a project, and advise a restore only of a backup that passes the same check."""
    in_data = _data_problems(project, progress)
    problems = [*in_data, *_model_problems(project)]
    if not in_data:
        return Diagnosis(problems)
    path = project.location.path
    for backup in list_backups(path) if path else ():
        if backup.reason not in ("replaced", "damaged") and _is_sound(backup.path, progress):
            advice = Message(
                "The backup {file} passes the check. Restore it in the window, or with "
                "`cner restore`. Later work stays in the copy that a restore sets aside.",
                file=backup.path,
            )
            return Diagnosis(problems, advice, backup.path)
    advice = Message(
        "No backup that passes the check was found beside the project. Keep the project, and "
        "export its labels now. A copy from elsewhere helps only if it passes `cner check`."
    )
    return Diagnosis(problems, advice)


def _is_sound(backup: Path, progress: Progress) -> bool:
    try:
        with reading_unchanged(backup) as project:
            return not _data_problems(project, progress)
    except StoreError:
        return False


def _data_problems(project: Project, progress: Progress) -> list[Message]:
    try:
        # The other checks would fail on a damaged file.
        return _storage_problems(project, progress) or list(
            islice(_content_problems(project, progress), MOST_PROBLEMS)
        )
    except DamagedError:
        return [Message("The file is damaged, and part of it cannot be read.")]


def _storage_problems(project: Project, progress: Progress) -> list[Message]:
    """Check a file's pages, foreign keys and JSON values. A server checks its own."""
    checks = (_damaged_pages, _broken_references, _unreadable_values)
    for done, check in enumerate(checks if project.location.path else ()):
        progress(Message("Checking the file"), done, len(checks))
        with project.read() as connection:
            if problems := check(connection):
                return problems
    return []


def _damaged_pages(connection: Connection) -> list[Message]:
    found = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
    if found == "ok":
        return []
    return [Message("The file is damaged: {detail}", detail=found.splitlines()[-1])]


def _broken_references(connection: Connection) -> list[Message]:
    broken = {(row[0], row[2]) for row in connection.exec_driver_sql("PRAGMA foreign_key_check")}
    return [
        Message("Rows of {table} refer to {parent} that are missing.", table=table, parent=parent)
        for table, parent in sorted(broken)
    ]


def _unreadable_values(connection: Connection) -> list[Message]:
    return [
        Message("{table} holds a value that cannot be read.", table=table.name)
        for table in stored_tables(connection)
        for column in table.c
        if isinstance(column.type, JSON) and not _is_readable(connection, column)
    ]


def _is_readable(connection: Connection, column: Column[object]) -> bool:
    # SQLite objects to some values that Python writes and reads, such as NaN.
    invalid = select(column).where(column.is_not(None), ~func.json_valid(column))
    try:
        connection.execute(invalid).all()
    except ValueError:
        return False
    return True


def _content_problems(project: Project, progress: Progress) -> Iterator[Message]:
    with project.read() as connection:
        record_ids = connection.scalars(select(records.c.id).order_by(records.c.position)).all()
    done = 0
    for batch in batches(record_ids, _RECORDS_PER_READ):
        progress(Message("Checking the records"), done, len(record_ids))
        with project.read() as connection:
            found = list(record_problems(connection, batch))
        yield from found
        done += len(batch)


def _model_problems(project: Project) -> list[Message]:
    # A file that cannot be read has been reported already.
    with suppress(DamagedError, ValueError):
        with project.read() as connection:
            model_id = active_model(connection).model_id
        try:
            if model_id:
                unpack(read_weights(project, model_id))
        except DamagedModelError as error:
            return [error.message]
    return []
