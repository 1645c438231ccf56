"""Read the first records of some files, to show them before they are imported."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from app.formats import FORMATS, CorpusReader, FaultyFilesError, Findings, ReadOptions
from app.formats.core.format import SourceFile
from app.formats.core.problems import failing_at
from app.formats.core.reading import ReadContext
from app.formats.tables.layout import Layout, lay_out
from app.formats.tables.own_reader import sheets_of_export
from app.formats.tables.reader import choose_sheets
from app.formats.tables.sheets import open_sheets, sheets_named
from app.formats.term_lists import read_terms
from app.workflow.core.labels import with_free_colour_and_key
from app.workflow.core.project import Project
from app.workflow.core.purged import PurgedTexts
from app.workflow.import_export.importing import ImportRequest
from app.workflow.import_export.label_updates import for_project
from app.workflow.import_export.record_import import warn_of_purged
from cner_model.text import CnerError, Label, Message, Progress, Record, no_progress

_MOST_RECORDS = 50
_MOST_CHARACTERS = 300_000


@dataclass(frozen=True, slots=True)
class TablePreview:
    """A table's sheets and columns, from which the user can choose."""

    sheets: tuple[str, ...]
    layout: Layout | None
    first_row: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Preview:
    """The first records of some files, and what reading them found."""

    records: tuple[Record, ...]
    terms: dict[str, str]
    is_partial: bool
    """Whether reading stopped before the end of the files."""
    labels: tuple[Label, ...]
    """The labels that were found, in the colours that they will have in the project."""
    new_labels: tuple[str, ...]
    """The names of those that the project does not have yet."""
    files: dict[str, int]
    """How many files there are of each format, including those that were not read."""
    findings: Findings
    """What was found in the part that was read."""
    annotators: tuple[str, ...]
    """The people whom the files name as having labelled them."""
    refusal: Message | None
    table: TablePreview | None
    """The first table among the files."""

    @property
    def advice(self) -> list[Message]:
        """The messages that may advise another reading option."""
        return [*advice_in(self.findings), *filter(None, [self.refusal])]


def advice_in(findings: Findings) -> Iterator[Message]:
    """Yield the cause of each problem and the remedy of each notice."""
    yield from (problem.cause for problem in findings.problems)
    yield from (notice.remedy for notice in findings.notices if notice.remedy)


def preview_import(
    project: Project, request: ImportRequest, progress: Progress = no_progress
) -> Preview:
    """Read the start of the files as an import would, and store nothing."""
    with project.read() as connection:
        options = for_project(request.options, connection, project.language)
        purged = PurgedTexts() if request.include_purged else PurgedTexts.read(connection)
    reader = CorpusReader(request.paths, options, progress)
    records: list[Record] = []
    terms: dict[str, str] = {}
    refusal, is_partial = None, False
    try:
        if request.purpose == "dictionary":
            terms = read_terms(request.paths, reader.context)
            is_partial = len(terms) > _MOST_RECORDS
        else:
            is_partial = _read_first(reader, purged, records)
    except FaultyFilesError:
        pass  # Its problems are among the findings.
    except CnerError as error:
        refusal = error.message
    if request.purpose == "suggestions":
        records = [replace(record, model_labelled=True) for record in records]
    # A corpus of identifiers adds no label to the project.
    known = reader.labels if request.purpose == "identifiers" else options.known_labels
    known_ids = {label.id for label in known}
    table = next((source for source in reader.sources if FORMATS[source.format].is_table), None)
    return Preview(
        tuple(records),
        dict(islice(terms.items(), _MOST_RECORDS)),
        is_partial,
        _coloured(reader.labels, options.known_labels),
        tuple(label.name for label in reader.labels if label.id not in known_ids),
        dict(Counter(source.format for source in reader.sources)),
        reader.context.findings,
        tuple(reader.context.annotators),
        refusal,
        _table(table, options) if table else None,
    )


def _read_first(reader: CorpusReader, purged: PurgedTexts, records: list[Record]) -> bool:
    """Add the first records to the list, and return whether more follow."""
    characters = 0
    for number, record in enumerate(reader):
        if number == _MOST_RECORDS or characters > _MOST_CHARACTERS:
            return True
        if purged.contains(record.text, record.patient):
            warn_of_purged(reader.context, record.name)
        else:
            records.append(record)
            characters += len(record.text)
    return False


def _coloured(found: tuple[Label, ...], known: tuple[Label, ...]) -> tuple[Label, ...]:
    labels = {label.id: label for label in known}
    for label in found:
        if label.id not in labels:
            labels[label.id] = with_free_colour_and_key(label, list(labels.values()))
    return tuple(replace(label, colour=labels[label.id].colour) for label in found)


def _table(source: SourceFile, options: ReadOptions) -> TablePreview | None:
    """Describe a table's columns, even if its text column is unknown and must be chosen.

    A workbook that this program exported has none to choose.
    """
    with (
        suppress(CnerError),
        failing_at(source.path),
        open_sheets(source.path, source.format, ReadContext(options)) as sheets,
    ):
        if sheets_of_export([one for one in sheets if next(one.rows(), None)], options.table):
            return None
        names = tuple(sheet.name for sheet in sheets if sheet.name)
        candidates = list(sheets_named(sheets, options.table.sheet))
        with suppress(CnerError):
            candidates = [choose_sheets(sheets, options.table)[0][0]]
        for sheet in candidates:
            if opening := sheet.opening():
                layout = lay_out(opening, options.table)
                first_row = next((cells for number, cells in opening if number > layout.header), [])
                return TablePreview(names, layout, tuple(first_row))
        return TablePreview(names, None)
    return None
