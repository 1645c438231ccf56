"""Decide what becomes of the JSON fields that a reader has no use for.

Plain values are kept as metadata, personal details are dropped, and labels are refused.
"""

import json
import re
from typing import Any

from app.formats.checks.inline_labels import (
    COMMON_LABEL,
    ENTITY_LABEL,
    inline_labels,
    names_a_label,
)
from app.formats.checks.label_files import (
    LABEL_HEADING,
    LABEL_HINT,
    are_enough_to_tag,
    unread_labels,
)
from app.formats.checks.personal_details import is_patient_id, is_personal
from app.formats.core import limits
from app.formats.core.headings import PATIENT_HEADING, heading_key
from app.formats.core.json_files import JsonObject
from app.formats.core.problems import excerpt
from app.formats.core.reading import ReadContext
from cner_model.text import CnerError

_LABEL_FIELD = re.compile(
    "(gold|true|pred|predicted|named|ner|bio|all)?"
    "(entity|entities|ents|spans?|mentions?|annotations?|ners?|nertags|biotags|slots?|concepts|"
    "denotations|relations?|spo|triples?|events?)(list|s|mentions|results?|spans)?|"
    "(命名)?(实体|标注|关系)(列表|结果)?"
)
_PLACE = "(char|token|tok|span|entity|ent)?({})(offset|pos|position|idx|index|ix|char|token)?s?"
_START_FIELD = re.compile(
    _PLACE.format("start|begin|beg|from|offset|pos|position|span|loc") + "|(起始|开始)?(位置)?"
)
_END_FIELD = re.compile(_PLACE.format("end|stop|to|len|length") + "|(结束|终止)(位置)?|长度")
_TAG = re.compile(r"O|[BIMES][-_]\S+|[BI]")
_NUMBERS = re.compile(r"\d{1,2}([ ,]\d{1,2}){3,}+")
_BETWEEN_WORDS = re.compile(r"""[\n\t,;:/|()\[\]{}"'=，；：、（）【】]|->| - """)
_SIMPLE_VALUE = re.compile(r"[\w.-]{1,60}")
_TAG_FIELD = re.compile("(ner|bio|gold)?(tag|label)(s|ids)?")


def metadata_of(fields: JsonObject, text: str, context: ReadContext) -> JsonObject:
    """Return the fields that may be stored as metadata. Raise if one seems to hold labels."""
    table = context.options.table

    def filtered(value: object, path: str, depth: int) -> object:
        if depth > limits.NESTING:
            raise limits.too_deep()
        if isinstance(value, list):
            return [filtered(item, path, depth + 1) for item in value]
        if inner := _unpacked(value):
            kept = filtered(inner, path, depth + 1)
            return value if kept == inner else json.dumps(kept, ensure_ascii=False)
        if not isinstance(value, dict):
            return value
        stored = {}
        for key, item in value.items():
            name = f"{path}.{key}".removeprefix(".")
            if table.keeps(key, name):
                stored[key] = item
            elif table.drops(key, name) or is_personal(key) or names_a_patient(key, item):
                context.remark_field_left_out(name)
            elif depth or not _is_left_out_as_labels(key, item, text, context):
                stored[key] = filtered(item, name, depth + 1)
        return stored

    result = filtered(fields, "", 0) if fields else {}
    assert isinstance(result, dict)
    return result


def names_a_patient(key: str, value: object) -> bool:
    """Tell whether a field such as `patient` holds a name and not an id."""
    return (
        isinstance(value, str)
        and PATIENT_HEADING.fullmatch(heading_key(key)) is not None
        and not (is_patient_id(value) or re.fullmatch("[!-~]*", value))
    )


def without_dropped(fields: JsonObject, context: ReadContext) -> JsonObject:
    """Leave out the fields that the person asked to drop, and no others."""
    table = context.options.table
    if not table.dropped_columns:
        return fields
    for key in filter(table.drops, fields):
        context.remark_field_left_out(key)
    return {key: value for key, value in fields.items() if not table.drops(key)}


def refuse_unread_labels(item: JsonObject, read: set[str], context: ReadContext) -> None:
    """Raise if a field other than those in `read` seems to hold labels."""
    for key in without_dropped({key: item[key] for key in item if key not in read}, context):
        _is_left_out_as_labels(key, item[key], "", context)


def looks_like_labels(
    key: str, value: object, text: str, context: ReadContext, depth: int = 0
) -> bool:
    """Tell by a field's name and shape whether it holds entities, tags or relations of the text."""
    if not value or depth > limits.NESTING:
        return False
    value = _unpacked(value) or value
    if isinstance(value, str):
        return len(value) > 3 and _spells_labels(key, value, text, context)
    if not isinstance(value, list | dict):
        return False
    if _LABEL_FIELD.fullmatch(heading_key(key)) or _is_tags(key, value, text):
        return True
    if _is_span(value) and _is_of_the_text(key, value, text, context):
        return True
    if isinstance(value, list) and _are_mentions(key, value[:200], text, context):
        return True
    inner = value.items() if isinstance(value, dict) else ((key, item) for item in value[:200])
    return any(looks_like_labels(name, item, text, context, depth + 1) for name, item in inner)


def _unpacked(value: object) -> list[object] | JsonObject | None:
    """Return the list or object that a string holds as JSON, or None."""
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return None
    try:
        inner: list[object] | JsonObject = json.loads(value)
    except (ValueError, RecursionError):
        return None
    return inner


