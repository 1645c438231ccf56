"""Take in what an import knows about identifiers: a labelled corpus, or personal columns."""

from collections.abc import Callable, Container
from copy import copy
from functools import lru_cache

from sqlalchemy import Connection, select

from app.workflow.core.layers.identifiers import IDENTIFIERS
from app.workflow.core.rows import Provenance, Values, ownership_values
from app.workflow.identifiers.marking import check_values
from app.workflow.identifiers.stored import (
    is_distinctive,
    joined,
    matcher_of,
    searched_text,
    unpacked,
)
from cner_model.identifiers import Known, kind_of_label
from cner_model.text import Record
from db.bulk import insert_all
from db.tables.corpus import records
from db.tables.identifiers import identifier_checks, identifier_scans, identifiers

_kind_of_heading = lru_cache(kind_of_label)


class ImportedIdentifiers:
    """Buffers one import's rows about identifiers. `new_id` makes ids that the import hides."""

    def __init__(self, annotator_id: str, import_id: str, new_id: Callable[[], str]) -> None:
        self._annotator_id, self._import_id, self._new_id = annotator_id, import_id, new_id
        self._marked: list[Values] = []
        self._checks: list[Values] = []
        self._personal: dict[str, list[Known]] = {}

    def note_columns(self, record_id: str, record: Record) -> None:
        """Note a record's personal fields. Only the places where they occur are stored."""
        if not record.personal:
            return
        # The patient's id is stored, and a scan looks for it.
        fields = (field for field in record.personal if field[1] != record.patient)
        known = (Known(value, _kind_of_heading(heading)) for heading, value in fields)
        if values := list(filter(is_distinctive, known)):
            self._personal.setdefault(record_id, []).extend(values)

    def add_labels(
        self, connection: Connection | None, record_id: str, record: Record
    ) -> tuple[int, bool]:
        """Mark the record's entities as identifiers. A wholly labelled record counts as checked.

        Return the number of new identifiers, and whether the record is newly checked. A record that
        is not yet stored needs no connection.
        """
        had, was_checked = _decided(connection, record_id) if connection else ((), False)
        owner = ownership_values(record_id, self._annotator_id, Provenance.IMPORT)
        rows = {IDENTIFIERS.key(row, record.text): row for row in IDENTIFIERS.from_record(record)}
        new = [owner | row | self._own() for span, row in rows.items() if span not in had]
        self._marked += new
        is_complete = record.wholly_confirmed and not record.model_labelled
        if is_new := is_complete and not was_checked:
            self._checks.append(check_values(record_id, self._annotator_id) | self._own())
        return len(new), is_new

    def take_write(self) -> Callable[[Connection], None]:
        """Empty the buffer, and return a function that writes its rows after their records."""
        taken = copy(self)
        self._marked, self._checks, self._personal = [], [], {}
        return taken._write

    def _write(self, connection: Connection) -> None:
        insert_all(connection, identifiers, self._marked)
        insert_all(connection, identifier_checks, self._checks)
        if self._personal:
            self._write_columns(connection)

    def _own(self) -> Values:
        return {"id": self._new_id(), "import_id": self._import_id}

    def _write_columns(self, connection: Connection) -> None:
        stored = connection.execute(
            select(
                records.c.id, records.c.text, records.c.metadata, identifier_scans.c.from_columns
            )
            .outerjoin(identifier_scans)
            .where(records.c.id.in_(self._personal))
        )
        rows = []
        for record_id, text, metadata, earlier in stored.all():
            matcher = matcher_of(self._personal[record_id])
            spans = matcher.find(searched_text(text, metadata)) if matcher else []
            places = joined([*spans, *unpacked(earlier or ())])
            if places != unpacked(earlier or ()):
                rows.append({"record_id": record_id, "found": [], "from_columns": places})
        changed = identifier_scans.c.record_id.in_([row["record_id"] for row in rows])
        connection.execute(identifier_scans.delete().where(changed))
        insert_all(connection, identifier_scans, rows)


def _decided(connection: Connection, record_id: str) -> tuple[Container[object], bool]:
    """Return the ranges that are marked or dismissed in a record, and whether it is checked."""
    places = select(identifiers.c.start, identifiers.c.end)
    rows = connection.execute(places.where(identifiers.c.record_id == record_id))
    checked = select(identifier_checks.c.id).where(identifier_checks.c.record_id == record_id)
    return set(map(tuple, rows)), connection.scalar(checked) is not None
