import dataclasses
import json

import pytest
from openpyxl import load_workbook

from cner import Entity, load_model

NOTE = "否认糖尿病，高血压病史。有糖尿病。"


@pytest.fixture
def trained(cner, tmp_path):
    """Makes a project from a preset, and trains it on an imported label."""

    def make(preset="icrc", label="Disease"):
        project, gold = tmp_path / "p.cner", tmp_path / "gold.jsonl"
        example = {"text": "患糖尿病和高血压。", "label": [[1, 4, label], [5, 8, label]]}
        gold.write_text(json.dumps(example), encoding="utf-8")
        (tmp_path / "note.txt").write_text(NOTE, encoding="utf-8")
        assert cner("init", project, "--labels", preset).status == 0
        assert cner("import", project, gold).status == 0
        assert cner("train", project, "--model", "lexicon").status == 0
        return project

    return make


def predict(cner, project, name, file_format):
    out = project.with_name(name)
    note = project.with_name("note.txt")
    return out, cner("predict", project, note, "--out", out, "--format", file_format)


@pytest.mark.parametrize(
    ("preset", "label"),
    [("icrc", "Disease"), ("ccks2017", "疾病和诊断"), ("icrc", "dis"), ("ehealthkd", "西医诊断")],
)
def test_a_denied_disease_is_predicted_as_absent(cner, trained, preset, label):
    out, _ = predict(cner, trained(preset, label), "out", "brat")
    lines = (out / "note.ann").read_text(encoding="utf-8").splitlines()
    assert [line.split("\t")[1] for line in lines if line.startswith("A")] == [
        "Assertion T1 absent",
        "Assertion T2 absent",
    ]
    assert "Assertion" in (out / "annotation.conf").read_text(encoding="utf-8")


def test_each_format_holds_the_assertion_or_says_that_it_cannot(cner, trained):
    project = trained()
    out, _ = predict(cner, project, "out.jsonl", "jsonl")
    assert out.read_text(encoding="utf-8").count('"absent"') == 2
    out, _ = predict(cner, project, "out.xlsx", "xlsx")
    assert str([list(sheet.values) for sheet in load_workbook(out)]).count("absent") >= 2
    for name in ("conll", "icrc", "ccks2017", "ehealthkd"):
        _, result = predict(cner, project, name, name)
        assert "attributes" in result.out + result.err, name


def test_the_api_gives_attributes_and_its_entities_stay_frozen_and_hashable(trained):
    found = load_model(trained()).tag(NOTE)
    assert [one.attributes for one in found] == [{"Assertion": "absent"}] * 2 + [{}]
    assert Entity("Disease", ((13, 16),), "糖尿病", found[2].confidence) in set(found)
    with pytest.raises(dataclasses.FrozenInstanceError):
        found[0].attributes = {}


def test_a_label_that_is_no_finding_gets_no_assertion(trained):
    assert [one.attributes for one in load_model(trained(label="Test")).tag(NOTE)] == [{}] * 3
