"""Read and write our own JSON lines. Lines from doccano, Prodigy and scripts are read too."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from app.formats.core.format import SourceFile
from app.formats.core.json_files import JsonObject
from app.formats.core.links import writable_links
from app.formats.core.reading import ReadContext
from app.formats.core.record_details import details_of
from app.formats.core.writing import WriteContext, new_text_file
from app.formats.json_family import doccano, prodigy
from app.formats.json_family.records import lines_of, records_of
from cner_model.text import Entity, Link, Record

# Some readers of lines also break at these, so they are written as escapes.
_LINE_SEPARATORS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}


def is_line(item: JsonObject) -> bool:
    return bool(item.get("entities") or item.get("spans"))


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    lines = lines_of(source.path, context)
    for converted in (prodigy.converted, doccano.converted):
        lines = converted(lines, source.path, context)
    return records_of(lines, source.path, context)


def write(records: Iterable[Record], path: Path, context: WriteContext) -> None:
    with new_text_file(path) as stream:
        for record in records:
            line = json.dumps(_as_json(record, context), ensure_ascii=False)
            for separator, escape in _LINE_SEPARATORS.items():
                line = line.replace(separator, escape)
            stream.write(f"{line}\n")
            context.wrote(record, len(record.entities))


def _as_json(record: Record, context: WriteContext) -> JsonObject:
    links = writable_links(record, context)
    item: JsonObject = {"id": record.name, "text": record.text}
    if record.entities or record.confirmed or record.model_labelled:
        item["entities"] = [_entity_as_json(entity, bool(links)) for entity in record.entities]
    labels = map(context.label, sorted({entity.label for entity in record.entities}))
    if names := {label.id: label.name for label in labels if label.name != label.id}:
        item["label_names"] = names
    if links:
        item["links"] = list(map(_link_as_json, links))
    return item | details_of(record)


def _link_as_json(link: Link) -> JsonObject:
    item = {key: value for key, value in asdict(link).items() if value or key == "type"}
    if link.confidence is not None:
        item["confidence"] = round(link.confidence, 4)
    return item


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
