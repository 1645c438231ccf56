"""Read the entities of a JSON record, in the shapes that tools and scripts give them."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import repeat, starmap
from pathlib import Path
from typing import NamedTuple

from app.formats.core.json_files import JsonObject, flattened, mapping, offset, rows, string
from app.formats.core.links import code_with_system
from app.formats.core.reading import Offsets, ReadContext
from app.formats.core.record_builder import RecordBuilder, Spans
from app.formats.shared.features import SortedFeatures, sort_features
from app.formats.shared.offsets import (
    Move,
    fitting_correction,
    from_inclusive_ends,
    from_lf_line_ends,
    from_tokens,
    from_utf16,
    unmoved,
)
from cner_model.text import CnerError, Link, Message
from cner_model.text.labels import FLAG_VALUE
from cner_model.text.links import CODE_TYPE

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
    *("fragments", "id", "attributes", "note"),
}
_SCORE_FIELDS = ("confidence", "score", "prob", "probability")
_STANDARD_FORM = re.compile(".*(norm|standard|concept|标准|规范).*", re.I)
_NO_FEATURE = re.compile("value|name|span|u?uid|colou?r", re.I)
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class _ParsedEntity(NamedTuple):
    label: str
    spans: Spans
    quoted: str | None
    fields: JsonObject
    features: SortedFeatures
    confidence: float | None


def add_entities(
    builder: RecordBuilder,
    entities: Sequence[object],
    counting: Offsets | None,
    path: Path,
    line: int,
    tokens: Sequence[str] = (),
) -> list[Link]:
    """Add the entities to the builder, and return their codes.

    `counting` is what their tool's offsets count, if known. `tokens` are the record's, if listed.
    """
    codes: list[Link] = []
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
        fields, features = one.fields, one.features
        entity_id = f"T{len(builder.entities) + 1}" if needs_ids else string(fields, "id", "")
        builder.add(
            one.label,
            [move(*span) for span in one.spans],
            one.quoted,
            entity_id=entity_id,
            attributes=features.attributes | _attributes(fields),
            note="\n".join(filter(None, [string(fields, "note", ""), features.note])),
            confidence=one.confidence,
        )
        for code in features.codes:
            value = code_with_system(code.value, code.system or builder.entities[-1].label)
            target = (("", entity_id),)
            codes.append(Link(f"N{len(codes) + 1}", "normalisation", CODE_TYPE, target, value))

    needs_ids = any(one.features.codes for one in written) and len(written) > len(
        {str(one.fields["id"]) for one in written if one.fields.get("id") not in (None, "")}
    )
    move = _move(builder, written, counting, tokens or builder.text.split())
    if _may_count_tokens(builder, written, tokens):
        raise CnerError(
            "The offsets may count words and not characters. Give each entity its “text”, which "
            "settles that, or say that they count characters (--offsets)."
        )
    builder.add_each(path, zip(repeat(line), written), add)
    return codes


def are_predictions(builder: RecordBuilder) -> bool:
    """Tell whether a model gave the entities. Some tools give a person's the score 1."""
    return any(one.confidence not in (None, 1) for one in builder.entities)


def _parsed(entity: object, text: str, context: ReadContext) -> _ParsedEntity:
    fields = _named(entity) if isinstance(entity, list) else entity
    if not isinstance(fields, dict):
        raise CnerError(
            "An entity must be an object, or a list of start, end and label. "
            "To take only the text, leave the labels out (--text-only)."
        )
    label_field = next((key for key in _LABEL_FIELDS if key in fields), "label")
    mention = next((key for key in _MENTION_FIELDS if key != label_field and fields.get(key)), None)
    spans = _spans(fields)
    others = {key: value for key, value in fields.items() if key not in _KNOWN_FIELDS}
    score = next((key for key in _SCORE_FIELDS if _is_share(others.get(key))), None)
    mention = mention or next(
        (key for key, value in others.items() if _is_mention(key, value, text, spans)), None
    )
    features = _features(
        {key: others[key] for key in others if key not in (mention, score)}, context
    )
    quoted = string(fields, mention) if mention else None
    confidence = float(fields[score]) if score else None
    label = string(fields, label_field)
    return _ParsedEntity(label, spans, quoted or None, fields, features, confidence)


def _is_share(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 1


def _is_mention(key: str, value: object, text: str, spans: Spans) -> bool:
    """Tell whether a field of any name quotes the entity, perhaps with an inclusive end."""
    if not isinstance(value, str) or not value or _STANDARD_FORM.fullmatch(key):
        return False
    if key in _NAME_FIELDS:
        return value in text
    return any(value in (text[start:end], text[start : end + 1]) for start, end in spans)


def _features(others: JsonObject, context: ReadContext) -> SortedFeatures:
    """Sort an entity's other words and flags, and name the fields that are neither."""
    if not others:
        return SortedFeatures({}, [], "")
    labels = context.options.known_labels
    known = {one.name.casefold(): one.name for label in labels for one in label.attributes}
    features = {}
    for key, value in others.items():
        if value is True or (isinstance(value, str) and not _NO_FEATURE.fullmatch(key)):
            features[known.get(key.casefold(), key)] = FLAG_VALUE if value is True else value
        elif value:
            context.warn(
                Message("Some fields of the entities were not read"),
                key,
                Message("To keep them, put them under each entity's “attributes”."),
            )
    return sort_features(flattened(features), context)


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


def _may_count_tokens(
    builder: RecordBuilder, written: list[_ParsedEntity], tokens: Sequence[str]
) -> bool:
    """Tell whether offsets without mentions would mean other words if they counted tokens."""
    text = builder.text
    if builder.context.options.offsets or any(
        one.quoted or one.fields.keys() & {"fragments", "start_offset", "start_char", "token_start"}
        for one in written
    ):
        return False
    spans = [span for one in written for span in one.spans]
    if not spans:
        return False
    if not tokens and all(_cuts_a_word(text, *span) for span in spans):
        tokens = text.split()
    moved = list(starmap(from_tokens(text, tokens).move, spans))
    return moved != spans and (0, 0) not in moved


def _cuts_a_word(text: str, *edges: int) -> bool:
    return any(re.fullmatch("[A-Za-z]{2}", text[edge - 1 : edge + 1]) for edge in edges)


def _move(
    builder: RecordBuilder,
    written: list[_ParsedEntity],
    counting: Offsets | None,
    tokens: Sequence[str],
) -> Move | None:
    """Return the function that converts the entities' offsets, or None if that is unknown."""
    text = builder.text
    if all("fragments" in one.fields for one in written):
        return unmoved
    if any(one.quoted for one in written):
        by_tokens = partial(from_tokens, tokens=tokens)
        correction = fitting_correction(
            text, written, from_utf16, from_lf_line_ends, from_inclusive_ends, by_tokens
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
