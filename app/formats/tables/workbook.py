"""Write a workbook with a sheet of records and a sheet of entities."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from app.formats.tables.cells import cell_sized, safe_cell, safe_value
from app.formats.tables.reader import CONTINUED
from app.formats.writing import Extra, Writing
from cner_model.text import Entity, Fragments, Message, Record
from cner_model.text.spans import canonical, covers

_ROWS_IN_A_SHEET = 1_048_576
_CONTEXT_CHARACTERS = 20
_RECORD_COLUMNS = {
    "id": 22,
    "patient id": 12,
    "split": 8,
    "status": 16,
    "confirmed ranges": 18,
    "entities": 9,
    "sections": 20,
    "metadata": 24,
    "text": 100,
    CONTINUED: 16,
}
_ENTITY_COLUMNS = {
    "record": 22,
    "label": 14,
    "label name": 14,
    "mention": 24,
    "fragments": 14,
    "start": 7,
    "end": 7,
    "attributes": 22,
    "entity note": 20,
    "section": 12,
    "status": 14,
    "confidence": 11,
    "context": 70,
}

_Value = str | float | None


class _Sheets:
    """Rows under a header, carried on in a further sheet when one is full."""

    def __init__(self, book: Any, title: str, widths: dict[str, int]) -> None:
        self._book, self._title, self._widths = book, title, widths
        self._count = 0
        self._begin()

    def append(self, values: Sequence[_Value]) -> None:
        if self._rows == _ROWS_IN_A_SHEET:
            self._begin()
        self._rows += 1
        self._sheet.append([safe_value(self._sheet, one) for one in values])

    def _begin(self) -> None:
        from openpyxl.styles import Font
        from openpyxl.utils import get_column_letter

        self._count += 1
        title = self._title if self._count == 1 else f"{self._title} {self._count}"
        self._sheet = self._book.create_sheet(title)
        self._sheet.freeze_panes = "A2"
        for index, width in enumerate(self._widths.values(), 1):
            self._sheet.column_dimensions[get_column_letter(index)].width = width
        header = [safe_cell(self._sheet, heading) for heading in self._widths]
        for cell in header:
            cell.font = Font(bold=True)
        self._sheet.append(header)
        self._rows = 1


def write(records: Iterable[Record], path: Path, writing: Writing) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    record_sheets = _Sheets(book, "Records", _RECORD_COLUMNS)
    entity_sheets = _Sheets(book, "Entities", _ENTITY_COLUMNS)
    try:
        for record in records:
            record_sheets.append(_record_row(record))
            confirmed = canonical(record.text, record.confirmed)
            for entity in record.entities:
                entity_sheets.append(_entity_row(record, entity, confirmed, writing))
            writing.wrote(record, len(record.entities), without=[Extra.LINKS])
    finally:
        # Saving is also what removes openpyxl's temporary files, which hold the text.
        book.save(path)
    writing.caveats.append(
        Message("Importing the workbook brings back its texts, not its entities.")
    )


def _record_row(record: Record) -> list[_Value]:
    return [
        record.name,
        record.patient,
        record.split or "",
        _status(record),
        _offsets(record.confirmed),
        len(record.entities) if record.entities or record.wholly_confirmed else "",
        "; ".join(f"{name} {start}-{end}" for name, start, end in record.sections),
        "; ".join(f"{key}={value}" for key, value in record.metadata.items()),
        *cell_sized(record.text),
    ]


def _status(record: Record) -> str:
    if record.model_labelled:
        return "model-labelled"
    if record.wholly_confirmed:
        return "confirmed"
    return "partly confirmed" if record.confirmed else "unconfirmed"


def _entity_row(
    record: Record, entity: Entity, confirmed: Fragments, writing: Writing
) -> list[_Value]:
    is_confirmed = all(covers(confirmed, part) for part in canonical(record.text, entity.fragments))
    return [
        record.name,
        entity.label,
        writing.label(entity.label).name,
        entity.surface(record.text),
        _offsets(entity.fragments),
        entity.start,
        entity.end,
        "; ".join(f"{name}={value}" for name, value in entity.attributes.items()),
        entity.note,
        record.section_at(entity.start),
        "model-labelled"
        if record.model_labelled
        else "confirmed"
        if is_confirmed
        else "unconfirmed",
        "" if entity.confidence is None else round(entity.confidence, 3),
        _context(record.text, entity),
    ]


def _offsets(ranges: Fragments) -> str:
    return ";".join(f"{start}-{end}" for start, end in ranges)


def _context(text: str, entity: Entity) -> str:
    """The words around the entity, with each fragment in 【】."""
    position = max(0, entity.start - _CONTEXT_CHARACTERS)
    parts = []
    for start, end in entity.fragments:
        parts.append(f"{text[position:start]}【{text[start:end]}】")
        position = end
    return " ".join("".join([*parts, text[position : position + _CONTEXT_CHARACTERS]]).split())
