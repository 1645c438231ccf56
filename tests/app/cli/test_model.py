import json

import pytest

from app.workflow.training.preferences import training_preferences
from cner_model.tagger import TrainConfig
from cner_model.text import Record
from tests.loop import add_training_records, prefer, train, versions
from tests.samples import add_records


def test_next_works_before_any_model_and_points_into_the_record(cner, project_file, file_project):
    text = "𠮷某发热。\r\n咳嗽三天。咳嗽三天。"
    add_records(file_project, Record("病历 1", text))
    result = cner("next", project_file, "--json")
    rows = json.loads(result.out)
    assert (result.status, result.err) == (0, "")
    assert [list(row) for row in rows] == [
        ["record", "start", "end", "text", "score", "reason"]
    ] * 2
    assert {(row["record"], text[row["start"] : row["end"]], row["text"]) for row in rows} == {
        ("病历 1", "𠮷某发热。", "𠮷某发热。"),
        ("病历 1", "咳嗽三天。", "咳嗽三天。"),
    }
    assert cner("next", project_file, "-n", 1).out.startswith(f"病历 1 {rows[0]['start']}-")


def test_next_on_an_empty_queue(cner, project_file):
    assert json.loads(cner("next", project_file, "--json").out) == []
    assert "empty" in cner("next", project_file).out
    assert cner("next", project_file, "-n", -1).status == 2


def test_next_ranks_new_records_with_the_model(cner, project_file, file_project):
    add_training_records(file_project)
    train(file_project)
    add_records(file_project, "今日查房。昨夜头痛。")
    assert "头痛" in json.loads(cner("next", project_file, "--json").out)[0]["reason"]


def test_train_reports_and_its_options_hold_for_one_run(cner, project_file, file_project):
    add_training_records(file_project)
    add_training_records(file_project, 6, split="test")
    prefer(file_project, TrainConfig(model="paper", settings={"epochs": "3"}))
    result = cner("train", project_file, "--model", "lexicon", "--scheme", "bio", "--seed", 7)
    assert result.out.splitlines() == [
        "Model 1 is ready, trained on 12 sentences. "
        "Dev: too little to tell (no sentence is confirmed).",
        "Test: F1 100.0 (95% interval 100.0 to 100.0; 36 entities in 36 sentences).",
    ]
    assert versions(file_project)[0].config == TrainConfig("zh", "lexicon", "bio", 7)
    with file_project.read() as connection:
        assert training_preferences(connection).config.model == "paper"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--model", "bert"], "no model “bert”"),
        (["--scheme", "iob"], "no scheme “iob”"),
        (["--set", "epochs"], "KEY=VALUE"),
        (["--model", "lexicon", "--set", "epochs=2"], "no setting “epochs”"),
    ],
)
def test_train_refuses_bad_options(cner, project_file, file_project, options, words):
    add_training_records(file_project)
    result = cner("train", project_file, *options)
    assert (result.status, result.out, versions(file_project)) == (1, "", [])
    assert words in result.err


def test_predict_writes_brat_and_ignores_the_files_labels(
    cner, project_file, file_project, tmp_path
):
    source, out = tmp_path / "in", tmp_path / "out"
    source.mkdir()
    (source / "甲.txt").write_bytes("今日查房。\r\n昨夜头痛。".encode())
    (source / "甲.ann").write_text("T1\tOther 0 2\t今日\n", encoding="utf-8")
    assert "no model yet" in cner("predict", project_file, source, "--out", out).err
    add_training_records(file_project)
    train(file_project)
    before = project_file.read_bytes()
    assert cner("predict", project_file, source, "--out", out).status == 0
    assert (out / "甲.ann").read_text(encoding="utf-8") == "T1\tSymptom 9 11\t头痛\n"
    assert (out / "甲.txt").read_bytes() == (source / "甲.txt").read_bytes()
    assert project_file.read_bytes() == before
    assert cner("predict", project_file, source, "--out", out).status == 1
    lines = tmp_path / "out.jsonl"
    cner("predict", project_file, source, "--out", lines, "--format", "jsonl")
    assert len(json.loads(lines.read_text(encoding="utf-8"))["entities"]) == 1
