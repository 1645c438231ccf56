"""Read CMeEE: one JSON array of `text` and `entities`. Editions differ in where spans end."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from app.formats.core.format import SourceFile
from app.formats.core.json_files import JsonObject, array, as_object, objects, offset, string
from app.formats.core.reading import ReadContext
from app.formats.core.record_builder import RecordBuilder
from app.formats.json_family.records import entity_keys, records_in_fixed_layout
from cner_model.text import CnerError, Message, Record


def is_line(item: JsonObject) -> bool:
    return "start_idx" in entity_keys(item)


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    labelled, past_end = (
        (False, 0) if context.options.text_only else _find_end_convention(source, context)
    )
    add_entity = partial(_add, past_end) if labelled else None
    return records_in_fixed_layout(source.path, "text", add_entity, context)


def _add(past_end: int, builder: RecordBuilder, entity: JsonObject) -> None:
    start, end = _offsets(entity)
    quoted = string(entity, "entity") if "entity" in entity else None
    builder.add(string(entity, "type"), [(start, end + past_end)], quoted)


def _find_end_convention(source: SourceFile, context: ReadContext) -> tuple[bool, int]:
    """Return whether the file has any labels, and what must be added to each `end_idx`.

    Most mentions decide for the whole file, so that a single faulty end is still reported.
    """
    votes: Counter[int] = Counter()
    labelled = False
    for _, item in objects(source.path, ReadContext(context.options)):
        with suppress(CnerError):
            labelled |= bool(item.get("entities"))
            for entity in map(as_object, array(item, "entities")):
                start, end = _offsets(entity)
                votes[len(string(entity, "entity")) - (end - start)] += 1
    if labelled and not votes[0] + votes[1]:
        what = Message(
            "Some files do not show where their entities end, so each end offset was "
            "taken as the last character"
        )
        context.warn(
            what,
            source.path.name,
            Message("Check that the entities are not one character too long."),
        )
    return labelled, int(votes[1] >= votes[0])


def _offsets(entity: JsonObject) -> tuple[int, int]:
    return offset(entity.get("start_idx")), offset(entity.get("end_idx"))
