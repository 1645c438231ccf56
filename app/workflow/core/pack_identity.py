"""Find out whether a project file is a pack, and whose it is."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from cner.store.settings import Setting
from cner_model.text import CnerError
from db.bulk import batches
from db.tables.corpus import annotators
from db.tables.team import packed_records

PACK_OWNER = Setting("pack_owner", "")
"""The annotator's id in a pack; empty in a main project."""

HANDED_IN: Setting[list[str]] = Setting("handed_in_events", [])
"""In a pack, the ids of the owner's events that had reached the lead when it was written."""


def is_pack(connection: Connection) -> bool:
    return bool(PACK_OWNER.get(connection))


def refuse_in_pack(connection: Connection) -> None:
    """Raise `CnerError` in a pack. Call it before a change that a merge cannot carry back."""
    if is_pack(connection):
        raise CnerError(
            "This file is one annotator's pack. Do that in the main project, "
            "then merge and refresh the pack."
        )


def packed_for(connection: Connection, record_ids: Collection[str]) -> list[str]:
    """Return the names of the people whose packs have ever contained any of the records."""
    names: set[str] = set()
    for batch in batches(record_ids, 500):
        owners = select(annotators.c.name).join(packed_records)
        names.update(connection.scalars(owners.where(packed_records.c.record_id.in_(batch))))
    return sorted(names)
