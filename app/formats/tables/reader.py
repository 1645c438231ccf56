"""Make a record of each row of a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, dropwhile, islice, pairwise
from pathlib import Path

from app.formats.checks.personal_details import identifies_someone, is_personal
from app.formats.core.format import SourceFile
from app.formats.core.problems import failing_at, listed
from app.formats.core.reading import ReadContext, TableOptions
from app.formats.core.record_builder import RecordBuilder, check_text
from app.formats.core.record_details import split_named
from app.formats.tables import own_reader
from app.formats.tables.grid import OPENING_ROWS, Repeated, Row, trimmed
from app.formats.tables.label_columns import LabelColumns, check_offset_rows, check_unread_sheet
from app.formats.tables.layout import Layout, lay_out, no_text_column
from app.formats.tables.row_checks import (
    DelimitedRows,
    check_long_ids,
    check_no_error,
    identifier,
    is_total,
)
from app.formats.tables.sheets import Sheet, open_sheets, sheets_named
from app.formats.tables.span_column import SpanColumn
from cner_model.text import CnerError, Message, Record, Section


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    options = context.options
    with open_sheets(source.path, source.format, context) as sheets:
        filled = [sheet for sheet in sheets if next(sheet.rows(), None)]
        taken = own_reader.sheets_of_export(filled, options.table)
        if taken:
            records = own_reader.read(taken, source.path, context)
        else:
            chosen = _chosen_or_refused(sheets, context)
            taken = [sheet for sheet, _ in chosen]
            records = chain.from_iterable(
                _records(sheet, layout, source.path, len(filled) > 1, context)
                for sheet, layout in chosen
            )
        for sheet in filled:
            if sheet not in taken:
                _skip(sheet, source.path, context)
        yield from records


def choose_sheets(sheets: Sequence[Sheet], options: TableOptions) -> list[tuple[Sheet, Layout]]:
    """Return the sheet that was asked for, or else all that hold records under the same columns."""
    usable, refusals = [], []
    for sheet in sheets_named(sheets, options.sheet):
        if opening := sheet.opening():
            try:
                layout = lay_out(opening, options)
                if not layout.having("text"):
                    raise no_text_column(layout)
                usable.append((sheet, layout))
            except CnerError as refusal:
                refusals.append(refusal)
    if not usable:
        raise refusals[0] if refusals else CnerError("The table is empty.")
    best = max(_preference(layout) for _, layout in usable)
    usable = [(sheet, layout) for sheet, layout in usable if _preference(layout) == best]
    if len({tuple(layout.names("text")) for _, layout in usable}) > 1:
        raise CnerError(
            "Several sheets hold text under different columns. Choose one (--sheet): {sheets}.",
            sheets=listed([sheet.name for sheet, _ in usable], 30),
        )
    return usable


def _preference(layout: Layout) -> tuple[bool, bool]:
    return layout.named, bool(layout.having("id"))


def _describe(layout: Layout, context: ReadContext) -> None:
    for what, names in (
        (Message("Text columns"), layout.names("text")),
        (Message("Id column"), layout.names("id")),
        (Message("Patient column"), layout.names("patient")),
        (Message("Label column"), [] if context.options.text_only else layout.names("spans")),
        (Message("Columns kept as metadata"), layout.names("metadata")),
        (Message("Columns left out"), layout.names("dropped")),
    ):
        for name in names:
            context.remark(what, name)


def _chosen_or_refused(sheets: Sequence[Sheet], context: ReadContext) -> list[tuple[Sheet, Layout]]:
    """Choose the sheets. If a table has no text column because it lists labels, say so."""
    options = context.options
    try:
        return choose_sheets(sheets, options.table)
    except CnerError:
        openings = [sheet.opening() for sheet in sheets_named(sheets, options.table.sheet)]
        for opening in [] if options.text_only else filter(None, openings):
            layout = lay_out(opening, options.table)
            body = [cells for number, cells in opening if number > layout.header]
            LabelColumns(layout, options.table, context).check_opening(body)
            check_offset_rows(opening)
        raise


def _skip(sheet: Sheet, path: Path, context: ReadContext) -> None:
    if not context.options.text_only:
        check_unread_sheet(sheet.name, sheet.opening(), context)
    context.warn(
        Message("Some sheets were not read"),
        f"{path.name}: {sheet.name}",
        Message("If one holds records, choose it and import the file again (--sheet)."),
    )


def _records(
    sheet: Sheet, layout: Layout, path: Path, is_one_of_several: bool, context: ReadContext
) -> Iterator[Record]:
    _describe(layout, context)
    prefix = f"{path.stem}-{sheet.name}" if is_one_of_several else path.stem
    stored = dropwhile(lambda row: row[0] < layout.header, sheet.stored_rows())
    _, header = next(stored)
    headings, texts = trimmed(header), layout.having("text")
    rows = (row for row in stored if trimmed(row[1]) != headings)
    opening = list(islice(rows, OPENING_ROWS))
    body = [cells for _, cells in opening]
    options = context.options
    labels = None if options.text_only else LabelColumns(layout, options.table, context)
    spans = SpanColumn(path) if labels and layout.having("spans") and len(texts) == 1 else None
    if labels:
        labels.check_opening(body)
        named = (*options.table.dropped_columns, *options.table.kept_columns)
        check_offset_rows(opening, layout.positions(named))
    for index in (*layout.having("id"), *layout.having("patient")):
        check_long_ids([cells[index] if index < len(cells) else "" for cells in body])
    delimited = None if sheet.name else DelimitedRows(header, body, texts)
    for ordinal, (number, cells, following) in enumerate(_rows(chain(opening, rows), delimited), 1):
        if labels and ordinal > len(body):
            with failing_at(path, number):
                labels.check(cells)
        with context.at(path, number):
            if delimited:
                delimited.check(cells, following)
            filled = [
                cells[index] for index in texts if index < len(cells) and cells[index].strip()
            ]
            if not filled or is_total(cells, filled):
                context.warn(Message("Rows without text were skipped"), f"{path.name}:{number}")
            elif all(isinstance(cell, Repeated) for cell in filled):
                what = Message("Rows were skipped because their text is merged with the row above")
                context.warn(what, f"{path.name}:{number}")
            else:
                yield _record((number, cells), layout, f"{prefix}-{ordinal}", spans, context)


def _rows(
    rows: Iterator[Row], delimited: DelimitedRows | None
) -> Iterator[tuple[int, list[str], list[str] | None]]:
    """Yield each row with the next. The lines that only carry on a broken row are left out."""
    start: list[str] = []
    for row, following in pairwise(chain(rows, [None])):
        if row and not (delimited and start and delimited.goes_on(start, row[1])):
            start = row[1]
            yield *row, following[1] if following else None


def _record(
    row: Row, layout: Layout, unnamed: str, spans: SpanColumn | None, context: ReadContext
) -> Record:
    number, cells = row
    cells = [check_text(str(cell)) for cell in cells] + [""] * (len(layout.columns) - len(cells))
    extras = {layout.columns[index]: cells[index] for index in layout.having("metadata")}
    parts = [(layout.columns[index], cells[index]) for index in layout.having("text")]
    for _, part in parts:
        check_no_error(part)
    text, sections = _joined(parts)
    name, patient = (
        identifier("".join(cells[index] for index in layout.having(role)))
        for role in ("id", "patient")
    )
    split = next((extras.pop(key) for key in list(extras) if key.lower() == "split"), "")
    builder = RecordBuilder(context, name or patient or unnamed, text)
    if spans:
        record = spans.record(builder, cells[layout.having("spans")[0]], name, number)
    else:
        record = builder.record(confirmed=())
    return replace(
        record,
        patient=patient,
        split=split_named(split),
        sections=sections,
        distinction="".join(
            cells[at].strip() for at in layout.having("dropped") if is_personal(layout.columns[at])
        ),
        personal=tuple(
            (heading, cell.strip())
            for heading, role, cell in zip(layout.columns, layout.roles, cells, strict=False)
            if role != "text" and identifies_someone(heading)
        ),
        metadata={key: value.strip() for key, value in extras.items() if value.strip()},
    )


def _joined(parts: list[tuple[str, str]]) -> tuple[str, tuple[Section, ...]]:
    """Return a row's text. Several text columns become named sections, each on its own lines."""
    if len(parts) == 1:
        return parts[0][1], ()
    filled = [(name, cell.strip()) for name, cell in parts if cell.strip()]
    sections, start = [], 0
    for name, cell in filled:
        sections.append(Section(name, start, start + len(cell)))
        start += len(cell) + 1
    return "\n".join(cell for _, cell in filled), tuple(sections)
