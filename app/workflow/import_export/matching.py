"""Match a file's records with stored ones, and choose a free name for each new record."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from sqlalchemy import Connection, bindparam, select

from app.formats.core.identity import RECURRING_CHARACTERS, Identity, RecordNames
from app.workflow.core.bulk_insert import BulkInserter
from app.workflow.core.project import Project
from app.workflow.core.rows import AnyRow, text_key
from app.workflow.import_export.passages import in_whole_text, passage_source
from cner_model.text import Fragments, Record
from db.tables.corpus import records

_STORED = select(records).where(records.c.id == bindparam("id"))
_RECORDS_PER_READ = 2000
_ADDED_TO_NAME = re.compile(r"(~[0-9a-f]{8})+$")
_NUMBER_IN_FILE = re.compile(r"(?<=-)[0-9]+$")


@dataclass(frozen=True, slots=True)
class Match:
    """A file's record, and the stored record that it is."""

    record: Record
    identity: Identity
    name: str
    """Its name in the project."""
    stored: AnyRow | None = None
    """The stored row, or None for a new record."""
    passage: Record | None = None
    """If it is a passage of the stored record, its annotations moved into that record."""

    @property
    def in_project(self) -> Record:
        """The record with the name and offsets that it has in the project."""
        if self.passage:
            return self.passage
        is_renamed = self.name != self.record.name
        return replace(self.record, name=self.name) if is_renamed else self.record


class RecordMatcher:
    """Matches each stored record with at most one of an import's records, and its repeats."""

    def __init__(self, project: Project, inserter: BulkInserter) -> None:
        self._inserter = inserter
        self._ids: dict[str, str] = {}
        self._texts: set[int] = set()
        self._unmatched: defaultdict[str, dict[str, dict[str, Identity]]] = defaultdict(dict)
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
        if name := self._stored_name(record, identity):
            return Match(record, identity, name, self._stored(connection, name))
        return self._as_passage(connection, record, identity) or self._as_new(record, identity)

    def match_new(self, record: Record) -> Match | None:
        """Match a record that is surely new, which needs no query. Otherwise return None."""
        identity = Identity.of(record)
        is_known = self._stored_name(record, identity) or self._source_of(record)
        return None if is_known else self._as_new(record, identity)

    def ids_by_name(self, some: Iterable[Record]) -> list[str]:
        """Return the ids of the stored records with these records' names: their likely matches."""
        return [self._ids[record.name] for record in some if record.name in self._ids]

    def note_added(self, match: Match, record_id: str) -> None:
        self._ids[match.name] = record_id
        self._names.note(match.record.name, match.identity, match.name)

    def had_text(self, text: str) -> bool:
        """Return whether the project had this text before the import, whitespace aside."""
        return bool(self._texts) and _key_without_spaces(text) in self._texts

    def _index(self, row: AnyRow) -> None:
        # A table that is saved again may have other metadata. But with nothing else to tell
        # them apart, other metadata on a short text is more likely another patient's note.
        may_recur = len(row.text) < RECURRING_CHARACTERS and not row.patient
        stored = Record(row.name, row.text, patient=row.patient, metadata=row.metadata)
        identity = Identity.of(stored if may_recur else replace(stored, metadata={}))
        self._ids[row.name] = row.id
        self._texts.add(_key_without_spaces(row.text))
        alike = self._unmatched[identity.text_digest].setdefault(_base_name(row.name), {})
        alike[row.name] = identity

    def _stored_name(self, record: Record, identity: Identity) -> str:
        return self._names.given_to(record.name, identity) or self._claim_stored(record, identity)

    def _as_new(self, record: Record, identity: Identity) -> Match:
        return Match(record, identity, self._names.free_name(record.name, identity))

    def _claim_stored(self, record: Record, identity: Identity) -> str:
        """Return the name of the stored record that this one is, or an empty name.

        A record that is named by its place in the file keeps its text when rows are inserted.
        """
        if not (by_base_name := self._unmatched.get(identity.text_digest)):
            return ""
        candidates = by_base_name.get(_base_name(record.name), {})
        given = _ADDED_TO_NAME.sub("", record.name)
        for name in (record.name, *candidates) if candidates else ():
            has_name = record.is_numbered or _ADDED_TO_NAME.sub("", name) == given
            if name in candidates and has_name and not identity.differs_from(candidates[name]):
                del candidates[name]
                self._names.note(record.name, identity, name)
                return name
        return ""

    def _source_of(self, record: Record) -> tuple[str, Fragments] | None:
        """Return the stored record's name and the spans, if the name is that of a passage."""
        source = passage_source(record.name)
        return source if source and source[0] in self._ids else None

    def _as_passage(
        self, connection: Connection, record: Record, identity: Identity
    ) -> Match | None:
        source = self._source_of(record)
        if source is None:
            return None
        stored = self._stored(connection, source[0])
        whole = in_whole_text(record, stored.name, stored.text, source[1])
        return Match(record, identity, stored.name, stored, whole) if whole else None

    def _stored(self, connection: Connection, name: str) -> AnyRow:
        self._inserter.flush()
        return connection.execute(_STORED, {"id": self._ids[name]}).one()


def _base_name(name: str) -> str:
    return _NUMBER_IN_FILE.sub("", _ADDED_TO_NAME.sub("", name))


def _key_without_spaces(text: str) -> int:
    return text_key("".join(text.split()))
