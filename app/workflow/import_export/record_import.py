"""Add an import's records to the project, and apply its labels to those that it has."""

import time
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

from sqlalchemy import Connection

from app.formats import FORMATS, ReadOptions
from app.formats.core.identity import RECURRING_CHARACTERS
from app.formats.core.label_registry import LabelRegistry
from app.formats.core.problems import listed
from app.formats.core.reading import ReadContext
from app.workflow.core.bulk_insert import Write
from app.workflow.core.layers import ENTITIES
from app.workflow.core.placed_links import placed_links
from app.workflow.core.project import Project
from app.workflow.core.purged import PurgedTexts
from app.workflow.core.rows import AnyRow
from app.workflow.identifiers.importing import ImportedIdentifiers
from app.workflow.import_export.import_run import ROWS_PER_WRITE, ImportRun
from app.workflow.import_export.known_records import is_in_split
from app.workflow.import_export.label_updates import for_project
from app.workflow.import_export.matching import Match, RecordMatcher
from app.workflow.import_export.merge_existing import (
    Comparison,
    new_link_suggestions,
    new_suggestions,
)
from app.workflow.import_export.passages import passage_source
from cner_model.text import CnerError, Language, Message, Record, Split
from db.bulk import batches, insert_all
from db.tables.labelling import confirmations

_SECONDS_PER_WRITE = 0.1
"""About how long an annotator's edit may have to wait, besides the commit."""
_FEWEST_ROWS, _MOST_ROWS = 2000, 20_000
_ROWS_PER_COMPARISON = 1000


