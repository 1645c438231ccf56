"""A workbook's cell is read as it is shown."""

import zipfile

import pytest
import xlwt
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from tests.corpus_files import notices, put, read, workbook

SHOWN = "白细胞5×10⁹/L，CO₂正常，予50μg。"
PIECES = (
    *(("白细胞5×10", ""), ("9", "raised"), ("/L，CO", ""), ("2", "lowered")),
    *(("正常，予50", ""), ("m", "symbol"), ("g。", ""), ("有糖尿病。", "struck")),
)


def marked_up(**templates):
    return "".join(templates.get(look, "{}").format(text) for text, look in PIECES)


def inline_xlsx(folder):
    fonts = {
        "": InlineFont(strike=False),
        "raised": InlineFont(vertAlign="superscript"),
        "lowered": InlineFont(vertAlign="subscript"),
        "symbol": InlineFont(rFont="Symbol"),
        "struck": InlineFont(strike=True),
    }
    cell = CellRichText([TextBlock(fonts[look], text) for text, look in PIECES])
    return workbook(folder / "a.xlsx", notes=[["id", "text"], [1, cell]])


def shared_xlsx(folder):
    """As Excel saves it, with the runs in the table of shared strings."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    with zipfile.ZipFile(inline_xlsx(folder)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    before, _, rest = parts["xl/worksheets/sheet1.xml"].rpartition('t="inlineStr"><is>')
    runs, _, after = rest.partition("</is>")
    parts["xl/worksheets/sheet1.xml"] = f'{before}t="s"><v>0</v>{after}'
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{main}"><si>{runs}</si></sst>'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        "</Types>", f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    )
    return zipped(folder / "b.xlsx", parts)


def xls(folder):
    fonts = {
        "": "bold on",
        "raised": "escapement superscript",
        "lowered": "escapement subscript",
        "symbol": "name Symbol",
        "struck": "struck_out on",
    }
    book = xlwt.Workbook()
    sheet = book.add_sheet("notes")
    sheet.write(0, 0, "text")
    sheet.write_rich_text(1, 0, [(text, xlwt.easyfont(fonts[look])) for text, look in PIECES])
    book.save(folder / "a.xls")
    return folder / "a.xls"


def zipped(path, parts):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def ods(folder):
    looks = {
        "raised": 'style:text-position="33% 58%"',
        "lowered": 'style:text-position="sub 58%"',
        "symbol": 'style:font-name="Symbol" style:text-position="0% 100%"',
        "struck": 'style:text-line-through-style="solid"',
    }
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties {given}/></style:style>'
        for name, given in looks.items()
    )
    text = marked_up(
        **{one: f'<text:span text:style-name="{one}">{{}}</text:span>' for one in looks}
    )
    rows = "".join(
        f"<table:table-row><table:table-cell><text:p>{cell}</text:p></table:table-cell>"
        "</table:table-row>"
        for cell in ("text", text)
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    content = (
        f"<office:document-content {spaces}>{styles}<office:body><office:spreadsheet>"
        f'<table:table table:name="notes">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(folder / "a.ods", {"content.xml": content})


def excel_2003(folder):
    text = marked_up(
        raised="<html:Sup>{}</html:Sup>",
        lowered="<html:Sub>{}</html:Sub>",
        symbol='<html:Font html:Face="Symbol">{}</html:Font>',
        struck="<html:S><html:Font>{}</html:Font></html:S>",
    )
    rows = "".join(f"<Row><Cell><Data>{cell}</Data></Cell></Row>" for cell in ("text", text))
    content = (
        '<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" '
        f'xmlns:html="http://www.w3.org/TR/REC-html40"><Worksheet>{rows}</Worksheet></Workbook>'
    )
    return put(folder, {"a.xls": content})


def web_page(folder):
    text = marked_up(
        raised="<sup>{}</sup>",
        lowered="<sub>{}</sub>",
        symbol='<font face="Symbol">{}</font>',
        struck='<s>{0}</s><span style="text-decoration: line-through">{0}</span>',
    )
    return put(folder, {"a.xls": f"<table><tr><td>text</td></tr><tr><td>{text}</td></tr></table>"})


@pytest.mark.parametrize("saved", [inline_xlsx, shared_xlsx, xls, ods, excel_2003, web_page])
def test_raised_lowered_symbol_and_struck_out_runs(tmp_path, saved):
    corpus = read(saved(tmp_path))
    assert [record.text for record in corpus.records] == [SHOWN]
    assert "struck-out text" in notices(corpus)


def test_a_row_that_is_struck_out_whole_is_left_out_and_named(tmp_path):
    book = Workbook()
    for row in (["id", "text"], [1, "误录。"], [2, "头痛。"]):
        book.active.append(row)
    for cell in book.active[2]:
        cell.font = Font(strike=True)
    book.save(tmp_path / "a.xlsx")
    corpus = read(tmp_path)
    assert [record.text for record in corpus.records] == ["头痛。"]
    assert "was left out (1): a.xlsx:2" in notices(corpus)
