"""Apply an import to the records that the project already has.

New labels are written at once, as hidden rows. What they replace is deleted when the import ends.
"""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, func, select

from app.workflow.core.annotation_rows import LayerRow
from app.workflow.core.bulk_insert import BulkInserter
from app.workflow.core.coverage import refresh_coverage
from app.workflow.core.journal import Journal, Step
from app.workflow.core.layers import ANNOTATION_TABLES, COMPARED_LAYERS, ENTITIES, TABLE_LAYERS
from app.workflow.core.references import refresh_references
from app.workflow.core.rows import AnyRow, Values, overlapping, starting_within
from app.workflow.core.splits import refresh_splits
from app.workflow.import_export.merge_existing import RecordUpdate
from cner_model.text import Fragment, Record, Split
from cner_model.text.spans import canonical, without
from db.bulk import batches, insert_all
from db.ids import new_id
from db.tables.corpus import records, sentences
from db.tables.history import changes, events
from db.tables.labelling import confirmations

_SPLITS = select(sentences.c.split).where(sentences.c.record_id == bindparam("record")).distinct()
_IDS_IN_A_QUERY = 500


class KnownRecords:
    """Collects an import's changes to existing records, and applies them when it ends."""

    def __init__(self, connection: Connection, inserter: BulkInserter) -> None:
        self._inserter = inserter
        self._last_event = connection.scalar(select(func.max(events.c.number))) or 0
        self._replaced: dict[str, list[LayerRow]] = {}
        """The rows to delete, by record id. Every record that the import changes has an entry."""
        self._moves: dict[str, tuple[Split | None, Split]] = {}

    @property
    def has_changes(self) -> bool:
        return bool(self._replaced or self._moves)

    def stage(self, record_id: str, record: Record, update: RecordUpdate) -> None:
        inserter, newly_confirmed = self._inserter, update.confirmed[ENTITIES]
        spans = {
            layer: canonical(record.text, [one.span for one in update.confirmed[layer]])
            for layer in COMPARED_LAYERS
        }
        inserter.note_complete(record_id, record, spans)
        if update:
            inserter.add_annotations(record_id, update.added)
            places = [one.place for one in newly_confirmed]
            inserter.confirm_entities(record_id, record.text, spans[ENTITIES], places)
            inserter.flush()
            self._replaced.setdefault(record_id, []).extend(update.replaced)

    def stage_suggestions(self, record_id: str, record: Record) -> None:
        self._inserter.attach(record_id, record)
        self._inserter.flush()
        self._replaced.setdefault(record_id, [])

    def move(self, stored: AnyRow, split: Split) -> None:
        self._moves[stored.id] = stored.split, split

    def publish(self, journal: Journal) -> list[str]:
        """Delete what was replaced, and move records between splits.

        Return the names of the records where someone worked while the import ran.
        """
        connection = journal.connection
        worked_on = self._withdraw_where_edited(journal)
        for layer in reversed(TABLE_LAYERS):
            table = layer.table
            rows = {
                row["id"]: row
                for replaced in self._replaced.values()
                for of, row in replaced
                if of is layer
            }
            for ids in batches(rows, _IDS_IN_A_QUERY):
                connection.execute(table.delete().where(table.c.id.in_(ids)))
            for row in rows.values():
                journal.log(Step(table, row, None))
        by_split = defaultdict(list)
        for record_id, (before, after) in self._moves.items():
            by_split[after].append(record_id)
            place = {"id": record_id}
            journal.log(Step(records, place | {"split": before}, place | {"split": after}))
        for split, record_ids in by_split.items():
            for ids in batches(record_ids, _IDS_IN_A_QUERY):
                connection.execute(records.update().where(records.c.id.in_(ids)), {"split": split})
                refresh_splits(connection, sentences.c.record_id.in_(ids))
        return worked_on

    def _withdraw_where_edited(self, journal: Journal) -> list[str]:
        """Withdraw the import from the sentences that its annotator has worked on meanwhile."""
        connection = journal.connection
        since = select(changes.c.record_id, changes.c.before, changes.c.after).join(events)
        worked: dict[str, list[Values]] = {}
        for record_id, *rows in connection.execute(since.where(events.c.number > self._last_event)):
            if record_id in self._replaced:
                worked.setdefault(record_id, []).extend(
                    row
                    for row in rows
                    if row and "start" in row and row.get("annotator_id") == journal.annotator_id
                )
        names = []
        for record_id, rows in worked.items():
            record = connection.execute(select(records).where(records.c.id == record_id)).one()
            withdrawn = [
                self._withdraw(connection, record, span)
                for span in _sentences_under(connection, record_id, rows)
            ]
            names += [record.name] * any(withdrawn)
            refresh_coverage(connection, record_id)
            refresh_references(connection, record_id)
        return names

    def _withdraw(self, connection: Connection, record: AnyRow, span: Fragment) -> bool:
        """Undo the import's changes to one sentence, and return whether there were any."""
        before = self._replaced[record.id]
        self._replaced[record.id] = [
            (layer, row) for layer, row in before if not span.start <= row["start"] < span.end
        ]
        import_id = self._inserter.import_id
        withdrawn = sum(
            connection.execute(
                table.delete().where(
                    starting_within(table, record.id, span), table.c.import_id == import_id
                )
            ).rowcount
            for table in ANNOTATION_TABLES
        )
        staged = overlapping(confirmations, record.id, span), confirmations.c.import_id == import_id
        ranges = connection.execute(select(confirmations).where(*staged)).all()
        connection.execute(confirmations.delete().where(*staged))
        pieces = (
            row._asdict() | {"id": new_id(), "start": start, "end": end}
            for row in ranges
            for start, end in canonical(record.text, without([Fragment(row.start, row.end)], span))
        )
        insert_all(connection, confirmations, pieces)
        return bool(withdrawn) or len(before) > len(self._replaced[record.id])


def is_in_split(connection: Connection, record_id: str, split: Split) -> bool:
    """Return whether the whole record is in the split, by the lead's choice or a random draw."""
    return set(connection.scalars(_SPLITS, {"record": record_id})) == {split}


def _sentences_under(
    connection: Connection, record_id: str, rows: Iterable[Values]
) -> set[Fragment]:
    places = select(sentences.c.start, sentences.c.end)
    return {
        Fragment(*found)
        for span in {Fragment(row["start"], row["end"]) for row in rows}
        for found in connection.execute(places.where(overlapping(sentences, record_id, span)))
    }
