import json
from collections import Counter

import pytest
from bioc import brat as independent

from app.formats import FORMATS
from cner_model.text.spans import merged
from tests.corpus_files import put, read, surfaces, workbook

PAIN = {"a.txt": "dolor torácico y abdominal", "a.ann": "T1\tSymptom 0 5;17 26\tdolor abdominal\n"}


def test_a_two_fragment_entity_through_import_agreement_and_export(cner, tmp_path):
    project, source = tmp_path / "es.cner", put(tmp_path / "in", PAIN)
    cner("init", project, "--language", "es")
    for name in ("Ana", "Luis"):
        assert "New entities: 1." in cner("import", project, source, "--annotator", name).out
    (pair,) = json.loads(cner("agreement", project, "--json").out)["pairs"]
    assert pair["strict_f1"] == 1
    assert cner("export", project, tmp_path / "out", "--format", "brat").status == 0
    assert (tmp_path / "out" / "a.ann").read_text("utf-8") == PAIN["a.ann"]


def test_a_dispute_is_left_out_and_counted(cner, project_file, tmp_path):
    text = {"a.txt": "头痛。发热。"}
    for name, ann in (("甲", "T1\tSymptom 0 2\t头痛"), ("乙", "")):
        cner(
            "import",
            project_file,
            put(tmp_path / name, {**text, "a.ann": ann}),
            "--annotator",
            name,
            "--empty-ann",
            "confirmed",
        )
    settled = cner("export", project_file, tmp_path / "out.jsonl", "--format", "jsonl")
    assert "The labels of sentences in open dispute were left out (1): a: 0-3" in settled.out
    cner("export", project_file, tmp_path / "own.jsonl", "--format", "jsonl", "--annotator", "甲")
    assert surfaces(read(tmp_path / "own.jsonl").records[0]) == ["Symptom 头痛"]


def test_faults_are_refused_on_stderr_or_skipped_and_listed(cner, project_file, tmp_path):
    source = put(tmp_path / "in", {**PAIN, "b.txt": "发热", "b.ann": "\nT1\tSym"})
    refused = cner("import", project_file, source)
    assert (refused.status, refused.out) == (1, "")
    assert "b.ann:2: " in refused.err
    assert "--skip-bad" in refused.err
    assert "Skipped (1):" in cner("import", project_file, source, "--skip-bad").out


def test_a_spreadsheet_goes_in_and_out_with_every_option(cner, project_file, tmp_path):
    rows = [["号", "人", "甲", "乙", "科室", "床"], ["007", "p", "头痛", "发热", "内科", "9"]]
    book = workbook(tmp_path / "表 一.xlsx", 空=[["x"]], 病历=rows)
    columns = [
        "--text-column",
        "甲",
        "--text-column",
        "乙",
        "--id-column",
        "号",
        "--patient-column",
        "人",
    ]
    cner(
        "import",
        project_file,
        book,
        "--sheet",
        "病历",
        *columns,
        "--drop-column",
        "床",
        "--split",
        "dev",
    )
    out = tmp_path / "out.jsonl"
    assert "--all" in cner("export", project_file, out, "--format", "jsonl").out
    assert out.read_bytes() == b""
    cner("export", project_file, out, "--format", "jsonl", "--all")
    assert json.loads(out.read_text("utf-8")) == {
        "id": "007",
        "text": "头痛\n发热",
        "confirmed": [],
        "origin": "person",
        "split": "dev",
        "patient": "p",
        "sections": [["甲", 0, 2], ["乙", 3, 5]],
        "metadata": {"科室": "内科"},
    }
    assert "--overwrite" in cner("export", project_file, out, "--format", "jsonl", "--all").err
    onto_itself = cner(
        "export", project_file, project_file, "--format", "jsonl", "--all", "--overwrite"
    )
    assert "is not an earlier export" in onto_itself.err


