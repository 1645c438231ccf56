import csv
import io
import json

import pytest

from app.formats import TableOptions
from tests.corpus_files import notices, only, problems, put, read, surfaces

TEXT = "患者头痛三天，无发热。"


def region(start, end, label="S", text=TEXT, **more):
    value = {"start": start, "end": end, "text": text[start:end], "labels": [label]}
    names = {"from_name": "label", "to_name": "text", "type": "labels"}
    return {"id": f"r{start}", **names, "value": value, **more}


def about(start, end, control, kind, answer):
    value = {"start": start, "end": end, kind: answer}
    return {"id": f"r{start}", "from_name": control, "to_name": "text", "value": value}


def annotation(*results, by=1, **more):
    return {"completed_by": by, "result": list(results), "was_cancelled": False, **more}


def task(*annotations, number=1, data=None, **more):
    return {"id": number, "data": data or {"text": TEXT}, "annotations": list(annotations), **more}


def export(tmp_path, *tasks):
    return put(tmp_path, {"project-1.json": json.dumps(tasks)})


def row(number, *regions, by=1):
    marks = {"annotator": by, "annotation_id": by and 10 * number + by, "lead_time": by and 1.5}
    labels = {"label": [one["value"] for one in regions]} if regions else {}
    return {"id": number, "text": TEXT, "科室": "内科", **labels, **marks}


def as_csv(rows, separator=",", title=""):
    stream = io.StringIO(title)
    stream.seek(len(title))
    writer = csv.DictWriter(
        stream, sorted({key for one in rows for key in one}), delimiter=separator
    )
    writer.writeheader()
    for one in rows:
        writer.writerow({k: json.dumps(v) if isinstance(v, list) else v for k, v in one.items()})
    return stream.getvalue()


def test_regions_with_choices_notes_codes_and_relations(tmp_path):
    results = [
        region(2, 4, meta={"text": ["待核"]}),
        region(8, 10),
        about(8, 10, "Assertion", "choices", ["absent"]),
        about(8, 10, "ICD10", "text", ["R50.9"]),
        {"type": "relation", "from_id": "r2", "to_id": "r8", "direction": "left", "labels": ["W"]},
        {"from_name": "quality", "type": "choices", "value": {"choices": ["good"]}},
    ]
    record = only(export(tmp_path, task(annotation(*results))))
    assert (record.name, surfaces(record)) == ("1", ["S 头痛", "S 发热"])
    assert [(one.note, one.attributes) for one in record.entities] == [
        ("待核", {}),
        ("", {"Assertion": "absent"}),
    ]
    assert [(one.kind, one.type, one.arguments, one.value) for one in record.links] == [
        ("normalisation", "Reference", (("", "T2"),), "ICD10:R50.9"),
        ("relation", "W", (("Arg1", "T2"), ("Arg2", "T1")), ""),
    ]
    assert (record.wholly_confirmed, record.metadata) == (True, {"quality": "good"})


def test_only_a_submitted_annotation_confirms_a_task(tmp_path):
    guess = {"predictions": [{"result": [region(8, 10, score=0.75)]}]}
    tasks = [
        task(annotation(region(2, 4)), number=1, **guess),
        task(annotation(), number=2),
        task(annotation(region(2, 4), was_cancelled=True), number=3),
        task(number=4, predictions=[17], drafts=[{"result": [region(2, 4)]}]),
        task(number=5, **guess),
    ]
    corpus = read(export(tmp_path, *tasks))
    assert [(surfaces(r), r.wholly_confirmed, r.model_labelled) for r in corpus.records] == [
        (["S 头痛"], True, False),
        ([], True, False),
        ([], False, False),
        ([], False, False),
        (["S 发热"], False, True),
    ]
    assert corpus.records[4].entities[0].confidence == 0.75
    assert "drafts" in notices(corpus)


def test_a_project_that_only_classifies_confirms_nothing(tmp_path):
    choice = {"from_name": "kind", "type": "choices", "value": {"choices": ["门诊"]}}
    assert not only(export(tmp_path, task(annotation(choice)))).confirmed


def test_people_who_differ_are_read_one_at_a_time(tmp_path):
    first, second = annotation(region(2, 4)), annotation(region(2, 6), by={"email": "b@x.org"})
    export(tmp_path, task(first, second))
    assert "differently: 1, b@x.org" in problems(tmp_path)[0]
    assert surfaces(only(tmp_path, labelled_by="b@x.org")) == ["S 头痛三天"]
    assert only(tmp_path, text_only=True).text == TEXT


