"""Make records of JSON objects in our own layout, which the other JSON formats are turned into."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from app.formats.checks.inline_labels import refuse_inline_labels
from app.formats.checks.json_fields import (
    is_entity,
    looks_like_labels,
    metadata_of,
    names_a_patient,
    without_dropped,
)
from app.formats.core.json_files import JsonObject, array, flattened, mapping, objects, rows, string
from app.formats.core.links import dangling_message, split_dangling
from app.formats.core.problems import excerpt, listed
from app.formats.core.reading import Offsets, ReadContext
from app.formats.core.record_builder import RecordBuilder
from app.formats.core.record_details import confirmed_in, with_details
from app.formats.json_family.entities import add_entities
from cner_model.text import CnerError, Link, Message, Record
from cner_model.text.records import LinkKind

_ENTITY_FIELDS = ("entities", "spans", "label", "labels")
_OWN_FIELDS = {
    *("id", "text", "confirmed", "origin", "split", "patient", "sections", "metadata", "meta"),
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
    for line in lines:
        with context.at(path, line.number):
            yield _record(line, path, context)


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
    if field:
        add_entities(builder, item[field], line.counting, path, line.number)
    confirmed = confirmed_in(item, builder.text)
    if confirmed is None and not field and item.get("entities") != []:
        confirmed = []
    record = with_details(builder.record(confirmed), details)
    return _with_links(record, item, path, line.number, context)


def _as_chosen(item: JsonObject, context: ReadContext) -> JsonObject:
    """Rename the fields that the person chose for the text, the name and the patient."""
    table = context.options.table
    item = without_dropped(item, context)
    text_field = next((key for key in table.text_columns if key in item), None)
    chosen = {"text": text_field, "id": table.id_column, "patient": table.patient_column}
    names = {key: role for role, key in chosen.items() if key in item and key != role}
    if not names:
        return item
    others = {key: value for key, value in item.items() if key not in names}
    return others | {role: item[key] for key, role in names.items()}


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


def _entity_field(item: JsonObject) -> str | None:
    """A `label` that is a word or a list of words classifies the record, and is metadata."""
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
    if is_entity(others) and not context.options.text_only:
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
    return stored


def _with_links(
    record: Record, item: JsonObject, path: Path, line: int, context: ReadContext
) -> Record:
    links = []
    for number, written in enumerate(array(item, "links"), 1):
        with context.at(path, line):
            links.append(_link(written, number))
    ids = [entity.id for entity in record.entities if entity.id] + [link.id for link in links]
    if len(set(ids)) < len(ids):
        if links:
            raise CnerError("Two entities or links of the record have the same id.")
        return replace(record, entities=tuple(replace(one, id="") for one in record.entities))
    if not links:
        return record
    kept, harmed = split_dangling(links, (entity.id for entity in record.entities))
    for link in harmed:
        context.fault(path, line, dangling_message(link))
    return replace(record, links=tuple(kept))


def relation(relation_type: object, source: object, target: object) -> JsonObject:
    """Write a relation between two entity ids as an item of `links`."""
    arguments = [["Arg1", source], ["Arg2", target]]
    return {"kind": "relation", "type": relation_type, "arguments": arguments}


def _link(written: object, number: int) -> Link:
    if not isinstance(written, dict):
        raise CnerError("Each item of “{key}” must be an object.", key="links")
    if written.get("kind") not in get_args(LinkKind):
        raise CnerError("A link's kind must be one of {kinds}.", kinds=listed(get_args(LinkKind)))
    pairs = ({"role": role, "id": target} for role, target in rows(written, "arguments", 2))
    arguments = tuple((string(pair, "role"), string(pair, "id")) for pair in pairs)
    if not arguments:
        raise CnerError("The field “{key}” is missing.", key="arguments")
    return Link(
        string(written, "id", "") or f"{'R' if written['kind'] == 'relation' else 'L'}{number}",
        written["kind"],
        string(written, "type"),
        arguments,
        string(written, "value", ""),
        string(written, "text", ""),
    )
