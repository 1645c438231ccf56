"""Read a plain text file as one record."""

from collections.abc import Iterator

from app.formats.core.format import SourceFile
from app.formats.core.reading import BOM, ReadContext
from app.formats.core.record_builder import RecordBuilder
from cner_model.text import CnerError, Record


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    text = context.text(source.path).removeprefix(BOM)
    builder = RecordBuilder(context, source.path.stem, text)
    refuse_binary(text, context)
    if text.strip():
        yield builder.record(confirmed=())
    else:
        context.warn_of_empty_file(source.path)


def refuse_binary(text: str, context: ReadContext) -> None:
    """Raise if a text holds NUL characters, unless the person chose its encoding."""
    if "\0" in text and context.options.encoding is None:
        raise CnerError(
            "The file holds NUL characters, so it is binary, or UTF-16 without a BOM. "
            "Save it as UTF-8, or choose its encoding (--encoding)."
        )
