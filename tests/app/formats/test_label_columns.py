import csv

import pytest

from app.formats import TableOptions
from tests.corpus_files import notices, only, problems, read, surfaces, table, workbook

NOTE = "患者头痛三天，服用布洛芬，诊断为偏头痛。"
LABELS = [
    ("result", '[{"begin": 2, "end": 4, "kind": "x"}]'),
    ("备注", "{'症状': {'头痛': [[2, 3]]}}"),
    ("extra", "[('头痛', 2, 4, 'S')]"),
    ("结果", '[{"entity": "头痛", "type": "症状"}]'),
    ("ann", "T1\tSymptom 2 4\t头痛"),
    ("标注结果", "2-4 症状; 9-12 药物"),
    ("其他", "症状:2-4"),
    ("其他", "头痛@2@3@S"),
    ("offsets", "2-4"),
    ("predicted", '[[2, 4, "S"]]'),
    ("结果", "患者[@头痛#症状*]三天"),
    ("x", "患者<Symptom>头痛</Symptom>三天"),
    ("seq", "O O B-SYM I-SYM O O"),
    ("y", "['O', 'O', 'S-症状', 'O']"),
    ("其他", "患/O 者/O 头/B-S 痛/I-S 三/O"),
    ("ner_tags", "[0, 0, 1, 2, 0, 0]"),
    ("实体", "头痛"),
    ("entities", "['头痛', '布洛芬']"),
    ("标签", "头痛；布洛芬"),
    ("其他", "头痛(症状)、布洛芬(药物)"),
]
NOT_LABELS = [
    ("诊断", "偏头痛"),
    ("诊断", "偏头痛；头痛"),
    ("诊断", "B-ALL"),
    ("label", "偏头痛"),
    ("标签", "阳性"),
    ("label", "1"),
    ("血型", "O"),
    ("备注", "诊断：偏头痛"),
    ("备注", "2024-1-2 手术"),
    ("症状", "头痛、恶心"),
    ("参考范围", "4-10"),
    ("用法", "布洛芬 2-3 次/日"),
    ("备注", "治疗 3-5 天"),
    ("血压", "[120, 80]"),
    ("时间", '{"start": "2024-01-02", "end": "2024-01-05"}'),
    ("肿瘤标记", "CEA 0-5"),
    ("检查类型", "影像检查"),
    ("identity", "在职"),
    ("实体瘤", "否"),
]


def saved(tmp_path, *rows):
    path = tmp_path / "a.csv"
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)
    return path


@pytest.mark.parametrize(("heading", "cell"), LABELS)
def test_a_column_of_labels_is_refused_until_the_person_says_what_to_do(tmp_path, heading, cell):
    path = saved(tmp_path, ["id", "text", heading], [1, NOTE, cell])
    (problem,) = problems(path)
    assert f"such a table: {heading}." in problem
    assert "--text-only" in problem
    assert only(path, text_only=True).text == NOTE
    assert table(path, dropped_columns=(heading,))[0].metadata == {}
    assert table(path, kept_columns=(heading,))[0].metadata == {heading: cell}


@pytest.mark.parametrize(("heading", "cell"), NOT_LABELS)
def test_clinical_columns_are_metadata(tmp_path, heading, cell):
    path = saved(tmp_path, ["id", "text", heading], [1, NOTE, cell])
    assert only(path).metadata == {heading: cell}


