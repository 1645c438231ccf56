"""CCKS 2019 and 2020: JSON lines of `originalText` and `entities`, ends exclusive."""

from collections.abc import Iterator
from functools import partial
from itertools import repeat

from app.formats.draft import Draft
from app.formats.format import Source
from app.formats.json_fields import refuse_unread_labels
from app.formats.json_files import array, as_object, objects, offset, string
from app.formats.json_records import record_name
from app.formats.reading import Reading
from cner_model.text import Record


def read(source: Source, reading: Reading) -> Iterator[Record]:
    for ordinal, (line, item) in enumerate(objects(source.path, reading), 1):
        with reading.at(source.path, line):
            refuse_unread_labels(item, {"id", "originalText", "entities"}, reading)
            name = record_name(item, source.path, ordinal)
            draft = Draft(reading, name, string(item, "originalText"))
            if reading.options.text_only or item.get("entities") is None:
                yield draft.record(confirmed=())
                continue
            draft.each(
                source.path, zip(repeat(line), array(item, "entities")), partial(_add, draft)
            )
            yield draft.record()


def _add(draft: Draft, _line: int, written: object) -> None:
    entity = as_object(written)
    span = offset(entity.get("start_pos")), offset(entity.get("end_pos"))
    draft.add(string(entity, "label_type"), [span])
