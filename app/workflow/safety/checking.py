"""Check a project: the database's own integrity, then what the program relies on.

Problems name records and offsets, and never quote text.
"""

from collections.abc import Iterator
from itertools import islice

from sqlalchemy import JSON, Connection, exists, func, select

from app.workflow.project import Project
from app.workflow.safety.record_checks import record_problems
from app.workflow.training.publication import publication
from app.workflow.training.weights import read_weights
from cner_model.storage import DamagedModelError, unpack
from cner_model.text import Message, Progress, unwatched
from db.bulk import batches
from db.faults import DamagedError
from db.tables import metadata
from db.tables.corpus import records

MOST_PROBLEMS = 100
_RECORDS_A_READ = 100


def check_project(project: Project, progress: Progress = unwatched) -> list[Message]:
    """Empty when all is well. It changes nothing, and others may work meanwhile."""
    try:
        # The other checks would trip over a broken file.
        return _storage_problems(project, progress) or [
            *islice(_content_problems(project, progress), MOST_PROBLEMS),
            *_model_problems(project),
        ]
    except DamagedError as error:
        return [error.message]


def _storage_problems(project: Project, progress: Progress) -> list[Message]:
    """A server guards its own pages, references and values."""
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
        for table in metadata.sorted_tables
        for column in table.c
        if isinstance(column.type, JSON)
        and connection.scalar(select(exists().where(column.is_not(None), ~func.json_valid(column))))
    ]


def _content_problems(project: Project, progress: Progress) -> Iterator[Message]:
    with project.read() as connection:
        record_ids = connection.scalars(select(records.c.id).order_by(records.c.position)).all()
    done = 0
    for batch in batches(record_ids, _RECORDS_A_READ):
        progress(Message("Checking the records"), done, len(record_ids))
        with project.read() as connection:
            found = list(record_problems(connection, batch))
        yield from found
        done += len(batch)


def _model_problems(project: Project) -> list[Message]:
    with project.read() as connection:
        model_id = publication(connection).model_id
    try:
        if model_id:
            unpack(read_weights(project, model_id))
    except DamagedModelError as error:
        return [error.message]
    return []
