"""Find which stored record a file's record is, or which name it gets as a new one."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection, bindparam, select

from app.formats.core.identity import Identity, other_name
from app.workflow.core.bulk_insert import BulkInserter
from app.workflow.core.rows import AnyRow
from app.workflow.import_export.passages import in_whole_text, passage_source
from cner_model.text import Record
from db.tables.corpus import records

_STORED = select(records).where(records.c.id == bindparam("id"))


@dataclass(frozen=True, slots=True)
class Match:
    record: Record
    """Under its name in the project. A passage has become its whole record."""
    stored: AnyRow | None
    """None for a new record."""
    is_passage: bool = False


class RecordMatcher:
    def __init__(self, connection: Connection, inserter: BulkInserter) -> None:
        self._inserter = inserter
        self._ids = dict(connection.execute(select(records.c.name, records.c.id)).all())
        self._met: set[str] = set()

    def match(self, connection: Connection, record: Record) -> Match:
        if record.name not in self._ids and (match := self._as_passage(connection, record)):
            return match
        while stored := self._named(connection, record.name):
            # Within one import, other metadata means another row, such as another day's note.
            # In a later import it means that the same row was saved again.
            metadata = stored.metadata if stored.id in self._met else {}
            theirs = Identity.of(stored.text, stored.patient, metadata)
            difference = Identity.of(record.text, record.patient, record.metadata).difference(
                theirs
            )
            if not difference:
                self._met.add(stored.id)
                break
            record = replace(record, name=other_name(record.name, difference))
        return Match(record, stored)

    def note_added(self, name: str, record_id: str) -> None:
        self._ids[name] = record_id
        self._met.add(record_id)

    def _as_passage(self, connection: Connection, record: Record) -> Match | None:
        source = passage_source(record.name)
        stored = source and self._named(connection, source[0])
        if not (source and stored):
            return None
        whole = in_whole_text(record, stored.name, stored.text, source[1])
        return Match(whole, stored, is_passage=True) if whole else None

    def _named(self, connection: Connection, name: str) -> AnyRow | None:
        if name not in self._ids:
            return None
        self._inserter.flush()
        return connection.execute(_STORED, {"id": self._ids[name]}).one()
