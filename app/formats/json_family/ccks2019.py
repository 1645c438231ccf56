"""CCKS 2019 and 2020: JSON lines of `originalText` and `entities`, ends exclusive."""

from collections.abc import Iterator
from functools import partial
from itertools import repeat

from app.formats.checks.json_fields import refuse_unread_labels
from app.formats.core.format import SourceFile
from app.formats.core.json_files import array, as_object, objects, offset, string
from app.formats.core.reading import ReadContext
from app.formats.core.record_builder import RecordBuilder
from app.formats.json_family.records import record_name
from cner_model.text import Record


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    for ordinal, (line, item) in enumerate(objects(source.path, context), 1):
        with context.at(source.path, line):
            refuse_unread_labels(item, {"id", "originalText", "entities"}, context)
            name = record_name(item, source.path, ordinal)
            builder = RecordBuilder(context, name, string(item, "originalText"))
            if context.options.text_only or item.get("entities") is None:
                yield builder.record(confirmed=())
                continue
            builder.each(
                source.path, zip(repeat(line), array(item, "entities")), partial(_add, builder)
            )
            yield builder.record()


def _add(builder: RecordBuilder, _line: int, written: object) -> None:
    entity = as_object(written)
    span = offset(entity.get("start_pos")), offset(entity.get("end_pos"))
    builder.add(string(entity, "label_type"), [span])
