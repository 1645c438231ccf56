import csv
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import openpyxl
import pytest

from app import cli
from app.formats import ReadOptions, WriteOptions, write_corpus
from app.workflow.core.project import open_project
from app.workflow.prediction import batches, run
from app.workflow.study import sheets
from app.workflow.study.writing import TableRequest, write_table
from cner import CnerError, load_model
from cner.store.model_file import read_models
from cner_model.model_file import ModelFile
from cner_model.text import Cancelled, Entity, Fragment, Record
from start import ROOT

NOTES = [
    ("007", "男", "否认糖尿病。有头痛。"),
    ("007", "男", "诊断糖尿病。"),
    ("008", "=1+1", "其父患糖尿病。哥哥有高血压。考虑头痛。"),
    ("009", "女", "无高血压。其母发现患儿头痛。"),
    ("010", "女", "一般情况可。"),
]


def labelled(name, text, confirmed=True, **terms):
    entities = tuple(
        Entity.at(label, (text.index(term), text.index(term) + len(term)))
        for term, label in terms.items()
    )
    return Record(name, text, entities, (Fragment(0, len(text)),) * confirmed, split="train")


@pytest.fixture(scope="module")
def study(tmp_path_factory, empty_project):
    """A folder with a trained project, its model file and a spreadsheet of new notes."""
    folder = tmp_path_factory.mktemp("study")
    project = shutil.copy(empty_project, folder / "p.cner")
    known = [
        labelled("a", "患糖尿病，伴头痛。", 糖尿病="Disease", 头痛="Symptom"),
        labelled("b", "否认高血压。", 高血压="Disease"),
        labelled("c", "近日无头痛。", confirmed=False),
    ]
    write_corpus(
        [replace(one, patient="P") for one in known], [], folder / "a.jsonl", WriteOptions("jsonl")
    )
    (folder / "icd.csv").write_text("code,name\nE14.9,糖尿病\n", encoding="utf-8")
    with (folder / "notes.csv").open("w", encoding="gb18030", newline="") as file:
        csv.writer(file).writerows([("住院号", "性别", "现病史"), *NOTES])
    for command in (
        ("import", project, folder / "a.jsonl"),
        ("terminology", "add", project, folder / "icd.csv", "--name=ICD", "--label=Disease"),
        ("train", project, "--model", "lexicon", "--layer", "entities"),
    ):
        assert cli.run(list(map(str, command))) == 0
    with open_project(project) as opened:
        (folder / "m.cnermodel").write_bytes(read_models(opened).to_bytes())
    return folder


def rows(file, sheet="Patients"):
    headings, *body = openpyxl.load_workbook(file)[sheet].values
    return [{key: value for key, value in zip(headings, row, strict=True) if value} for row in body]


def test_notes_become_a_row_for_each_patient(cner, study, tmp_path):
    (tmp_path / "bad.jsonl").write_text("{", encoding="utf-8")
    notes = (study / "notes.csv", tmp_path / "bad.jsonl", "--text-column", "现病史")
    result = cner("table", study / "m.cnermodel", *notes, "--out", out := tmp_path / "t.xlsx")

    assert result.status == 0, result.err
    assert "bad.jsonl" in result.out
    diabetes = "ICD:E14.9 糖尿病"
    assert rows(out) == [
        {"patient": "007", "性别": "男", "records": 2, "conflicts": diabetes}
        | {diabetes: "present", "头痛": "present"},
        {"patient": "008", "性别": "=1+1", "records": 1, "头痛": "possible"},
        {"patient": "009", "性别": "女", "records": 1, "高血压": "absent", "头痛": "present"},
        {"patient": "010", "性别": "女", "records": 1},
    ]
    assert openpyxl.load_workbook(out)["Patients"]["B3"].data_type == "s"
    relatives = [one for one in rows(out, "Evidence") if one["assertion"] == "family"]
    assert [(one["sentence"], one["confirmed"]) for one in relatives] == [
        ("其父患糖尿病。", "no"),
        ("哥哥有高血压。", "no"),
    ]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.jsonl", "t.xlsx"]


