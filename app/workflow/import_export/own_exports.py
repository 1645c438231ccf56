"""Recognise an unchanged export of the project, which has nothing to add to it.

Matching by name is not enough: an export may rename records, mask them, or hold only sentences.
"""

from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection, exists, select

from app.formats.core.written_files import ExportOrigin, foreign_file, origin_of
from app.workflow.core.project import PROJECT_ID, Project
from db.tables.history import events


def export_origin(connection: Connection) -> ExportOrigin:
    """Return the project's id and latest event, by which its export is later recognised."""
    latest = connection.scalar(select(events.c.id).order_by(events.c.number.desc()).limit(1))
    return ExportOrigin(PROJECT_ID.get(connection), latest or "")


def is_own_export(project: Project, path: Path) -> bool:
    """Return whether the project wrote these files, and has not lost their work since.

    After a restore or an undone import, an export may be the way to get work back.
    """
    path = path.resolve()
    origin = origin_of(path)
    with project.read() as connection:
        number = connection.scalar(select(events.c.number).where(events.c.id == origin.event_id))
        if number is None or origin.project_id != PROJECT_ID.get(connection):
            return False
        undone = exists().where(events.c.number > number, events.c.operation == "undo_import")
        if connection.scalar(select(undone)):
            return False
    with suppress(OSError):
        return foreign_file(path) is None
    return False
