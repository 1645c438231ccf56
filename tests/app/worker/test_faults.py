import itertools
import math
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from app.worker import job_context
from app.worker.foreground import refresh_now
from app.worker.jobs import train as retraining
from app.worker.service import Service, start
from app.workflow.files.error_log import log_path
from app.workflow.jobs import queue
from app.workflow.jobs.queue import JobState, cancel_jobs, request_retrain
from app.workflow.jobs.status import training_status
from cner.store.faults import DisconnectedError
from cner.store.model_file import read_models
from cner_model.catalogue import train_tagger
from cner_model.taggers.lexicon import LexiconTagger
from cner_model.text import CnerError, Message
from db.tables.training import blobs
from db.tables.training import jobs as job_table
from tests.loop import (
    add_training_records,
    prefer,
    queued,
    train,
    training_record,
    versions,
    wait_until,
)
from tests.samples import add_records, session_of, views


@pytest.fixture
def record(file_project):
    """An open record, in a project whose first model serves."""
    add_training_records(file_project)
    prefer(file_project)
    (record_id,) = add_records(file_project, "昨夜头痛。今晨发热。")
    train(file_project)
    return record_id


def serving(project, record_id):
    """The numbers of the current model and of those whose suggestions show."""
    numbers = {version.id: version.number for version in versions(project)}
    items = [
        annotation
        for view in views(session_of(project), record_id)
        for annotation in view.annotations
    ]
    return {training_status(project).model.number, *(numbers.get(one.model_id) for one in items)}


def retrain_in_worker(project):
    request_retrain(project)
    Service(project).step()
    return training_status(project).last


def damage(project, version, name="weights"):
    with project.write() as connection:
        its = blobs.c.owner_id == version.id, blobs.c.name == name
        connection.execute(blobs.update().where(*its).values(data=b"\xffnoise"))


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (MemoryError(), "ran out of memory"),
        (RuntimeError("DefaultCPUAllocator: can't allocate memory: 9 bytes"), "ran out of memory"),
        (RuntimeError("CUDA out of memory."), "ran out of memory"),
        (KeyError("昨夜头痛"), "unexpected error (KeyError)"),
    ],
)
def test_a_failure_is_explained_and_the_old_model_stays_in_use(
    file_project, record, monkeypatch, error, words
):
    def fail(*_):
        raise error

    monkeypatch.setattr(retraining, "train_tagger", fail)
    job = retrain_in_worker(file_project)
    assert (job.state, serving(file_project, record)) == (JobState.FAILED, {1})
    assert words in str(job.message)
    logged = log_path().read_text(encoding="utf-8") if "unexpected" in words else ""
    assert "头痛" not in f"{job.message} {logged}"


def test_a_model_with_non_finite_scores_is_reported_as_diverged(file_project, record, monkeypatch):
    tag = LexiconTagger.tag
    monkeypatch.setattr(
        LexiconTagger,
        "tag",
        lambda *given: [replace(one, log_probability=math.nan) for one in tag(*given)],
    )
    assert "diverged" in str(retrain_in_worker(file_project).message)
    assert serving(file_project, record) == {1}


def test_cancel_stops_a_training_that_shows_its_progress(file_project, record, monkeypatch):
    def endless(config, train_data, previous, progress):
        def is_shown():
            progress(Message("Learning"), 3, 10)
            return training_status(file_project).active.done == 3

        wait_until(is_shown)
        cancel_jobs(file_project)
        wait_until(lambda: progress(Message("Learning"), 4, 10))

    monkeypatch.setattr(retraining, "train_tagger", endless)
    assert retrain_in_worker(file_project).state == JobState.CANCELLED
    assert serving(file_project, record) == {1}


def test_the_claim_is_renewed_through_a_step_without_progress(file_project, record, monkeypatch):
    def expiry():
        with file_project.read() as connection:
            return connection.scalar(select(func.max(job_table.c.expires_at)))

    def silent(*given):
        before = expiry()
        wait_until(lambda: expiry() > before)
        return train_tagger(*given)

    monkeypatch.setattr(job_context, "_HEARTBEAT_SECONDS", 0.05)
    monkeypatch.setattr(retraining, "train_tagger", silent)
    assert retrain_in_worker(file_project).state == JobState.DONE


def test_a_retrain_stopped_at_any_write_shows_the_old_or_the_new_model_only(
    file_project, record, monkeypatch
):
    may_continue, seen = queue.may_continue, []
    monkeypatch.setattr(job_context, "_CHECK_SECONDS", 600)
    for allowed in itertools.count():
        writes = itertools.count()

        def until_allowed(*given, writes=writes, allowed=allowed):
            return next(writes) < allowed and may_continue(*given)

        monkeypatch.setattr(queue, "may_continue", until_allowed)
        job = retrain_in_worker(file_project)
        (number,) = serving(file_project, record)
        seen.append(number)
        assert len(queued(file_project)) == 2
        if job.state == JobState.DONE:
            break
    assert seen[:3] == [1] * 3
    assert seen[-1] > 1
    with file_project.read() as connection:
        owners = set(connection.scalars(select(blobs.c.owner_id)))
    assert owners == {version.id for version in versions(file_project) if version.kept}


def test_a_result_that_cannot_be_stored_is_stored_later(file_project, record, monkeypatch):
    def disconnected(*_):
        raise DisconnectedError("No connection")

    service = Service(file_project)
    request_retrain(file_project)
    with monkeypatch.context() as patch:
        patch.setattr(queue, "finish", disconnected)
        with pytest.raises(DisconnectedError):
            service.step()
    service.recover()
    assert training_status(file_project).last.state == JobState.DONE
    assert serving(file_project, record) == {2}


def test_a_claim_stored_during_a_connection_error_is_released(file_project, record):
    with file_project.write() as connection:
        start(connection, queue.add_job(connection, queue.JobKind.TRAIN, {}))
    service = Service(file_project)
    service.recover()
    service.step()
    assert serving(file_project, record) == {2}


@pytest.mark.parametrize("part", ["weights", "description"])
def test_a_damaged_model_says_so_and_a_retrain_replaces_it(file_project, record, part):
    damage(file_project, versions(file_project)[0], part)
    with pytest.raises(CnerError, match=r"damaged\. Retrain"):
        read_models(file_project).labeller()
    add_records(file_project, "午后咳嗽。")
    assert "Model 1 is damaged" in str(refresh_now(file_project))
    assert not Service(file_project).step()
    assert (len(queued(file_project)), serving(file_project, record)) == (3, {1})
    train(file_project)
    assert serving(file_project, record) == {2}
    assert not versions(file_project)[1].continued


def test_the_last_good_model_takes_the_place_of_a_damaged_one(file_project, record):
    add_records(file_project, training_record("more", "心悸"))
    train(file_project)
    damage(file_project, versions(file_project)[1])
    (new,) = add_records(file_project, "午后咳嗽。")
    assert "model 1 is used instead" in str(refresh_now(file_project))
    assert serving(file_project, record) == serving(file_project, new) == {1}
