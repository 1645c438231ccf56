"""Read a PDF as one record, and refuse one whose text is a picture or cannot be decoded."""

import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from app.formats.core import limits
from app.formats.core.format import SourceFile
from app.formats.core.problems import listed
from app.formats.core.reading import ReadContext
from app.formats.core.record_builder import RecordBuilder
from app.formats.pdf.lines import TextLine, lines_of, text_of
from app.formats.shared.typography import UNKNOWN, UNKNOWN_SYMBOLS
from cner_model.text import CnerError, Message, Record

if TYPE_CHECKING:
    from app.formats.pdf.pages import PdfPage

FILE_BYTES = 256 * limits.MEGABYTE
PAGES = 2_000

_UNKNOWN_SHARE = 0.05
"""A page with more unidentified characters than this has an unreadable font, not an odd sign."""
# PDFium must not be called from two threads at once, and a preview can overlap an import.
_PDFIUM = threading.Lock()


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    limits.check_size(source.path, FILE_BYTES)
    pages: list[list[TextLine]] = []
    scans, undecodable = [], []
    with _PDFIUM:
        for number, page in enumerate(_pages(source.path), 1):
            if page.is_scan:
                scans.append(number)
            elif _is_undecodable(page):
                undecodable.append(number)
            if page.is_recognised:
                what = Message("The text of some scans was recognised by OCR and may have errors")
                context.warn(
                    what,
                    source.path.name,
                    Message("Compare these records with the original files."),
                )
            pages.append(lines_of(page.characters))
    _refuse_unreadable(scans, undecodable, len(pages))
    text = text_of(pages)
    if UNKNOWN in text:
        context.warn(UNKNOWN_SYMBOLS, source.path.name)
    if text:
        yield RecordBuilder(context, source.path.stem, text).record(confirmed=())
    else:
        context.warn_of_empty_file(source.path)


def _pages(path: Path) -> Iterator["PdfPage"]:
    # PDFium is loaded only when a PDF is read.
    import pypdfium2

    from app.formats.pdf.pages import read_page

    try:
        with path.open("rb") as stream, closing(pypdfium2.PdfDocument(stream)) as document:
            if len(document) > PAGES:
                raise CnerError(
                    "The file has more pages than the limit of {limit:,}. Divide it.", limit=PAGES
                )
            document.init_forms()
            characters = 0
            for index in range(len(document)):
                page = read_page(document, index)
                characters += len(page.characters)
                limits.check_length(characters)
                yield page
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise CnerError(
                "The PDF has a password. Open it, and save a copy without the password."
            ) from error
        raise CnerError(
            "The file is damaged, or is not a PDF. Export it again from the program that made it."
        ) from error


def _is_undecodable(page: "PdfPage") -> bool:
    unknown = sum(
        one.text == UNKNOWN or unicodedata.category(one.text[0]) == "Co" for one in page.characters
    )
    return unknown > _UNKNOWN_SHARE * len(page.characters)


def _refuse_unreadable(scans: list[int], undecodable: list[int], pages: int) -> None:
    if scans and len(scans) == pages:
        raise CnerError(
            "This PDF is a scan: its pages are pictures, with no text to read. "
            "Run text recognition (OCR) on it, or export the note as text or .docx."
        )
    if scans:
        raise CnerError(
            "Part of this PDF is a scan: these pages are pictures, with no text to read: {pages}. "
            "Run text recognition (OCR) on it, or save a copy without those pages.",
            pages=listed(scans, 20),
        )
    if undecodable:
        raise CnerError(
            "A font of this PDF does not say which characters it draws, so the text of these pages "
            "would be garbled: {pages}. Run text recognition (OCR) on it, or export the note as "
            "text or .docx.",
            pages=listed(undecodable, 20),
        )
