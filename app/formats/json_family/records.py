"""Make records of JSON objects in our own layout, which the other JSON formats are turned into."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import repeat
from pathlib import Path

from app.formats.checks.inline_labels import refuse_inline_labels
from app.formats.checks.json_fields import (
    is_entity,
    looks_like_labels,
    metadata_of,
    names_a_patient,
    refuse_unread_labels,
    without_dropped,
)
from app.formats.checks.personal_details import identifies_someone
from app.formats.core.headings import ID_HEADING, PATIENT_ID_HEADING, TEXT_HEADING, heading_key
from app.formats.core.json_files import (
    JsonObject,
    array,
    as_object,
    flattened,
    mapping,
    objects,
    rows,
    string,
)
from app.formats.core.links import (
    check_distinct_ids,
    checked_link,
    valid_links,
)
from app.formats.core.problems import excerpt, listed
from app.formats.core.reading import Offsets, ReadContext
from app.formats.core.record_builder import RecordBuilder
from app.formats.core.record_details import confirmed_in, with_details
from app.formats.json_family.entities import add_entities, are_predictions
from cner_model.text import CnerError, Link, Message, Record

_ENTITY_FIELDS = ("entities", "spans", "label", "labels")
_OWN_FIELDS = {
    *("id", "text", "confirmed", "origin", "split", "patient", "sections", "metadata", "meta"),
    "open_layers",
    *("links", "label_names"),
}


@dataclass(frozen=True, slots=True)
class JsonLine:
    """One record of a JSON file."""

    number: int
    """The line where it starts."""
    ordinal: int
    fields: JsonObject
    counting: Offsets | None = "characters"
    """What its offsets count. None if that is not known."""


def lines_of(path: Path, context: ReadContext) -> Iterator[JsonLine]:
    for ordinal, (number, fields) in enumerate(objects(path, context), 1):
        yield JsonLine(number, ordinal, fields)


def records_of(lines: Iterable[JsonLine], path: Path, context: ReadContext) -> Iterator[Record]:
    """Yield a record for each line in our own layout, and report the lines that are faulty."""
    for line in lines:
        with context.at(path, line.number):
            record = _record(line, path, context)
            personal = tuple(_personal_fields(line.fields))
            yield replace(record, personal=personal) if personal else record


def _personal_fields(fields: JsonObject, path: str = "") -> Iterator[tuple[str, str]]:
    """Yield the name and value of each personal field, such as `patient.name`, two levels deep."""
    for key, value in fields.items():
        if isinstance(value, dict) and path.count(".") < 2:
            yield from _personal_fields(value, f"{path}{key}.")
        elif type(value) in (str, int) and identifies_someone(path + key):
            yield key, str(value)


def records_in_fixed_layout(
    path: Path,
    text_field: str,
    add_entity: Callable[[RecordBuilder, JsonObject], None] | None,
    context: ReadContext,
) -> Iterator[Record]:
    """Read a contest's file, whose records have only an id, a text and `entities`.

    Without `add_entity`, every record arrives unlabelled.
    """
    for line in lines_of(path, context):
        item = line.fields
        with context.at(path, line.number):
            refuse_unread_labels(item, {"id", text_field, "entities"}, context)
            name = record_name(item, path, line.ordinal)
            builder = RecordBuilder(context, name, string(item, text_field))
            if add_entity is None or context.options.text_only or item.get("entities") is None:
                yield builder.record(confirmed=())
                continue
            entities = zip(repeat(line.number), array(item, "entities"))
            builder.add_each(path, entities, partial(_add_object, add_entity, builder))
            yield builder.record()


def _add_object(
    add_entity: Callable[[RecordBuilder, JsonObject], None],
    builder: RecordBuilder,
    _line: int,
    entity: object,
) -> None:
    add_entity(builder, as_object(entity))


def entity_keys(item: JsonObject) -> Collection[str]:
    """Return the field names of a record's first entity, which tell the tools apart."""
    entities = item.get("entities")
    first = entities[0] if isinstance(entities, list) and entities else None
    return first.keys() if isinstance(first, dict) else ()


