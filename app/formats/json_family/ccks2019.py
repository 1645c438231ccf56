"""Read CCKS 2019 and 2020: JSON lines of `originalText` and `entities`, with exclusive ends."""

from collections.abc import Iterator

from app.formats.core.format import SourceFile
from app.formats.core.json_files import JsonObject, offset, string
from app.formats.core.reading import ReadContext
from app.formats.core.record_builder import RecordBuilder
from app.formats.json_family.records import entity_keys, records_in_fixed_layout
from cner_model.text import Record


def is_line(item: JsonObject) -> bool:
    return "originalText" in item and ("start_pos" in entity_keys(item) or "text" not in item)


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    return records_in_fixed_layout(source.path, "originalText", _add, context)


def _add(builder: RecordBuilder, entity: JsonObject) -> None:
    span = offset(entity.get("start_pos")), offset(entity.get("end_pos"))
    builder.add(string(entity, "label_type"), [span])
