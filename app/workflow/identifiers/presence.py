"""Decide what must be said, or left out, before records are shared."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select

from app.formats import Notice
from app.workflow.core.project import Project
from app.workflow.identifiers.deidentifier import Deidentification
from app.workflow.identifiers.scanning import find_in
from app.workflow.identifiers.stored import IS_CHECKED, RECORDS_PER_READ, lies_in, read_identifiers
from cner_model.text import CnerError, Message, Progress, no_progress
from db.bulk import batches
from db.tables.corpus import records
from db.tables.identifiers import identifier_scans


def admitted(
    connection: Connection, ids: Collection[str], how: Deidentification
) -> tuple[list[str], list[Notice]]:
    """Return the records that may go out de-identified, and what to say of the unchecked ones."""
    rows = select(records.c.id, records.c.name).where(~IS_CHECKED).order_by(records.c.position)
    unchecked = {key: name for key, name in connection.execute(rows) if key in ids}
    if not unchecked:
        return list(ids), []
    if how.unchecked:
        what = Message("Identifiers may remain in the records that no person has checked")
        remedy = Message("Have someone read them before they are shared.")
    elif len(unchecked) < len(ids):
        what = Message("Records were left out because no person has checked them for identifiers")
        remedy = Message("Check them under Project, Review identifiers.")
    else:
        raise CnerError(
            "No person has checked these records for identifiers, so nothing was written. Check "
            "them under Project, Review identifiers, or include unchecked records (--unchecked)."
        )
    notice = Notice(what, list(unchecked.values()), len(unchecked), True, remedy)
    return [key for key in ids if how.unchecked or key not in unchecked], [notice]


def identifier_warning(
    project: Project, ids: Sequence[str], progress: Progress = no_progress
) -> Message | None:
    """Return a warning if any of the records has an identifier.

    It stops at the first, and stores nothing, so that an ordinary export hardly waits for it. It
    names no record, because a name can be a patient's, and standard error often goes to a log.
    """
    for done, some in enumerate(batches(ids, RECORDS_PER_READ)):
        progress(Message("Looking for identifiers"), done * RECORDS_PER_READ, len(ids))
        is_scanned = (
            identifier_scans.c.record_id.in_(some),
            identifier_scans.c.model_id.is_not(None),
        )
        with project.read() as connection:
            read = read_identifiers(connection, some)
            scanned = set(
                connection.scalars(select(identifier_scans.c.record_id).where(*is_scanned))
            )
        new = [record for record in read if record.id not in scanned]
        found = dict(zip((one.id for one in new), find_in(new, project.language, {}), strict=True))
        if any(
            any(record.known())
            or any(not lies_in(one, record.dismissed) for one in found.get(record.id, ()))
            for record in read
        ):
            return Message(
                "These records hold identifiers, such as names, numbers or dates, which will be "
                "written as they are."
            )
    return None
