"""A refusal advises only options that the running command has."""

import json
import re

import pytest

from tests.corpus_files import put


@pytest.fixture
def project(cner, tmp_path):
    path = tmp_path / "p.cner"
    put(tmp_path, {"gold.jsonl": [{"text": "患者头痛。", "label": [[2, 4, "Symptom"]]}]})
    cner("init", path)
    cner("import", path, tmp_path / "gold.jsonl")
    assert cner("train", path, "--model", "lexicon").status == 0
    return path


@pytest.mark.parametrize(
    ("name", "content", "option", "values"),
    [
        ("a.csv", "甲,乙\n头痛,发热\n", "--text-column", ["甲"]),
        ("a.jsonl", [{"甲": "头痛"}], "--text-column", ["甲"]),
        ("a.dat", "头痛", "--input-format", ["txt"]),
        ("a.txt", "头痛<X>三天</X>", "--keep-markup", []),
    ],
)
def test_predict_takes_the_option_that_it_advises(cner, project, name, content, option, values):
    source, out = put(project.parent, {name: content}) / name, project.with_name("out.jsonl")
    command = ("predict", project, source, "--out", out, "--format", "jsonl")
    assert re.findall(r"\((--[a-z-]+)\)", cner(*command).err) == [option]
    assert cner(*command, option, *values).status == 0
    assert json.loads(out.read_text("utf-8"))["entities"][0]["fragments"] == [[0, 2]]


def test_evaluate_chooses_columns_and_says_whose_the_other_options_are(cner, tmp_path):
    files = {
        "a.conll": "头 B-S O\n痛 I-S B-S\n",
        "b.jsonl": [{"text": "头痛", "ner": [[0, 2, "S"]]}],
    }
    tags, lines = (put(tmp_path, files) / name for name in files)
    assert "(--tag-column)" in cner("evaluate", tags, tags).err
    assert cner("evaluate", tags, tags, "--tag-column", 2).status == 0
    assert "Only `cner import` takes --text-only" in cner("evaluate", lines, lines).err
