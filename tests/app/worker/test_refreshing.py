from dataclasses import replace

import pytest
from sqlalchemy import select

from app.worker.foreground import refresh_now
from app.worker.jobs import pool_tagging
from app.worker.jobs import refresh as refreshing
from app.worker.service import Service
from app.workflow.annotation import sentences
from app.workflow.core.pack_identity import PACK_OWNER
from app.workflow.jobs.queue import JobKind, find_jobs, request_job, request_retrain
from app.workflow.jobs.status import training_status
from cner_model.taggers.lexicon import LexiconTagger
from db.tables.training import predictions
from tests.loop import (
    add_training_records,
    open_records,
    prefer,
    queue_of,
    set_queue,
    train,
    training_record,
    versions,
    work,
)
from tests.samples import add_records, person, session_of, views
from tests.teams import assign_to, finish


def settle(project, service=None):
    service = service or Service(project)
    assert not all(service.step() for _ in range(10)), "the worker never comes to rest"


def readers(project):
    """For each stored prediction, its model's number."""
    numbers = {version.id: version.number for version in versions(project)}
    with project.read() as connection:
        return sorted(numbers[one] for one in connection.scalars(select(predictions.c.model_id)))


@pytest.fixture
def small_head(monkeypatch):
    for module in pool_tagging, refreshing:
        monkeypatch.setattr(module, "HEAD_SENTENCES", 10)
    monkeypatch.setattr(pool_tagging, "_SLICE_SENTENCES", 10)
    monkeypatch.setattr("app.workflow.queue.ranking.DEPTH", 5)
    monkeypatch.setattr("app.workflow.queue.ranking._DEPTH_PER_PERSON", 5)


def test_it_retrains_after_every_n_confirmed_sentences(file_project):
    add_records(file_project, *open_records(9))
    prefer(file_project, every=3)
    session, service, trained = session_of(file_project), Service(file_project), []
    for _ in range(7):
        work(session, 1)
        settle(file_project, service)
        trained.append(len(versions(file_project)))
    assert trained == [0, 0, 1, 1, 1, 2, 2]


def test_second_opinions_count_towards_a_retrain_and_repeats_do_not(file_project):
    (shared,) = add_records(file_project, "头痛。发热。")
    assign_to(file_project, "Li", "Wang", double=1)
    prefer(file_project, every=2)
    finish(session_of(file_project, "Li"), shared)
    add_records(file_project, training_record("a", "咳嗽"))
    settle(file_project)
    add_records(file_project, *(replace(training_record("a", "咳嗽"), name=name) for name in "bcd"))
    settle(file_project)
    assert len(versions(file_project)) == 1
    finish(session_of(file_project, "Wang"), shared)
    settle(file_project)
    assert [one.trained_on.sentences for one in versions(file_project)] == [1, 6]


def test_it_does_not_retrain_when_turned_off_or_in_a_pack_or_with_only_test_text(file_project):
    add_training_records(file_project, split="test")
    prefer(file_project, every=1)
    settle(file_project)
    assert training_status(file_project).last is None
    add_training_records(file_project)
    prefer(file_project, every=0)
    settle(file_project)
    prefer(file_project, every=1)
    owner = person(file_project).id
    with file_project.write() as connection:
        PACK_OWNER.set(connection, owner)
    settle(file_project)
    assert versions(file_project) == []


def test_a_retrain_that_fails_is_not_tried_again_until_there_is_more(file_project, monkeypatch):
    add_training_records(file_project)
    prefer(file_project, every=1)
    monkeypatch.setattr("app.worker.jobs.train.train_tagger", None)
    settle(file_project)
    with file_project.read() as connection:
        assert [job.state for job in find_jobs(connection) if job.kind == JobKind.TRAIN] == [
            "failed"
        ]


