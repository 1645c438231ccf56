"""Save workbooks without openpyxl's temporary files, which would put patient text in TEMP."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._write_only import WriteOnlyWorksheet
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter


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

    def __init__(self, book: Workbook, title: str, scratch: Any) -> None:
        super().__init__(book, title)
        self._scratch = scratch

    def _get_writer(self) -> None:
        if self._writer is None:
            self._writer = WorksheetWriter(self, self._scratch)
            self._writer.write_top()

    def discard(self) -> None:
        # After a failed write, closing fails too, and must not hide the first error.
        for unfinished in filter(None, (self._rows, self._writer, self._scratch)):
            with suppress(Exception):
                unfinished.close()


class _Writer(ExcelWriter):
    _archive: ZipFile

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts, ws._drawing.images = ws._charts, ws._images
        if isinstance(ws, _StreamedSheet):
            ws.close()
            writer = ws._writer
        else:
            writer = WorksheetWriter(ws, BytesIO())
            writer.write()
        ws._rels = writer._rels
        is_huge = writer.out.tell() > ZIP64_LIMIT // 2
        writer.out.seek(0)
        with self._archive.open(ws.path[1:], "w", force_zip64=is_huge) as part:
            copyfileobj(writer.out, part)
        self.manifest.append(ws)
