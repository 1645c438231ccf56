"""Numbers, lists and types are labels only when they are about the text."""

import json

import pytest

from tests.corpus_files import notices, only, problems, put, read

TEXT = "患者因发热咳嗽三天入院，既往有高血压病史十年。"


@pytest.mark.parametrize(
    "fields",
    [
        {"diagnoses": [{"code": "I10", "name": "高血压", "type": "主要"}]},
        {"labs": [["WBC", 4, 10], ["PLT", 100, 300]]},
        {"stays": [{"start": 1, "end": 5, "type": "ICU"}]},
        {"labels": [0, 1, 0]},
        {"label": "0 1 0 0"},
        {"label": 1, "start": 2019, "end": 2020},
        {"type": "住院", "start": 8, "end": 12},
        {"summary": "诊断：高血压"},
    ],
)
def test_clinical_data_in_json_is_named_and_not_refused(tmp_path, fields):
    corpus = read(put(tmp_path, {"a.jsonl": [{"text": TEXT, **fields}]}))
    assert [record.text for record in corpus.records] == [TEXT]
    assert next(iter(fields)) in notices(corpus)


@pytest.mark.parametrize(
    "fields",
    [
        {"found": [{"name": "高血压", "type": "疾病"}]},
        {"found": [["发热", 3, 5]]},
        {"found": [[3, 5, "X"]]},
        {"found": [{"start": 3, "end": 5, "type": "Symptom"}]},
        {"found": [{"start": 3, "end": 5, "label": "X"}]},
        {"labels": [0] * len(TEXT)},
        {"output": json.dumps([{"entity": "发热", "type": "X"}])},
        {"output": json.dumps({"症状": ["发热"]})},
        {"output": "发热:症状;高血压:疾病"},
        {"answer": "症状：发热、咳嗽"},
    ],
)
def test_labels_in_json_are_refused_under_any_name(tmp_path, fields):
    put(tmp_path, {"a.jsonl": [{"text": TEXT, **fields}]})
    assert "seems to hold labels" in problems(tmp_path)[0]


@pytest.mark.parametrize(
    ("headings", "cells", "are_labels"),
    [
        ("label\tstart\tend", "1\t2019\t2020", False),
        ("类型\t开始\t结束", "住院\t8\t12", False),
        ("标签", '["高血压", "随访"]', False),
        ("labels", "0 1 0 0 1", False),
        ("label\tstart\tend", "X\t3\t5", True),
        ("类型\t开始\t结束", "症状\t3\t5", True),
        ("标签", '[["高血压", "X"]]', True),
    ],
)
def test_columns_are_labels_only_if_they_mark_the_text(tmp_path, headings, cells, are_labels):
    put(tmp_path, {"a.tsv": f"id\ttext\t{headings}\n1\t{TEXT}\t{cells}\n"})
    if are_labels:
        assert "seem to hold labels" in problems(tmp_path)[0]
    else:
        assert list(only(tmp_path).metadata) == headings.split("\t")


@pytest.mark.parametrize(
    "note",
    [
        "血常规 检查\n胸部CT 检查\n头孢曲松 治疗\n雾化 治疗\n",
        "疼痛评分\n1d 2d 3d 4d 5d\n2 1 0 0 0\n",
        "Analítica:\n12,5 Hb\n3,5 INR\n",
    ],
)
def test_orders_scores_and_results_are_notes(tmp_path, note):
    assert only(put(tmp_path, {"a.txt": note})).text == note


@pytest.mark.parametrize(
    "content",
    [
        "患\x02者\x02头\x02痛\tO\x02O\x02SYM-B\x02SYM-I",
        "患者头痛三天。\t0 0 1 2 0 0 0\n" * 5,
        "患者头痛三天。\n[0, 0, 1, 2, 0, 0, 0]\n",
        "He has a bad fever\t0 0 0 1 2\n",
        "患者 头痛 三 天\n1,2 X|3,4 DUR\n\n",
        "IL-2 gene is on .\nNN NN VBZ IN .\n0,2 G#DNA\n\n",
        "诊断 为 高血压\n2,3 DIS\n",
    ],
)
def test_tags_and_token_ranges_beside_a_text_are_refused(tmp_path, content):
    assert "seems to" in problems(put(tmp_path, {"a.txt": content}))[0]
