"""A second task, here trained by the same jobs as entities, must not disturb the first."""

import pytest

from app.worker.foreground import train_now
from app.worker.service import Service
from app.worker.tasks import TASKS
from app.workflow.jobs.queue import request_retrain, unfinished_jobs
from app.workflow.jobs.status import training_status
from app.workflow.maintenance.purging import purge_models, purge_records
from app.workflow.models.active import active_model
from app.workflow.models.predictions import published_predictions
from app.workflow.models.registry import current_version, model_versions, use_version
from app.workflow.models.tasks import ENTITY_TASK
from cner.store.model_file import read_models
from cner_model.text import Passage
from tests.loop import (
    LEXICON,
    add_training_records,
    open_records,
    prefer,
    queued,
    train,
    training_record,
)
from tests.samples import add_records, person, session_of, shown

OTHER = "other"
BOTH = (ENTITY_TASK, OTHER)


@pytest.fixture(autouse=True)
def second_task(monkeypatch):
    monkeypatch.setitem(TASKS, OTHER, TASKS[ENTITY_TASK])


def read(project, function, *arguments, **named):
    with project.read() as connection:
        return function(connection, *arguments, **named)


def predicted(project, record, task):
    key = session_of(project).outline(record).sentences[0].text_key
    stored = read(project, published_predictions, [key], task)[key]
    return stored.model_id, [entity.label for entity in stored.entities]


def test_each_task_has_its_own_model_and_predictions(project):
    add_training_records(project)
    (record,) = add_records(project, "今日头痛，眩晕。")
    add_records(project, *open_records(5))
    train(project)
    first, ranking = read(project, active_model), queued(project)
    add_records(project, training_record("more", "眩晕", label="Disease"))
    revision = training_status(project).revision
    train_now(project, LEXICON, task=OTHER)

    other = read(project, current_version, OTHER)
    assert (read(project, active_model), queued(project)) == (first, ranking)
    assert training_status(project).revision > revision
    assert predicted(project, record, ENTITY_TASK) == (first.model_id, ["Symptom"])
    assert predicted(project, record, OTHER) == (other.id, ["Symptom", "Disease"])
    assert shown(session_of(project), record) == ["Symptom 头痛?"]
    assert read_models(project).labeller().tagger.tag([Passage("眩晕")])[0].entities == ()

    train(project)
    assert predicted(project, record, OTHER) == (other.id, ["Symptom", "Disease"])
    assert [one.number for one in read(project, model_versions)] == [1, 3]
    assert read(project, model_versions, task=OTHER) == [other]


def test_pruning_choosing_and_purging_versions_stay_within_a_task(file_project, runs):
    add_training_records(file_project)
    train(file_project)
    train(file_project)
    entity_versions = read(file_project, model_versions)
    for _ in range(10):
        train_now(file_project, LEXICON, task=OTHER)
    assert (runs[2].previous, runs[2].cached) == (None, None)
    kept = [one for one in read(file_project, model_versions, task=OTHER) if one.kept]
    assert len(kept) == 8
    use_version(file_project, kept[0].id)
    assert read(file_project, current_version, OTHER) == kept[0]
    purge_models(file_project, person(file_project).id, [kept[0].number])
    assert read(file_project, current_version, OTHER) is None
    assert read(file_project, model_versions) == entity_versions
    assert read(file_project, current_version) == entity_versions[-1]
    train(file_project)
    assert (runs[-1].previous is not None, runs[-1].cached) == (True, b"run 1")


def test_a_request_replaces_only_its_own_tasks_waiting_job(file_project):
    for task in (ENTITY_TASK, OTHER, ENTITY_TASK):
        request_retrain(file_project, task)
    assert [job.task for job in read(file_project, unfinished_jobs)] == [OTHER, ENTITY_TASK]


def test_the_worker_does_what_is_due_for_each_task_and_is_then_idle(file_project):
    prefer(file_project, every=5)
    add_training_records(file_project)
    (record,) = add_records(file_project, "今日头痛。")
    service = Service(file_project)
    assert not all(service.step() for _ in range(10))
    for task in BOTH:
        (version,) = read(file_project, model_versions, task=task)
        assert predicted(file_project, record, task) == (version.id, ["Symptom"])


def test_a_purge_has_every_task_retrained_that_had_read_the_record(file_project):
    add_training_records(file_project)
    for task in BOTH:
        train_now(file_project, LEXICON, task=task)
    purge_records(file_project, person(file_project).id, ["train0"])
    assert [read(file_project, current_version, task) for task in BOTH] == [None, None]
    assert {job.task for job in read(file_project, unfinished_jobs)} == set(BOTH)
