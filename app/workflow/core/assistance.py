"""Tell the labels that a person made unaided from those that a machine had a part in.

Only the first kind can score a model or measure agreement: people tend to accept what they are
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

_PLACED = (
    select(changes.c.row_id)
    .join(events)
    .where(changes.c.table_name == entities.name)
    .where(
        (events.c.operation == "correct_suspect")
        # Giving a person's entities another label, after a change of guideline, places none.
        | ((events.c.operation == "label_hits") & changes.c.before.is_(None))
    )
    .where(events.c.state.in_((EventState.DONE.value, EventState.FINAL.value)))
)
IS_PLACED = _PLACED.where(changes.c.row_id == entities.c.id).exists()
"""The entity was put there through search or the review list."""


class Assistance:
    """Judges the versions of some records' sentences."""

    def __init__(self, connection: Connection, record_ids: Collection[str]) -> None:
        # Search and the review list store entities as a person's, so only the log tells them apart.
        self._placed = {
            entity_id
            for ids in batches(record_ids, 500)
            for entity_id in connection.scalars(_PLACED.where(changes.c.record_id.in_(ids)))
        }

    def made(self, entity_row: AnyRow) -> bool:
        """Whether the entity is an accepted suggestion, or was labelled in bulk."""
        return entity_row.source not in UNAIDED_SOURCES or self._is_placed(entity_row)

    def helped(self, version: AnnotatorVersion) -> bool:
        return version.mode in (ConfirmationMode.ASSISTED, ConfirmationMode.BULK) or any(
            map(self._is_placed, version.rows)
        )

    def helped_with_gold(self, versions: SentenceVersions) -> bool:
        """Whether it had a part in the settled version, or in any that led to it."""
        ruling = [versions.adjudicated] if versions.adjudicated else []
        return not versions.originals or any(map(self.helped, (*versions.originals, *ruling)))

    def _is_placed(self, entity_row: AnyRow) -> bool:
        return entity_row.id in self._placed or entity_row.copy_of in self._placed
