"""The learning loop for attributes, relations and codes."""

from dataclasses import replace

from app.worker.foreground import refresh_now
from app.worker.service import Service
from app.workflow.annotation import codes, entities, relations
from app.workflow.annotation.label_editing import save_label
from app.workflow.annotation.relation_type_editing import save_relation_type
from app.workflow.core.layers import RELATIONS
from app.workflow.core.undo import undo
from app.workflow.jobs.queue import unfinished_jobs
from app.workflow.maintenance.purging import purge_records
from app.workflow.models.layer_models import layer_model_ids
from app.workflow.models.registry import current_version
from app.workflow.models.tasks import LAYER_TASKS
from app.workflow.terminologies.stored import add_terminology
from app.workflow.training.layer_data import read_layer_data
from app.workflow.training.layer_triggers import request_full_retrain
from cner_model.text import Record, no_progress
from tests.layer_samples import add_layers, linked_record, suggested
from tests.loop import add_training_records, prefer, queued, set_queue, train, work
from tests.samples import add_records, annotation_on, labelled, person, session_of, views


def suggestions(session, record_id):
    return suggested(views(session, record_id)[0], session.text(record_id))


def test_the_worker_trains_each_layer_and_a_purge_deletes_the_models(file_project):
    project = file_project
    prefer(project, every=3)
    add_layers(project)
    add_records(project, *map(linked_record, "一二三四"), linked_record("五", "dev"))
    (record_id,) = add_records(project, "左膝不曾发胀。")
    service = Service(project)
    assert not all(service.step() for _ in range(10))
    with project.read() as connection:
        versions = {task: current_version(connection, task) for task in LAYER_TASKS}
    assert {one.trained_on.sentences for one in versions.values()} == {36}
    scores = {task: one.evaluations["dev"].overall for task, one in versions.items()}
    assert [scores[task].gold for task in ("attributes", "relations", "codes")] == [5, 9, 9]
    assert scores["relations"].f1 == scores["codes"].f1 == 1

    # The models follow an entity that has just been made, and a rejection is remembered.
    session = session_of(project)
    assert "发胀>左膝" not in suggestions(session, record_id)
    entities.create(session, record_id, "Test", [(0, 2)])
    assert {"发胀>左膝", "ICD:R60"} <= set(suggestions(session, record_id))
    relations.delete(session, views(session, record_id)[0].relations)
    assert "发胀>左膝" not in suggestions(session_of(project), record_id)

    purge_records(project, person(project).id, ["一"])
    with project.read() as connection:
        assert layer_model_ids(connection) == {}
        assert {job.task for job in unfinished_jobs(connection)} == {"entities", *LAYER_TASKS}


def test_the_models_follow_a_new_id_even_without_automatic_retraining(file_project):
    def run_jobs():
        assert not all(service.step() for _ in range(10))
        return suggestions(session_of(file_project), record_id)

    prefer(file_project, every=0)
    add_layers(file_project)
    add_records(file_project, *map(linked_record, "一二三四"))
    (record_id,) = add_records(file_project, "左膝不曾发胀。")
    service, session = Service(file_project), session_of(file_project)
    entities.create(session, record_id, "Test", [(0, 2)])
    request_full_retrain(file_project)
    assert "发胀>左膝" in run_jobs()
    label = next(one for one in session.labels if one.id == "Test")
    save_label(session, replace(label, id="Place"), "Test")
    assert "发胀>左膝" in run_jobs()
    (kind,) = session_of(file_project).relation_types
    save_relation_type(session, replace(kind, id="Where", name="Where"), kind.id)
    assert "发胀>左膝" in run_jobs()


def test_cner_train_says_what_it_trained_and_skips_layers_without_work(
    cner, project_file, file_project
):
    add_layers(file_project)
    coded = [linked_record("一"), linked_record("二", "test")]
    add_records(file_project, *(replace(one, links=one.links[1::2]) for one in coded))
    lines = cner("train", project_file, "--model", "lexicon").out.splitlines()
    assert [line.split()[0] for line in lines] == [
        *("Model", "Test:", "Attributes:", "Attributes:", "Codes:", "Codes:")
    ]
    assert lines[-1] == "Codes: Test: too little to tell (9 annotations in 9 sentences)."
    assert "no training sentence" in cner("train", project_file, "--layer", "relations").err
    assert "no layer “links”" in cner("train", project_file, "--layer", "links").err


def test_a_term_coded_once_is_proposed_everywhere_before_any_training(file_project):
    add_layers(file_project)
    first, second, held_out = add_records(
        file_project, "头疼。", "又头疼。", Record("held out", "头疼", split="dev")
    )
    session = session_of(file_project)
    for record_id in (held_out, first):
        entities.create(session, record_id, "Symptom", [(0, 2)])
    codes.add(session, annotation_on(session, held_out, "头疼"), "ICD:L29", "瘙痒")
    assert "ICD:L29" not in suggestions(session, second)
    codes.add(session, annotation_on(session, first, "头疼"), "ICD:R60", "水肿")
    assert suggestions(session, second) == suggestions(session_of(file_project), second)
    assert suggestions(session, second) == ["ICD:R60"]
    assert views(session, second)[0].code_options[0].code == "ICD:R60"
    undo(file_project, session.annotator.id)
    assert "ICD:R60" not in suggestions(session, second)


def test_sentences_confirmed_before_a_layer_are_offered_for_it_and_not_trained_on(project):
    earlier = labelled(
        "earlier", "手痛。手。痒。", ("Test", (0, 1)), ("Symptom", (1, 2)), ("Test", (3, 4)),
        ("Symptom", (5, 6)), split="train",
    )  # fmt: skip
    add_records(project, earlier, "甲乙。丙丁。")
    add_layers(project)
    refresh_now(project)
    order = queued(project)
    assert (set(order[::2]), set(order[1::2])) == ({"甲乙。", "丙丁。"}, {"手痛。", "痒。"})
    assert read_layer_data(project, RELATIONS, no_progress).train == []
    session = session_of(project)
    assert ["手" in one.text or "痒" in one.text for one in work(session, 9)] == [False, True] * 2
    assert read_layer_data(project, RELATIONS, no_progress).trained_on.sentences == 4


def test_the_sentence_with_the_doubtful_code_comes_first(file_project):
    add_training_records(file_project)
    add_records(file_project, "今日头痛。", "今日发热。")
    set_queue(file_project, strategy="entropy")
    train(file_project)
    for sure, doubtful in (("头痛", "发热"), ("发热", "头痛")):
        rows = [("A", sure), ("B", f"{doubtful}甲"), ("C", f"{doubtful}乙")]
        add_terminology(file_project, person(file_project).id, "ICD", ["Symptom"], rows)
        refresh_now(file_project)
        assert next(one for one in queued(file_project) if "今日" in one) == f"今日{doubtful}。"
