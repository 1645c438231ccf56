"""Insert records and their annotations in bulk, without logging them."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, count
from operator import itemgetter, methodcaller
from typing import Any

from sqlalchemy import JSON, Connection, Table, func, select

from app.workflow.core.annotation_rows import LayerRow, rows_from_record, with_ranges
from app.workflow.core.coverage import covered_sentences
from app.workflow.core.layers import (
    ANNOTATION_TABLES,
    COMPARED_LAYERS,
    ENTITIES,
    OTHER_LAYERS,
    Layer,
)
from app.workflow.core.placed_links import PlacedLink, placed_links
from app.workflow.core.rows import (
    ConfirmationMode,
    Provenance,
    Values,
    confirmation_values,
    entity_content,
    ownership_values,
    pack_fragments,
    range_values,
    text_key,
)
from app.workflow.core.splits import DEV_SHARE, draw, effective_dev_share, refresh_splits, split_of
from cner_model.text import Fragments, Language, Record
from cner_model.text.sentences import split_sentences
from cner_model.text.spans import canonical
from db.bulk import batches, insert_all
from db.ids import new_id_prefix
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmations, confirmed_sentences, link_suggestions, suggestions

_PARENTS_FIRST = (
    *(records, sentences, *ANNOTATION_TABLES),
    *(confirmations, confirmed_sentences, suggestions, link_suggestions),
)
_BUFFERED_ROWS = 20_000
_ROWS_PER_STATEMENT = 1000

Write = Callable[[Connection], object]


class BulkInserter:
    """Buffers the rows of new records and inserts them in bulk.

    The labels must already exist. Call `finish` before the transaction ends.
    """

    def __init__(
        self,
        connection: Connection,
        language: Language,
        annotator_id: str,
        import_id: str | None = None,
    ) -> None:
        self.connection = connection
        """A long import replaces this for each of its transactions."""
        self.import_id = import_id
        self._dialect = connection.dialect.name
        self._language = language
        self._annotator_id = annotator_id
        self._id_prefix, self._row_numbers = import_id or new_id_prefix(), count(1)
        self._share_before = effective_dev_share(connection)
        self._dev_share = DEV_SHARE.get(connection)
        self._position = connection.scalar(select(func.max(records.c.position))) or 0
        self._pending: defaultdict[Table, list[Values]] = defaultdict(list)
        self._layers_seen: set[Layer] = set()
        self._complete: defaultdict[Layer, list[tuple[str, Fragments]]] = defaultdict(list)
        """By layer, each record's id and the ranges to confirm if the corpus has that layer."""

    @property
    def buffered_rows(self) -> int:
        return sum(map(len, self._pending.values()))

    def new_id(self) -> str:
        """Make an id that begins with the import's, which is how a running import is hidden."""
        return f"{self._id_prefix}{next(self._row_numbers):07x}"

    def add(self, record: Record) -> str:
        """Store a record that the project does not have, and return its id."""
        record_id = self.buffer(record)
        if self.buffered_rows > _BUFFERED_ROWS:
            self.flush()
        return record_id

    def buffer(self, record: Record) -> str:
        """Make a new record's rows for the next `flush`, and return its id. It runs no query."""
        record_id = self.new_id()
        self._position += 1
        self._buffer(records, [self._record_values(record_id, record)])
        rows = self._sentence_rows(record_id, record)
        self._pending[sentences] += rows
        self.attach(record_id, record, rows)
        return record_id

    def attach(
        self, record_id: str, record: Record, sentence_rows: Sequence[Mapping[Any, Any]] = ()
    ) -> None:
        """Add a record's annotations, and confirm the sentences in its confirmed ranges."""
        if record.model_labelled:
            rows = _suggestion_values(record_id, record)
            self._buffer(suggestions, (row | {"id": self.new_id()} for row in rows))
            self.add_link_suggestions(record_id, placed_links(record))
        else:
            spans = canonical(record.text, record.confirmed)
            if record.links:
                self.add_annotations(record_id, annotation_rows(record))
            else:
                self._add_entities(record_id, record)
            self.confirm_entities(record_id, record.text, spans, sentence_rows)
            self.note_complete(record_id, record, dict.fromkeys(COMPARED_LAYERS, spans))

    def add_link_suggestions(self, record_id: str, links: Iterable[PlacedLink]) -> None:
        self._buffer(
            link_suggestions, (one.row(record_id) | {"id": self.new_id()} for one in links)
        )

    def add_annotations(self, record_id: str, rows: Sequence[LayerRow]) -> None:
        """Add annotation rows under new ids. Their targets are among them or already stored."""
        ids = [self.new_id() for _ in rows]
        new_ids = {row["id"]: new for (_, row), new in zip(rows, ids, strict=True)}
        owner = self._ownership(record_id)
        for (layer, row), row_id in zip(rows, ids, strict=True):
            stored = {**layer.retargeted(row, new_ids), **owner, "id": row_id}
            self._pending[layer.table].append(stored)

    def confirm_entities(
        self,
        record_id: str,
        text: str,
        spans: Fragments,
        sentence_rows: Sequence[Mapping[Any, Any]],
    ) -> None:
        ranges = self._confirmations(ENTITIES, record_id, spans)
        self._pending[confirmations] += ranges
        self._buffer(confirmed_sentences, covered_sentences(text, sentence_rows, ranges))

    def note_complete(
        self, record_id: str, record: Record, spans: Mapping[Layer, Fragments]
    ) -> None:
        """Note where a record is complete in the layers other than entities.

        A corpus confirms only the layers that it has, which is known once all of it has been read.
        """
        for layer in spans.keys() - {ENTITIES}:
            if layer.name not in record.open_layers:
                self._complete[layer].append((record_id, spans[layer]))
            may_occur = record.links or layer.table is ENTITIES.table
            if may_occur and layer not in self._layers_seen and layer.occurs_in(record):
                self._layers_seen.add(layer)

    def take_layer_confirmations(self) -> list[Values]:
        """Return the confirmations of the corpus's other layers, for the caller to write."""
        return [
            row
            for layer in COMPARED_LAYERS
            if layer in self._layers_seen
            for record_id, spans in self._complete.pop(layer, ())
            for row in self._confirmations(layer, record_id, spans)
        ]

    def take_writes(self) -> list[Write]:
        """Empty the buffer, and return the statements that insert its rows."""
        return [
            write
            for table in _PARENTS_FIRST
            if (rows := self._pending.pop(table, None))
            for write in _inserts(self._dialect, table, rows)
        ]

    def flush(self) -> None:
        for write in self.take_writes():
            write(self.connection)

    def finish(self) -> None:
        """Write what is left, and hold out dev sentences if there is now enough text for that."""
        self._buffer(confirmations, self.take_layer_confirmations())
        self.flush()
        share = effective_dev_share(self.connection)
        if share != self._dev_share:
            refresh_splits(self.connection)
        elif share != self._share_before:
            refresh_splits(self.connection, sentences.c.record_id < self._id_prefix)
            refresh_splits(self.connection, sentences.c.record_id > f"{self._id_prefix}g")

    def _add_entities(self, record_id: str, record: Record) -> None:
        """Add entities that nothing refers to, which is quicker than `add_annotations`."""
        owner, source = self._ownership(record_id), Provenance.IMPORT
        rows = self._pending[ENTITIES.table]
        for entity in record.entities:
            row = entity_content(record.text, entity, source)
            row |= owner
            row["id"] = self.new_id()
            rows.append(row)

    def _ownership(self, record_id: str) -> Values:
        owner = ownership_values(record_id, self._annotator_id, Provenance.IMPORT)
        owner["import_id"] = self.import_id
        return owner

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

    def _sentence_rows(self, record_id: str, record: Record) -> list[Values]:
        rows = []
        for span in split_sentences(record.text, self._language):
            row = range_values(record_id, span)
            row["text_key"] = text_key(span.of(record.text))
            row["draw"] = drawn = draw(record.name, record.patient, span.start)
            row["split"] = split_of(record.split, drawn, self._dev_share)
            rows.append(row)
        return rows

    def _confirmations(self, layer: Layer, record_id: str, spans: Fragments) -> list[Values]:
        owner, mode = self._annotator_id, ConfirmationMode.IMPORTED
        return [
            confirmation_values(record_id, owner, span, mode, layer.name)
            | {"id": self.new_id(), "import_id": self.import_id}
            for span in spans
        ]


