"""Plain text: one record a file."""

from collections.abc import Iterator

from app.formats.draft import Draft
from app.formats.format import Source
from app.formats.reading import BOM, Reading
from cner_model.text import CnerError, Message, Record


def read(source: Source, reading: Reading) -> Iterator[Record]:
    text = reading.text(source.path).removeprefix(BOM)
    draft = Draft(reading, source.path.stem, text)
    refuse_binary(text, reading)
    if text.strip():
        yield draft.record(confirmed=())
    else:
        reading.warn(Message("Empty files were skipped"), source.path.name)


def refuse_binary(text: str, reading: Reading) -> None:
    if "\0" in text and reading.options.encoding is None:
        raise CnerError(
            "The file holds NUL characters, so it is binary, or UTF-16 without a BOM. "
            "Save it as UTF-8, or choose its encoding (--encoding)."
        )
