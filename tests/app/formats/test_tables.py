from datetime import datetime

import pytest
from openpyxl import load_workbook

from app.formats import ReadOptions, TableOptions
from app.formats.core.reading import ReadContext
from app.formats.term_lists import read_terms
from cner_model.text import CnerError, Section
from tests.corpus_files import notices, problems, put, read, table, workbook

LONG = "患者头痛三天，伴有恶心、呕吐，无发热，今来我院就诊。"


def named_texts(records):
    return [(record.name, record.text) for record in records]


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n007,"pain, fever; cough"\n008,"two\nlines"\n',
        'id;text\r\n007;"pain, fever; cough"\r\n008;"two\nlines"',
        'id\ttext\n007\tpain, fever; cough\n008\t"two\nlines"\n',
        'sep=|\nid|text\n007|pain, fever; cough\n008|"two\nlines"\n',
        "2024年病历导出,\n,\n 病历号 ,病历内容（必填）\n\n"
        '="007","pain, fever; cough"\n,\n008,"two\nlines",,\n',
        'Text, Record ID\n"pain, fever; cough", 007\nText, Record ID\n"two\nlines", 008\n',
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    records = table(put(tmp_path, {"a.csv": content}))
    assert named_texts(records) == [("007", "pain, fever; cough"), ("008", "two\nlines")]


def test_hospital_columns_become_sections_and_names_are_dropped(tmp_path):
    rows = [
        ["入院记录一览"],
        [],
        ["序号", "住院号", "姓名", "入院日期", "主诉", "既往史", "现病史"],
        [1, 42, "张某", datetime(2024, 1, 2), "头痛三天", None, "无发热_x000D_\n无咳嗽"],
    ]
    path = workbook(tmp_path / "a.xlsx", 说明=[["本表由信息科导出"]], 病历=rows)
    book = load_workbook(path)
    book["病历"]["B4"].number_format = "000000"
    book.save(path)
    corpus = read(path)
    (record,) = corpus.records
    assert (record.name, record.patient, record.text) == (
        "1",
        "000042",
        "头痛三天\n无发热\r\n无咳嗽",
    )
    assert record.sections == (Section("主诉", 0, 4), Section("现病史", 5, 13))
    assert record.metadata == {"入院日期": "2024-01-02"}
    assert "Columns left out (1): 姓名" in notices(corpus)
    assert "Some sheets were not read (1): a.xlsx: 说明" in notices(corpus)


def test_the_person_can_choose_each_column(tmp_path):
    put(tmp_path, {"a.csv": "id,姓名,甲,乙,丙,丁\n1,张某,头痛,发热,p1,x\n"})
    assert "--text-column): id, 姓名, 甲, 乙, 丙, 丁" in problems(tmp_path)[0]
    chosen = {
        "id_column": "",
        "patient_column": "丙",
        "dropped_columns": ("丁",),
        "kept_columns": ("姓名",),
    }
    (record,) = table(tmp_path, text_columns=("甲", "乙"), **chosen)
    assert (record.name, record.text, record.patient) == ("p1", "头痛\n发热", "p1")
    assert record.metadata == {"id": "1", "姓名": "张某"}
    assert "no column “戊”" in problems(tmp_path, table=TableOptions(text_columns=("戊",)))[0]


def test_a_lone_column_of_prose_is_the_text(tmp_path):
    records = table(put(tmp_path, {"a.csv": f"id,科室,情况\n1,内科,{LONG}\n2,外科,\n"}))
    assert named_texts(records) == [("1", LONG)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"1,{LONG}\n2,{LONG}\n", "a.csv: It is not clear which column"),
        ('id,text\n1,"open\n2,fever\n', "a.csv:2: A quotation mark"),
        ("id,text\n1,pain, fever\n", "a.csv:2: The row has more cells"),
        ("id,text\n1.23457E+17,pain\n", "a.csv:2: A spreadsheet has rounded the id"),
        ("\n", "a.csv: The table is empty"),
    ],
)
def test_a_table_with_an_unclear_text_column_is_refused(tmp_path, content, cause):
    assert problems(put(tmp_path, {"a.csv": content}))[0].startswith(cause)


def test_sheets_with_like_columns_are_all_read_and_unlike_ones_are_a_choice(tmp_path):
    january, february = [["text"], ["头痛"]], [["text"], ["发热"]]
    alike = workbook(tmp_path / "a.xlsx", 一月=january, 二月=february)
    assert named_texts(table(alike)) == [("a-一月-1", "头痛"), ("a-二月-1", "发热")]
    assert named_texts(table(alike, sheet="二月")) == [("a-二月-1", "发热")]
    unlike = workbook(tmp_path / "b.xlsx", 一月=january, 门诊=[["主诉"], ["咳嗽"]])
    assert "Choose one (--sheet): 一月, 门诊" in problems(unlike)[0]


@pytest.mark.parametrize(
    "content",
    [
        "头痛\t症状\nchest pain\t症状\n阿司匹林\tDrug\n",
        "头痛 症状\n\nchest pain 症状\n阿司匹林，Drug\n头痛 症状",
        "词表,,\n类别,来源,术语\n症状,a,头痛\n症状,b,chest pain\nDrug,c,阿司匹林\n",
    ],
)
def test_term_lists_are_read(tmp_path, content):
    path = put(tmp_path, {"terms.txt": content.encode("gbk")}) / "terms.txt"
    terms = read_terms([path], ReadContext(ReadOptions()))
    assert terms == {"头痛": "Symptom", "chest pain": "Symptom", "阿司匹林": "Drug"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("头痛,A\n头痛,B\n发热\n", r"(?s):2: “头痛” is already.*:3: The row must"),
        ("S,甲\nS,乙\nS,丙\n", "before the terms"),
    ],
)
def test_faulty_term_lists_are_refused(tmp_path, content, cause):
    with pytest.raises(CnerError, match=cause):
        read_terms([put(tmp_path, {"t.csv": content}) / "t.csv"], ReadContext(ReadOptions()))


def test_one_column_needs_no_quotation_marks(tmp_path):
    records = table(put(tmp_path, {"a.csv": 'text\npain, fever\ncough; rash\n"a ""b"""\n'}))
    assert [record.text for record in records] == ["pain, fever", "cough; rash", 'a "b"']
