"""Write the same rows as each kind of workbook.

`merged` is a column, a first row and a last row, counted from 0.
"""

import zipfile
from html import escape
from struct import pack

from openpyxl import load_workbook

from tests.corpus_files import workbook


def xlsx(path, rows, merged=None):
    book = load_workbook(workbook(path, 病历=rows))
    if merged:
        column, first, last = (one + 1 for one in merged)
        book.active.merge_cells(None, first, column, last, column)
    book.save(path)
    return path


def xls(path, rows, merged=None):
    """Write a BIFF8 stream in a compound file."""

    def record(kind, data=b""):
        return pack("<HH", kind, len(data)) + data

    def start(kind):
        return record(0x809, pack("<HHHHII", 0x600, kind, 0, 1997, 0, 6))

    cells = b""
    for row, column, value in _cells(rows):
        place = pack("<HHH", row, column, 0)
        if isinstance(value, str):
            text = value.encode("utf-16-le")
            cells += record(0x204, place + pack("<HB", len(text) // 2, 1) + text)
        else:
            cells += record(0x203, place + pack("<d", value))
    if merged:
        cells += record(0xE5, pack("<5H", 1, *merged[1:], merged[0], merged[0]))
    name = b"\0\0\2\1" + "病历".encode("utf-16-le")
    head = start(5) + record(0x42, pack("<H", 1200))
    head += record(0x85, pack("<I", len(head) + 12 + len(name)) + name) + record(0xA)
    stream = head + start(0x10) + cells + record(0xA)
    return _compound_file(path, stream.ljust(4096 + len(stream) // 512 * 512, b"\0"))


def _compound_file(path, stream):
    def entry(name, kind, child, first, size):
        spelt = f"{name}\0".encode("utf-16-le")
        links = pack("<HBBiii36xiQ", len(spelt), kind, 1, -1, -1, child, first, size)
        return spelt.ljust(64, b"\0") + links

    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + pack(
        "<16x5H6x10i", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    chain = [-3, -2, *range(3, 2 + len(stream) // 512), -2]
    folder = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, len(stream))
    sectors = (one.ljust(512, b"\xff") for one in (header, pack(f"<{len(chain)}i", *chain)))
    path.write_bytes(b"".join(sectors) + folder.ljust(512, b"\0") + stream)
    return path


def ods(path, rows, merged=None):
    def cell(value, height):
        number = f'o:value-type="float" o:value="{value}"' if isinstance(value, int) else ""
        lines = escape(str(value or "")).replace("\t", "<x:tab/>").replace("\n", "</x:p><x:p>")
        span = f't:number-rows-spanned="{height}"'
        return f"<t:table-cell {number} {span}><x:p>{lines}</x:p></t:table-cell>"

    names = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in {"o": "office", "t": "table", "x": "text"}.items()
    )
    body = _markup(rows, merged, "t:table-row", cell, "<t:covered-table-cell/>")
    rest = '<t:table-row t:number-rows-repeated="999999"><t:table-cell/></t:table-row>'
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            f'<o:document-content {names}><o:body><o:spreadsheet><t:table t:name="病历">'
            f"{body}{rest}</t:table></o:spreadsheet></o:body></o:document-content>",
        )
    return path


def web_page(path, rows, merged=None):
    def cell(value, height):
        lines = escape(str(value or "")).replace("\n", "<br>\n")
        return f"<td rowspan={height}>\n {lines}</td>"

    body = _markup(rows, merged, "tr", cell, "")
    path.write_text(f'<html><meta charset="gbk"><table>{body}</table></html>', "gbk")
    return path


def excel_2003_xml(path, rows, merged=None):
    def cell(value, height):
        data = escape(str(value or "")).replace("\n", "&#10;")
        return f'<Cell ss:MergeDown="{height - 1}"><Data ss:Type="String">{data}</Data></Cell>'

    name = "urn:schemas-microsoft-com:office:spreadsheet"
    path.write_text(
        f'<?xml version="1.0"?><Workbook xmlns="{name}" xmlns:ss="{name}">'
        '<Worksheet ss:Name="病历">'
        f"<Table>{_markup(rows, merged, 'Row', cell, '<Cell/>')}</Table></Worksheet></Workbook>",
        "utf-8",
    )
    return path


def _cells(rows):
    for row, values in enumerate(rows):
        yield from ((row, column, one) for column, one in enumerate(values) if one is not None)


def _markup(rows, merged, row_tag, cell, covered):
    column, first, last = merged or (-1, 0, 0)

    def written(row, place, value):
        if place != column or not first <= row <= last:
            return cell(value, 1)
        return cell(value, last - first + 1) if row == first else covered

    return "".join(
        f"<{row_tag}>{''.join(written(row, *one) for one in enumerate(values))}</{row_tag}>"
        for row, values in enumerate(rows)
    )
