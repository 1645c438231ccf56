"""Import files into a project, all or nothing, while others go on working in it."""

import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection, select

from app.formats import FORMATS, CorpusReader, Findings, ReadOptions
from app.formats.core.identity import RECURRING_CHARACTERS
from app.formats.core.label_registry import LabelRegistry
from app.formats.core.problems import listed
from app.formats.core.reading import ReadContext
from app.formats.term_lists import read_terms
from app.workflow.core.bulk_insert import BulkInserter
from app.workflow.core.change import Change
from app.workflow.core.journal import Journal
from app.workflow.core.layers import ENTITIES
from app.workflow.core.pack_identity import refuse_in_pack
from app.workflow.core.people import Annotator, default_annotator, ensure_annotator
from app.workflow.core.placed_links import placed_links
from app.workflow.core.project import Project
from app.workflow.core.purged import PurgedTexts
from app.workflow.core.rows import LONGEST_TERM, AnyRow
from app.workflow.identifiers.importing import ImportedIdentifiers
from app.workflow.import_export.known_records import KnownRecords, is_in_split
from app.workflow.import_export.label_updates import LabelUpdates, for_project
from app.workflow.import_export.matching import Match, RecordMatcher
from app.workflow.import_export.merge_existing import (
    Comparison,
    new_link_suggestions,
    new_suggestions,
)
from app.workflow.import_export.own_exports import is_own_export
from app.workflow.import_export.passages import passage_source
from app.workflow.import_export.staging import StagingWriter, staging
from cner_model.text import CnerError, Label, Message, Progress, Record, Split, no_progress
from db.bulk import batches, insert_all
from db.tables.corpus import dictionary, imports
from db.tables.labelling import confirmations

Purpose = Literal["records", "suggestions", "dictionary", "identifiers"]
Counted = Literal[
    "records",
    "known",
    "attached",
    "purged",
    "entities",
    "suggestions",
    "links",
    "terms",
    "identifiers",
    "checked",
]

_ROWS_PER_WRITE = 5000
_SECONDS_PER_WRITE = 0.08
"""About how long an annotator's edit may have to wait."""


@dataclass(frozen=True, slots=True)
class ImportRequest:
    """Which files to import, and how."""

    paths: Sequence[Path]
    options: ReadOptions = field(default_factory=ReadOptions)
    """Its language and labels are replaced by the project's."""
    purpose: Purpose = "records"
    annotator: str | None = None
    """Whose labels the files hold. A new name adds an annotator."""
    split: Split | None = None
    include_purged: bool = False
    """Also import the records that were purged from the project."""


@dataclass(frozen=True, slots=True)
class ImportReport:
    """The result of an import."""

    counts: Counter[Counted]
    """What was added. `known`, `attached` and `purged` count records that were not added."""
    new_labels: tuple[Label, ...]
    findings: Findings
    change: Change


def import_files(
    project: Project, request: ImportRequest, progress: Progress = no_progress
) -> ImportReport:
    """Import the files. Nothing is visible to others until the import has finished."""
    with project.read() as connection:
        refuse_in_pack(connection)
    own = _own_exports(project, request)
    request = replace(request, paths=[path for path in request.paths if path not in own])
    with staging(project) as writer:
        with writer.write() as connection:
            options = for_project(request.options, connection, project.language)
            if request.purpose == "identifiers":
                options = replace(options, known_labels=(), former_ids={})
            reader = CorpusReader(request.paths, options, progress)
            run = _Import(connection, writer, reader.context, request)
        for path in own:
            what = Message(
                "Unchanged exports of this project were skipped, since it has their work"
            )
            reader.context.warn(what, path.absolute().name)
        if request.purpose == "dictionary":
            run.add_terms(read_terms(request.paths, reader.context))
        elif request.paths or not own:
            run.add_records(RecordMatcher(project, run.inserter), reader)
        progress(Message("Saving"), 0, 0)
        return run.finish()


def _own_exports(project: Project, request: ImportRequest) -> list[Path]:
    """Return the paths that have nothing to add, unless the request gives them another use."""
    has_other_use = request.annotator or request.split or request.include_purged
    if has_other_use or request.purpose != "records":
        return []
    return [path for path in request.paths if is_own_export(project, path)]


