"""Read the entities of a JSON record, in the shapes that tools and scripts give them."""

import re
from collections.abc import Sequence
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from app.formats.core.json_files import JsonObject, flattened, mapping, offset, rows, string
from app.formats.core.reading import Offsets, ReadContext
from app.formats.core.record_builder import RecordBuilder, Spans
from app.formats.shared.offsets import (
    Move,
    fitting_correction,
    from_inclusive_ends,
    from_lf_line_ends,
    from_utf16,
    unmoved,
)
from cner_model.text import CnerError, Message
from cner_model.text.labels import FLAG_VALUE

_OFFSET_FIELDS = (
    ("start", "end"),
    ("start_offset", "end_offset"),
    ("begin", "end"),
    ("start_char", "end_char"),
)
_LABEL_FIELDS = ("label", "type", "entity_type", "tag", "category", "entity_group", "entity")
_MENTION_FIELDS = ("text", "mention", "entity", "word", "entity_text", "surface")
# These may hold the mention or its standard form.
_NAME_FIELDS = ("value", "name", "span")
_KNOWN_FIELDS = {
    *(name for pair in _OFFSET_FIELDS for name in pair),
    *_LABEL_FIELDS,
    *_MENTION_FIELDS,
    *("fragments", "id", "attributes", "note", "confidence"),
}
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class _ParsedEntity(NamedTuple):
    label: str
    spans: Spans
    quoted: str | None
    fields: JsonObject


def add_entities(
    builder: RecordBuilder,
    entities: Sequence[object],
    counting: Offsets | None,
    path: Path,
    line: int,
) -> None:
    """Add the entities to the builder. `counting` is what their tool's offsets count, if known."""
    written: list[_ParsedEntity] = []
    builder.add_each(
        path,
        zip(repeat(line), entities),
        lambda _, entity: written.append(_parsed(entity, builder.text, builder.context)),
    )

    def add(_: int, one: _ParsedEntity) -> None:
        if move is None:
            raise CnerError(
                "The text has a character such as 𠮷 or an emoji, which some tools count as two, "
                "so it is not known where this entity lies. Choose utf-16 if doccano or another "
                "web page made the offsets, and characters if a script did (--offsets)."
            )
        fields = one.fields
        confidence = fields.get("confidence")
        is_share = isinstance(confidence, int | float) and 0 <= confidence <= 1
        builder.add(
            one.label,
            [move(*span) for span in one.spans],
            one.quoted,
            entity_id=string(fields, "id", ""),
            attributes=_attributes(fields) if "attributes" in fields else None,
            note=string(fields, "note", ""),
            confidence=float(fields["confidence"]) if is_share else None,
        )

    move = _move(builder, written, counting)
    builder.add_each(path, zip(repeat(line), written), add)


def _parsed(entity: object, text: str, context: ReadContext) -> _ParsedEntity:
    fields = _named(entity) if isinstance(entity, list) else entity
    if not isinstance(fields, dict):
        raise CnerError(
            "An entity must be an object, or a list of start, end and label. "
            "To take only the text, leave the labels out (--text-only)."
        )
    label_field = next((key for key in _LABEL_FIELDS if key in fields), "label")
    mention = next((key for key in _MENTION_FIELDS if key != label_field and fields.get(key)), None)
    if not fields.keys() <= _KNOWN_FIELDS:
        names = (key for key in _NAME_FIELDS if isinstance(fields.get(key), str))
        mention = mention or next((key for key in names if fields[key] in text), None)
        for key in fields:
            if key not in _KNOWN_FIELDS and key != mention and fields[key]:
                context.warn(
                    Message("Some fields of the entities were not read"),
                    key,
                    Message("To keep them, put them under each entity's “attributes”."),
                )
    spans = _spans(fields)
    quoted = string(fields, mention) if mention else None
    return _ParsedEntity(string(fields, label_field), spans, quoted or None, fields)


def _named(values: list[object]) -> JsonObject | None:
    """Give field names to the values of `[start, end, label]` or `[label, start, end]`."""
    if len(values) != 3:
        return None
    label_first = isinstance(values[0], str) and type(values[2]) is int and not values[0].isdigit()
    names = ("label", "start", "end") if label_first else ("start", "end", "label")
    return dict(zip(names, values, strict=True))


def _spans(entity: JsonObject) -> Spans:
    if "fragments" in entity:
        return [(offset(start), offset(end)) for start, end in rows(entity, "fragments", 2)]
    for start, end in _OFFSET_FIELDS:
        if start in entity:
            return [(offset(entity[start]), offset(entity.get(end)))]
    raise CnerError(
        "An entity has neither “fragments” nor “start” and “end”. Rename its fields, choose the "
        "file's format (--format), or leave the labels out (--text-only)."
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


def _move(
    builder: RecordBuilder, written: list[_ParsedEntity], counting: Offsets | None
) -> Move | None:
    """Return the function that converts the entities' offsets, or None if that is unknown."""
    text = builder.text
    if all("fragments" in one.fields for one in written):
        return unmoved
    if any(one.quoted for one in written):
        correction = fitting_correction(
            text, written, from_utf16, from_lf_line_ends, from_inclusive_ends
        )
        if correction:
            builder.context.remark(correction.notice, builder.name)
        return correction.move if correction else unmoved
    astral = [found.start() for found in _ASTRAL.finditer(text)]
    spans = [span for one in written for span in one.spans]
    if not astral or all(end <= astral[0] for _, end in spans):
        return unmoved
    counting = builder.context.options.offsets or counting
    if counting is None:
        halves = {place + index + 1 for index, place in enumerate(astral)}
        if any(start in halves or end in halves for start, end in spans):
            counting = "characters"
        elif any(end > len(text) for _, end in spans):
            counting = "utf-16"
        else:
            return None
    return from_utf16(text).move if counting == "utf-16" else unmoved
