"""Read dictionaries: tables or text files with a term and its label on each row."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from app.formats.core.headings import heading_key
from app.formats.core.problems import FaultyFilesError, FileError, excerpt, failing_at
from app.formats.core.reading import ReadContext
from app.formats.core.record_builder import check_name
from app.formats.tables.grid import Row
from app.formats.tables.sheets import WORKBOOK_SUFFIXES, Sheet, open_sheets, sheets_named
from cner_model.text import CnerError

_TERM = re.compile(
    "terms?|word|phrase|entity|mention|name|text|termino|.{0,4}(术语|词|词语|词汇|词条|实体|名称)"
)
_LABEL = re.compile(
    "(entity)?(label|type|category|class|tag)|etiqueta|tipo|categoria|.{0,4}(标签|类别|类型|分类)"
)


def read_terms(paths: Iterable[Path], context: ReadContext) -> dict[str, str]:
    """Return the label id of each term. Terms that differ only in case are one term."""
    terms: dict[str, tuple[str, str]] = {}
    for path in paths:
        context.formats["dictionary"] += 1
        try:
            with failing_at(path):
                for number, cells in _pairs(path, context):
                    with context.at(path, number):
                        _add(terms, cells, context)
        except FileError as error:
            context.problems.append(error.problem)
    if context.problems and not (context.options.skip_bad and terms):
        raise FaultyFilesError(context.findings.problems, can_skip=bool(terms))
    if not terms:
        raise CnerError("No terms were found. Each row must hold a term and its label.")
    return dict(terms.values())


def _add(terms: dict[str, tuple[str, str]], cells: list[str], context: ReadContext) -> None:
    if len(cells) != 2 or not all(cell.strip() for cell in cells):
        raise CnerError("The row must hold a term and its label.")
    term, spelling = (check_name(cell.strip()) for cell in cells)
    label = context.labels.id_of(spelling)
    _, earlier = terms.setdefault(term.lower(), (term, label))
    if earlier != label:
        raise CnerError(
            "“{term}” is already listed as {label}. A term has one label.",
            term=excerpt(term),
            label=earlier,
        )


def _pairs(path: Path, context: ReadContext) -> Iterator[Row]:
    kind = "xlsx" if path.suffix.lower() in WORKBOOK_SUFFIXES else "csv"
    with open_sheets(path, kind, context) as sheets:
        chosen = [
            (one, _header(one.opening()))
            for one in sheets_named(sheets, context.options.table.sheet)
        ]
        any_header = any(header for _, header in chosen)
        for sheet, header in chosen:
            if header:
                row, columns = header
                for number, cells in sheet.rows():
                    if number > row:
                        yield number, [cells[index] for index in columns if index < len(cells)]
            elif not any_header:
                yield from _without_header(sheet)


def _header(opening: list[Row]) -> tuple[int, tuple[int, int]] | None:
    """Return the header's row number and the columns of terms and labels, or None."""
    for number, cells in opening[:10]:
        keys = list(map(heading_key, _divided(cells)))
        terms, labels = (
            [i for i, key in enumerate(keys) if kind.fullmatch(key)] for kind in (_TERM, _LABEL)
        )
        if terms and labels and len(cells) > 1:
            return number, (terms[0], labels[0])
    return None


def _without_header(sheet: Sheet) -> Iterator[Row]:
    pairs = [cells for _, row in sheet.opening() if len(cells := _divided(row)) == 2]
    if len({label for _, label in pairs}) > 2 * len({term for term, _ in pairs}):
        raise CnerError(
            "The labels seem to come before the terms. Swap the columns, "
            "or head them “label” and “term”."
        )
    for number, cells in sheet.rows():
        cells = _divided(cells)
        if not _header([(number, cells)]):
            yield number, cells


def _divided(cells: list[str]) -> list[str]:
    """Split a row that has only a space or a Chinese comma between its term and its label."""
    return cells[0].replace("，", " ").rsplit(maxsplit=1) if len(cells) == 1 else cells