@pytest.mark.parametrize(
    "annotations",
    [
        [annotation(region(2, 4), region(8, 10)), annotation(region(8, 10), region(2, 4), by=2)],
        [
            annotation(region(0, 2)),
            annotation(region(2, 4), region(8, 10), by=2, ground_truth=True),
        ],
        [
            annotation(region(2, 4), region(8, 10), updated_at="2024-02-01"),
            annotation(region(0, 2), updated_at="2024-01-01"),
        ],
    ],
)
def test_agreement_ground_truth_and_a_later_version_need_no_choice(tmp_path, annotations):
    assert surfaces(only(export(tmp_path, task(*annotations)))) == ["S 头痛", "S 发热"]


@pytest.mark.parametrize(
    ("text", "start", "end", "mention"),
    [
        ("𠮷某头痛三天", 2, 4, "头痛"),
        ("𠮷某头痛三天", 3, 5, "头痛"),
        ("主诉\r\n头痛三天", 3, 5, "头痛"),
        ("头\n痛", 0, 3, "头\\n痛"),
    ],
)
def test_the_mention_tells_how_offsets_were_counted(tmp_path, text, start, end, mention):
    one = region(start, end)
    one["value"]["text"] = mention
    record = only(export(tmp_path, task(annotation(one), data={"text": text})))
    assert record.entities[0].surface(text).replace("\n", "") == "头痛"


def test_the_mentions_tell_which_field_is_the_text(tmp_path):
    data = {"text": "无关", "病历": TEXT}
    record = only(export(tmp_path, task(annotation(region(2, 4)), data=data)))
    assert (record.text, record.metadata) == (TEXT, {"text": "无关"})


def test_labels_on_two_texts_need_a_choice(tmp_path):
    other = region(0, 2, text="咳嗽", to_name="second")
    export(tmp_path, task(annotation(region(2, 4), other), data={"a": TEXT, "b": "咳嗽"}))
    assert "(--text-column): a, b" in problems(tmp_path)[0]
    corpus = read(tmp_path, table=TableOptions(text_columns=("b",)))
    assert (surfaces(corpus.records[0]), "other texts" in notices(corpus)) == (["S 咳嗽"], True)


def test_a_result_that_is_not_a_span_of_plain_text_is_refused(tmp_path):
    html = {
        "type": "hypertextlabels",
        "value": {"start": "/p[1]", "end": "/p[1]", "startOffset": 2},
    }
    export(tmp_path, task(annotation(html)), task(data={"text": "/data/upload/1/a.txt"}))
    assert ["hypertextlabels" in one or "address" in one for one in problems(tmp_path)] == [
        True
    ] * 2


ROWS = [row(1, region(2, 4), region(8, 10)), row(2), row(3, by=None)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps(ROWS, indent=2)),
        ("a.csv", as_csv(ROWS)),
        ("a.csv", as_csv(ROWS).replace("annotation_id", "Annotation ID")),
        ("a.tsv", as_csv(ROWS, "\t").encode("utf-16")),
        ("a.csv", as_csv(ROWS, ";", "导出;;\r\n\r\n").encode("gbk")),
    ],
    ids=["json-min", "csv", "retyped", "tsv", "saved by Excel"],
)
def test_json_min_and_csv_exports_are_read(tmp_path, name, content):
    records = read(put(tmp_path, {name: content})).records
    assert [(one.name, surfaces(one), one.wholly_confirmed) for one in records] == [
        ("1", ["S 头痛", "S 发热"], True),
        ("2", [], True),
        ("3", [], False),
    ]
    assert records[0].metadata == {"科室": "内科"}


def test_a_table_with_only_the_text_and_its_spans(tmp_path):
    put(tmp_path, {"a.csv": as_csv([{"text": TEXT, "label": [region(2, 4)["value"]]}])})
    assert surfaces(only(tmp_path)) == ["S 头痛"]


def test_the_rows_of_two_people_are_one_task(tmp_path):
    put(tmp_path, {"a.csv": as_csv([row(1, region(2, 4)), row(1, region(2, 6), by=2)])})
    assert "differently" in problems(tmp_path)[0]
    assert surfaces(only(tmp_path, labelled_by="2")) == ["S 头痛三天"]