def test_imports_are_listed_undone_and_purged(cner, project_file, tmp_path):
    put(tmp_path, {"a.txt": "头痛", "b.txt": "发热"})
    for name in ("a.txt", "b.txt"):
        cner("import", project_file, tmp_path / name)
    assert [line.split()[-1] for line in cner("imports", project_file).out.splitlines()] == [
        "a.txt",
        "b.txt",
    ]
    assert cner("imports", project_file, "--undo", 3).status == 1
    assert cner("imports", project_file, "--undo", 2).status == 0
    assert "history (1): a." in cner("purge", project_file, "a").out
    assert json.loads(cner("status", project_file, "--json").out)["records"] == 0


def test_evaluate_pairs_by_name_across_formats(cner, tmp_path):
    gold = [
        {
            "id": "a",
            "text": "头痛发热。咳嗽。",
            "label": [[0, 2, "症状"], [2, 4, "症状"]],
            "confirmed": [[0, 5]],
        },
        {"id": "b", "text": "乏力", "label": [[0, 2, "症状"]]},
    ]
    found = "T1\tS 0 2\t头痛\nT2\tS 3 4\t热\nT3\tS 5 7\t咳嗽"
    predicted = {
        "out/a.txt": gold[0]["text"],
        "out/a.ann": found,
        "out/visual.conf": "[labels]\nS | 症状",
    }
    put(tmp_path, {"gold.jsonl": gold, **predicted})
    paths = ("evaluate", tmp_path / "gold.jsonl", tmp_path / "out")
    result = cner(*paths, "--json")
    scores = json.loads(result.out)
    assert (scores["precision"], scores["recall"], scores["f1"]) == pytest.approx(
        (1 / 2, 1 / 3, 0.4)
    )
    assert (scores["strict"]["f1"], scores["relaxed"]["f1"]) == pytest.approx((0.4, 0.8))
    assert "counted as missed (1): b" in result.err
    assert cner(*paths).out.splitlines()[1].split() == [
        "overall",
        "50.00",
        "33.33",
        "40.00",
        "3",
        "2",
    ]
    assert json.loads(cner(*paths, "--metric", "ehealthkd", "--json").out)["f1"] == pytest.approx(
        0.6
    )
    put(tmp_path, {"out/a.txt": "头痛发热，咳嗽。"})
    assert "different texts" in cner(*paths).err


def test_the_joined_corpus_comes_back_identical(cner, project_file, tmp_path, corpora):
    def content(path):
        return {one.name: (one.text, set(one.entities)) for one in read(path).records}

    source = corpora / "ccks2017-joined" / "test"
    cner("import", project_file, source, "--empty-ann", "confirmed")
    original = content(source)
    for name in ("brat", "icrc", "jsonl"):
        out = tmp_path / f"{name}{FORMATS[name].export_suffix}"
        cner("export", project_file, out, "--format", name)
        assert content(out) == original


def test_all_of_ehealthkd_comes_back_as_an_independent_reader_sees_it(cner, tmp_path, corpora):
    def content(path):
        document = independent.loads_ann(path.read_text("utf-8"))
        place = {
            one.id: (one.type, *merged(span[:2] for span in one.locations))
            for one in document.entities
        }
        return (
            Counter(place.values()),
            {(one.type, place[one.refid]) for one in document.attributes},
            Counter(
                (one.type, *(place[to] for to in one.arguments.values()))
                for one in document.relations
            ),
            Counter(
                (one.type, frozenset(map(place.get, one.argids)))
                for one in document.equiv_relations
            ),
        )

    project, out = tmp_path / "es.cner", tmp_path / "out"
    cner("init", project, "--labels", "ehealthkd", "--language", "es")
    cner("import", project, corpora / "ehealthkd2021")
    cner("export", project, out, "--format", "brat")
    originals = list((corpora / "ehealthkd2021").rglob("*.ann"))
    assert len(originals) == 8
    for path in originals:
        assert content(out / path.name) == content(path)
        assert (out / path.name).with_suffix(".txt").read_bytes() == path.with_suffix(
            ".txt"
        ).read_bytes()
