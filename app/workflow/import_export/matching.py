"""Match a file's records with stored ones, and choose a free name for each new record."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from sqlalchemy import Connection, bindparam, select

from app.formats.core.identity import RECURRING_CHARACTERS, Identity, RecordNames
from app.workflow.core.bulk_insert import BulkInserter
from app.workflow.core.project import Project
from app.workflow.core.rows import AnyRow, text_key
from app.workflow.import_export.passages import in_whole_text, passage_source
from cner_model.text import Record
from db.tables.corpus import records

_STORED = select(records).where(records.c.id == bindparam("id"))
_RECORDS_PER_READ = 2000
_ADDED_TO_NAME = re.compile(r"(~[0-9a-f]{8})+$")
_NUMBER_IN_FILE = re.compile(r"(?<=-)[0-9]+$")


@dataclass(frozen=True, slots=True)
class Match:
    """A file's record, and the stored record that it is."""

    record: Record
    """The record under its name in the project. A passage is moved into its whole record."""
    stored: AnyRow | None
    """The stored row, or None for a new record."""
    is_passage: bool = False


class RecordMatcher:
    """Matches each stored record with at most one of an import's records, and its repeats."""

    def __init__(self, project: Project, inserter: BulkInserter) -> None:
        self._inserter = inserter
        self._ids: dict[str, str] = {}
        self._texts: set[int] = set()
        self._unmatched: defaultdict[tuple[str, str], dict[str, Identity]] = defaultdict(dict)
        """The stored records' identities by name, grouped by text and by `_base_name`."""
        self._names = RecordNames(self._ids)
        page = select(records).order_by(records.c.id).limit(_RECORDS_PER_READ)
        last = ""
        while True:
            with project.read() as connection:
                rows = connection.execute(page.where(records.c.id > last)).all()
            if not rows:
                return
            last = rows[-1].id
            for row in rows:
                self._index(row)

    def match(self, connection: Connection, record: Record) -> Match:
        identity = Identity.of(record)
        name = self._names.given_to(record.name, identity) or self._claim_stored(record, identity)
        if name in self._ids:
            return Match(replace(record, name=name), self._stored(connection, name))
        if match := self._as_passage(connection, record):
            return match
        return Match(replace(record, name=self._names.free_name(record.name, identity)), None)

    def note_added(self, record: Record, name: str, record_id: str) -> None:
        self._ids[name] = record_id
        self._names.note(record.name, Identity.of(record), name)

    def had_text(self, text: str) -> bool:
        """Return whether the project had this text before the import, whitespace aside."""
        return _key_without_spaces(text) in self._texts

    def _index(self, row: AnyRow) -> None:
        # A table that is saved again may have other metadata. But with nothing else to tell
        # them apart, other metadata on a short text is more likely another patient's note.
        may_recur = len(row.text) < RECURRING_CHARACTERS and not row.patient
        stored = Record(row.name, row.text, patient=row.patient, metadata=row.metadata)
        identity = Identity.of(stored if may_recur else replace(stored, metadata={}))
        self._ids[row.name] = row.id
        self._texts.add(_key_without_spaces(row.text))
        self._unmatched[identity.text_digest, _base_name(row.name)][row.name] = identity

    def _claim_stored(self, record: Record, identity: Identity) -> str:
        """Return the name of the stored record that this one is, or an empty name.

        A record that is named by its place in the file keeps its text when rows are inserted.
        """
        candidates = self._unmatched.get((identity.text_digest, _base_name(record.name)), {})
        given = _ADDED_TO_NAME.sub("", record.name)
        for name in (record.name, *candidates) if candidates else ():
            has_name = record.is_numbered or _ADDED_TO_NAME.sub("", name) == given
            if name in candidates and has_name and not identity.differs_from(candidates[name]):
                del candidates[name]
                self._names.note(record.name, identity, name)
                return name
        return ""

    def _as_passage(self, connection: Connection, record: Record) -> Match | None:
        source = passage_source(record.name)
        if source is None or source[0] not in self._ids:
            return None
        stored = self._stored(connection, source[0])
        whole = in_whole_text(record, stored.name, stored.text, source[1])
        return Match(whole, stored, is_passage=True) if whole else None

    def _stored(self, connection: Connection, name: str) -> AnyRow:
        self._inserter.flush()
        return connection.execute(_STORED, {"id": self._ids[name]}).one()


def _base_name(name: str) -> str:
    return _NUMBER_IN_FILE.sub("", _ADDED_TO_NAME.sub("", name))


def _key_without_spaces(text: str) -> int:
    return text_key("".join(text.split()))
