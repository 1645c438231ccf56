"""Read the objects of a JSON file, and check the types of their fields.

The file may hold an object on each line, one array, or several indented objects.
"""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from app.formats.core import limits
from app.formats.core.problems import FileError, excerpt
from app.formats.core.reading import BOM, ReadContext
from app.formats.core.record_builder import check_text
from cner_model.text import CnerError, Message

JsonObject = dict[str, Any]

# Hand-made files often hold raw tabs inside strings.
_DECODER = json.JSONDecoder(strict=False)
_BETWEEN = re.compile(r"[\s,]*")


def objects(path: Path, context: ReadContext) -> Iterator[tuple[int, JsonObject]]:
    """Yield each object with the line where it starts, and report other values as problems."""
    for line, value in _values(path, context):
        if isinstance(value, dict):
            yield line, value
        elif isinstance(value, list) and list(map(type, value)) == [str, dict]:
            # spaCy's training examples pair a text with its labels.
            yield line, {**value[1], "text": value[0]}
        else:
            context.report_problem(
                path, line, Message("A record must be a JSON object, in braces.")
            )


def parse(text: str) -> object:
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise _refusal(error) from error


def _values(path: Path, context: ReadContext) -> Iterator[tuple[int, object]]:
    # Files that were joined end to end have a BOM at each seam.
    stripped = (line.strip().removeprefix(BOM) for line in context.lines(path))
    lines = ((number, line) for number, line in enumerate(stripped, 1) if line)
    opening = list(islice(lines, 2))
    if opening and (opening[0][1].startswith("[") or _is_indented(*(line for _, line in opening))):
        yield from _document(path, context.text(path).removeprefix(BOM))
        return
    for number, line in chain(opening, lines):
        try:
            value = parse(line.removesuffix(","))
        except CnerError as error:
            context.report_problem(path, number, error.message)
        else:
            yield number, value


def _is_indented(first: str, second: str = "{") -> bool:
    """Tell from the first two lines whether an object runs over several lines."""
    return first.endswith("[") or (first.endswith(("{", ",")) and not second.startswith("{"))


def _document(path: Path, text: str) -> Iterator[tuple[int, object]]:
    """Yield the values of a whole JSON document one at a time, each with its line."""
    start = len(text) - len(text.lstrip())
    in_array = text.startswith("[", start)
    position, counted, line = start + in_array, 0, 1
    while True:
        between = _BETWEEN.match(text, position)
        position = between.end() if between else position
        line += text.count("\n", counted, position)
        counted = position
        if in_array and text.startswith("]", position):
            in_array, position = False, position + 1
        elif position == len(text) and not in_array:
            return
        else:
            try:
                value, position = _DECODER.raw_decode(text, position)
            except (ValueError, RecursionError) as error:
                where = getattr(error, "lineno", line)
                raise FileError(path, where, _refusal(error).message) from error
            yield line, value


def _refusal(error: ValueError | RecursionError) -> CnerError:
    if isinstance(error, RecursionError):
        return limits.too_deep()
    if isinstance(error, json.JSONDecodeError):
        return CnerError(
            "This is not valid JSON at column {column}: {reason}.",
            column=error.colno,
            reason=error.msg,
        )
    return CnerError("A number has too many digits.")


def string(holder: JsonObject, key: str, default: str | None = None) -> str:
    """Return a field as text, converting a number. Without a default, the field is required."""
    value = holder.get(key)
    if isinstance(value, str):
        return value if value.isascii() and len(value) < 1000 else check_text(value)
    if value is None and default is not None:
        return default
    if value is None:
        raise CnerError("The field “{key}” is missing.", key=excerpt(key))
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise CnerError("The field “{key}” must be text.", key=excerpt(key))
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def offset(value: object) -> int:
    """Convert a value to an offset. CCKS and spreadsheets also write them as "12" and 12.0."""
    if type(value) is int:
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and re.fullmatch(r" *[0-9]{1,12} *", value):
        return int(value)
    raise CnerError("An offset is missing or is not a whole number.")


def array(holder: JsonObject, key: str) -> list[Any]:
    """Return a field that must be a list. A missing one is empty."""
    value = holder.get(key)
    if value is not None and not isinstance(value, list):
        raise CnerError("The field “{key}” must be a list.", key=key)
    return value or []


def mapping(holder: JsonObject, key: str) -> JsonObject:
    """Return a field that must be an object. A missing one is empty."""
    value = holder.get(key)
    if value and not isinstance(value, dict):
        raise CnerError("The field “{key}” must be an object.", key=key)
    return value or {}


def rows(holder: JsonObject, key: str, width: int) -> list[list[Any]]:
    """Return a field that must be a list of lists, each with `width` values."""
    found = array(holder, key)
    if not all(isinstance(row, list) and len(row) == width for row in found):
        raise CnerError("Each item of “{key}” must be a list of {n} values.", key=key, n=width)
    return found


def flattened(values: JsonObject) -> dict[str, str]:
    """Convert an object's values to text, as JSON where they are not strings, and drop nulls."""
    for value in values.values():
        _check_depth(value, 1)
    return {
        check_text(key): check_text(
            value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        )
        for key, value in values.items()
        if value is not None
    }


def _check_depth(value: object, depth: int) -> None:
    if isinstance(value, list | dict):
        if depth > limits.NESTING:
            raise limits.too_deep()
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, depth + 1)


def as_object(entity: object) -> JsonObject:
    if not isinstance(entity, dict):
        raise CnerError("An entity must be a JSON object, in braces.")
    return entity
