"""Write records and the labels that they carry, in bulk and unlogged."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from operator import itemgetter
from typing import Any

from sqlalchemy import JSON, Connection, Table, func, select

from app.workflow.core.coverage import covered_sentences
from app.workflow.core.rows import (
    ConfirmationMode,
    Provenance,
    Values,
    confirmation_values,
    entity_values,
    pack_fragments,
    range_values,
    text_key,
)
from app.workflow.core.splits import DEV_SHARE, draw, effective_dev_share, refresh_splits, split_of
from cner_model.text import Fragment, Language, Record
from cner_model.text.sentences import split_sentences
from cner_model.text.spans import canonical
from db.bulk import insert_all
from db.ids import new_id_prefix
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmations, confirmed_sentences, entities, links, suggestions

_PARENTS_FIRST = (
    *(records, sentences, entities, links),
    *(confirmations, confirmed_sentences, suggestions),
)
_BUFFERED_ROWS = 20_000


class BulkInserter:
    """Buffers rows; call `finish` before the transaction ends. The labels must exist."""

    def __init__(
        self,
        connection: Connection,
        language: Language,
        annotator_id: str,
        import_id: str | None = None,
    ) -> None:
        self.connection = connection
        """A long import sets it anew for each of its transactions."""
        self.import_id = import_id
        self._language = language
        self._annotator_id = annotator_id
        self._id_prefix, self._row_numbers = import_id or new_id_prefix(), count(1)
        self._share_before = effective_dev_share(connection)
        self._dev_share = DEV_SHARE.get(connection)
        self._position = connection.scalar(select(func.max(records.c.position))) or 0
        self._pending: defaultdict[Table, list[Values]] = defaultdict(list)

    def new_id(self) -> str:
        """Make an id that begins with the import's, which is how a running import is hidden."""
        return f"{self._id_prefix}{next(self._row_numbers):07x}"

    def add(self, record: Record) -> str:
        """Store a record that the project does not have, and return its id."""
        record_id = self.new_id()
        self._position += 1
        self._buffer(records, [self._record_values(record_id, record)])
        rows = [
            self._sentence_values(record_id, record, span)
            for span in split_sentences(record.text, self._language)
        ]
        self._pending[sentences] += rows
        self.attach(record_id, record, rows)
        return record_id

    def attach(
        self, record_id: str, record: Record, sentence_rows: Sequence[Mapping[Any, Any]] = ()
    ) -> None:
        """Add a record's labels, and mark those of the sentences that they confirm."""
        if record.model_labelled:
            rows = _suggestion_values(record_id, record)
            self._buffer(suggestions, (row | {"id": self.new_id()} for row in rows))
        else:
            self._attach_entities_and_links(record_id, record)
            ranges = [
                confirmation_values(record_id, self._annotator_id, span, ConfirmationMode.IMPORTED)
                | {"id": self.new_id()}
                for span in canonical(record.text, record.confirmed)
            ]
            self._buffer(confirmations, ranges)
            self._buffer(confirmed_sentences, covered_sentences(record.text, sentence_rows, ranges))
        if sum(map(len, self._pending.values())) > _BUFFERED_ROWS:
            self.flush()

    def flush(self) -> None:
        for table in _PARENTS_FIRST:
            if rows := self._pending.pop(table, None):
                _insert(self.connection, table, rows)

    def finish(self) -> None:
        """Write what is left, and hold out dev sentences if there is now enough text for that."""
        self.flush()
        share = effective_dev_share(self.connection)
        if share != self._dev_share:
            refresh_splits(self.connection)
        elif share != self._share_before:
            refresh_splits(self.connection, sentences.c.record_id < self._id_prefix)
            refresh_splits(self.connection, sentences.c.record_id > f"{self._id_prefix}g")

    def _buffer(self, table: Table, rows: Iterable[Values]) -> None:
        for row in rows:
            row["import_id"] = self.import_id
            self._pending[table].append(row)

    def _record_values(self, record_id: str, record: Record) -> Values:
        return {
            "id": record_id,
            "name": record.name,
            "position": self._position,
            "split": record.split,
            "patient": record.patient,
            "sections": [list(section) for section in record.sections],
            "metadata": dict(record.metadata),
            "text": record.text,
        }

    def _sentence_values(self, record_id: str, record: Record, span: Fragment) -> Values:
        drawn = draw(record.name, record.patient, span.start)
        return {
            **range_values(record_id, span),
            "text_key": text_key(span.of(record.text)),
            "draw": drawn,
            "split": split_of(record.split, drawn, self._dev_share),
        }

    def _attach_entities_and_links(self, record_id: str, record: Record) -> None:
        rows = [
            entity_values(record_id, record.text, self._annotator_id, entity, Provenance.IMPORT)
            | {"id": self.new_id()}
            for entity in record.entities
        ]
        self._buffer(entities, rows)
        if not record.links:
            return
        stored_id = {one.id: row["id"] for one, row in zip(record.entities, rows, strict=True)}
        stored_id |= {link.id: self.new_id() for link in record.links}
        self._buffer(
            links,
            (
                {
                    "id": stored_id[link.id],
                    "record_id": record_id,
                    "annotator_id": self._annotator_id,
                    "kind": link.kind,
                    "type": link.type,
                    "arguments": [[role, stored_id.get(to, to)] for role, to in link.arguments],
                    "value": link.value,
                    "text": link.text,
                }
                for link in record.links
            ),
        )


def _insert(connection: Connection, table: Table, rows: list[Values]) -> None:
    """Each row names every column. SQLAlchemy's handling of a row costs twice SQLite's insert."""
    if connection.dialect.name != "sqlite":
        insert_all(connection, table, rows)
        return
    for name in (column.name for column in table.c if isinstance(column.type, JSON)):
        for row in rows:
            row[name] = "{}" if row[name] == {} else json.dumps(row[name], ensure_ascii=False)
    statement = str(table.insert().compile(connection))
    connection.exec_driver_sql(statement, list(map(itemgetter(*table.c.keys()), rows)))


def _suggestion_values(record_id: str, record: Record) -> list[Values]:
    return [
        {
            **range_values(record_id, entity.extent),
            "label_id": entity.label,
            "fragments": pack_fragments(entity.fragments),
            "attributes": dict(entity.attributes),
            "note": entity.note,
            "confidence": entity.confidence,
        }
        for entity in record.entities
    ]
