"""Give a pack what is known about its records' identifiers, and warn of those it would hold."""

from collections.abc import Collection
from pathlib import Path

from sqlalchemy import Connection, select

from app.workflow.core.pack_identity import PACK_OWNER
from app.workflow.core.people import ADJUDICATION, Annotator
from app.workflow.core.project import Project
from app.workflow.core.rows import rows_of
from app.workflow.identifiers.presence import identifier_warning
from app.workflow.identifiers.stored import record_ids
from app.workflow.packs.keys import deidentification_of
from app.workflow.packs.returned_pack import reading_pack
from cner_model.text import Message, Progress, no_progress
from db.bulk import batches, insert_all
from db.tables.corpus import records
from db.tables.identifiers import identifier_checks, identifier_scans, identifiers
from db.tables.team import assignments


def copy_identifiers(
    source: Connection, pack: Connection, owner: Annotator, ids: Collection[str], *, places: bool
) -> None:
    """Copy which records are checked and, with `places`, where their identifiers are."""
    for some in batches(ids, 500):
        for table in (identifier_checks, identifiers) if places else (identifier_checks,):
            rows = rows_of(source, table, table.c.record_id.in_(some))
            for row in rows:
                if row["annotator_id"] != owner.id:
                    row["annotator_id"] = ADJUDICATION.id
            insert_all(pack, table, rows)
        scans = rows_of(source, identifier_scans, identifier_scans.c.record_id.in_(some))
        # The pack has no model, and must not scan again without it.
        current = (row | {"model_id": None if row["model_id"] is None else ""} for row in scans)
        insert_all(pack, identifier_scans, current if places else ())


def pack_warning(
    project: Project, path: Path, annotator: Annotator | None, progress: Progress = no_progress
) -> Message | None:
    """Return what to say first if writing or refreshing this pack would put identifiers in it."""
    owner_id = annotator and annotator.id
    if path.is_file():
        with reading_pack(path) as old:
            if deidentification_of(old):
                return None
            owner_id = owner_id or PACK_OWNER.get(old)
    return identifier_warning(project, assigned_ids(project, [owner_id or ""]), progress)


def assigned_ids(project: Project, annotator_ids: Collection[str]) -> list[str]:
    """Return the ids of the records that these people's packs would hold."""
    theirs = select(assignments.c.record_id).where(assignments.c.annotator_id.in_(annotator_ids))
    return record_ids(project, records.c.id.in_(theirs))
