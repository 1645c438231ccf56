"""Write a workbook with sheets of records, entities and links, which `own_reader` reads back."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from app.formats.core.links import writable_links
from app.formats.core.writing import WriteContext
from app.formats.tables import own_notation
from app.formats.tables.cells import SURELY_FITS, cell_sized
from app.formats.tables.grid import LAST_ROW
from app.formats.tables.own_notation import quoted, written_pairs, written_ranges
from cner_model.text import Entity, Fragments, Link, Record
from cner_model.text.spans import canonical, covers

if TYPE_CHECKING:
    from app.formats.tables.plain_sheet import PlainSheet
    from app.formats.tables.saving import StreamedWorkbook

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
    "line ends": 0,
    "text": 100,
    own_notation.CONTINUED: 16,
}
"""Each heading with its width. A column of no width is hidden."""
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
    "entity id": 10,
}
_LINK_COLUMNS = {
    "record": 22,
    "kind": 14,
    "type": 16,
    "mentions": 40,
    "value": 16,
    "link text": 24,
    "arguments": 24,
    "link id": 10,
}
_LONG_VALUE_COLUMNS = {"long value": 11, "content": 100}

_Value = str | float | None


class _Sheets:
    """Appends rows under a header, and starts a further sheet when one is full."""

    def __init__(self, book: "StreamedWorkbook", title: str, widths: dict[str, int]) -> None:
        self._book, self._title, self._widths = book, title, widths
        self._sheet: PlainSheet | None = None
        self._count = 0

    def append(self, values: Sequence[_Value]) -> None:
        sheet = self._sheet if self._sheet and self._sheet.rows < LAST_ROW else self.begin()
        sheet.append(values)

    def begin(self) -> "PlainSheet":
        from app.formats.tables.plain_sheet import SheetLayout

        self._count += 1
        title = self._title if self._count == 1 else f"{self._title} {self._count}"
        layout = SheetLayout(
            widths=[width + 3 for width in self._widths.values()],
            other_width=8,
            hidden=[at for at, width in enumerate(self._widths.values()) if not width],
            freezes_column=False,
            # Sorting by a filter would part a long text from its further cells.
            has_filter="record" in self._widths,
            wraps="text" in self._widths,
        )
        self._sheet = self._book.new_plain_sheet(title, layout)
        self._sheet.append(list(self._widths))
        return self._sheet


class _LongValues:
    """Moves what no cell can hold to a sheet of its own, and leaves a pointer in its place."""

    def __init__(self, book: "StreamedWorkbook") -> None:
        self._sheets = _Sheets(book, "Long values", _LONG_VALUE_COLUMNS)
        self._count = 0

    def fitted(self, values: Iterable[_Value]) -> list[_Value]:
        return [
            self._fitted(one)
            if isinstance(one, str) and (len(one) > SURELY_FITS or one.endswith("]"))
            else one
            for one in values
        ]

    def _fitted(self, value: str) -> str:
        pieces = cell_sized(value)
        if len(pieces) == 1 and not own_notation.long_value_number(value):
            return value
        self._count += 1
        self._sheets.append([self._count, *pieces])
        return own_notation.long_value_pointer(value, self._count)


def write(records: Iterable[Record], path: Path, context: WriteContext) -> None:
    # openpyxl is slow to import.
    from app.formats.tables.saving import streamed_workbook

    with streamed_workbook(path) as book:
        record_sheets = _Sheets(book, "Records", _RECORD_COLUMNS)
        entity_sheets = _Sheets(book, "Entities", _ENTITY_COLUMNS)
        link_sheets = _Sheets(book, "Links", _LINK_COLUMNS)
        fitted = _LongValues(book).fitted
        record_sheets.begin()
        entity_sheets.begin()
        for record in records:
            record_sheets.append([*fitted(_record_row(record)), *cell_sized(record.text)])
            confirmed = canonical(record.text, record.confirmed)
            links = writable_links(record, context)
            for entity in record.entities:
                row = _entity_row(record, entity, confirmed, context)
                entity_sheets.append(fitted([*row, quoted(entity.id) if links else ""]))
            words = {one.id: one.surface(record.text) for one in record.entities} if links else {}
            for link in links:
                link_sheets.append(fitted(_link_row(record, link, words)))
            context.wrote(record, len(record.entities))


def _record_row(record: Record) -> list[_Value]:
    return [
        quoted(record.name),
        quoted(record.patient),
        record.split or "",
        _status(record),
        written_ranges(record.confirmed),
        len(record.entities) if record.entities or record.wholly_confirmed else "",
        own_notation.written_sections(record.sections),
        written_pairs(record.metadata.items()),
        own_notation.line_ends(record.text),
    ]


def _status(record: Record) -> str:
    if record.model_labelled:
        return own_notation.MODEL_LABELLED
    if not (record.confirmed or record.wholly_confirmed):
        return "unconfirmed"
    status = "confirmed" if record.wholly_confirmed else "partly confirmed"
    exceptions = " and ".join(record.open_layers)
    return f"{status}{own_notation.EXCEPT}{exceptions}" if exceptions else status


def _entity_row(
    record: Record, entity: Entity, confirmed: Fragments, context: WriteContext
) -> list[_Value]:
    is_confirmed = all(covers(confirmed, part) for part in canonical(record.text, entity.fragments))
    status = "confirmed" if is_confirmed else "unconfirmed"
    return [
        quoted(record.name),
        entity.label,
        quoted(context.label(entity.label).name),
        entity.surface(record.text),
        written_ranges(entity.fragments),
        entity.start,
        entity.end,
        written_pairs(entity.attributes.items()),
        quoted(entity.note),
        record.section_at(entity.start),
        own_notation.MODEL_LABELLED if record.model_labelled else status,
        "" if entity.confidence is None else round(entity.confidence, 4),
        _surrounding_words(record.text, entity),
    ]


def _link_row(record: Record, link: Link, words: dict[str, str]) -> list[_Value]:
    return [
        quoted(record.name),
        link.kind,
        quoted(link.type),
        " → ".join(words.get(target, target) for _, target in link.arguments),
        quoted(link.value),
        quoted(link.text),
        written_pairs(link.arguments),
        quoted(link.id),
    ]


def _surrounding_words(text: str, entity: Entity) -> str:
    """Return the words around an entity, with each of its fragments in 【】."""
    position = max(0, entity.start - _CONTEXT_CHARACTERS)
    parts = []
    for start, end in entity.fragments:
        parts.append(f"{text[position:start]}【{text[start:end]}】")
        position = end
    return " ".join("".join([*parts, text[position : position + _CONTEXT_CHARACTERS]]).split())
