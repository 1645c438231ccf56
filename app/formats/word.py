"""`docx`: one record a file, a line for each paragraph, with table cells in reading order."""

from collections.abc import Iterator
from typing import Any

from app.formats import limits
from app.formats.draft import Draft
from app.formats.format import Source
from app.formats.reading import Reading
from app.formats.zipped import check_archive, damage_explained
from cner_model.text import Message, Record

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_NOT_TEXT = {
    f"{_W}del",
    f"{_W}moveFrom",
    f"{_W}pPr",
    f"{_W}rt",
    # A text box is stored twice, the second time for older programs.
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}
_UNREAD_PARTS = ("/header", "/footer", "/footnotes", "/endnotes", "/comments")


def read(source: Source, reading: Reading) -> Iterator[Record]:
    from docx import Document

    check_archive(source.path)
    with damage_explained():
        document = Document(str(source.path))
        # `Document.paragraphs` leaves out tracked insertions, form fields and text boxes.
        text = "".join(_pieces(document.element.body, 0)).rstrip("\n")
        has_margins = any(
            link.reltype.endswith(_UNREAD_PARTS) and b"</w:t>" in link.target_part.blob
            for link in document.part.rels.values()
        )
    if has_margins:
        what = Message("Documents whose headers, footers, footnotes or comments were not read")
        reading.remark(what, source.path.name)
    yield Draft(reading, source.path.stem, text).record(confirmed=())


def _pieces(element: Any, tables: int) -> Iterator[str]:
    if tables > limits.NESTING:
        raise limits.too_deep()
    for child in element:
        if child.tag == f"{_W}t":
            yield child.text or ""
        elif child.tag in _MARKS:
            yield _MARKS[child.tag]
        elif child.tag == f"{_W}tc":
            cell = "".join(_pieces(child, tables + 1))
            yield cell if cell.strip() else ""
        elif child.tag not in _NOT_TEXT:
            yield from _pieces(child, tables)
            if child.tag == f"{_W}p":
                yield "\n"