def annotation_rows(record: Record) -> list[LayerRow]:
    """Return all of a record's annotations as rows with ranges, under the record's own ids."""
    rows: list[LayerRow] = [(ENTITIES, row) for row in ENTITIES.from_record(record)]
    if others := rows_from_record(record, OTHER_LAYERS):
        placed = with_ranges(others, {row["id"]: row for _, row in rows})
        # Ids are assigned in this order, so an export has the links in the order of the file.
        positions = {link.id: position for position, link in enumerate(record.links)}
        rows += sorted(placed, key=lambda pair: positions.get(pair[1]["id"], 0))
    return rows


def _inserts(dialect: str, table: Table, rows: list[Values]) -> Iterator[Write]:
    """Yield the statements that insert rows, each of which must name every column.

    On SQLite the driver is called directly, because SQLAlchemy's handling of a row costs twice as
    much as the insert.
    """
    if dialect != "sqlite":
        yield partial(insert_all, table=table, rows=rows)
        return
    for name in (column.name for column in table.c if isinstance(column.type, JSON)):
        for row in rows:
            if value := row[name]:
                row[name] = json.dumps(value, ensure_ascii=False)
            elif value is not None:
                row[name] = "{}" if value == {} else "[]"
    # The driver is slow to bind None, and a statement of many rows is quicker than many of one.
    names = tuple(
        name
        for name, column in table.c.items()
        if column.server_default is not None or any(row[name] is not None for row in rows)
    )
    values = map(itemgetter(*names), rows)
    for some in batches(values, _ROWS_PER_STATEMENT):
        statement = _sqlite_insert(table.name, names, len(some))
        yield methodcaller("exec_driver_sql", statement, tuple(chain.from_iterable(some)))


@lru_cache(maxsize=256)
def _sqlite_insert(table: str, names: Sequence[str], rows: int) -> str:
    columns = ", ".join(f'"{name}"' for name in names)
    row = f"({', '.join('?' * len(names))})"
    return f"INSERT INTO {table} ({columns}) VALUES {', '.join([row] * rows)}"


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