def test_the_queue_is_ranked_before_the_first_training_begins(file_project):
    add_training_records(file_project)
    add_records(file_project, *open_records(3))
    prefer(file_project, every=1)
    Service(file_project).step()
    assert versions(file_project) == []
    assert queue_of(file_project).take().score > 0


def test_imported_split_and_merged_sentences_get_predictions_without_a_retrain(file_project):
    add_training_records(file_project)
    prefer(file_project)
    train(file_project)
    service, session = Service(file_project), session_of(file_project)
    (record,) = add_records(file_project, "头痛伴发热。咳嗽。")

    def sources():
        settle(file_project, service)
        return [
            [annotation.source for annotation in view.annotations]
            for view in views(session, record)
        ]

    assert sources() == [["model", "model"], ["model"]]
    sentences.split_sentence(session, views(session, record)[0].sentence, 2)
    assert sources() == [["model"], ["model"], ["model"]]
    sentences.merge_with_next(session, views(session, record)[1].sentence)
    assert sources() == [["model"], ["model", "model"]]
    assert readers(file_project) == [1, 1]


def test_another_strategy_reorders_the_queue(file_project):
    add_training_records(file_project)
    add_records(file_project, "昨夜头痛。")
    prefer(file_project)
    train(file_project)
    set_queue(file_project, strategy="least-confidence")
    settle(file_project)
    assert "sure of the whole sentence" in str(queue_of(file_project).take().reason)


@pytest.mark.usefixtures("small_head")
def test_a_new_model_reaches_the_head_first_and_the_rest_afterwards(project):
    add_training_records(project)
    add_records(project, *open_records(10, 6), *open_records(2, split="test", name="t"))
    prefer(project)
    train(project)
    request_retrain(project)
    Service(project).step()
    session, second = session_of(project), versions(project)[1]
    head = [one for one in queue_of(project).upcoming(5) if one.sentence.split != "test"]
    assert {session.view(one.sentence).annotations[0].model_id for one in head} == {second.id}
    assert 10 <= readers(project).count(2) <= 15
    settle(project)
    assert readers(project) == [2] * 60


@pytest.mark.usefixtures("small_head")
def test_scoring_reads_each_distinct_text_once_and_a_slice_at_a_time(file_project, monkeypatch):
    add_training_records(file_project)
    train(file_project)
    pool = open_records(20, 6)
    add_records(file_project, *pool, *(replace(one, name=f"{one.name} again") for one in pool))
    tag, slices = LexiconTagger.tag, []
    monkeypatch.setattr(
        LexiconTagger, "tag", lambda self, some: slices.append(len(some)) or tag(self, some)
    )
    refresh_now(file_project)
    assert (sum(slices), max(slices)) == (120, 10)


@pytest.mark.usefixtures("small_head")
def test_tagging_a_large_pool_stops_for_a_retrain(file_project, monkeypatch):
    add_training_records(file_project)
    prefer(file_project)
    train(file_project)
    add_records(file_project, *open_records(10, 6))
    head = pool_tagging.PoolTagging.head
    with monkeypatch.context() as patch:
        patch.setattr(
            pool_tagging.PoolTagging,
            "head",
            lambda *given: request_retrain(file_project) or head(*given),
        )
        Service(file_project).step()
    assert len(readers(file_project)) < 30
    settle(file_project)
    assert readers(file_project) == [2] * 60


def test_windows_leave_the_jobs_to_a_dedicated_worker_while_it_lives(project):
    prefer(project)
    add_records(project, training_record("a", "头痛"))
    dedicated = Service(project, dedicated=True)
    settle(project, dedicated)
    request_retrain(project)
    assert not Service(project).step()
    dedicated.stop()
    assert not dedicated.step()
    assert Service(project).step()


def test_the_worker_runs_a_review_job(file_project):
    request_job(file_project, JobKind.REVIEW)
    settle(file_project)
    with file_project.read() as connection:
        assert [job.state for job in find_jobs(connection) if job.kind == JobKind.REVIEW] == [
            "done"
        ]