class _Import:
    """One running import, which writes hidden rows and reveals them in `finish`."""

    def __init__(
        self,
        connection: Connection,
        writer: StagingWriter,
        context: ReadContext,
        request: ImportRequest,
    ) -> None:
        self._writer, self._context, self._request = writer, context, request
        self._id = writer.running.id
        annotator = _annotator(connection, request.annotator, self._id)
        self.inserter = BulkInserter(connection, context.options.language, annotator.id, self._id)
        self._comparison = Comparison(self._id, annotator.id, request.annotator is not None)
        self._known = KnownRecords(connection, self.inserter)
        self._identifiers = ImportedIdentifiers(annotator.id, self._id, self.inserter.new_id)
        # The labels of a corpus of identifiers become kinds, and none of the project's labels.
        registry = LabelRegistry((), {}) if request.purpose == "identifiers" else context.labels
        self._labels = LabelUpdates(writer, registry, context.options.known_labels)
        self._purged = PurgedTexts.read(connection)
        self._reimported = PurgedTexts()
        self._purged_values: set[tuple[str, str]] = set()
        self._other_values: set[tuple[str, str]] = set()
        self._counts: Counter[Counted] = Counter()

    def add_records(self, matcher: RecordMatcher, records: Iterable[Record]) -> None:
        """Store the records. Files are read between transactions, so others can write meanwhile."""
        waiting: deque[Record] = deque()
        rows = 0
        for record in records:
            # After a problem nothing will be imported, and reading goes on only to list the rest.
            if self._context.problems and not self._context.options.skip_bad:
                continue
            waiting.append(record)
            rows += _rows_for(record)
            while rows >= _ROWS_PER_WRITE:
                rows -= self._write_some(matcher, waiting)
        while waiting:
            self._write_some(matcher, waiting)
        for some in batches(self.inserter.take_layer_confirmations(), _ROWS_PER_WRITE):
            with self._writer.write() as connection:
                insert_all(connection, confirmations, some)

    def add_terms(self, terms: dict[str, str]) -> None:
        with self._write() as connection:
            rows = connection.execute(select(dictionary.c.term, dictionary.c.label_id))
            known = {term.lower(): label for term, label in rows}
        new = []
        for term, label in terms.items():
            if len(term) > LONGEST_TERM:
                what = Message(
                    "Terms of more than {limit} characters were left out", limit=LONGEST_TERM
                )
                self._context.warn(what, term)
            elif term.lower() not in known:
                row = {"id": self.inserter.new_id(), "term": term, "label_id": label}
                new.append(row | {"import_id": self._id})
            elif known[term.lower()] != label:
                self._context.warn(
                    Message("Terms that are already in the dictionary keep the label they had"),
                    term,
                    Message(
                        "To change it, undo the import that brought them "
                        "and import this list again."
                    ),
                )
        for some in batches(new, _ROWS_PER_WRITE):
            with self._writer.write() as connection:
                insert_all(connection, dictionary, some)
        self._counts["terms"] = len(new)

    def finish(self) -> ImportReport:
        """Reveal the rows in one transaction. An import that changes nothing is not recorded."""
        with self._write() as connection:
            journal = Journal(connection, self._comparison.annotator_id, "import", undoable=False)
            new_labels = self._labels.publish(journal, self._purged_values - self._other_values)
            if (
                self._counts["records"]
                or self._counts["terms"]
                or self._counts["identifiers"]
                or self._counts["checked"]
                or self._known.has_changes
                or journal.has_steps
            ):
                self._publish(journal)
        return ImportReport(self._counts, tuple(new_labels), self._context.findings, journal.change)

    def _publish(self, journal: Journal) -> None:
        connection = journal.connection
        for name in self._known.publish(journal):
            _warn_of_kept_work(self._context, name)
        self.inserter.finish()
        self._reimported.forget(connection)
        # The logged row ties the event to this import. It has no file names, which a purge
        # may have to delete.
        row = {"id": self._id, "annotator_id": journal.annotator_id, "at": time.time()}
        journal.insert(imports, row | {"source": ""})
        names = [] if self._counts["purged"] else self._request.paths
        source = listed([path.absolute().name for path in names], 3)
        connection.execute(imports.update().where(imports.c.id == self._id), {"source": source})
        journal.note_unlogged_work()
        journal.close()
        self._writer.running.end(connection)

    @contextmanager
    def _write(self) -> Iterator[Connection]:
        with self._writer.write() as connection:
            self.inserter.connection = connection
            self._labels.stage(connection)
            yield connection

    def _write_some(self, matcher: RecordMatcher, waiting: deque[Record]) -> int:
        """Write records for one short transaction, and return their estimated number of rows."""
        rows = 0
        with self._write() as connection:
            deadline = time.monotonic() + _SECONDS_PER_WRITE
            while waiting and time.monotonic() < deadline:
                rows += _rows_for(waiting[0])
                self._add_or_update(connection, matcher, waiting.popleft())
            self.inserter.flush()
            self._identifiers.flush(connection)
        return rows

    def _add_or_update(
        self, connection: Connection, matcher: RecordMatcher, record: Record
    ) -> None:
        if self._request.split:
            record = replace(record, split=self._request.split)
        if self._request.purpose == "suggestions":
            record = replace(record, model_labelled=True)
        if self._request.purpose == "identifiers":
            record = replace(record, links=())
        if record.model_labelled and len(record.links) > len(list(placed_links(record))):
            self._context.warn(
                Message(
                    "Events and other links of some records were left out, because only entities, "
                    "attributes, relations and codes can be suggested"
                ),
                record.name,
            )
        _refuse_nul(connection, record)
        match = matcher.match(connection, record)
        is_left_out = not (match.stored or self._may_add(record))
        if self._purged:
            values = self._purged_values if is_left_out else self._other_values
            values.update(pair for entity in record.entities for pair in entity.attributes.items())
        if is_left_out:
            return
        labelled = match.record
        if self._request.purpose == "identifiers":
            record = _without_labels(record)
            match = replace(match, record=_without_labels(labelled))
        if match.stored:
            self._update(connection, match, match.stored)
        record_id = match.stored.id if match.stored else self._add(matcher, record, labelled.name)
        self._identifiers.note_columns(record_id, record)
        if self._request.purpose == "identifiers":
            named = _with_label_names(labelled, self._context.labels.seen)
            marked, is_checked = self._identifiers.add_labels(connection, record_id, named)
            self._counts.update({"identifiers": marked, "checked": is_checked})

    def _add(self, matcher: RecordMatcher, record: Record, name: str) -> str:
        if name != record.name and record.name == record.patient:
            what = Message("Some patients have several records, so their names have a suffix")
            remedy = Message("Nothing needs doing, unless they are versions of the same record.")
            self._context.warn(what, name, remedy)
        elif name != record.name:
            what = Message("Records were renamed because a different record has their name")
            remedy = Message("Check that they are not other versions of the same records.")
            self._context.warn(what, name, remedy)
        is_notable = record.entities or len(record.text) >= RECURRING_CHARACTERS
        if is_notable and matcher.had_text(record.text):
            what = Message("New records have the same text as records that the project already had")
            self._context.warn(
                what, name, Message("If they are the same records, undo this import.")
            )
        record_id = self.inserter.add(replace(record, name=name))
        matcher.note_added(record, name, record_id)
        self._counts["records"] += 1
        self._count_labels(record)
        return record_id

    def _may_add(self, record: Record) -> bool:
        if not (
            self._purged.contains(record.text, record.patient) or self._is_purged_passage(record)
        ):
            return True
        if self._request.include_purged:
            self._reimported.add(record.text, record.patient)
        else:
            self._counts["purged"] += 1
            warn_of_purged(self._context, record.name)
        return self._request.include_purged

    def _is_purged_passage(self, record: Record) -> bool:
        source = passage_source(record.name) if self._purged else None
        language = self._context.options.language
        return source is not None and self._purged.contains_passage(
            source[0], record.text, language
        )

    def _update(self, connection: Connection, match: Match, stored: AnyRow) -> None:
        record = match.record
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
                self.inserter.add_link_suggestions(stored.id, links)
                self._known.stage_suggestions(stored.id, fresh)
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
            _warn_of_kept_work(self._context, record.name)
        if update.kept_first:
            what = Message(
                "Some records came twice with different labels, and the first version was kept"
            )
            self._context.warn(
                what,
                record.name,
                Message("To compare them, import each under its annotator's name (--annotator)."),
            )
        self._known.stage(stored.id, record, update)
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
        if not self._request.split and (
            match.is_passage or is_in_split(connection, stored.id, split)
        ):
            return
        if self._request.split or not (stored.split or is_repeat):
            self._known.move(stored, split)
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