class RecordImport:
    """Stores the records of one import.

    Files are read and new records' rows are made outside transactions, so others can write
    meanwhile. A second thread inserts them. A record that the project may have waits to be
    compared inside a transaction.
    """

    def __init__(
        self, project: Project, run: ImportRun, split: Split | None, include_purged: bool
    ) -> None:
        self._run, self._split, self._include_purged = run, split, include_purged
        self._context, self._inserter, self._counts = run.context, run.inserter, run.counts
        self._matcher = RecordMatcher(project, run.inserter)
        self._comparison = Comparison(run.id, run.annotator_id, run.names_annotator)
        self._identifiers = ImportedIdentifiers(run.annotator_id, run.id, run.inserter.new_id)
        with project.read() as connection:
            self._purged = PurgedTexts.read(connection)
            self._refuses_nul = connection.dialect.name == "postgresql"
        self._purged_values: set[tuple[str, str]] = set()
        self._other_values: set[tuple[str, str]] = set()
        self._waiting: deque[Record] = deque()
        self._waiting_rows = 0
        self._rows_per_write = ROWS_PER_WRITE
        self._thread = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None

    @staticmethod
    def read_options(
        chosen: ReadOptions, connection: Connection, language: Language
    ) -> ReadOptions:
        return for_project(chosen, connection, language)

    @staticmethod
    def project_labels(context: ReadContext) -> LabelRegistry:
        """Return the registry whose labels the project gains."""
        return context.labels

    def add(self, records: Iterable[Record]) -> None:
        with self._thread:
            self._add_all(records)
            self._wait_for_write()
        for some in batches(self._inserter.take_layer_confirmations(), ROWS_PER_WRITE):
            with self._run.write() as connection:
                insert_all(connection, confirmations, some)
        self._run.withheld_values = self._purged_values - self._other_values

    def _add_all(self, records: Iterable[Record]) -> None:
        for record in records:
            # After a problem nothing will be imported, and reading goes on only to list the rest.
            if self._context.problems and not self._context.options.skip_bad:
                continue
            self._check(record)
            self._waiting.append(record)
            self._waiting_rows += _rows_for(record)
            if len(self._waiting) == 1:
                self._add_new()
            while self._waiting_rows >= ROWS_PER_WRITE:
                self._write_waiting()
        while self._waiting:
            self._write_waiting()
        if self._inserter.buffered_rows:
            self._write_new()

    def _add_new(self) -> None:
        """Make the rows of the waiting records, up to the first that the project may have."""
        while self._waiting and (match := self._matcher.match_new(self._waiting[0])):
            self._waiting_rows -= _rows_for(self._waiting.popleft())
            self._add_or_update(None, match)
            if self._inserter.buffered_rows >= self._rows_per_write:
                self._write_new()

    def _write_new(self) -> None:
        """Begin a transaction, and let the second thread fill it with the buffered rows."""
        rows = self._inserter.buffered_rows
        writes = [*self._inserter.take_writes(), self._identifiers.take_write()]
        self._wait_for_write()
        with ExitStack() as transaction:
            connection = transaction.enter_context(self._run.write())
            self._writing = self._thread.submit(
                self._commit, transaction.pop_all(), connection, writes, rows
            )

    def _commit(
        self, transaction: ExitStack, connection: Connection, writes: list[Write], rows: int
    ) -> None:
        """Write and commit, and fit the next transaction's size to this one's speed."""
        with transaction:
            began = time.perf_counter()
            for write in writes:
                write(connection)
            fitting = round(rows * _SECONDS_PER_WRITE / (time.perf_counter() - began))
        self._rows_per_write = max(_FEWEST_ROWS, min(fitting, _MOST_ROWS))

    def _wait_for_write(self) -> None:
        """Wait for the second thread's transaction, and raise its error if it failed."""
        if self._writing:
            self._writing.result()

    def _write_waiting(self) -> None:
        """Compare and write as many of the waiting records as fit in one short transaction."""
        self._wait_for_write()
        with self._run.write() as connection:
            deadline = time.monotonic() + _SECONDS_PER_WRITE
            self._flush(connection)
            while self._waiting:
                some = self._take_waiting()
                labelled = (one for one in some if one.entities or one.confirmed)
                likely = self._matcher.ids_by_name(labelled)
                with self._comparison.reading_ahead(connection, likely):
                    for record in some:
                        self._add_or_update(connection, self._matcher.match(connection, record))
                self._flush(connection)
                if time.monotonic() > deadline:
                    break
        self._add_new()

    def _take_waiting(self) -> list[Record]:
        some, left = [], self._waiting_rows - _ROWS_PER_COMPARISON
        while self._waiting and self._waiting_rows > left:
            some.append(self._waiting.popleft())
            self._waiting_rows -= _rows_for(some[-1])
        return some

    def _flush(self, connection: Connection) -> None:
        self._inserter.flush()
        self._identifiers.take_write()(connection)

    def _check(self, record: Record) -> None:
        if record.model_labelled and len(record.links) > len(list(placed_links(record))):
            self._context.warn(
                Message(
                    "Events and other links of some records were left out, because only entities, "
                    "attributes, relations and codes can be suggested"
                ),
                record.name,
            )
        if self._refuses_nul and "\\x00" in repr(record).replace("\\\\", ""):
            raise CnerError(
                "The record {name} holds a NUL character, which PostgreSQL cannot store. "
                "Remove it from the file. Nothing was imported.",
                name=listed([record.name]),
            )

    def _add_or_update(self, connection: Connection | None, match: Match) -> None:
        """Store a record unless it was purged. A new record needs no connection."""
        record = match.record
        is_left_out = not (match.stored or self._may_add(record))
        if self._purged:
            values = self._purged_values if is_left_out else self._other_values
            values.update(pair for entity in record.entities for pair in entity.attributes.items())
        if not is_left_out:
            self._store(connection, match)

    def _store(self, connection: Connection | None, match: Match) -> str:
        """Add or update a record, and return its id."""
        if connection and match.stored:
            self._update(connection, match, match.stored)
        record_id: str = match.stored.id if match.stored else self._add(match)
        self._identifiers.note_columns(record_id, match.record)
        return record_id

    def _add(self, match: Match) -> str:
        record, name = match.record, match.name
        if name != record.name and record.name == record.patient:
            what = Message("Some patients have several records, so their names have a suffix")
            remedy = Message("Nothing needs doing, unless they are versions of the same record.")
            self._context.warn(what, name, remedy)
        elif name != record.name:
            what = Message("Records were renamed because a different record has their name")
            remedy = Message("Check that they are not other versions of the same records.")
            self._context.warn(what, name, remedy)
        is_notable = record.entities or len(record.text) >= RECURRING_CHARACTERS
        if is_notable and self._matcher.had_text(record.text):
            what = Message("New records have the same text as records that the project already had")
            self._context.warn(
                what, name, Message("If they are the same records, undo this import.")
            )
        record_id = self._inserter.buffer(
            record if name == record.name else replace(record, name=name)
        )
        self._matcher.note_added(match, record_id)
        self._counts["records"] += 1
        self._count_labels(record)
        return record_id

    def _may_add(self, record: Record) -> bool:
        if not (
            self._purged.contains(record.text, record.patient) or self._is_purged_passage(record)
        ):
            return True
        if self._include_purged:
            self._run.reimported.add(record.text, record.patient)
        else:
            self._counts["purged"] += 1
            warn_of_purged(self._context, record.name)
        return self._include_purged

    def _is_purged_passage(self, record: Record) -> bool:
        source = passage_source(record.name) if self._purged else None
        language = self._context.options.language
        return source is not None and self._purged.contains_passage(
            source[0], record.text, language
        )

    def _update(self, connection: Connection, match: Match, stored: AnyRow) -> None:
        record = match.in_project
        self._counts["known"] += 1
        is_changed = bool(record.entities or record.confirmed) and self._update_labels(
            connection, record, stored
        )
        # A file that only repeats the project's labels is an export, with a split of its own.
        is_repeat = bool(record.confirmed) and not is_changed
        if record.split and record.split != stored.split:
            self._move(connection, match, stored, record.split, is_repeat)

    def _update_labels(self, connection: Connection, record: Record, stored: AnyRow) -> bool:
        """Apply the file's labels to a stored record, and return whether any changed."""
        if record.model_labelled:
            fresh = new_suggestions(connection, stored.id, record)
            links = new_link_suggestions(connection, stored.id, record)
            if fresh.entities or links:
                self._inserter.add_link_suggestions(stored.id, links)
                self._run.known.stage_suggestions(stored.id, fresh)
                self._counts["attached"] += 1
                self._count_labels(fresh)
            return bool(fresh.entities or links)
        is_lossless = all(FORMATS[name].is_lossless for name in self._context.formats)
        update = self._comparison.update(connection, stored.id, record, is_lossless)
        if update.corrects:
            what = Message("In some records, the file's labels replaced those of an earlier import")
            self._context.warn(
                what, record.name, Message("If that was not meant, undo this import.")
            )
        if update.kept_work:
            self._run.warn_of_kept_work(record.name)
        if update.kept_first:
            what = Message(
                "Some records came twice with different labels, and the first version was kept"
            )
            self._context.warn(
                what,
                record.name,
                Message("To compare them, import each under its annotator's name (--annotator)."),
            )
        self._run.known.stage(stored.id, record, update)
        if update:
            self._counts["attached"] += 1
            self._counts.update(
                "entities" if layer is ENTITIES else "links" for layer, _ in update.added
            )
        return bool(update)

    def _move(
        self, connection: Connection, match: Match, stored: AnyRow, split: Split, is_repeat: bool
    ) -> None:
        """Follow the file's split. An export names the drawn split too, and that is no change."""
        if not self._split and (match.passage or is_in_split(connection, stored.id, split)):
            return
        if self._split or not (stored.split or is_repeat):
            self._run.known.move(stored, split)
            self._context.warn(
                Message("Records that the project already had were moved to another split"),
                stored.name,
            )
        else:
            self._context.warn(
                Message(
                    "Records that the project already had keep their split, though the file "
                    "gives another"
                ),
                stored.name,
                Message("To move them, choose the split when importing (--split)."),
            )

    def _count_labels(self, record: Record) -> None:
        if record.model_labelled:
            self._counts["suggestions"] += len(record.entities)
        else:
            self._counts["entities"] += len(record.entities)
            self._counts["links"] += len(record.links)


def _rows_for(record: Record) -> int:
    """Estimate how many rows a record makes."""
    return 2 + len(record.entities) + len(record.links) + len(record.text) // 20


def warn_of_purged(context: ReadContext, name: str) -> None:
    what = Message("Records were left out because they were purged from this project")
    remedy = Message(
        "If they should come back, import again with purged records included (--include-purged)."
    )
    context.warn(what, name, remedy)
