"""Read doccano's JSON lines, whose fields have changed from version to version.

Up to 1.2 the spans are `annotations` with numbered labels, or `labels`. From 1.3 they are `label`,
and until 1.6 the text is `data`. A project with relations writes `entities` and `relations`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from app.formats.core.format import SourceFile
from app.formats.core.json_files import JsonObject, array, objects, string
from app.formats.core.reading import Offsets, ReadContext
from app.formats.json_family.annotators import labelled_differently, whose_labels
from app.formats.json_family.records import JsonLine, is_own, lines_of, records_of, relation
from cner_model.text import CnerError, Message, Record

_SPAN_FIELDS = ("label", "labels", "annotations", "entities")
_BOOKKEEPING = {"annotation_approver", "user", "created_at", "updated_at", "prob", "document"}
_COMMENT_FIELDS = ("Comments", "comments")
_LABEL_LIST = re.compile(r'\s*\[\s*\{[^{}]*"(suffix_key|suffixKey|background_?[cC]olor)"\s*:')


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    lines = converted(lines_of(source.path, context), source.path, context)
    return records_of(lines, source.path, context)


def is_line(item: JsonObject) -> bool:
    return not is_own(item) and (_is_export(item) or _span_field(item) is not None)


def is_label_list(opening: str) -> bool:
    """Tell whether a file is doccano's export of its labels, which holds no records."""
    return _LABEL_LIST.match(opening) is not None


def converted(lines: Iterable[JsonLine], path: Path, context: ReadContext) -> Iterator[JsonLine]:
    """Put doccano's lines into our own layout, and leave other lines as they are."""
    label_names = cache(partial(_label_names, path.parent, context))
    is_chosen = (context.options.format or "").lower() == "doccano"
    for line in lines:
        item = line.fields
        if not is_line(item):
            yield line
            continue
        with context.at(path, line.number):
            field = _span_field(item)
            fields = _without_spans(item, field)
            if not context.options.text_only:
                spans = _one_persons(item, array(item, field) if field else [], path, context)
                if field == "annotations":
                    spans = [_named(span, label_names(), context) for span in spans]
                fields |= _labels(item, spans)
            # The browser counts UTF-16 units, but scripts write the same fields.
            counting: Offsets | None = "utf-16" if is_chosen or _is_export(item) else None
            yield JsonLine(line.number, line.ordinal, fields, counting)


def _is_export(item: JsonObject) -> bool:
    """Tell whether the line has fields that only doccano itself writes."""
    return (
        "annotation_approver" in item
        or isinstance(item.get("Comments"), list)
        or (isinstance(item.get("data"), str) and "label" in item and "text" not in item)
        or _span_field(item) == "annotations"
        or ("id" in item and "relations" in item and "start_offset" in str(item.get("entities")))
    )


def _span_field(item: JsonObject) -> str | None:
    for key in _SPAN_FIELDS:
        value = item.get(key)
        first = value[0] if isinstance(value, list) and value else None
        if isinstance(first, dict) and "start_offset" in first:
            return key
        if isinstance(first, list) and (key.startswith("label") or "cats" in item):
            return key
    is_empty = item.get("entities") == [] and ("relations" in item or "cats" in item)
    return "entities" if is_empty or _relations(item) else None


def _without_spans(item: JsonObject, field: str | None) -> JsonObject:
    left_out = {field, *_BOOKKEEPING, *(["relations"] if _relations(item) else [])}
    fields = {key: value for key, value in item.items() if key not in left_out and value != []}
    if "text" not in fields and "data" in fields:
        fields["text"] = fields.pop("data")
    for key in _COMMENT_FIELDS:
        if isinstance(fields.get(key), list):
            texts = (
                one.get("comment") or one.get("text") if isinstance(one, dict) else one
                for one in fields[key]
            )
            fields[key] = "\n".join(map(str, filter(None, texts)))
    return fields


def _relations(item: JsonObject) -> list[JsonObject]:
    written = item.get("relations")
    is_ours = isinstance(written, list) and all(
        isinstance(one, dict) and "from_id" in one for one in written
    )
    return list(written or ()) if is_ours else []


def _labels(item: JsonObject, spans: list[Any]) -> JsonObject:
    """Return a line's spans and relations as our own fields.

    doccano writes an empty list for text that nobody has read, so that confirms nothing.
    """
    if not spans:
        return {}
    links = [
        relation(one.get("type"), one["from_id"], one.get("to_id")) for one in _relations(item)
    ]
    # Another list of entities stays under another name, to be refused as unread labels.
    other = (
        {"other entities": item["entities"]}
        if _span_field(item) != "entities" and item.get("entities")
        else {}
    )
    return {**other, "entities": spans, **({"links": links} if links else {})}


def _one_persons(item: JsonObject, spans: list[Any], path: Path, context: ReadContext) -> list[Any]:
    """Return the spans of one user, and raise if users differ and none was chosen.

    Old versions give each span its user. Newer ones write a file for each user.
    """
    versions: dict[str, list[Any]] = defaultdict(list)
    for span in spans:
        if isinstance(span, dict):
            user = string(span, "user", path.stem)
            versions[user].append({key: span[key] for key in span if key not in _BOOKKEEPING})
        else:
            versions[path.stem].append(span)
    comparison_keys = {user: _comparison_key(own) for user, own in versions.items()}
    person = whose_labels(comparison_keys, context)
    if person is None:
        return []
    if "id" in item and _is_export(item):
        record = path.parent, string(item, "id", ""), hash(str(item.get("text", item.get("data"))))
        first, comparison_key = context.versions.setdefault(
            record, (path.stem, comparison_keys[person])
        )
        if first != path.stem and comparison_key != comparison_keys[person]:
            raise labelled_differently([first, path.stem])
    return versions[person]


def _comparison_key(spans: list[Any]) -> int:
    def compared(span: object) -> str:
        keys = ("start_offset", "end_offset", "label")
        return str([span.get(key) for key in keys] if isinstance(span, dict) else span)

    return hash(frozenset(map(compared, spans)))


def _named(span: object, names: dict[str, str], context: ReadContext) -> object:
    if not isinstance(span, dict) or type(span.get("label")) is not int:
        return span
    number = str(span["label"])
    if number not in names:
        what = Message("doccano gave some labels only a number")
        context.warn(
            what,
            number,
            Message("Rename them, or put doccano's export of its labels beside the file."),
        )
    return {**span, "label": names.get(number, number)}


def _label_names(folder: Path, context: ReadContext) -> dict[str, str]:
    names = {}
    for path in sorted(folder.iterdir()):
        if re.fullmatch(r".*label.*\.json", path.name, re.I):
            with suppress(CnerError, OSError):
                scratch = ReadContext(context.options)
                if is_label_list(scratch.opening(path, 2000)):
                    for _, label in objects(path, scratch):
                        names[string(label, "id")] = string(label, "text")
    return names
