"""Records from the rows of a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from app.formats.draft import Draft, check_text
from app.formats.format import Source
from app.formats.problems import excerpt, listed
from app.formats.reading import Reading, TableOptions
from app.formats.record_details import split_named
from app.formats.tables.layout import Layout, lay_out, no_text_column
from app.formats.tables.sheets import Sheet, open_sheets, sheets_named
from cner_model.text import CnerError, Message, Record, Section

CONTINUED = "text continued"
"""From this column on, cells carry on a text that was too long for one."""

_ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d\d", re.I)


def read(source: Source, reading: Reading) -> Iterator[Record]:
    with open_sheets(source.path, source.format, reading) as sheets:
        chosen = choose_sheets(sheets, reading.options.table)
        taken = [sheet for sheet, _ in chosen]
        filled = [sheet for sheet in sheets if sheet in taken or sheet.opening()]
        for sheet in filled:
            if sheet not in taken:
                reading.remark(
                    Message("Sheets that were not read"), f"{source.path.name}: {sheet.name}"
                )
        for sheet, layout in chosen:
            _describe(layout, reading)
            prefix = "-".join([source.path.stem, sheet.name][: 1 + (len(filled) > 1)])
            yield from _records(sheet, layout, source.path, prefix, reading)


def choose_sheets(sheets: Sequence[Sheet], options: TableOptions) -> list[tuple[Sheet, Layout]]:
    """The sheet that is asked for, or else all that hold records under the same columns."""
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
    best = max(_merit(layout) for _, layout in usable)
    usable = [(sheet, layout) for sheet, layout in usable if _merit(layout) == best]
    if len({tuple(layout.names("text")) for _, layout in usable}) > 1:
        raise CnerError(
            "Several sheets hold text under different columns. Choose one (--sheet): {sheets}.",
            sheets=listed([sheet.name for sheet, _ in usable], 30),
        )
    return usable


def _merit(layout: Layout) -> tuple[bool, bool]:
    return layout.named, bool(layout.having("id"))


def _describe(layout: Layout, reading: Reading) -> None:
    for what, names in (
        (Message("Text columns"), layout.names("text")),
        (Message("Id column"), layout.names("id")),
        (Message("Patient column"), layout.names("patient")),
        (Message("Columns kept as metadata"), layout.names("metadata")),
        (Message("Columns dropped"), layout.names("dropped")),
    ):
        for name in names:
            reading.remark(what, name)


def _records(
    sheet: Sheet, layout: Layout, path: Path, prefix: str, reading: Reading
) -> Iterator[Record]:
    headings: list[str] = []
    ordinal = 0
    for number, cells in sheet.rows():
        if number == layout.header:
            headings = cells
        if number <= layout.header or cells == headings:
            continue
        ordinal += 1
        with reading.at(path, number):
            if (
                not sheet.name
                and len(cells) > len(headings)
                and layout.roles[len(headings) - 1] == "text"
            ):
                raise CnerError(
                    "The row has more cells than the header. "
                    "Put quotation marks round a text that holds the separator."
                )
            record = _record(cells, layout, f"{prefix}-{ordinal}", reading)
            if record.text.strip():
                yield record
            else:
                reading.remark(Message("Rows without text, passed over"), f"{path.name}:{number}")


def _record(cells: list[str], layout: Layout, unnamed: str, reading: Reading) -> Record:
    cells = [*map(check_text, cells), *[""] * (len(layout.columns) - len(cells))]
    extras = {layout.columns[index]: cells[index] for index in layout.having("metadata")}
    more = ""
    if CONTINUED in extras:
        first = layout.columns.index(CONTINUED)
        more = "".join(cells[first:])
        extras = {key: value for key, value in extras.items() if key in layout.columns[:first]}
    text, sections = _joined(
        [(layout.columns[index], cells[index]) for index in layout.having("text")]
    )
    name, patient = (
        _identifier("".join(cells[index] for index in layout.having(role)))
        for role in ("id", "patient")
    )
    split = next((extras.pop(key) for key in list(extras) if key.lower() == "split"), "")
    return replace(
        Draft(reading, name or patient or unnamed, text + more).record(confirmed=()),
        patient=patient,
        split=split_named(split),
        sections=sections,
        metadata={key: value.strip() for key, value in extras.items() if value.strip()},
    )


def _identifier(cell: str) -> str:
    """Hospital systems keep leading zeros from Excel by writing `="007"`."""
    value = cell.strip()
    if value.startswith('="') and value.endswith('"'):
        return value[2:-1]
    if _ROUNDED_NUMBER.fullmatch(value):
        raise CnerError(
            "A spreadsheet has rounded the id to {value}. Export the column as text.",
            value=excerpt(value),
        )
    return value


def _joined(parts: list[tuple[str, str]]) -> tuple[str, tuple[Section, ...]]:
    """One column is the text as it stands. Several are named sections, each on its own lines."""
    if len(parts) == 1:
        return parts[0][1], ()
    filled = [(name, cell.strip()) for name, cell in parts if cell.strip()]
    sections, start = [], 0
    for name, cell in filled:
        sections.append(Section(name, start, start + len(cell)))
        start += len(cell) + 1
    return "\n".join(cell for _, cell in filled), tuple(sections)
