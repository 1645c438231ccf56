"""Read back the workbook that our own export writes, with all of its labels."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, takewhile
from pathlib import Path

from app.formats.checks.personal_details import is_personal
from app.formats.core.headings import heading_key
from app.formats.core.links import (
    check_distinct_ids,
    checked_link,
    valid_links,
)
from app.formats.core.problems import excerpt
from app.formats.core.reading import ReadContext, TableOptions
from app.formats.core.record_builder import RecordBuilder
from app.formats.core.record_details import confirmed_in, with_details
from app.formats.tables import own_notation
from app.formats.tables.grid import Row, Sheet
from app.formats.tables.own_notation import pairs_in, ranges_in, sections_in
from cner_model.text import CnerError, Entity, Link, Message, Record
from cner_model.text.spans import merged

_IDENTIFYING_HEADINGS = {
    "records": {"id", "status", "confirmedranges", "text"},
    "entities": {"record", "label", "mention", "fragments"},
    "links": {"record", "kind", "type", "arguments"},
    "long values": {"longvalue", "content"},
}
"""A sheet is known by its headings, since people rename and reorder sheets and columns."""
_RECORD_HEADINGS = {
    *_IDENTIFYING_HEADINGS["records"],
    *("patientid", "split", "entities", "sections", "metadata", "lineends", "textcontinued"),
}
_TITLE_ROWS = 10


@dataclass(frozen=True, slots=True)
class _SheetRow:
    """A row of one of the sheets."""

    number: int
    cells: dict[str, str]
    """The cells by the key of their heading. Each includes the unheaded cells after it."""
    headings: dict[str, str]
    has_quoting: bool
    """False in the workbooks of version 0.1, which wrote every value as it was."""

    def __getitem__(self, key: str) -> str:
        return self.cells.get(key, "")

    def value(self, key: str) -> str:
        return own_notation.unquoted(self[key]) if self.has_quoting else self[key]


def sheets_of_export(sheets: Sequence[Sheet], options: TableOptions) -> list[Sheet]:
    """Return the sheets that our export wrote, or none if this is another kind of table."""
    own = [(sheet, found[0]) for sheet in sheets if (found := _header(sheet))]
    names = [sheet.name for sheet, kind in own if kind == "records"]
    is_wanted = options.sheet in (None, *names) and options.text_columns in ((), ("text",))
    return [sheet for sheet, _ in own] if names and is_wanted else []


def read(sheets: Sequence[Sheet], path: Path, context: ReadContext) -> Iterator[Record]:
    long_values = {one["longvalue"]: one["content"] for one in _lines(sheets, "long values", {})}
    labels: dict[str, dict[str, list[_SheetRow]]] = defaultdict(lambda: defaultdict(list))
    for kind in () if context.options.text_only else ("entities", "links"):
        for line in _lines(sheets, kind, long_values):
            labels[line.value("record")][kind].append(line)
    _check_label_names([line for one in labels.values() for line in one["entities"]], path, context)
    has_entities = any(found[0] == "entities" for found in map(_header, sheets) if found)
    drops = context.options.table.drops
    taken: set[str] = set()
    for ordinal, line in enumerate(_lines(sheets, "records", long_values), 1):
        if line["entities"].strip("0 ") and not (has_entities or context.options.text_only):
            raise CnerError(
                "These records were exported with entities, but their sheet “Entities” is missing. "
                "Import the whole workbook, or choose text only (--text-only)."
            )
        line = replace(line, cells={k: v for k, v in line.cells.items() if not drops(k)})
        name = line.value("id") or f"{path.stem}-{ordinal}"
        with context.at(path, line.number):
            if name in taken and name in labels:
                raise CnerError("Two records are named “{name}”. Rename one.", name=excerpt(name))
            taken.add(name)
            yield _record(line, name, labels.get(name, {}), path, context)
    for name in labels.keys() - taken:
        cause = Message(
            "This row labels the record “{name}”, which is not in the sheet “Records”. "
            "Put the record back, or delete its rows from the other sheets.",
            name=excerpt(name),
        )
        context.report_problem(
            path, (labels[name]["entities"] or labels[name]["links"])[0].number, cause
        )


def _check_label_names(lines: list[_SheetRow], path: Path, context: ReadContext) -> None:
    """Catch a row in which someone changed the label but not its name, or the other way round."""
    named = [line for line in lines if line["label"] and line["labelname"]]
    pairs = Counter((line["label"], line["labelname"]) for line in named)
    usual = {label: name for (label, name), _ in reversed(pairs.most_common())}
    for line in named:
        if usual[line["label"]] != line["labelname"]:
            cause = Message(
                "The label {label} is named “{name}” here, but “{usual}” in other rows. "
                "Change “label” and “label name” together.",
                label=excerpt(line["label"]),
                name=excerpt(line["labelname"]),
                usual=excerpt(usual[line["label"]]),
            )
            context.report_problem(path, line.number, cause)


def _header(sheet: Sheet) -> tuple[str, Row] | None:
    for row in islice(sheet.rows(), _TITLE_ROWS):
        keys = set(map(heading_key, row[1]))
        for kind, identifying in _IDENTIFYING_HEADINGS.items():
            if identifying <= keys:
                return kind, row
    return None


def _lines(sheets: Sequence[Sheet], kind: str, long_values: dict[str, str]) -> Iterator[_SheetRow]:
    for sheet in sheets:
        found = _header(sheet)
        if not found or found[0] != kind:
            continue
        top, header = found[1]
        keys = list(map(heading_key, header))
        headings = dict(zip(keys, header, strict=True))
        has_quoting = kind == "links" or bool({"lineends", "entityid"} & set(keys))
        for number, cells in sheet.stored_rows():
            if number > top:
                values = _by_heading(keys, cells, long_values)
                yield _SheetRow(number, values, headings, has_quoting)


def _by_heading(keys: list[str], cells: list[str], long_values: dict[str, str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for index, (key, cell) in enumerate(zip(keys, cells, strict=False)):
        if key in ("textcontinued", "content"):
            headed = (at for at in range(index + 1, len(keys)) if keys[at])
            cell = "".join(takewhile(bool, cells[index : next(headed, None)]))
        elif key != "text":
            cell = long_values.get(own_notation.long_value_number(cell) or "", cell)
        values.setdefault(key, cell)
    return values


def _record(
    line: _SheetRow, name: str, labels: dict[str, list[_SheetRow]], path: Path, context: ReadContext
) -> Record:
    text = own_notation.with_line_ends(line["text"] + line["textcontinued"], line["lineends"])
    builder = RecordBuilder(context, name, text)
    rows = ((one.number, one) for one in labels.get("entities", ()))
    builder.add_each(path, rows, partial(_add_entity, builder))
    is_labelled = not context.options.text_only
    added = {
        line.headings[key]: cell.strip()
        for key, cell in line.cells.items()
        if key and key not in _RECORD_HEADINGS and cell.strip() and not is_personal(key)
    }
    exceptions = line["status"].partition(own_notation.EXCEPT)[2].strip()
    details = {
        "confirmed": list(map(list, ranges_in(line["confirmedranges"]))) if is_labelled else [],
        "origin": "model"
        if is_labelled and line["status"] == own_notation.MODEL_LABELLED
        else None,
        "open_layers": exceptions.split(" and ") if exceptions and is_labelled else [],
        "split": line["split"],
        "patient": line.value("patientid"),
        "sections": list(map(list, sections_in(line["sections"]))),
        "metadata": dict(pairs_in(line["metadata"], line.has_quoting)) | added,
    }
    record = with_details(builder.record(confirmed_in(details, text)), details)
    return replace(record, links=_links(builder, labels.get("links", []), path))


def _add_entity(builder: RecordBuilder, _number: int, line: _SheetRow) -> None:
    edges = f"{line['start']}-{line['end']}"
    spans = ranges_in(line["fragments"] or edges)
    if line["start"] and line["end"] and edges != f"{spans[0][0]}-{spans[-1][1]}":
        raise CnerError("The entity's “start” and “end” do not agree with its “fragments”.")
    label, name = line["label"], line.value("labelname")
    label_id = builder.context.labels.id_of(label or name, name=name)
    mention = line["mention"]
    if mention == Entity(label_id, merged(spans)).surface(builder.text):
        mention = ""
    confidence = float(line["confidence"]) if _is_share(line["confidence"]) else None
    builder.add(
        label or name,
        spans,
        mention.replace("…", " " if len(spans) > 1 else "…") or None,
        entity_id=line.value("entityid"),
        attributes=dict(pairs_in(line["attributes"], line.has_quoting)),
        note=line.value("entitynote"),
        confidence=confidence,
    )


def _is_share(cell: str) -> bool:
    return cell.replace(".", "", 1).isdecimal() and float(cell) <= 1


def _links(builder: RecordBuilder, lines: list[_SheetRow], path: Path) -> tuple[Link, ...]:
    numbers: dict[Link, int] = {}
    for line in lines:
        with builder.context.at(path, line.number):
            numbers[_link(line)] = line.number
    check_distinct_ids(builder.entities, numbers)
    return valid_links(builder, list(numbers), path, {link.id: n for link, n in numbers.items()})


def _link(line: _SheetRow) -> Link:
    return checked_link(
        line.value("linkid") or f"L{line.number}",
        line["kind"],
        line.value("type"),
        pairs_in(line["arguments"], has_quoting=True),
        line.value("value"),
        line.value("linktext"),
    )
