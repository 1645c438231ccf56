"""JSON lines: our own lossless form, and what doccano, Prodigy and spaCy scripts write."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import get_args

from app.formats.draft import Draft
from app.formats.format import Source
from app.formats.json_files import (
    JsonObject,
    array,
    flattened,
    mapping,
    objects,
    offset,
    rows,
    string,
)
from app.formats.links import anchored, dangling, writable_links
from app.formats.problems import listed
from app.formats.reading import Reading
from app.formats.record_details import confirmed_in, details_of, with_details
from app.formats.writing import Writing, new_text_file
from cner_model.text import CnerError, Entity, Link, Message, Record
from cner_model.text.labels import FLAG_VALUE
from cner_model.text.records import LinkKind

_ENTITY_FIELDS = ("entities", "spans", "label", "labels")
_OFFSET_FIELDS = (("start", "end"), ("start_offset", "end_offset"))
_OWN_FIELDS = {
    *_ENTITY_FIELDS,
    *("id", "text", "confirmed", "origin", "split", "patient", "sections", "metadata", "links"),
    *("label_names", "meta", "tokens", "answer"),
}
# Some readers of lines also break at these, so they are written as escapes.
_LINE_SEPARATORS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}


def read(source: Source, reading: Reading) -> Iterator[Record]:
    for ordinal, (line, item) in enumerate(objects(source.path, reading), 1):
        with reading.at(source.path, line):
            yield _record(item, record_name(item, source, ordinal), source.path, line, reading)


def record_name(item: JsonObject, source: Source, ordinal: int) -> str:
    return string(item, "id", "") or f"{source.path.stem}-{ordinal}"


def _record(item: JsonObject, name: str, path: Path, line: int, reading: Reading) -> Record:
    draft = Draft(reading, name, string(item, "text"))
    others = {
        key: value for key, value in item.items() if key not in _OWN_FIELDS and key[:1] != "_"
    }
    _remark_on_unread(others, reading)
    plain = {key: value for key, value in others.items() if not isinstance(value, list)}
    details = {**item, "metadata": {**plain, **mapping(item, "meta"), **mapping(item, "metadata")}}
    if reading.options.text_only:
        return with_details(draft.record(confirmed=()), {**details, "origin": None})
    if item.get("answer") in ("reject", "ignore"):
        reading.remark(Message("Rejected or ignored examples came in without labels"), name)
        return with_details(draft.record(confirmed=()), details)
    for label_id, label_name in flattened(mapping(item, "label_names")).items():
        reading.labels.id_of(label_id, name=label_name)
    field = next((key for key in _ENTITY_FIELDS if item.get(key)), None)
    if field:
        draft.each(path, zip(repeat(line), array(item, field)), partial(_add, draft))
    confirmed = confirmed_in(item, draft.text)
    if confirmed is None and not (field or _says_none(item)):
        confirmed = []
    record = with_details(draft.record(confirmed), details)
    return _with_links(record, item, path, line, reading)


def _says_none(item: JsonObject) -> bool:
    """doccano also writes an empty `label` for text that nobody has read, so that says nothing."""
    if "relations" in item:
        return False
    return item.get("entities") == [] or item.get("answer") == "accept"


def _remark_on_unread(others: JsonObject, reading: Reading) -> None:
    for key, value in others.items():
        if value and isinstance(value, list) and key != "relations":
            reading.remark(Message("Fields that were not read"), listed([key]))


def _add(draft: Draft, _line: int, entity: object) -> None:
    if isinstance(entity, list) and len(entity) == 3:
        entity = dict(zip(("start", "end", "label"), entity, strict=True))
    if not isinstance(entity, dict):
        raise CnerError("An entity must be an object, or a list of start, end and label.")
    draft.add(
        string(entity, "type" if "type" in entity and "label" not in entity else "label"),
        _spans(entity),
        string(entity, "text") if entity.get("text") else None,
        entity_id=string(entity, "id", ""),
        attributes=_attributes(entity) if "attributes" in entity else None,
        note=string(entity, "note", ""),
        confidence=_confidence(entity.get("confidence")),
    )


def _confidence(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) and 0 <= value <= 1 else None


def _spans(entity: JsonObject) -> list[tuple[int, int]]:
    if "fragments" in entity:
        return [(offset(start), offset(end)) for start, end in rows(entity, "fragments", 2)]
    for start, end in _OFFSET_FIELDS:
        if start in entity:
            return [(offset(entity[start]), offset(entity.get(end)))]
    raise CnerError(
        "An entity has neither “fragments” nor “start” and “end”. "
        "If the file is in another format, choose that (--format)."
    )


def _attributes(entity: JsonObject) -> dict[str, str]:
    values = mapping(entity, "attributes")
    return flattened(
        {
            name: FLAG_VALUE if value is True else value
            for name, value in values.items()
            if name and value is not False and value != ""
        }
    )


def _with_links(
    record: Record, item: JsonObject, path: Path, line: int, reading: Reading
) -> Record:
    links = []
    for key, parse in (("links", _link), ("relations", _doccano_relation)):
        for number, written in enumerate(array(item, key), 1):
            with reading.at(path, line):
                if not isinstance(written, dict):
                    raise CnerError("Each item of “{key}” must be an object.", key=key)
                if key == "links" or "from_id" in written:
                    links.append(parse(written, number))
                else:
                    reading.remark(Message("Fields that were not read"), key)
    ids = [entity.id for entity in record.entities if entity.id] + [link.id for link in links]
    if len(set(ids)) < len(ids):
        if links:
            raise CnerError("Two entities or links of the record have the same id.")
        return replace(record, entities=tuple(replace(one, id="") for one in record.entities))
    if not links:
        return record
    kept, harmed = anchored(links, (entity.id for entity in record.entities))
    for link in harmed:
        reading.fault(path, line, dangling(link))
    return replace(record, links=tuple(kept))


def _link(written: JsonObject, number: int) -> Link:
    if written.get("kind") not in get_args(LinkKind):
        raise CnerError("A link's kind must be one of {kinds}.", kinds=listed(get_args(LinkKind)))
    pairs = ({"role": role, "id": target} for role, target in rows(written, "arguments", 2))
    arguments = tuple((string(pair, "role"), string(pair, "id")) for pair in pairs)
    if not arguments:
        raise CnerError("The field “{key}” is missing.", key="arguments")
    return Link(
        string(written, "id", "") or f"L{number}",
        written["kind"],
        string(written, "type"),
        arguments,
        string(written, "value", ""),
        string(written, "text", ""),
    )


def _doccano_relation(written: JsonObject, number: int) -> Link:
    arguments = (("Arg1", string(written, "from_id")), ("Arg2", string(written, "to_id")))
    return Link(f"R{number}", "relation", string(written, "type"), arguments)


def write(records: Iterable[Record], path: Path, writing: Writing) -> None:
    with new_text_file(path) as stream:
        for record in records:
            line = json.dumps(_as_json(record, writing), ensure_ascii=False)
            for separator, escape in _LINE_SEPARATORS.items():
                line = line.replace(separator, escape)
            stream.write(f"{line}\n")
            writing.wrote(record, len(record.entities))


def _as_json(record: Record, writing: Writing) -> JsonObject:
    links = writable_links(record, writing)
    item: JsonObject = {"id": record.name, "text": record.text}
    if record.entities or record.confirmed or record.model_labelled:
        item["entities"] = [_entity_as_json(entity, bool(links)) for entity in record.entities]
    labels = map(writing.label, sorted({entity.label for entity in record.entities}))
    if names := {label.id: label.name for label in labels if label.name != label.id}:
        item["label_names"] = names
    if links:
        item["links"] = [
            {key: value for key, value in asdict(link).items() if value or key == "type"}
            for link in links
        ]
    return item | details_of(record)


def _entity_as_json(entity: Entity, with_id: bool) -> JsonObject:
    item: JsonObject = {"label": entity.label, "fragments": entity.fragments}
    if entity.attributes:
        item["attributes"] = dict(entity.attributes)
    if entity.note:
        item["note"] = entity.note
    if with_id and entity.id:
        item["id"] = entity.id
    if entity.confidence is not None:
        item["confidence"] = round(entity.confidence, 4)
    return item