def test_groups_labels_and_csv(cner, study, tmp_path):
    notes = (study / "notes.csv", "--text-column", "现病史", "--label", "Disease")
    groups = ("--group", "慢性病=e1*，高血压", "--group", "肿瘤=C*")
    result = cner("table", study / "p.cner", *notes, *groups, "--out", out := tmp_path / "t.csv")

    assert "肿瘤" in result.out
    assert list(csv.reader(out.read_text(encoding="utf-8-sig").splitlines())) == [
        ["patient", "性别", "records", "conflicts", "慢性病", "肿瘤"],
        ["007", "男", "2", "慢性病", "present", ""],
        ["008", "'=1+1", "1", "", "", ""],
        ["009", "女", "1", "", "absent", ""],
        ["010", "女", "1", "", "", ""],
    ]
    assert "否认糖尿病。" in (tmp_path / "t-evidence.csv").read_text(encoding="utf-8")
    assert "already exists" in cner("table", study / "p.cner", "--out", out).err


def test_without_files_peoples_work_stands_and_the_model_fills_in(cner, study, tmp_path):
    cner("table", study / "p.cner", "--out", out := tmp_path / "t.xlsx")
    found = [(one["mention"], one["assertion"], one["confirmed"]) for one in rows(out, "Evidence")]
    assert found == [
        ("糖尿病", "present", "yes"),
        ("头痛", "present", "yes"),
        ("高血压", "absent", "yes"),
        ("头痛", "absent", "no"),
    ]
    assert rows(out)[0]["conflicts"] == "头痛"
    assert "no records" in cner("table", study / "m.cnermodel", "--out", tmp_path / "u.csv").err


def test_a_stopped_run_in_other_processes_resumes_to_the_same_table(study, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 10)
    monkeypatch.setattr(sheets, "SHEET_ROWS", 5)
    file, reading = ModelFile.read(study / "m.cnermodel"), ReadOptions()
    reading = replace(reading, table=replace(reading.table, text_columns=("现病史",)))
    request = TableRequest(tmp_path / "t.xlsx", [study / "notes.csv"], reading)

    def stop_half_way(stage, done, total):
        if "Labelling" in str(stage) and done > total / 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        write_table(None, run.Models(file), request, stop_half_way)
    [saved] = tmp_path.iterdir()
    assert saved.name == ".t.xlsx.resume"

    here = run.Models(file, may_load_here=True)
    notices = write_table(None, here, request).summary.notices
    write_table(None, here, replace(request, out=tmp_path / "whole.xlsx"))
    assert "stopped run had labelled: 3" in str(list(map(str, notices)))
    for sheet in ("Patients", "Evidence", "Evidence 2", "Columns"):
        assert rows(request.out, sheet) == rows(tmp_path / "whole.xlsx", sheet) != []
    assert not saved.exists()


def test_a_model_file_stands_in_for_its_project(cner, study, tmp_path):
    [entity] = load_model(study / "m.cnermodel").tag("否认糖尿病")
    assert [entity] == load_model(study / "p.cner").tag("否认糖尿病")
    assert (entity.attributes, entity.codes[0].code) == ({"Assertion": "absent"}, "E14.9")

    out = tmp_path / "out.jsonl"
    cner("predict", study / "m.cnermodel", study / "a.jsonl", "--out", out, "--format", "jsonl")
    assert len(json.loads(out.read_text(encoding="utf-8").splitlines()[2])["entities"]) == 1

    (cut := tmp_path / "cut.cnermodel").write_bytes((study / "m.cnermodel").read_bytes()[:200])
    with pytest.raises(CnerError, match=r"cut\.cnermodel is not a model file"):
        load_model(cut)


def test_the_documented_dask_example_runs_on_a_local_cluster(study, tmp_path):
    pytest.importorskip("distributed")
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    example = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1]
    (tmp_path / "example.py").write_text(example, encoding="utf-8")
    shutil.copy(study / "m.cnermodel", tmp_path / "study.cnermodel")
    (notes := tmp_path / "notes").mkdir()
    for name, text in (("a", "否认糖尿病。"), ("b", "有头痛。")):
        (notes / f"{name}.jsonl").write_text(json.dumps({"id": name, "text": text}) + "\n")

    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "example.py"], cwd=tmp_path, env=environment, check=True)

    assert [json.loads(one.read_text()) for one in sorted(tmp_path.glob("entities/*"))] == [
        {"id": "a", "label": "Disease", "text": "糖尿病", "Assertion": "absent"},
        {"id": "b", "label": "Symptom", "text": "头痛"},
    ]
