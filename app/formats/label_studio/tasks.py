"""Read the tasks of an export. In JSON-MIN and CSV, each annotation of a task has a row."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from app.formats.checks.json_fields import refuse_unread_labels
from app.formats.core import limits
from app.formats.core.headings import heading_key
from app.formats.core.json_files import JsonObject, array, mapping, objects, parse, string
from app.formats.core.reading import ReadContext
from app.formats.tables.row_checks import too_many_cells
from app.formats.tables.sheets import open_sheets
from cner_model.text import CnerError, Message

_TASK_FIELDS = {"data", "meta", "annotations", "completions", "predictions", "drafts", "comments"}
_ROW_BOOKKEEPING = {
    *("id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement"),
    "history",
}
_STANDARD_NAMES = {heading_key(name): name for name in (*_ROW_BOOKKEEPING, "text")}
_HEADINGS = {"annotationid", "label", "text"}
_TABLE_HEADER = re.compile(r"^(?=.*\bannotation_id\b)(?=.*\b(annotator|lead_time)\b)", re.M)
_TABLE_REGION = re.compile(r'\[ ?\{(?=[^{}]{0,2000}"+start"+ ?:)[^{}]{0,2000}"+labels"+ ?: ?\[')


@dataclass(frozen=True, slots=True)
class SubmittedAnnotation:
    """One person's finished work on a task."""

    person: str
    results: list[JsonObject]
    is_ground_truth: bool = False
    changed: str = ""


@dataclass(frozen=True, slots=True)
class LabelStudioTask:
    """One text of a Label Studio project, with everything that was labelled in it."""

    line: int
    id: str
    data: JsonObject
    annotations: list[SubmittedAnnotation] = field(default_factory=list)
    """The annotations that were submitted, and not skipped."""
    prediction: list[JsonObject] = field(default_factory=list)
    """The results of the latest prediction."""
    has_drafts: bool = False


def is_task(item: JsonObject) -> bool:
    """Tell whether a JSON object is a task of a JSON or JSON-MIN export."""
    if _is_full(item):
        return True
    has_bookkeeping = "annotation_id" in item and ("annotator" in item or "lead_time" in item)
    return has_bookkeeping or any(
        _are_regions(value) and isinstance(value[0].get("labels"), list) for value in item.values()
    )


def looks_like_table(opening: str) -> bool:
    """Tell whether the start of a file is a CSV export."""
    return bool(_TABLE_HEADER.search(opening[:2000]) or _TABLE_REGION.search(opening))


def tasks_of(path: Path, context: ReadContext) -> list[LabelStudioTask]:
    """Read all the tasks of a file, joining the rows that belong to one task."""
    limits.check_size(path, limits.WHOLE_FILE_BYTES)
    is_json = context.opening(path, 100).lstrip().startswith(("[", "{"))
    tasks: dict[object, LabelStudioTask] = {}
    for line, item in objects(path, context) if is_json else _table_rows(path, context):
        with context.at(path, line):
            if _is_full(item):
                refuse_unread_labels(item, _TASK_FIELDS, context)
                task = _full(line, item)
            else:
                what = Message(
                    "Label Studio's JSON-MIN and CSV exports have no relations and no choices "
                    "for each entity"
                )
                context.warn(
                    what,
                    path.name,
                    Message("If the project has any, export it from Label Studio as JSON."),
                )
                task = _of_row(line, item)
            key = task.id if task.id and "annotation_id" in item else len(tasks)
            if tasks.setdefault(key, task) is not task:
                tasks[key].annotations.extend(task.annotations)
    return list(tasks.values())


def _is_full(item: JsonObject) -> bool:
    return isinstance(item.get("data"), dict) and "text" not in item


def _full(line: int, item: JsonObject) -> LabelStudioTask:
    annotations = [
        SubmittedAnnotation(
            _person(one.get("completed_by")),
            _results(one),
            one.get("ground_truth") is True,
            string(one, "updated_at", "") or string(one, "created_at", ""),
        )
        for key in ("annotations", "completions")
        for one in _objects(item, key)
        if not (one.get("was_cancelled") or one.get("skipped"))
    ]
    # Some exports list only the ids of the predictions.
    predictions = [one for one in array(item, "predictions") if isinstance(one, dict)]
    return LabelStudioTask(
        line,
        string(item, "id", ""),
        {**mapping(item, "meta"), **item["data"]},
        annotations,
        _results(predictions[-1]) if predictions else [],
        bool(item.get("drafts")),
    )


def _results(annotation: JsonObject) -> list[JsonObject]:
    return [{**one, "value": mapping(one, "value")} for one in _objects(annotation, "result")]


def _objects(holder: JsonObject, key: str) -> list[JsonObject]:
    items = array(holder, key)
    if not all(isinstance(one, dict) for one in items):
        raise CnerError("Each item of “{key}” must be an object.", key=key)
    return items


def _person(written: object) -> str:
    if isinstance(written, dict):
        return string(written, "email", "") or string(written, "id", "")
    return string({"annotator": written}, "annotator", "")


def _of_row(line: int, row: JsonObject) -> LabelStudioTask:
    regions = {key: value for key, value in row.items() if _are_regions(value)}
    data = {key: row[key] for key in row if key not in _ROW_BOOKKEEPING and key not in regions}
    # A CSV renames a field of the task that has the name of a labelling control.
    data = {key.removeprefix("_data_"): value for key, value in data.items() if value != ""}
    results = [
        {"from_name": key, "value": value} for key, values in regions.items() for value in values
    ]
    task = LabelStudioTask(line, string(row, "id", ""), data)
    if results or row.get("annotation_id"):
        changed = string(row, "updated_at", "")
        task.annotations.append(
            SubmittedAnnotation(_person(row.get("annotator")), results, False, changed)
        )
    return task


def _are_regions(value: Any) -> bool:
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(one, dict) and "start" in one and "end" in one for one in value)
    )


def _table_rows(path: Path, context: ReadContext) -> Iterator[tuple[int, JsonObject]]:
    with open_sheets(path, "csv", context) as (sheet, *_):
        opening = sheet.opening()
        headed = (row for row in opening if _HEADINGS & set(map(heading_key, row[1])))
        header, headings = next(headed, opening[0] if opening else (0, []))
        names = [_STANDARD_NAMES.get(heading_key(one), one) for one in headings]
        for number, cells in sheet.rows():
            if number <= header or cells == headings:
                continue
            with context.at(path, number):
                if len(cells) > len(names):
                    raise too_many_cells()
                yield number, dict(_values(zip(names, cells, strict=False)))


def _values(cells: Iterable[tuple[str, str]]) -> Iterator[tuple[str, object]]:
    for name, cell in cells:
        value: object = cell
        if re.match(r'\s*\[\s*\{\s*"', cell):
            value = parse(cell)
        elif cell.startswith(("[", "{")):
            with suppress(CnerError):
                value = parse(cell)
        yield name.strip(), value
