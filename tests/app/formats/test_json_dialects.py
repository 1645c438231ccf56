"""doccano, Prodigy, CLUENER, and the JSON that scripts write."""

import json
from dataclasses import replace

import pytest

from app.formats import TableOptions
from cner_model.text import CnerError, Record
from tests.corpus_files import notices, only, problems, put, read, surfaces, write

TEXT = "患者头痛三天，伴发热。"
ASTRAL = "患者𠮷某，头痛三天"
HEADACHE = {"start": 2, "end": 4, "label": "S"}
FEVER = {"start": 8, "end": 10, "label": "S"}


def lines(tmp_path, *items):
    return put(tmp_path, {"a.jsonl": list(items)})


def old_span(start, end, user=1):
    return {"label": 7, "start_offset": start, "end_offset": end, "user": user}


@pytest.mark.parametrize(
    "line",
    [
        {"text": TEXT, "labels": [[2, 4, "S"]], "meta": {}, "annotation_approver": None},
        {"data": TEXT, "label": [[2, 4, "S"]]},
        {"text": TEXT, "label": [[2, 4, "S"]], "Comments": []},
        {"text": TEXT, "entities": [[2, 4, "S"]], "cats": []},
        {"text": TEXT, "annotations": [{**old_span(2, 4), "label": "S"}]},
    ],
)
def test_the_export_of_each_doccano_version_is_read(tmp_path, line):
    corpus = read(lines(tmp_path, {"id": 5, **line}))
    (record,) = corpus.records
    assert (record.name, record.text, surfaces(record)) == ("5", TEXT, ["S 头痛"])
    assert (record.wholly_confirmed, record.metadata, notices(corpus)) == (True, {}, "")
    assert read(tmp_path, format="jsonl").records == corpus.records


@pytest.mark.parametrize(
    "line", [{"data": TEXT, "label": []}, {"text": TEXT, "entities": [], "relations": []}]
)
def test_a_doccano_line_without_spans_is_unread(tmp_path, line):
    record = only(lines(tmp_path, {"id": 1, **line}))
    assert (record.text, record.confirmed) == (TEXT, ())


def test_doccano_relations_and_comments(tmp_path):
    spans = [
        {"id": 11, "label": "S", "start_offset": 2, "end_offset": 4},
        {"id": 12, "label": "T", "start_offset": 4, "end_offset": 6},
    ]
    relations = [{"id": 11, "from_id": 11, "to_id": 12, "type": "Lasts"}]
    comments = [{"id": 1, "comment": "待核"}]
    line = {"id": 1, "text": TEXT, "entities": spans, "relations": relations, "Comments": comments}
    record = only(lines(tmp_path, line))
    (link,) = record.links
    assert (link.type, link.arguments) == ("Lasts", (("Arg1", "11"), ("Arg2", "12")))
    assert record.metadata == {"Comments": "待核"}


def test_doccanos_relations_between_a_scripts_entities(tmp_path):
    entities = [{"id": 1, **HEADACHE}, {"id": 2, **FEVER}]
    relations = [{"from_id": 1, "to_id": 2, "type": "With"}]
    record = only(lines(tmp_path, {"text": TEXT, "entities": entities, "relations": relations}))
    assert [link.type for link in record.links] == ["With"]


def test_numbered_labels_take_their_names_from_doccanos_list(tmp_path):
    corpus = read(lines(tmp_path, {"text": TEXT, "annotations": [old_span(2, 4)]}))
    assert (surfaces(corpus.records[0]), "only a number" in notices(corpus)) == (["7 头痛"], True)
    names = [{"id": 7, "text": "Symptom", "suffix_key": "s", "background_color": "#ffffff"}]
    put(tmp_path, {"project_1_labels.json": json.dumps(names)})
    assert surfaces(only(tmp_path)) == ["Symptom 头痛"]


