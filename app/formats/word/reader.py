"""Read a Word file as one record."""

from collections.abc import Iterator

from app.formats.core import limits
from app.formats.core.format import SourceFile
from app.formats.core.reading import ReadContext
from app.formats.core.record_builder import RecordBuilder
from app.formats.shared.office_files import check_archive, damage_explained
from app.formats.shared.typography import UNKNOWN, UNKNOWN_SYMBOLS
from app.formats.word.body import PICTURES, Body
from app.formats.word.package import Package, W
from cner_model.text import CnerError, Message, Record


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    check_archive(source.path)
    remarks: list[Message] = []
    lines, length = [], 0
    with source.path.open("rb") as stream, damage_explained():
        package = Package(stream)
        for line in Body(package, remarks).lines():
            lines.append(line)
            length += len(line) + 1
            limits.check_length(length - 1)
        margins = package.parts("header", "footer", "comments")
    text = "\n".join(lines).rstrip("\n")
    if any(one.text for root in margins for one in root.iter(f"{W}t")):
        what = Message("The headers, footers or comments of some documents were not read")
        context.remark(what, source.path.name)
    if UNKNOWN in text:
        remarks.append(UNKNOWN_SYMBOLS)
    if PICTURES in remarks and not text.strip():
        raise CnerError(
            "The document holds only pictures, with no text to read. "
            "Run text recognition (OCR) on them."
        )
    for what in remarks:
        context.warn(what, source.path.name)
    if text.strip():
        yield RecordBuilder(context, source.path.stem, text).record(confirmed=())

    else:
        context.warn_of_empty_file(source.path)
