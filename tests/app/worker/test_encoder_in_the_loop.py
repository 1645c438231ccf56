"""The worker reads little with the encoder, and its states go nowhere that the text does not."""

import warnings

import pytest
from sqlalchemy import select

import cner as api
from app.worker.jobs import train as training_job
from app.worker.service import Service
from app.workflow.core.project import open_project
from app.workflow.core.rows import text_key
from app.workflow.encoder.installing import install_from_folder, remove_encoder
from app.workflow.encoder.read_ahead import QUEUE_HEAD, request_read_ahead
from app.workflow.files.backups import back_up
from app.workflow.jobs.queue import request_retrain
from app.workflow.jobs.status import training_status
from cner.store.models import encoder_of
from cner_model.encoders import states
from db.tables.training import encoder_states, predictions
from tests.corpus_files import put
from tests.encoder_samples import QUICK, write_encoder
from tests.loop import (
    add_training_records,
    open_records,
    prefer,
    queue_of,
    train,
    training_record,
    versions,
)
from tests.samples import add_records, session_of
from tests.teams import assign_to


@pytest.fixture(autouse=True)
def encoded(tmp_path, monkeypatch):
    """Installs the encoder. The texts that are asked of it."""
    install_from_folder("zh", write_encoder(tmp_path / "tiny"))
    texts, encode = [], states._encoded

    def spy(encoder, sentences):
        texts.extend(sentence.text for sentence in sentences)
        return encode(encoder, sentences)

    monkeypatch.setattr(states, "_encoded", spy)
    return texts


def rows(project, table, *where):
    with project.read() as connection:
        return {row.text_key: row for row in connection.execute(select(table).where(*where))}


def run_jobs(project):
    service = Service(project)
    while service.step():
        assert not training_status(project).has_failed


def test_only_the_training_text_the_head_and_the_open_record_are_read(project, encoded):
    add_training_records(project, 1)
    add_records(project, *open_records(15, sentences=4))
    train(project, QUICK)
    trained_on, queue = set(rows(project, encoder_states)), queue_of(project).upcoming(60)
    assert len(trained_on) == 6
    assert len(encoded) == 6 + QUEUE_HEAD
    before = rows(project, predictions)
    read = {key for key, row in before.items() if row.with_encoder}
    assert len(read) == QUEUE_HEAD

    head = [item.sentence for item in queue[:QUEUE_HEAD]]
    record = session_of(project).outline(queue[-1].sentence.record_id).sentences
    request_read_ahead(project, head, record[0])
    run_jobs(project)
    after = rows(project, predictions)
    read |= {sentence.text_key for sentence in (*head, *record)}
    assert {key for key, row in after.items() if row.with_encoder} == read
    key = queue[-1].sentence.text_key
    assert after[key].entropy != before[key].entropy
    assert set(rows(project, encoder_states)) == trained_on
    request_read_ahead(project, head, record[0])
    assert not Service(project).step()

    encoded.clear()
    add_records(project, training_record("new", "头痛"))
    train(project, QUICK)
    assert [text for text in encoded if "有" in text] == ["new有头痛。"]


def test_a_first_model_does_not_wait_for_a_long_read(file_project, monkeypatch):
    monkeypatch.setattr(training_job, "_CHARACTERS_BEFORE_FIRST_MODEL", 10)
    add_training_records(file_project, 1)
    prefer(file_project, QUICK)
    request_retrain(file_project)
    run_jobs(file_project)
    used = [encoder_of(file_project, version.id) for version in versions(file_project)]
    assert [encoder and encoder.name for encoder in used] == [None, "tiny"]


def test_states_stay_out_of_backups_and_packs_and_go_with_a_purge(cner, file_project, tmp_path):
    path = file_project.location.path
    add_records(file_project, training_record("a", "头痛"), training_record("secret", "发热"))
    add_records(file_project, *open_records(1))
    train(file_project, QUICK)
    stored = rows(file_project, encoder_states)
    secret = stored[text_key("secret有发热。")].states
    assert secret in path.read_bytes()
    backup = back_up(path, "manual")
    assign_to(file_project, "wang")
    assert cner("pack", path, tmp_path / "wang.cner", "--annotator", "wang").status == 0
    for copy in (backup, tmp_path / "wang.cner"):
        assert not any(row.states in copy.read_bytes() for row in stored.values())
    with open_project(backup) as opened:
        assert training_status(opened).encoder.name == "tiny"
    assert cner("purge", path, "secret").status == 0
    assert secret not in path.read_bytes()
    assert list(rows(file_project, encoder_states)) == [text_key("a有头痛。")]


def test_predictions_use_the_encoder_or_say_that_it_is_missing(
    cner, file_project, tmp_path, encoded
):
    path, text = file_project.location.path, put(tmp_path / "in", {"a.txt": "今有恶心。"})
    add_training_records(file_project, 1)
    train(file_project, QUICK)

    def predict(*options):
        encoded.clear()
        done = cner("predict", path, text, "--out", tmp_path / "out", "--overwrite", *options)
        assert done.status == 0
        return "encoder tiny, which is not installed" in done.out + done.err, list(encoded)

    assert (predict(), predict("--fast")) == ((False, ["今有恶心。"]), (False, []))
    with warnings.catch_warnings(action="error"):
        fast = api.load_model(path, fast=True).tag("有腹泻。")
        model = api.load_model(path)
    model.tag("有胸闷。")
    assert encoded == ["有胸闷。"]
    remove_encoder("zh")
    assert predict() == (True, [])
    with pytest.warns(UserWarning, match="encoder tiny, which is not installed"):
        assert api.load_model(path).tag("有腹泻。") == fast
    assert "is ready" in train(file_project, QUICK)
    assert training_status(file_project).encoder is None