def test_two_doccano_users_are_never_joined(tmp_path):
    old = lines(
        tmp_path / "old", {"text": TEXT, "annotations": [old_span(2, 4), old_span(2, 6, 2)]}
    )
    assert "differently: 1, 2" in problems(old)[0]
    assert surfaces(only(old, labelled_by="2")) == ["7 头痛三天"]
    files = {
        f"{user}.jsonl": [{"id": 1, "text": TEXT, "label": [[2, end, "S"]], "Comments": []}]
        for user, end in (("li", 4), ("wang", 6))
    }
    new = put(tmp_path / "new", files)
    assert "differently: li, wang" in problems(new)[0]
    assert surfaces(only(new, labelled_by="wang")) == ["S 头痛三天"]
    with pytest.raises(CnerError, match=r"no labels by “zhao”.*li, wang"):
        read(new, labelled_by="zhao")


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ({"label": [[6, 8, "S"]], "Comments": []}, {}),
        ({"label": [[6, 8, "S"]]}, {"format": "doccano"}),
        ({"label": [[6, 8, "S"]]}, {"offsets": "utf-16"}),
        ({"label": [[5, 7, "S"]], "Comments": []}, {"offsets": "characters"}),
        ({"label": [[6, 8, "S"], [8, 10, "T"]]}, {}),
        ({"label": [[5, 7, "S"], [2, 3, "N"]]}, {}),
        ({"spans": [{"start": 6, "end": 8, "label": "S", "text": "头痛"}]}, {}),
        ({"entities": [{"start": 5, "end": 7, "label": "S"}]}, {}),
    ],
)
def test_offsets_after_a_character_that_browsers_count_twice(tmp_path, line, options):
    assert surfaces(only(lines(tmp_path, {"text": ASTRAL, **line}), **options))[0] == "S 头痛"


def test_offsets_that_could_count_either_way_are_asked_about(tmp_path):
    lines(tmp_path, {"text": ASTRAL, "label": [[6, 8, "S"]]})
    assert "--offsets" in problems(tmp_path)[0]


@pytest.mark.parametrize(
    "marks", [{"_view_id": "ner"}, {"meta": {"score": 0.5}}, {"_view_id": "ner", "tokens": []}]
)
def test_one_accepted_prodigy_span_confirms_no_text(tmp_path, marks):
    record = only(lines(tmp_path, {"text": TEXT, "spans": [HEADACHE], "answer": "accept", **marks}))
    assert (surfaces(record), record.confirmed) == (["S 头痛"], ())


def test_prodigy_answers_about_one_text_make_one_record(tmp_path):
    wrong = {"start": 0, "end": 2, "label": "S"}
    answers = [(HEADACHE, "accept"), (wrong, "reject"), (FEVER, "accept"), (HEADACHE, "accept")]
    items = [{"text": TEXT, "spans": [a], "answer": b, "_view_id": "ner"} for a, b in answers]
    assert surfaces(only(lines(tmp_path, *items))) == ["S 头痛", "S 发热"]


def test_a_rejected_prodigy_span_is_left_out(tmp_path):
    spans = [{**HEADACHE, "answer": "reject"}, {**FEVER, "answer": "accept"}]
    record = only(lines(tmp_path, {"text": TEXT, "spans": spans, "answer": "accept"}))
    assert (surfaces(record), record.confirmed) == (["S 发热"], ())


def test_prodigy_spans_that_nobody_accepted_are_not_gold(tmp_path):
    task = {"text": TEXT, "spans": [HEADACHE], "_input_hash": 1}
    record = only(lines(tmp_path, task))
    assert (surfaces(record), record.model_labelled, record.confirmed) == (["S 头痛"], True, ())
    assert "“maybe” is not accept" in problems(lines(tmp_path, {**task, "answer": "maybe"}))[0]