def record_name(fields: JsonObject, path: Path, ordinal: int) -> str:
    return string(fields, "id", "") or f"{path.stem}-{ordinal}"


def is_own(fields: JsonObject) -> bool:
    """Tell whether an export of ours wrote the line."""
    return "confirmed" in fields and fields.get("origin") in ("person", "model")


def _record(line: JsonLine, path: Path, context: ReadContext) -> Record:
    item = _as_chosen(line.fields, context)
    builder = RecordBuilder(context, record_name(item, path, line.ordinal), _text(item, context))
    field = _entity_field(item)
    details = _details(item, field, context)
    if not (field or is_own(item)):
        refuse_inline_labels(builder.text, context)
    if context.options.text_only:
        return with_details(builder.record(confirmed=()), {**details, "origin": None})
    for label_id, label_name in flattened(mapping(item, "label_names")).items():
        context.labels.id_of(label_id, name=label_name)
    entities = item[field] if field else []
    codes = add_entities(builder, entities, line.counting, path, line.number, _tokens(item))
    if are_predictions(builder) and not (item.get("origin") or "confirmed" in item):
        details["origin"] = "model"
    confirmed = confirmed_in(details, builder.text)
    if confirmed is None and not field and item.get("entities") != []:
        confirmed = []
    record = with_details(builder.record(confirmed), details)
    links = (*_links(builder, item, path, line.number), *codes)
    return replace(record, links=links) if links else _without_repeated_ids(record)


def _as_chosen(item: JsonObject, context: ReadContext) -> JsonObject:
    """Rename the fields for the text, the name and the patient, as chosen or as in a table."""
    table = context.options.table
    item = without_dropped(item, context)
    text_field = next((key for key in table.text_columns if key in item), None)
    has_patient_id = item.get("patient") and not names_a_patient("patient", item["patient"])
    chosen = {"text": text_field, "id": table.id_column, "patient": table.patient_column}
    if "text" not in item and not table.text_columns:
        chosen["text"] = _only_field(item, TEXT_HEADING)
        if chosen["text"] and "id" not in item and table.id_column is None:
            chosen["id"] = _only_field(item, ID_HEADING)
    has_text = "text" in item or chosen["text"]
    if has_text and not has_patient_id and table.patient_column is None and not is_own(item):
        chosen["patient"] = next(iter(_plain_fields(item, PATIENT_ID_HEADING)), None)
    names = {key: role for role, key in chosen.items() if key in item and key != role}
    if not names:
        return item
    others = {key: value for key, value in item.items() if key not in names}
    return others | {role: item[key] for key, role in names.items()}


def _only_field(item: JsonObject, heading: re.Pattern[str]) -> str | None:
    keys = _plain_fields(item, heading)
    return keys[0] if len(keys) == 1 else None


def _plain_fields(item: JsonObject, heading: re.Pattern[str]) -> list[str]:
    plain = (key for key, value in item.items() if type(value) in (str, int))
    return [key for key in plain if heading.fullmatch(heading_key(key))]


def _text(item: JsonObject, context: ReadContext) -> str:
    if "text" in item and not isinstance(item["text"], list):
        return string(item, "text")
    labels = next((key for key in item if looks_like_labels(key, item[key], "", context)), None)
    texts = [key for key, value in item.items() if isinstance(value, str) and value]
    if labels and (not texts or "text" in item):
        raise CnerError(
            "The field “{key}” seems to hold labels, in a layout that is not read. Convert the "
            "file to lines with “text” and “entities”, or to CoNLL.",
            key=excerpt(labels),
        )
    if "text" in item:
        return string(item, "text")
    raise CnerError(
        "The field “text” is missing. Choose the field that holds the text (--text-column): "
        "{fields}.",
        fields=listed(texts or list(item), 20),
    )


