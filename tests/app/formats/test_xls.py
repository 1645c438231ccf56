"""A binary .xls workbook reads as the same table saved as .xlsx does."""

import zipfile
from datetime import date, datetime, time
from struct import pack

import pytest
import xlwt

from app.formats.tables import xls
from tests import workbook_files
from tests.corpus_files import notices, problems, read, table


def saved(folder, book):
    book.save(folder / "a.xls")
    return folder / "a.xls"


def sheet_with(book, *headings, name="notes"):
    sheet = book.add_sheet(name)
    for column, heading in enumerate(headings):
        sheet.write(0, column, heading)
    return sheet


@pytest.mark.parametrize("counts_from_1904", [False, True])
def test_numbers_are_read_as_their_formats_show_them(tmp_path, counts_from_1904):
    cells = {
        "id": (7, "000000"),
        "text": ("头痛。", "General"),
        "day": (date(2024, 3, 5), "yyyy-mm-dd"),
        "moment": (datetime(2024, 3, 5, 8, 30), "yyyy-mm-dd hh:mm"),
        "hour": (time(8, 30), "hh:mm"),
        "dose": (0.1 + 0.2, "General"),
        "count": (0, "General"),
        "urgent": (False, "General"),
        "serial": (99999999, "yyyy-mm-dd"),
    }
    book = xlwt.Workbook()
    book.dates_1904 = counts_from_1904
    sheet = sheet_with(book, *cells)
    for column, (value, number_format) in enumerate(cells.values()):
        sheet.write(1, column, value, xlwt.easyxf(num_format_str=number_format))
    (record,) = table(saved(tmp_path, book))
    assert record.name == "000007"
    assert record.metadata == {
        "day": "2024-03-05",
        "moment": "2024-03-05 08:30:00",
        "hour": "08:30:00",
        "dose": "0.3",
        "count": "0",
        "urgent": "FALSE",
        "serial": "99999999",
    }


def test_a_cell_that_is_struck_out_whole_and_a_hidden_sheet_are_left_out(tmp_path):
    book = xlwt.Workbook()
    sheet, hidden = sheet_with(book, "text"), sheet_with(book, "text", name="old")
    sheet.write(1, 0, "误录。", xlwt.easyxf("font: struck_out on"))
    sheet.write(2, 0, "头痛。")
    hidden.write(1, 0, "发热。")
    hidden.visibility = 1
    corpus = read(saved(tmp_path, book))
    assert [record.text for record in corpus.records] == ["头痛。"]
    assert "was left out (1): a.xls:2" in notices(corpus)
    assert "a.xls: old" in notices(corpus)


def test_a_rare_character_does_not_move_the_runs_after_it(tmp_path):
    book = xlwt.Workbook()
    runs = ["𬌗10", ("9", xlwt.easyfont("escapement superscript")), "/L"]
    sheet_with(book, "text").write_rich_text(1, 0, runs)
    assert table(saved(tmp_path, book))[0].text == "𬌗10⁹/L"


def test_a_rare_character_may_be_divided_between_two_pieces_of_a_long_text(tmp_path):
    book = xlwt.Workbook()
    sheet, texts = sheet_with(book, "text"), ["𬌗" * 5000, "咬" + "𬌗" * 5000]
    for row, text in enumerate(texts, 1):
        sheet.write(row, 0, text)
    assert [record.text for record in table(saved(tmp_path, book))] == texts


def test_an_error_value_is_refused_as_text(tmp_path):
    book = xlwt.Workbook()
    sheet_with(book, "text").row(1).set_cell_error(0, "#NAME?")
    assert "has put the error #NAME?" in problems(saved(tmp_path, book))[0]


def test_a_password_is_named(tmp_path):
    path = workbook_files.xls(tmp_path / "a.xls", [["text"], ["头痛"]])
    code_page, password = pack("<3H", 0x42, 2, 1200), pack("<3H", 0x2F, 2, 1)
    path.write_bytes(path.read_bytes().replace(code_page, password))
    assert "has a password" in problems(path, format="xlsx")[0]


def test_a_table_of_strings_that_never_ends_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(xls, "MEMORY_BYTES", 64 * 2**20)
    book = xlwt.Workbook()
    sheet_with(book, "x" * 207)
    path = saved(tmp_path, book)
    content = bytearray(path.read_bytes())
    start = content.index(b"x" * 207) - 7
    # The count of strings is huge, and the first string leads back to itself.
    content[start : start + 11] = pack("<iHBi", 2**31 - 1, 200, 4, -207)
    path.write_bytes(content)
    assert "damaged" in problems(path, format="xlsx")[0]


def test_an_xlsb_workbook_is_refused_with_the_remedy(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsb", "w") as archive:
        archive.writestr("xl/workbook.bin", b"\x83\1\0")
    assert "save it as .xlsx" in problems(tmp_path / "a.xlsb")[0]
