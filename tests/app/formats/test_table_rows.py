import zipfile

import pytest

from tests import workbook_files
from tests.corpus_files import notices, problems, put, read, table, workbook

KINDS = {
    "xlsx": "a.xlsx",
    "xls": "a.xls",
    "ods": "a.ods",
    "web_page": "a.xls",
    "excel_2003_xml": "a.xls",
}
HEADER = "病历号,病历内容,科室\n"


def saved(tmp_path, kind, rows, merged=None):
    return getattr(workbook_files, kind)(tmp_path / KINDS[kind], rows, merged)


def texts(tmp_path, content, name="a.csv"):
    return [record.text for record in table(put(tmp_path, {name: content}))]


@pytest.mark.parametrize(
    "content",
    [
        f"{HEADER}1,患者发热三天,伴咳嗽,无胸痛,呼吸科\n2,头痛,内科\n",
        f"{HEADER}1,患者发热三天,伴咳嗽,\n2,头痛,内科\n",
        "病历号,病历内容,科室,,\n1,患者发热三天,伴咳嗽,无胸痛,呼吸科\n2,头痛,内科,,\n",
        "text;id\npain; fever;1\ncough;2\n",
        "病历号\t病历内容\t科室\n1\t血糖\t5.6\t内科\n2\t头痛\t内科\n",
    ],
)
def test_a_row_that_a_separator_in_its_text_has_split_is_refused(tmp_path, content):
    (problem,) = problems(put(tmp_path, {"a.csv": content}))
    assert problem.startswith("a.csv:2: The row has more cells than the header")


@pytest.mark.parametrize(
    "content",
    [
        f"{HEADER}1,患者发热\n伴咳嗽\n无胸痛,呼吸科\n2,头痛,内科\n",
        "病历号,病历内容\n1,患者发热\n伴咳嗽\n2,头痛\n",
        "病历号,病历内容\n1,患者发热\n查体：神清,心肺正常\n2,头痛\n",
    ],
)
def test_a_row_that_a_line_break_in_its_text_has_split_is_refused_whole(tmp_path, content):
    (problem,) = problems(put(tmp_path, {"a.csv": content}))
    assert problem.startswith("a.csv:2: The row seems to go on in the next line")
    assert [record.text for record in read(tmp_path, skip_bad=True).records] == ["头痛"]


@pytest.mark.parametrize(
    "rows",
    [
        "1,发热,内科,\n2,头痛,外科,\n",
        "1,发热\n2,头痛\n3\n",
        "1,发热,内科\n急诊甲,头痛,外科\n合计：2条\n制表人：某某\n",
        "1,发热,内科\n2,头痛,外科\n```\n\x1a",
        '1,发热,内科\n"2",头痛,"内科\n外科"\n',
    ],
)
def test_uneven_rows_that_lose_nothing_are_read(tmp_path, rows):
    assert texts(tmp_path, HEADER + rows) == ["发热", "头痛"]


@pytest.mark.parametrize("last", ["", "\t内科"])
@pytest.mark.parametrize(
    "notes",
    [
        ['"腹痛3天', "发热", "身高5'10\"", "咳嗽"],
        ['"腹痛"3天', "发热", '"感冒', "咳嗽"],
        ["头痛", '"腹痛', "发热", "咳嗽"],
    ],
)
def test_stray_quotation_marks_in_a_tsv_are_text(tmp_path, notes, last):
    rows = "".join(f"{number}\t{note}{last}\n" for number, note in enumerate(notes, 1))
    assert texts(tmp_path, f"id\ttext{last}\n{rows}", "a.tsv") == notes


@pytest.mark.parametrize(
    "content",
    ['id,text\n1,"腹痛3天\n2,发热\n3,5\'10"\n4,咳嗽\n', 'text\t科室\n"腹痛\t内科\n5\'10"\t外科\n'],
)
def test_rows_between_two_stray_quotation_marks_never_become_one(tmp_path, content):
    assert problems(put(tmp_path, {"a.csv": content}))[0].startswith("a.csv:2: A quotation mark")


@pytest.mark.parametrize("separator", ",\t")
def test_a_quoted_text_may_hold_separators_and_line_breaks(tmp_path, separator):
    note = f"化验：\n血糖{separator}5.6\n血钾{separator}4.1"
    assert texts(tmp_path, f'id{separator}text\n1{separator}"{note}"\n') == [note]


