"""Read CLUENER: JSON lines whose `label` maps each label to mentions with inclusive offsets."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from app.formats.core.format import SourceFile
from app.formats.core.json_files import JsonObject, mapping, offset, rows
from app.formats.core.reading import ReadContext
from app.formats.json_family.records import JsonLine, lines_of, records_of
from cner_model.text import Record


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    return records_of(_converted(source.path, context), source.path, context)


def is_line(item: JsonObject) -> bool:
    labels = item.get("label")
    return (
        isinstance(labels, dict)
        and bool(labels)
        and all(isinstance(mentions, dict) for mentions in labels.values())
    )


def _converted(path: Path, context: ReadContext) -> Iterator[JsonLine]:
    for line in lines_of(path, context):
        with context.at(path, line.number):
            fields = {key: value for key, value in line.fields.items() if key != "label"}
            # The test file has no `label` at all.
            if line.fields.get("label") is not None and not context.options.text_only:
                fields["entities"] = list(_entities(mapping(line.fields, "label")))
            yield replace(line, fields=fields)


def _entities(labels: JsonObject) -> Iterator[JsonObject]:
    for label in labels:
        mentions = mapping(labels, label)
        for mention in mentions:
            for first, last in rows(mentions, mention, 2):
                start, end = offset(first), offset(last)
                # Corpora that copy this layout sometimes end their spans as we do.
                end += end - start != len(mention)
                yield {"label": label, "start": start, "end": end, "text": mention}
