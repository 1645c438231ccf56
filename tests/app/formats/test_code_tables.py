from datetime import datetime

import openpyxl
import pytest

from app.formats import ReadOptions
from app.formats.code_tables import read_code_sheets
from app.formats.core.reading import ReadContext
from cner_model.text import CnerError

ROWS = [("A00.0", "霍乱"), ("I10.x00", "高血压"), ("R51", "头痛")]


def read(path, code=None, name=None, **options):
    context = ReadContext(ReadOptions(**options))
    sheet = read_code_sheets(path, context)[0].with_columns(code, name)
    return sheet.concepts(context), [str(one) for one in context.findings.notices]


def text_file(tmp_path, head, row, foot="", encoding="utf-8"):
    lines = (row.format(n=n, code=code, name=name) for n, (code, name) in enumerate(ROWS, 1))
    path = tmp_path / "codes.csv"
    path.write_text(head + "\n".join(lines) + foot, encoding)
    return path


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("", "{code},{name}"),
        ("", "{name}\t{code}"),
        ("", "{code}  {name}"),
        ("", "{n},{code},abc,{name}"),
        ("某院诊断字典,\n\n甲,乙\n", "{code}, {name}\u200b"),
        ("疾病编码表\n序号;助记码;疾病名称;ICD-10\n", "{n};Z{n};{name};{code}"),
        (
            "编号,类目代码,类目名称,诊断代码,诊断名称,英文名称\n",
            "{n},A0,疾病,{code},{name},name{n}",
        ),
        ("Description,Code\n", "{name},{code}\nDescription,Code"),
    ],
)
def test_the_codes_and_names_are_found_in_tables_as_people_save_them(tmp_path, head, row):
    assert read(text_file(tmp_path, head, row, encoding="gb18030")) == (ROWS, [])


def test_columns_can_be_chosen_and_incomplete_rows_are_reported(tmp_path):
    path = text_file(tmp_path, "编码,名称,别名\n", "{code},x,{name}", "\n合计\n")
    rows, (notice,) = read(path, name="别名")
    assert rows == ROWS == read(path, "1", "3")[0]
    assert "codes.csv:5" in notice
    with pytest.raises(CnerError, match=r"no column “全称”\. Its columns are: 编码, 名称, 别名"):
        read(path, name="全称")
    with pytest.raises(CnerError, match="--code-column"):
        read(text_file(tmp_path, "", "{name}"))


def test_a_second_code_column_completes_the_code(tmp_path):
    path = tmp_path / "codes.csv"
    path.write_text(
        "主要编码,附加编码,疾病名称\nA1+,K7*,伤寒性肝炎\nA2,,伤寒\nA3,,副伤寒\n,B9,链球菌"
    )
    assert [code for code, _ in read(path)[0]] == ["A1+K7*", "A2", "A3", "B9"]


def test_numbers_are_spelt_as_shown_and_codes_that_became_dates_are_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["说明"])
    sheet = book.create_sheet("手术")
    for row in (
        ["手术编码", "手术名称"],
        [0.1, "甲"],
        [38.1234, "乙"],
        [datetime(2024, 3, 1), "丙"],
    ):
        sheet.append(row)
    sheet["A2"].number_format = sheet["A3"].number_format = "00.00"
    book.save(path := tmp_path / "codes.xlsx")
    with pytest.raises(CnerError, match=r"codes.xlsx:4: .*“2024-03-01”"):
        read(path)
    assert read(path, skip_bad=True)[0] == [("00.10", "甲"), ("38.1234", "乙")]
