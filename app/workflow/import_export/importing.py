"""Import files into a project, all or nothing, while others go on working in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from app.formats import CorpusReader, Findings, ReadOptions
from app.formats.term_lists import read_terms
from app.workflow.core.change import Change
from app.workflow.core.pack_identity import refuse_in_pack
from app.workflow.core.project import Project
from app.workflow.import_export.dictionary_import import add_terms
from app.workflow.import_export.identifier_import import IdentifierImport
from app.workflow.import_export.import_run import Counted, ImportRun
from app.workflow.import_export.own_exports import is_own_export
from app.workflow.import_export.record_import import RecordImport
from app.workflow.import_export.staging import staging
from cner_model.text import Label, Message, Progress, Record, Split, no_progress

Purpose = Literal["records", "suggestions", "dictionary", "identifiers"]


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
    kind = IdentifierImport if request.purpose == "identifiers" else RecordImport
    with staging(project) as writer:
        with writer.write() as connection:
            options = kind.read_options(request.options, connection, project.language)
            reader = CorpusReader(request.paths, options, progress)
            labels = kind.project_labels(reader.context)
            run = ImportRun(connection, writer, reader.context, labels, request.annotator)
        for path in own:
            what = Message(
                "Unchanged exports of this project were skipped, since it has their work"
            )
            reader.context.warn(what, path.absolute().name)
        if request.purpose == "dictionary":
            add_terms(run, read_terms(request.paths, reader.context))
        elif request.paths or not own:
            records = (_as_requested(record, request) for record in reader)
            kind(project, run, request.split, request.include_purged).add(records)
        progress(Message("Saving"), 0, 0)
        new_labels, change = run.finish(request.paths)
        return ImportReport(run.counts, new_labels, reader.context.findings, change)


def _as_requested(record: Record, request: ImportRequest) -> Record:
    if request.split:
        record = replace(record, split=request.split)
    return replace(record, model_labelled=True) if request.purpose == "suggestions" else record


def _own_exports(project: Project, request: ImportRequest) -> list[Path]:
    """Return the paths that have nothing to add, unless the request gives them another use."""
    has_other_use = request.annotator or request.split or request.include_purged
    if has_other_use or request.purpose != "records":
        return []
    return [path for path in request.paths if is_own_export(project, path)]
