"""CMeEE: one JSON array of `text` and nested `entities`. Editions differ in where spans end."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import repeat

from app.formats.checks.json_fields import refuse_unread_labels
from app.formats.core.format import SourceFile
from app.formats.core.json_files import JsonObject, array, as_object, objects, offset, string
from app.formats.core.reading import ReadContext
from app.formats.core.record_builder import RecordBuilder
from app.formats.json_family.records import record_name
from cner_model.text import CnerError, Message, Record


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    labelled, past_end = (False, 0) if context.options.text_only else _survey(source, context)
    for ordinal, (line, item) in enumerate(objects(source.path, context), 1):
        with context.at(source.path, line):
            refuse_unread_labels(item, {"id", "text", "entities"}, context)
            name = record_name(item, source.path, ordinal)
            builder = RecordBuilder(context, name, string(item, "text"))
            if not labelled or item.get("entities") is None:
                yield builder.record(confirmed=())
                continue
            entities = zip(repeat(line), array(item, "entities"))
            builder.each(source.path, entities, partial(_add, builder, past_end))
            yield builder.record()


def _add(builder: RecordBuilder, past_end: int, _line: int, written: object) -> None:
    entity = as_object(written)
    start, end = _offsets(entity)
    quoted = string(entity, "entity") if "entity" in entity else None
    builder.add(string(entity, "type"), [(start, end + past_end)], quoted)


def _survey(source: SourceFile, context: ReadContext) -> tuple[bool, int]:
    """Whether the file has labels, which a test file has not, and what to add to `end_idx`.

    The mentions vote once for the whole file, so that one faulty end is still found out.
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