def test_a_text_keeps_its_first_spaces_unless_every_cell_has_one(tmp_path):
    assert texts(tmp_path, "id,text\n1,  头痛\n2,发热\n") == ["  头痛", "发热"]
    assert texts(tmp_path, "id, text\n1, 头痛\n2, 发热\n") == ["头痛", "发热"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_merged_cell_belongs_to_each_of_its_rows(tmp_path, kind):
    rows = [
        ["住院号", "序号", "病历内容"],
        [42, 1, "头痛\n<3天"],
        [None, 2, "发热"],
        [None, 3, "咳嗽"],
    ]
    path = saved(tmp_path, kind, [*rows, [None, 4, "腹泻"]], merged=(0, 1, 3))
    assert [(one.name, one.patient, one.text) for one in read(path, format="xlsx").records] == [
        ("1", "42", "头痛\n<3天"),
        ("2", "42", "发热"),
        ("3", "42", "咳嗽"),
        ("4", "", "腹泻"),
    ]


def test_a_text_merged_down_several_rows_is_one_record(tmp_path):
    rows = [["序号", "病历内容"], [1, "头痛"], [2, None], [3, "发热"]]
    corpus = read(saved(tmp_path, "xlsx", rows, merged=(1, 1, 2)))
    assert [record.text for record in corpus.records] == ["头痛", "发热"]
    assert "merged with the row above (1): a.xlsx:3" in notices(corpus)


def test_a_header_of_two_rows_keeps_its_merged_headings(tmp_path):
    rows = [["住院号", "病史", None], [None, "主诉", "现病史"], [7, "头痛", "头痛三天"]]
    (record,) = table(saved(tmp_path, "xlsx", rows, merged=(0, 0, 1)))
    assert (record.patient, record.text) == ("7", "头痛\n头痛三天")


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_an_id_with_more_digits_than_a_number_keeps_is_refused(tmp_path, kind):
    rows = [["住院号", "text"], [990101190001011234, "头痛"], [123456789012345, "发热"]]
    path = saved(tmp_path, kind, rows)
    (problem,) = problems(path, format="xlsx")
    assert ":2: A spreadsheet has rounded the id to 9.9" in problem
    assert read(path, format="xlsx", skip_bad=True).records[0].patient == "123456789012345"


def test_long_ids_that_all_end_in_zeros_were_rounded(tmp_path):
    rounded = "住院号,text\n990101190001011000,头痛\n990101190001022000,发热\n"
    assert "has rounded the id" in problems(put(tmp_path, {"a.csv": rounded}))[0]
    assert texts(tmp_path, rounded.replace("22000", "22345")) == ["头痛", "发热"]


def test_a_spreadsheet_error_value_is_refused_as_text(tmp_path):
    path = workbook(tmp_path / "a.xlsx", 病历=[["id", "text"], [1, "#NAME?"]])
    assert "a.xlsx:2: A spreadsheet has put the error #NAME?" in problems(path)[0]


def test_plain_text_under_the_name_xls_is_read(tmp_path):
    path = put(tmp_path, {"a.xls": "病历号\t病历内容\r\n007\t头痛\r\n".encode("gbk")}) / "a.xls"
    (record,) = read(path, format="xlsx").records
    assert (record.name, record.text) == ("007", "头痛")


def test_a_damaged_xls_is_named(tmp_path):
    path = saved(tmp_path, "xls", [["text"], ["头痛"], ["发热"]])
    whole = path.read_bytes()
    path.write_bytes(whole[:1000])
    assert "damaged" in problems(path, format="xlsx")[0]


def test_an_ods_keeps_its_tabs_and_cannot_repeat_a_cell_without_end(tmp_path):
    path = saved(tmp_path, "ods", [["text"], ["血糖\t5.6"]])
    assert read(path, format="xlsx").records[0].text == "血糖\t5.6"
    with zipfile.ZipFile(path) as archive:
        content = archive.read("content.xml").replace(
            b'rows-spanned="1', b'columns-repeated="99999999'
        )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("content.xml", content)
    assert "than the limit" in problems(path, format="xlsx")[0]