@pytest.mark.parametrize(
    "rows",
    [
        [["text", "start", "end", "label"], [NOTE, 2, 4, "S"]],
        [["病历内容", "起始位置", "结束位置"], [NOTE, 2, 4]],
        [["doc", "start_offset", "end_offset", "type"], ["a", 2, 4, "S"]],
        [["头痛", 2, 3, "症状"], ["布洛芬", 9, 11, "药物"]],
        [["sentence", "text", "x"], [1, "患", "O"], [1, "头", "B-S"], [1, "痛", "I-S"]],
        [["text", "词", "位置"], [NOTE, "头痛", "2-4"]],
        [["text", "词", "x"], [NOTE, "头痛", "症状"], [NOTE, "布洛芬", "药物"]],
        [["text", "x"], *[["患", "O"]] * 70, ["头", "B-S"]],
        [["text", "症状", "药物"], [NOTE, "头痛", "布洛芬"]],
        [["主诉", "x"], [NOTE, '[{"start": 2, "end": 4, "kind": "a long kind of thing"}]']],
    ],
)
def test_tables_of_offsets_tags_and_mentions_are_said_to_be_labels(tmp_path, rows):
    (problem,) = problems(saved(tmp_path, *rows))
    assert "seem" in problem
    assert "brat or JSON lines" in problem


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("label", '[[2, 4, "症状"]]'),
        ("entities", "[(2, 4, '症状')]"),
        ("标注", "[{'start': 2, 'end': 3, 'type': '症状', 'text': '头痛'}]"),
        ("spans", '[{"start_offset": 2, "end_offset": 4, "label": "症状"}]'),
    ],
)
def test_a_column_that_lists_spans_is_read(tmp_path, heading, cell):
    path = saved(tmp_path, ["id", "text", heading], [1, NOTE, cell], [2, "咳嗽", "[]"])
    labelled, unread = table(path)
    assert (surfaces(labelled), labelled.wholly_confirmed) == (["Symptom 头痛"], True)
    assert (labelled.metadata, unread.confirmed) == ({}, ())
    assert read(path, text_only=True).records[0].entities == ()


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["text", "label"], [NOTE, '[[2, 4, "S"]]'], [NOTE, '[[9, 12, "D"]]']], "other labels"),
        ([["text", "label"], [NOTE, '[[2, 4, "S"], [9, 1']], "not a list of entities"),
        ([["text", "label"], [NOTE, '[[2, 400, "S"]]']], "not a range of the text"),
        ([["text", "label", "spans"], [NOTE, '[[2, 4, "S"]]', '[[2, 3, "S"]]']], "table: spans."),
        ([["主诉", "现病史", "label"], [NOTE, NOTE, '[[2, 4, "S"]]']], "table: label."),
    ],
)
def test_faulty_or_ambiguous_spans_are_refused(tmp_path, rows, cause):
    assert cause in problems(saved(tmp_path, *rows))[0]


def test_serial_numbers_beside_short_words_are_not_taken_for_offsets(tmp_path):
    rows = [[number, number + 1, "男", "检查", NOTE] for number in range(10)]
    assert len(table(saved(tmp_path, ["序号", "病历号", "性别", "类别", "text"], *rows))) == 10


def test_labels_far_down_a_table_are_noticed(tmp_path):
    rows = [[number, NOTE, "[]"] for number in range(100)]
    path = saved(tmp_path, ["id", "text", "x"], *rows, [100, NOTE, "[('头痛', 2, 4)]"])
    assert problems(path)[0].startswith("a.csv:102: These columns seem to hold labels")


@pytest.mark.parametrize(
    "labels",
    [
        [["id", "start", "end", "label"], [1, 2, 4, "S"]],
        [["id", "label"], [1, '[[2, 4, "S"]]']],
        [["病历号", "实体", "类型"], [1, "头痛", "症状"]],
        [[1, "头痛", 2, 4, "症状"]],
    ],
)
def test_a_sheet_of_labels_is_not_passed_over(tmp_path, labels):
    path = workbook(tmp_path / "a.xlsx", 病历=[["id", "text"], [1, NOTE]], 结果=labels)
    for chosen in (TableOptions(), TableOptions(sheet="病历")):
        assert "The sheet “结果” seems to hold labels" in problems(path, table=chosen)[0]
    assert only(path, text_only=True).text == NOTE


def test_sheets_of_lab_results_and_doses_are_not_labels(tmp_path):
    path = workbook(
        tmp_path / "a.xlsx",
        病历=[["id", "text"], [1, NOTE]],
        检验=[
            ["项目", "下限", "上限", "类型"],
            ["白细胞", 4, 10, "血常规"],
            ["血钾", 3, 5, "生化"],
        ],
        医嘱=[["药物", "start", "end"], ["布洛芬", 1, 5]],
        住院=[["类型", "开始", "结束"], ["急诊", 20240102, 20240105]],
    )
    assert "Some sheets were not read (3)" in notices(read(path))
