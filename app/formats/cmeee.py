"""CMeEE: one JSON array of `text` and nested `entities`. Editions differ in where spans end."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import repeat

from app.formats.draft import Draft
from app.formats.format import Source
from app.formats.json_fields import refuse_unread_labels
from app.formats.json_files import JsonObject, array, as_object, objects, offset, string
from app.formats.json_records import record_name
from app.formats.reading import Reading
from cner_model.text import CnerError, Message, Record


def read(source: Source, reading: Reading) -> Iterator[Record]:
    labelled, past_end = (False, 0) if reading.options.text_only else _survey(source, reading)
    for ordinal, (line, item) in enumerate(objects(source.path, reading), 1):
        with reading.at(source.path, line):
            refuse_unread_labels(item, {"id", "text", "entities"}, reading)
            name = record_name(item, source.path, ordinal)
            draft = Draft(reading, name, string(item, "text"))
            if not labelled or item.get("entities") is None:
                yield draft.record(confirmed=())
                continue
            entities = zip(repeat(line), array(item, "entities"))
            draft.each(source.path, entities, partial(_add, draft, past_end))
            yield draft.record()


def _add(draft: Draft, past_end: int, _line: int, written: object) -> None:
    entity = as_object(written)
    start, end = _offsets(entity)
    quoted = string(entity, "entity") if "entity" in entity else None
    draft.add(string(entity, "type"), [(start, end + past_end)], quoted)


def _survey(source: Source, reading: Reading) -> tuple[bool, int]:
    """Whether the file has labels, which a test file has not, and what to add to `end_idx`.

    The mentions vote once for the whole file, so that one faulty end is still found out.
    """
    votes: Counter[int] = Counter()
    labelled = False
    for _, item in objects(source.path, Reading(reading.options)):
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
        reading.warn(
            what,
            source.path.name,
            Message("Check that the entities are not one character too long."),
        )
    return labelled, int(votes[1] >= votes[0])


def _offsets(entity: JsonObject) -> tuple[int, int]:
    return offset(entity.get("start_idx")), offset(entity.get("end_idx"))
