"""Convert a record's details to and from the fields of `jsonl` and `.cner.json`.

The details are its confirmed ranges, open layers, origin, split, patient, sections and metadata.
"""

from dataclasses import replace
from typing import cast, get_args

from app.formats.core.json_files import JsonObject, flattened, mapping, offset, rows, string
from app.formats.core.problems import excerpt
from app.formats.core.record_builder import not_a_range
from cner_model.text import CnerError, Record, Section, Split

_OPEN_LAYERS = ("relations", "codes")
_SPLIT_SYNONYMS = {"training": "train", "valid": "dev", "validation": "dev", "val": "dev"}


def details_of(record: Record) -> JsonObject:
    """Return a record's confirmed ranges and origin, and each other detail that is set."""
    optional = {
        "split": record.split,
        "patient": record.patient,
        "sections": record.sections,
        "metadata": dict(record.metadata),
        "open_layers": record.open_layers,
    }
    return {
        "confirmed": record.confirmed,
        "origin": "model" if record.model_labelled else "person",
        **{key: value for key, value in optional.items() if value},
    }


def confirmed_in(details: JsonObject, text: str) -> list[tuple[int, int]] | None:
    """Return the confirmed ranges that the details give, or None if they do not say."""
    if details.get("confirmed") is None:
        return [] if _by_model(details) else None
    return [_range(start, end, text) for start, end in rows(details, "confirmed", 2)]


def with_details(record: Record, details: JsonObject) -> Record:
    """Return the record with the origin, split, patient, sections and metadata of the details."""
    sections = (
        Section(string({"name": name}, "name"), *_range(start, end, record.text))
        for name, start, end in rows(details, "sections", 3)
    )
    return replace(
        record,
        model_labelled=_by_model(details),
        split=split_named(string(details, "split", "")),
        patient=string(details, "patient", ""),
        sections=tuple(sections),
        metadata=flattened(mapping(details, "metadata")),
        open_layers=_open_layers(details.get("open_layers") or []),
    )


def split_named(name: str) -> Split | None:
    """Return the split that a word such as `valid` means, or None for an empty word."""
    name = name.strip().lower()
    name = _SPLIT_SYNONYMS.get(name, name)
    if name and name not in get_args(Split):
        raise CnerError("The split “{name}” is not train, dev or test.", name=excerpt(name))
    return cast(Split, name) or None


def _open_layers(names: object) -> tuple[str, ...]:
    if not (isinstance(names, list) and all(name in _OPEN_LAYERS for name in names)):
        raise CnerError("The open layers must be a list of “relations”, “codes” or both.")
    return tuple(names)


def _by_model(details: JsonObject) -> bool:
    return details.get("origin") == "model"


def _range(first: object, last: object, text: str) -> tuple[int, int]:
    start, end = offset(first), offset(last)
    if not 0 <= start <= end <= len(text):
        raise not_a_range(start, end, text)
    return start, end
