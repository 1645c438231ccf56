"""Distinguish labels that a person made unaided from those made with a machine's help.

Only unaided labels can score a model or measure agreement. People tend to accept what they are
shown, so a model that is scored on its own suggestions looks perfect.
"""

from collections.abc import Collection

from sqlalchemy import Connection, select

from app.workflow.core.annotator_versions import AnnotatorVersion, SentenceVersions
from app.workflow.core.journal import EventState
from app.workflow.core.rows import AnyRow, ConfirmationMode, Provenance
from db.bulk import batches
from db.tables.history import changes, events
from db.tables.labelling import entities

UNAIDED_SOURCES = (Provenance.PERSON, Provenance.IMPORT)

_LABELLED_IN_BULK = (
    select(changes.c.row_id)
    .join(events)
    .where(changes.c.table_name == entities.name)
    .where(
        (events.c.operation == "correct_suspect")
        # Relabelling a person's entities through search does not count as adding them.
        | ((events.c.operation == "label_hits") & changes.c.before.is_(None))
    )
    .where(events.c.state.in_((EventState.DONE.value, EventState.FINAL.value)))
)
IS_PLACED = _LABELLED_IN_BULK.where(changes.c.row_id == entities.c.id).exists()
"""The SQL condition that an entity was labelled in bulk, through search or the review list."""


class Assistance:
    """Finds out which entities and versions of some records were made with a machine's help."""

    def __init__(self, connection: Connection, record_ids: Collection[str]) -> None:
        # Search and the review list store entities as a person's, so only the log identifies them.
        self._labelled_in_bulk = {
            entity_id
            for ids in batches(record_ids, 500)
            for entity_id in connection.scalars(
                _LABELLED_IN_BULK.where(changes.c.record_id.in_(ids))
            )
        }

    def made(self, entity_row: AnyRow) -> bool:
        """Return whether the entity is an accepted suggestion or was labelled in bulk."""
        return entity_row.source not in UNAIDED_SOURCES or self._is_labelled_in_bulk(entity_row)

    def helped(self, version: AnnotatorVersion) -> bool:
        """Return whether the version was confirmed with suggestions or labelled in bulk."""
        return version.mode in (ConfirmationMode.ASSISTED, ConfirmationMode.BULK) or any(
            map(self._is_labelled_in_bulk, version.rows)
        )

    def helped_with_gold(self, versions: SentenceVersions) -> bool:
        """Return whether a machine helped with the gold version or with any that led to it."""
        ruling = [versions.adjudicated] if versions.adjudicated else []
        return not versions.originals or any(map(self.helped, (*versions.originals, *ruling)))

    def _is_labelled_in_bulk(self, entity_row: AnyRow) -> bool:
        return (
            entity_row.id in self._labelled_in_bulk or entity_row.copy_of in self._labelled_in_bulk
        )
