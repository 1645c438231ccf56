"""Save workbooks without openpyxl's temporary files, which would put patient text in TEMP."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.packaging.relationship import RelationshipList
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from app.formats.tables.plain_sheet import PlainSheet, SheetLayout


def save_workbook(
    book: Workbook, path: Path, plain_sheets: Mapping[str, PlainSheet] | None = None
) -> None:
    """Write a workbook to the path and nowhere else. A full disk raises an `OSError`.

    `plain_sheets` has, by title, the rows that were written in openpyxl's place.
    """
    with path.open("wb") as stream, ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        _Writer(book, archive, plain_sheets or {}).write_data()


class StreamedWorkbook:
    """A workbook whose rows wait in scratch files in one folder, and not in memory."""

    def __init__(self, folder: Path, scratch_files: ExitStack) -> None:
        self.book = Workbook(write_only=True)
        self.sheets: dict[str, PlainSheet] = {}
        self._folder, self._scratch_files = folder, scratch_files

    def new_plain_sheet(self, title: str, layout: SheetLayout | None = None) -> PlainSheet:
        layout = layout or SheetLayout()
        # The system removes such a file even if the process is killed.
        scratch = TemporaryFile(dir=self._folder)  # noqa: SIM115
        self._scratch_files.callback(_discard, scratch)
        sheet = self.book.create_sheet(title)
        # The workbook's own XML names each filter too.
        sheet.auto_filter.ref = layout.filter_range
        heading, body = WriteOnlyCell(sheet), WriteOnlyCell(sheet)
        heading.font = Font(name="Calibri", size=11, bold=True)
        if layout.wraps:
            body.alignment = Alignment("left", "top", wrap_text=True)
        self.sheets[sheet.title] = PlainSheet(scratch, layout, heading.style_id, body.style_id)
        return self.sheets[sheet.title]


@contextmanager
def streamed_workbook(path: Path) -> Iterator[StreamedWorkbook]:
    """Save the workbook when the block ends without an error."""
    with ExitStack() as scratch_files:
        streamed = StreamedWorkbook(path.parent, scratch_files)
        yield streamed
        save_workbook(streamed.book, path, streamed.sheets)


def _discard(scratch: IO[bytes]) -> None:
    # After a failed write, closing fails too, and must not hide the first error.
    with suppress(OSError):
        scratch.close()


class _Writer(ExcelWriter):
    _archive: ZipFile

    def __init__(
        self, book: Workbook, archive: ZipFile, plain_sheets: Mapping[str, PlainSheet]
    ) -> None:
        super().__init__(book, archive)
        self._plain_sheets = plain_sheets

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts, ws._drawing.images = ws._charts, ws._images
        ws._rels, xml = self._finished(ws)
        is_huge = xml.tell() > ZIP64_LIMIT // 2
        xml.seek(0)
        with self._archive.open(ws.path[1:], "w", force_zip64=is_huge) as part:
            copyfileobj(xml, part)
        self.manifest.append(ws)

    def _finished(self, sheet: Any) -> tuple[RelationshipList, IO[bytes]]:
        """End a sheet's XML, and return it with the sheet's links to other parts."""
        if plain := self._plain_sheets.get(sheet.title):
            plain.close()
            return RelationshipList(), plain.file
        writer: Any = WorksheetWriter(sheet, BytesIO())
        writer.write()
        return writer._rels, writer.out