def _tokens(item: JsonObject) -> list[str]:
    for key in ("tokens", "words"):
        if isinstance(item.get(key), list) and all(isinstance(one, str) for one in item[key]):
            return list(item[key])
    return []


def _entity_field(item: JsonObject) -> str | None:
    """Return the name of the field that lists the entities, or None.

    A `label` that is a word or a list of words classifies the record, and is metadata.
    """
    for key in _ENTITY_FIELDS:
        value = item.get(key)
        if isinstance(value, list) and any(isinstance(one, list | dict) for one in value):
            return key
    return None


def _details(item: JsonObject, entity_field: str | None, context: ReadContext) -> JsonObject:
    """Return the line with all that is kept of its other fields under `metadata`."""
    others = {
        key: value
        for key, value in item.items()
        if key not in _OWN_FIELDS and key != entity_field and value != []
    }
    patient = item.get("patient")
    is_chosen = is_own(item) or context.options.table.patient_column
    if isinstance(patient, dict) or (names_a_patient("patient", patient) and not is_chosen):
        others["patient"], patient = patient, None
    return {**item, "patient": patient, "metadata": _metadata(item, others, context)}


def _metadata(item: JsonObject, others: JsonObject, context: ReadContext) -> JsonObject:
    text = string(item, "text")
    nested: JsonObject = {}
    for key in ("meta", "metadata"):
        nested |= item[key] if isinstance(item.get(key), dict) else {key: item.get(key) or None}
    nested = {key: value for key, value in nested.items() if value is not None}
    if is_entity(others, text, context) and not context.options.text_only:
        raise CnerError(
            "This seems to be one entity, not a record. List each record's entities under "
            "“entities”, beside its “text”, or leave the labels out (--text-only)."
        )
    if is_own(item):
        # These passed the same checks when they first came in.
        return metadata_of(others, text, context) | without_dropped(nested, context)
    stored = {}
    for key, value in metadata_of(others | nested, text, context).items():
        if key in others and isinstance(value, list) and not all(isinstance(v, str) for v in value):
            context.warn(
                Message("Some fields of the records were not read"),
                key,
                Message("Check that they hold nothing that you need."),
            )
        elif key[:1] != "_" and key != "tokens":
            stored[key] = value
            context.remark(Message("Fields kept as metadata"), key)
    return stored


def _links(builder: RecordBuilder, item: JsonObject, path: Path, line: int) -> tuple[Link, ...]:
    links = []
    for number, written in enumerate(array(item, "links"), 1):
        with builder.context.at(path, line):
            links.append(_link(written, number))
    if not links:
        return ()
    check_distinct_ids(builder.entities, links)
    return valid_links(builder, links, path, {link.id: line for link in links})


def _without_repeated_ids(record: Record) -> Record:
    """Clear the entities' ids if some are the same. Only links need them."""
    ids = [entity.id for entity in record.entities if entity.id]
    if len(set(ids)) == len(ids):
        return record
    return replace(record, entities=tuple(replace(one, id="") for one in record.entities))


def relation(relation_type: object, source: object, target: object) -> JsonObject:
    """Write a relation between two entity ids as an item of `links`."""
    arguments = [["Arg1", source], ["Arg2", target]]
    return {"kind": "relation", "type": relation_type, "arguments": arguments}


def _link(written: object, number: int) -> Link:
    if not isinstance(written, dict):
        raise CnerError("Each item of “{key}” must be an object.", key="links")
    pairs = ({"role": role, "id": target} for role, target in rows(written, "arguments", 2))
    kind = written.get("kind")
    return checked_link(
        string(written, "id", "") or f"{'R' if kind == 'relation' else 'L'}{number}",
        kind,
        string(written, "type"),
        ((string(pair, "role"), string(pair, "id")) for pair in pairs),
        string(written, "value", ""),
        string(written, "text", ""),
    )
