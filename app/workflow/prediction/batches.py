"""Records in batches, and as JSON, for the files that a long run keeps on the disk."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from cner_model.text import Entity, Fragment, Link, Record, Section

BATCH_CHARACTERS = 50_000


def by_size(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    characters = 0
    for record in records:
        batch.append(record)
        characters += len(record.text)
        if characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def annotations_json(record: Record) -> list[Any]:
    """Return the record's entities and links, which hold none of its text."""
    entities = [
        (one.label, one.fragments, one.attributes, one.note, one.id, one.confidence)
        for one in record.entities
    ]
    links = [
        (one.id, one.kind, one.type, one.arguments, one.value, one.text, one.confidence)
        for one in record.links
    ]
    return [entities, links]


def with_annotations(record: Record, stored: list[Any]) -> Record:
    """Return the record with the entities and links that `annotations_json` gave."""
    entities = (
        Entity(label, tuple(map(Fragment._make, parts)), *rest) for label, parts, *rest in stored[0]
    )
    links = (
        Link(name, kind, of_type, tuple(map(tuple, arguments)), *rest)
        for name, kind, of_type, arguments, *rest in stored[1]
    )
    return replace(record, entities=tuple(entities), links=tuple(links))


def record_json(record: Record) -> list[Any]:
    details = (record.split, record.patient, record.sections, record.metadata)
    return [record.name, record.text, *details, annotations_json(record)]


def record_from(stored: list[Any]) -> Record:
    name, text, split, patient, sections, metadata, annotations = stored
    parts = tuple(map(Section._make, sections))
    bare = Record(name, text, split=split, patient=patient, sections=parts, metadata=metadata)
    return with_annotations(bare, annotations)
