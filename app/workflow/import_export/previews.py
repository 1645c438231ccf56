"""A look at the start of some files before they are imported."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from app.formats import CorpusReader, FaultyFilesError, Findings, ReadOptions
from app.formats.core.format import SourceFile
from app.formats.core.problems import failing_at
from app.formats.core.reading import ReadContext
from app.formats.tables.layout import Layout, lay_out
from app.formats.tables.reader import choose_sheets
from app.formats.tables.sheets import open_sheets, sheets_named
from app.formats.term_lists import read_terms
from app.workflow.core.project import Project
from app.workflow.import_export.importing import ImportRequest
from app.workflow.import_export.label_updates import for_project
from cner_model.text import CnerError, Label, Message, Progress, Record, unwatched

SHOWN = 50


@dataclass(frozen=True, slots=True)
class TablePreview:
    sheets: tuple[str, ...]
    layout: Layout | None
    first_row: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Preview:
    records: tuple[Record, ...]
    terms: dict[str, str]
    labels: tuple[Label, ...]
    files: dict[str, int]
    """How many there are of each format, all told."""
    findings: Findings
    """Of the part that was read."""
    refusal: Message | None
    table: TablePreview | None
    """Of the first table among the files."""


def preview_import(
    project: Project, request: ImportRequest, progress: Progress = unwatched
) -> Preview:
    with project.read() as connection:
        options = for_project(request.options, connection, project.language)
    reader = CorpusReader(request.paths, options, progress)
    records: list[Record] = []
    terms: dict[str, str] = {}
    refusal = None
    try:
        if request.purpose == "dictionary":
            terms = dict(islice(read_terms(request.paths, reader.context).items(), SHOWN))
        else:
            records.extend(islice(reader, SHOWN))
    except FaultyFilesError:
        pass  # They are among the findings.
    except CnerError as error:
        refusal = error.message
    table = next((source for source in reader.sources if source.format in ("csv", "xlsx")), None)
    return Preview(
        tuple(records),
        terms,
        reader.labels,
        dict(Counter(source.format for source in reader.sources)),
        reader.context.findings,
        refusal,
        _table(table, options) if table else None,
    )


def _table(source: SourceFile, options: ReadOptions) -> TablePreview | None:
    """Also where the text column is in doubt, since that is when the person must choose."""
    with (
        suppress(CnerError),
        failing_at(source.path),
        open_sheets(source.path, source.format, ReadContext(options)) as sheets,
    ):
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