def _annotator(connection: Connection, name: str | None, import_id: str) -> Annotator:
    """Return the owner of the labels. A new one gets an id that is hidden during the import."""
    if name is None:
        return default_annotator(connection)
    return ensure_annotator(connection, name, id_if_new=f"{import_id}0000000")


def _without_labels(record: Record) -> Record:
    return replace(record, entities=(), confirmed=(), model_labelled=False)


def _with_label_names(record: Record, labels: Iterable[Label]) -> Record:
    names = {label.id: label.name for label in labels}
    named = (replace(one, label=names.get(one.label, one.label)) for one in record.entities)
    return replace(record, entities=tuple(named))


def _rows_for(record: Record) -> int:
    """Estimate how many rows a record makes."""
    return 2 + len(record.entities) + len(record.links) + len(record.text) // 20


def warn_of_purged(context: ReadContext, name: str) -> None:
    what = Message("Records were left out because they were purged from this project")
    remedy = Message(
        "If they should come back, import again with purged records included (--include-purged)."
    )
    context.warn(what, name, remedy)


def _warn_of_kept_work(context: ReadContext, name: str) -> None:
    what = Message(
        "Where a person has worked on a record, their labels were kept in place of the file's"
    )
    remedy = Message(
        "To compare the two, import the file under another annotator's name (--annotator)."
    )
    context.warn(what, name, remedy)


def _refuse_nul(connection: Connection, record: Record) -> None:
    if connection.dialect.name == "postgresql" and "\\x00" in repr(record).replace("\\\\", ""):
        raise CnerError(
            "The record {name} holds a NUL character, which PostgreSQL cannot store. "
            "Remove it from the file. Nothing was imported.",
            name=listed([record.name]),
        )