def test_a_manual_prodigy_answer_is_whole_and_keeps_its_relations(tmp_path):
    line = {
        "text": TEXT,
        "tokens": [{"text": "患", "start": 0, "end": 1, "id": 0}],
        "spans": [{**HEADACHE, "token_start": 2, "token_end": 3}, FEVER],
        "relations": [
            {"head": 3, "child": 9, "head_span": HEADACHE, "child_span": FEVER, "label": "With"}
        ],
        "answer": "accept",
        "_view_id": "relations",
    }
    record = only(lines(tmp_path, line))
    assert record.wholly_confirmed
    assert [(one.type, one.arguments) for one in record.links] == [
        ("With", (("Arg1", "T1"), ("Arg2", "T2")))
    ]


def test_cluener_lines_labelled_empty_and_unread(tmp_path):
    label = {"S": {"头痛": [[2, 3]], "发热": [[8, 9]]}, "T": {"三天": [[4, 5]]}}
    items = [{"text": "未读"}, {"text": "无事", "label": {}}, {"text": TEXT, "label": label}]
    records = read(lines(tmp_path, *items)).records
    assert [one.wholly_confirmed for one in records] == [False, True, True]
    assert surfaces(records[2]) == ["S 头痛", "S 发热", "T 三天"]


def test_a_cluener_mention_is_checked(tmp_path):
    lines(tmp_path, {"text": TEXT, "label": {"S": {"头痛": [[3, 4]]}}})
    assert "The mention is “头痛”" in problems(tmp_path)[0]


@pytest.mark.parametrize(
    "entity",
    [
        {"start": 2, "end": 3, "type": "S", "entity": "头痛"},
        {"start": 2, "end": 3, "type": "S", "name": "头痛"},
        {"begin": 2, "end": 4, "tag": "S"},
        {"start": 2, "end": 4, "entity": "S", "value": "cephalalgia"},
        ["S", 2, 4],
    ],
)
def test_entities_as_scripts_write_them(tmp_path, entity):
    assert surfaces(only(lines(tmp_path, {"text": TEXT, "entities": [entity]}))) == ["S 头痛"]


def test_spacy_training_pairs(tmp_path):
    put(tmp_path, {"a.json": json.dumps([[TEXT, {"entities": [[2, 4, "S"]]}]])})
    assert surfaces(only(tmp_path)) == ["S 头痛"]


def test_an_entitys_unread_field_is_named(tmp_path):
    corpus = read(lines(tmp_path, {"text": TEXT, "entities": [{**HEADACHE, "votes": [1]}]}))
    assert notices(corpus).startswith("Some fields of the entities were not read (1): votes\n")


@pytest.mark.parametrize(
    "field",
    [
        {"mentions": [HEADACHE]},
        {"result": [{"from": 2, "to": 4, "kind": "S"}]},
        {"gold": [[2, 4, "S"]]},
        {"gold": [["头痛", "S", [2, 4]]]},
        {"gold": {"S": [[2, 4]]}},
        {"gold": json.dumps([HEADACHE])},
        {"gold": "患者[头痛](Symptom)三天"},
        {"y": ["O", "O", "B-S", "I-S"]},
        {"y": "O O B-S I-S"},
        {"labels": ["O", "O", "B-S", "I-S"]},
        {"labels": "0 0 1 2 0"},
        {"x": [[2, 4]]},
        {"症状": ["头痛", "发热"]},
        {"output": {"symptoms": ["头痛"]}},
        {"result": [{"word": "头痛", "type": "S"}]},
        {"ner_tags": [0, 0, 1, 2]},
        {"entities": ["头痛"]},
        {"entities": {"S": ["头痛"]}},
        {"实体": [{"名称": "头痛"}]},
        {"spo_list": [{"subject": "头痛", "predicate": "伴", "object": "发热"}]},
        {"meta": {"spans": [HEADACHE]}},
        {"denotations": [{"span": {"begin": 2, "end": 4}, "obj": "S"}]},
    ],
    ids=str,
)
def test_a_field_of_labels_is_dropped_only_on_request(tmp_path, field):
    lines(tmp_path, {"text": TEXT, **field})
    key = next(iter(field.get("meta", field)))
    assert f"“{key}” seems to hold labels" in problems(tmp_path)[0]
    for options in ({"text_only": True}, {"table": TableOptions(dropped_columns=(key,))}):
        record = only(tmp_path, **options)
        assert (record.text, record.metadata, record.confirmed) == (TEXT, {}, ())


