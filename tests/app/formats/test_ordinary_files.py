"""Files as hospital systems and scripts save them."""

import json

import pytest

from tests.corpus_files import notices, only, problems, put, read, surfaces

TEXT = "患者头痛三天。"


@pytest.mark.parametrize(
    ("value", "patient"),
    [("张三", ""), ("张三(12床)", ""), ("Ana Ruiz 12", ""), ("P-12", "P-12"), ("患者3", "患者3")],
)
def test_a_patient_field_is_kept_only_if_it_is_an_id(tmp_path, value, patient):
    files = {"a.csv": f"text,患者\n{TEXT},{value}\n", "b.jsonl": [{"text": TEXT, "patient": value}]}
    records = read(put(tmp_path, files)).records
    assert [(one.patient, one.metadata) for one in records] == [(patient, {})] * 2


def test_json_fields_are_recognised_as_a_tables_headings_are(tmp_path):
    record = only(put(tmp_path, {"a.jsonl": [{"病历号": 7, "住院号": "Z1", "病历内容": TEXT}]}))
    assert (record.name, record.patient, record.text, record.metadata) == ("7", "Z1", TEXT, {})
    line = {"text": TEXT, "patient": "张三", "住院号": "Z1"}
    assert only(put(tmp_path, {"a.jsonl": [line]})).patient == "Z1"


def test_personal_details_in_lists_and_in_json_inside_a_string_are_left_out(tmp_path):
    info = json.dumps({"姓名": "张三", "科室": "内科"})
    line = {"text": TEXT, "info": info, "contacts": ["张三 138"]}
    assert only(put(tmp_path, {"a.jsonl": [line]})).metadata == {"info": '{"科室": "内科"}'}


@pytest.mark.parametrize("text", ["Fièvre 38°C, 50µg, niño.", "Fever 38°C", "Patient’s infecção"])
def test_western_text_in_a_chinese_project_is_never_read_as_chinese(tmp_path, text):
    assert "--encoding" in problems(put(tmp_path, {"a.txt": text.encode("cp1252")}))[0]
    assert only(tmp_path, encoding="cp1252").text == text


@pytest.mark.parametrize("text", ["B超", "Fever 38℃ for 3天, 50μg"])
def test_lone_chinese_characters_among_latin_ones_stay_gbk(tmp_path, text):
    assert only(put(tmp_path, {"a.txt": text.encode("gbk")})).text == text


def test_a_cell_may_begin_with_a_quoted_word(tmp_path):
    put(tmp_path, {"a.csv": 'id,text\n1,"高血压"病史十年\n2,"头痛,发热"\n'})
    assert [one.text for one in read(tmp_path).records] == ['"高血压"病史十年', "头痛,发热"]


def test_a_row_of_totals_is_no_record(tmp_path):
    corpus = read(put(tmp_path, {"a.csv": f"序号;病历内容\n1;{TEXT}\n合计;共1条\n"}))
    assert [one.text for one in corpus.records] == [TEXT]
    assert "a.csv:3" in notices(corpus)


def test_a_web_page_is_refused_with_a_remedy_that_works(tmp_path):
    put(tmp_path, {"a.html": f"<html><body><p>{TEXT}</p></body></html>"})
    assert "Save it as .docx" in problems(tmp_path / "a.html")[0]


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("repeated", ["", "Sentence: {0}"])
def test_a_column_of_sentence_numbers_divides_the_tokens(tmp_path, repeated, count):
    rows = f"Sentence: {{0}},He,PRP,O\n{repeated},has,VB,O\n{repeated},fever,NN,B-sym\n"
    content = "Sentence #,Word,POS,Tag\n" + "".join(map(rows.format, range(count)))
    records = read(put(tmp_path, {"a.csv": content})).records
    assert [(one.text, surfaces(one)) for one in records] == [
        ("He has fever", ["sym fever"])
    ] * count
