"""Bring files into a project, all or nothing."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from sqlalchemy import bindparam, select

from app.formats import CorpusReader, Findings, ReadOptions
from app.formats.identity import other_name
from app.formats.problems import listed
from app.formats.reading import Reading
from app.formats.term_lists import read_terms
from app.workflow.coverage import refresh_coverage
from app.workflow.intake import Intake
from app.workflow.journal import Change, Journal, Step
from app.workflow.people import default_annotator, ensure_annotator
from app.workflow.project import Project
from app.workflow.rows import LONGEST_TERM
from app.workflow.team.pack_identity import refuse_in_pack
from app.workflow.transfer.attaching import news
from app.workflow.transfer.label_updates import LabelUpdates, for_project
from cner_model.text import CnerError, Label, Message, Progress, Record, Split, unwatched
from db.bulk import insert_all
from db.ids import new_id
from db.tables.corpus import dictionary, imports, records

Purpose = Literal["records", "suggestions", "dictionary"]
Counted = Literal["records", "known", "attached", "entities", "suggestions", "links", "terms"]

_STORED = select(records.c.text, records.c.split).where(records.c.id == bindparam("id"))


@dataclass(frozen=True, slots=True)
class ImportRequest:
    paths: Sequence[Path]
    options: ReadOptions = field(default_factory=ReadOptions)
    """Its language and labels are replaced by the project's."""
    purpose: Purpose = "records"
    annotator: str | None = None
    """Whose labels the files hold. A new name adds an annotator."""
    split: Split | None = None


@dataclass(frozen=True, slots=True)
class ImportReport:
    counts: Counter[Counted]
    """All are of new things, but for `known` records, of which the `attached` gained something."""
    new_labels: tuple[Label, ...]
    findings: Findings
    change: Change


def import_files(
    project: Project, request: ImportRequest, progress: Progress = unwatched
) -> ImportReport:
    with project.write() as connection:
        refuse_in_pack(connection)
        if request.annotator is None:
            annotator = default_annotator(connection)
        else:
            annotator = ensure_annotator(connection, request.annotator)
        journal = Journal(connection, annotator.id, "import", undoable=False)
        reader = CorpusReader(
            request.paths, for_project(request.options, connection, project.language), progress
        )
        run = _Import(journal, reader.reading, request)
        if request.purpose == "dictionary":
            run.take_terms(read_terms(request.paths, reader.reading))
        else:
            for record in reader:
                run.take(record)
        progress(Message("Saving"), 0, 0)
        run.finish()
        journal.close()
    return ImportReport(
        run.counts, tuple(run.labels.added), reader.reading.findings, journal.change
    )


class _Import:
    def __init__(self, journal: Journal, reading: Reading, request: ImportRequest) -> None:
        self._journal, self._reading, self._request = journal, reading, request
        self._connection = journal.connection
        self._id = new_id()
        language = reading.options.language
        self._intake = Intake(self._connection, language, journal.annotator_id, self._id)
        self._ids = {
            row.name: row.id
            for row in self._connection.execute(select(records.c.name, records.c.id))
        }
        self._moved = False
        self.labels = LabelUpdates(journal, reading.labels)
        self.counts: Counter[Counted] = Counter()

    def take(self, record: Record) -> None:
        self.labels.store()
        if self._request.split:
            record = replace(record, split=self._request.split)
        if self._request.purpose == "suggestions":
            record = replace(record, model_labelled=True)
        if record.model_labelled and record.links:
            self._reading.remark(Message("Suggestions hold no links; left out of"), record.name)
        self._refuse_nul(record)
        while record_id := self._ids.get(record.name):
            self._intake.flush()
            text, split = self._connection.execute(_STORED, {"id": record_id}).one()
            if text == record.text:
                self._attach(record_id, record, split)
                return
            record = replace(record, name=other_name(record))
            if record.name not in self._ids:
                what = Message("Records renamed, because another text has their name")
                self._reading.remark(what, record.name)
        self._ids[record.name] = self._intake.add(record)
        self.counts["records"] += 1
        self._count_labels(record)

    def take_terms(self, terms: dict[str, str]) -> None:
        self.labels.store()
        rows = self._connection.execute(select(dictionary.c.term, dictionary.c.label_id))
        known = {term.lower(): label for term, label in rows}
        new = []
        for term, label in terms.items():
            if len(term) > LONGEST_TERM:
                what = Message("Terms left out, being over {limit} characters", limit=LONGEST_TERM)
                self._reading.remark(what, term)
            elif term.lower() not in known:
                new.append({"id": new_id(), "term": term, "label_id": label, "import_id": self._id})
            elif known[term.lower()] != label:
                self._reading.remark(Message("Terms that keep the label they had"), term)
        insert_all(self._connection, dictionary, new)
        self.counts["terms"] = len(new)

    def finish(self) -> None:
        self.labels.store()
        self._intake.finish()
        if not (
            self.counts["records"]
            or self.counts["attached"]
            or self.counts["terms"]
            or self.labels.added
            or self._moved
        ):
            return
        # The logged row ties the event to this import. It has no file names, which a purge
        # may have to forget.
        row = {"id": self._id, "annotator_id": self._journal.annotator_id, "at": time.time()}
        self._journal.insert(imports, row | {"source": ""})
        source = listed([path.absolute().name for path in self._request.paths], 3)
        self._connection.execute(
            imports.update().where(imports.c.id == self._id), {"source": source}
        )
        self._journal.note_unlogged_work()

    def _attach(self, record_id: str, record: Record, stored_split: Split | None) -> None:
        self.counts["known"] += 1
        if record.split not in (None, stored_split):
            if self._request.split or stored_split is None:
                before = {"id": record_id, "split": stored_split}
                self._journal.apply(Step(records, before, before | {"split": record.split}))
                self._moved = True
                self._reading.remark(Message("Known records that changed their split"), record.name)
            else:
                self._reading.remark(Message("Known records that keep their split"), record.name)
        if not (record.entities or record.confirmed):
            return
        found = news(self._connection, record_id, self._journal.annotator_id, record)
        if found.overruled:
            what = Message("Records where the project's version of an entity was kept")
            self._reading.remark(what, record.name)
        if found.amends_confirmed:
            what = Message("Records that gained entities in sentences already confirmed")
            self._reading.remark(what, record.name)
        new = found.record
        if new.entities or new.confirmed or new.links:
            self._intake.attach(record_id, new)
            self._intake.flush()
            refresh_coverage(self._connection, record_id)
            self.counts["attached"] += 1
            self._count_labels(new)

    def _count_labels(self, record: Record) -> None:
        if record.model_labelled:
            self.counts["suggestions"] += len(record.entities)
        else:
            self.counts["entities"] += len(record.entities)
            self.counts["links"] += len(record.links)

    def _refuse_nul(self, record: Record) -> None:
        if self._connection.dialect.name == "postgresql" and "\\x00" in repr(record).replace(
            "\\\\", ""
        ):
            raise CnerError(
                "The record {name} holds a NUL character, which PostgreSQL cannot store. "
                "Remove it from the file. Nothing was imported.",
                name=listed([record.name]),
            )
