"""Save workbooks without openpyxl's temporary files, which would put patient text in TEMP."""

from collections.abc import Iterator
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
from openpyxl.styles import Font
from openpyxl.worksheet._write_only import WriteOnlyWorksheet
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from app.formats.tables.plain_sheet import PlainSheet


def save_workbook(book: Workbook, path: Path) -> None:
    """Write a workbook to the path and nowhere else. A full disk raises an `OSError`."""
    with path.open("wb") as stream, ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        _Writer(book, archive).write_data()


class StreamedWorkbook:
    """A workbook whose rows wait in scratch files in one folder, and not in memory."""

    def __init__(self, folder: Path, scratch_files: ExitStack) -> None:
        self.book = Workbook(write_only=True)
        self._folder, self._scratch_files = folder, scratch_files

    def new_sheet(self, title: str) -> Any:
        # The system removes such a file even if the process is killed.
        scratch = TemporaryFile(dir=self._folder)  # noqa: SIM115
        sheet = _StreamedSheet(self.book, title, scratch)
        self._scratch_files.callback(sheet.discard)
        book: Any = self.book
        book._add_sheet(sheet)
        return sheet

    def new_plain_sheet(self, title: str) -> PlainSheet:
        sheet = self.new_sheet(title)
        heading = WriteOnlyCell(sheet)
        heading.font = Font(name="Calibri", size=11, bold=True)
        sheet.plain = plain = PlainSheet(sheet.scratch, heading.style_id)
        return plain


@contextmanager
def streamed_workbook(path: Path) -> Iterator[StreamedWorkbook]:
    """Save the workbook when the block ends without an error."""
    with ExitStack() as scratch_files:
        streamed = StreamedWorkbook(path.parent, scratch_files)
        yield streamed
        save_workbook(streamed.book, path)


class _StreamedSheet(WriteOnlyWorksheet):
    _writer: Any
    _rows: Any
    plain: PlainSheet | None = None
    """What writes the rows in openpyxl's place, if anything does."""

    def __init__(self, book: Workbook, title: str, scratch: Any) -> None:
        super().__init__(book, title)
        self.scratch = scratch

    def _get_writer(self) -> None:
        if self._writer is None:
            self._writer = WorksheetWriter(self, self.scratch)
            self._writer.write_top()

    def discard(self) -> None:
        # After a failed write, closing fails too, and must not hide the first error.
        for unfinished in filter(None, (self._rows, self._writer, self.scratch)):
            with suppress(Exception):
                unfinished.close()


class _Writer(ExcelWriter):
    _archive: ZipFile

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts, ws._drawing.images = ws._charts, ws._images
        ws._rels, xml = _finished(ws)
        is_huge = xml.tell() > ZIP64_LIMIT // 2
        xml.seek(0)
        with self._archive.open(ws.path[1:], "w", force_zip64=is_huge) as part:
            copyfileobj(xml, part)
        self.manifest.append(ws)


def _finished(sheet: Any) -> tuple[RelationshipList, IO[bytes]]:
    """End a sheet's XML, and return it with the sheet's links to other parts."""
    if not isinstance(sheet, _StreamedSheet):
        writer: Any = WorksheetWriter(sheet, BytesIO())
        writer.write()
    elif sheet.plain:
        sheet.plain.close()
        return RelationshipList(), sheet.scratch
    else:
        sheet.close()
        writer = sheet._writer
    return writer._rels, writer.out