@pytest.mark.parametrize(
    "line",
    [
        {"text": TEXT, "entities": [HEADACHE], "spans": [FEVER]},
        {"text": TEXT, "label": [[2, 4, "S"]], "entities": [FEVER]},
        {"data": {"text": TEXT}, "spans": [FEVER]},
        {"originalText": TEXT, "entities": [], "spans": [FEVER]},
        {"text": TEXT, "entities": [{"start_idx": 2, "end_idx": 3, "type": "S"}], "ner": [FEVER]},
    ],
)
def test_a_second_field_of_labels_is_not_dropped(tmp_path, line):
    assert "seems to hold labels" in problems(lines(tmp_path, line))[0]


def test_ordinary_fields_are_metadata(tmp_path):
    fields = {
        "label": "门诊",
        "tags": ["内科", "复诊"],
        "stay": {"start": "2020-01-01", "end": "2020-01-05", "type": "急诊"},
        "source": {"index": 3, "file": "a"},
        "bp": {"range": [80, 120]},
    }
    assert set(only(lines(tmp_path, {"text": TEXT, **fields})).metadata) == set(fields)


def test_the_fields_of_text_name_and_patient_can_be_chosen(tmp_path):
    lines(tmp_path, {"号": "r1", "住院号": "007", "所见": TEXT})
    assert "(--text-column): 号, 住院号, 所见" in problems(tmp_path)[0]
    record = only(tmp_path, table=TableOptions(None, "号", "住院号", ("所见",)))
    assert (record.name, record.patient, record.text, record.metadata) == ("r1", "007", TEXT, {})


PERSONAL = {"姓名": "某甲", "身份证号": "110101", "phone": "1380000"}


@pytest.mark.parametrize(
    "line",
    [
        {"text": TEXT, **PERSONAL, "科室": "内科"},
        {"text": TEXT, "meta": {**PERSONAL, "科室": "内科"}},
        {"text": TEXT, "metadata": {"info": {"kin": [PERSONAL]}, "科室": "内科"}},
        {"text": TEXT, "patient": PERSONAL, "科室": "内科"},
        {"text": TEXT, "patient": "某甲", "meta": {"患者": "某甲"}, **PERSONAL, "科室": "内科"},
        {"id": 1, "data": TEXT, "label": [], **PERSONAL, "科室": "内科"},
        {"id": 1, "data": {"text": TEXT, **PERSONAL, "科室": "内科"}, "annotations": []},
    ],
)
def test_personal_fields_are_dropped_unless_they_are_kept(tmp_path, line):
    corpus = read(lines(tmp_path, line))
    assert not any(value in repr(corpus.records) for value in PERSONAL.values())
    assert (corpus.records[0].metadata["科室"], "姓名" in notices(corpus)) == ("内科", True)
    chosen = TableOptions(kept_columns=("phone",), dropped_columns=("科室",))
    stored = repr(only(tmp_path, table=chosen))
    assert ("1380000" in stored, "内科" in stored, "某甲" in stored) == (True, False, False)


def test_our_own_export_keeps_what_was_kept(tmp_path):
    record = Record("a", "患者[头痛](Symptom)", patient="甲", metadata={"姓名": "某甲"})
    out = write(tmp_path, [record], "jsonl").out
    assert only(out) == record
    assert only(out, table=TableOptions(dropped_columns=("姓名",))) == replace(record, metadata={})