def _is_of_the_text(
    key: str, span: list[object] | JsonObject, text: str, context: ReadContext
) -> bool:
    """Tell whether a value with a start and an end marks the text, and not days or a lab range."""
    fields = span if isinstance(span, dict) else {}
    values = list(span.values()) if isinstance(span, dict) else span
    flat: list[Any] = [
        one for item in values for one in (item if isinstance(item, list) else [item])
    ]
    numbers = [int(one) for one in flat if _is_offset(one)][:6]
    words = [one for one in flat if isinstance(one, str) and not _is_offset(one)]
    if not text or any(names_a_label(word, context) for word in words):
        return True
    if any(len(word) > 1 and text.startswith(word, start) for word in words for start in numbers):
        return True
    starts = [item for name, item in fields.items() if _START_FIELD.fullmatch(heading_key(name))]
    fits = all(int(start) <= len(text) for start in filter(_is_offset, starts))
    # Tools write `[start, end, label]`, and a lab result has its name first.
    return fits and (_is_hinted(key, *fields) or not (fields or isinstance(values[0], str)))


def _is_hinted(*names: str) -> bool:
    return any(LABEL_HINT.search(heading_key(name)) for name in names)


def _spells_labels(key: str, value: str, text: str, context: ReadContext) -> bool:
    name = heading_key(key)
    if _TAG_FIELD.fullmatch(name) and _NUMBERS.fullmatch(value):
        return are_enough_to_tag(len(re.findall(r"\d+", value)), text)
    if _LABEL_FIELD.fullmatch(name):
        return True
    # A code or a date, as most values are, needs no closer look.
    is_simple = _SIMPLE_VALUE.fullmatch(value) is not None
    return not is_simple and bool(
        inline_labels(value, context)
        or unread_labels(value[:5000])
        or _lists_mentions(value[:2000], text)
    )


def _lists_mentions(value: str, text: str) -> bool:
    """Tell whether a string is only words of the text and their labels, as in `头痛:症状`."""
    words = {word.strip() for word in _BETWEEN_WORDS.split(value)} - {""}
    mentions = {word for word in words if not COMMON_LABEL.fullmatch(word)}
    return (
        bool(mentions)
        and any(map(ENTITY_LABEL.fullmatch, words))
        and all(word in text for word in mentions)
    )


def _are_mentions(key: str, items: list[object], text: str, context: ReadContext) -> bool:
    """Tell whether a list holds labelled words of the text, or ranges of the text."""

    def is_quoted(value: object) -> bool:
        return isinstance(value, str) and bool(value) and value in text

    def is_mention(item: object) -> bool:
        if isinstance(item, dict):
            typed = [name for name in item if LABEL_HEADING.fullmatch(heading_key(name))]
            # A diagnosis that is coded for the whole record has a type too, such as 主要.
            return any(
                (names_a_label(str(item[name]), context) or _is_hinted(key, *item))
                and any(is_quoted(item[other]) for other in item if other != name)
                for name in typed
            )
        if isinstance(item, list) and list(map(type, item)) == [int, int]:
            return bool(0 <= item[0] <= item[1] <= len(text))
        if isinstance(item, list):
            return any(map(is_quoted, item)) and any(
                COMMON_LABEL.fullmatch(str(one)) for one in item
            )
        return is_quoted(item) and COMMON_LABEL.fullmatch(key.removesuffix("s")) is not None

    return all(map(is_mention, items))


def _is_left_out_as_labels(key: str, value: object, text: str, context: ReadContext) -> bool:
    if not looks_like_labels(key, value, text, context):
        return False
    if context.options.text_only:
        return True
    raise CnerError(
        "The field “{key}” seems to hold labels, in a form that is not read. Convert them to "
        "“entities” with “start”, “end” and “label”, or leave out this field (--drop-column) "
        "or all labels (--text-only).",
        key=excerpt(key),
    )


def is_entity(fields: JsonObject, text: str, context: ReadContext) -> bool:
    """Tell whether an object has a start, an end and a label."""
    numbers = [heading_key(key) for key, value in fields.items() if _is_offset(value)]
    return (
        any(_END_FIELD.fullmatch(key) for key in numbers)
        and any(key and _START_FIELD.fullmatch(key) for key in numbers)
        and any(LABEL_HEADING.fullmatch(heading_key(key)) for key in fields)
        and (_is_of_the_text("", fields, text, context) or _is_as_long_as(fields, text))
    )


def _is_as_long_as(fields: JsonObject, mention: str) -> bool:
    numbers = {int(value) for value in fields.values() if _is_offset(value)}
    return any(start + len(mention) in (end, end + 1) for start in numbers for end in numbers)


def _is_span(value: list[object] | JsonObject) -> bool:
    if isinstance(value, list):
        if not any(isinstance(item, str) for item in value):
            return False
        numbers = [item for item in value if type(item) is int]
        return len(value) <= 6 and (_is_pair(numbers) or any(map(_is_pair, value)))
    keys = {heading_key(key): item for key, item in value.items() if key}
    starts = [item for key, item in keys.items() if _START_FIELD.fullmatch(key)]
    is_placed = any(_END_FIELD.fullmatch(key) or LABEL_HEADING.fullmatch(key) for key in keys)
    return any(_is_pair(item) or (is_placed and _is_offset(item)) for item in starts)


def _is_pair(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(map(_is_offset, value))


def _is_offset(value: object) -> bool:
    if isinstance(value, str):
        return re.fullmatch("[0-9]{1,5}", value) is not None
    return type(value) is int and 0 <= value <= limits.RECORD_CHARACTERS


def _is_tags(key: str, value: list[object] | JsonObject, text: str) -> bool:
    if not isinstance(value, list) or len(value) < 2:
        return False
    if all(type(item) is int for item in value):
        return bool(_TAG_FIELD.fullmatch(heading_key(key))) and are_enough_to_tag(len(value), text)
    last = [item[-1] if isinstance(item, list) and item else item for item in value]
    tags = [item for item in last if isinstance(item, str) and _TAG.fullmatch(item)]
    return len(tags) == len(value) or tags.count("O") > len(value) / 2
