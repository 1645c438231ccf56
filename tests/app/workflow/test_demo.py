from collections import defaultdict

from app.formats import ReadOptions, read_corpus
from app.workflow.core.gold import gold_records
from app.workflow.core.people import people
from app.workflow.core.project import open_project
from app.workflow.core.status import project_status
from app.workflow.demo import DEMO_PRESET, DEMO_RECORDS, ensure_demo
from app.workflow.jobs.status import training_status
from app.workflow.labels.presets import load_preset
from app.workflow.maintenance.checking import check_project
from cner_model.text.links import codes_of
from tests.samples import add_records, session_of, views


def test_the_records_are_marked_and_labelled_consistently():
    records = read_corpus([DEMO_RECORDS], ReadOptions()).records
    allowed = {
        label.id: {(one.name, value) for one in label.attributes for value in one.values}
        for label in load_preset(DEMO_PRESET)
    }
    labels_of = defaultdict(set)
    for record in records:
        assert "synthetic" in record.metadata["source"]
        assert record.wholly_confirmed == (record.metadata.get("labels") == "model-labelled")
        for entity in record.entities:
            labels_of[entity.surface(record.text, "")].add(entity.label)
            assert set(entity.attributes.items()) <= allowed[entity.label]
            assert bool(entity.attributes) == bool(allowed[entity.label])
    assert all(len(labels) == 1 for labels in labels_of.values())
    assert any("皮肤粗糙、苍白、黄染" in one.text for one in records if not one.confirmed)


def test_the_demo_is_ready_for_one_person_and_keeps_their_work():
    with open_project(ensure_demo()) as project:
        status = project_status(project)
        assert status.sentences / 2 < status.confirmed < status.sentences
        assert status.discontiguous > 50
        assert training_status(project).is_training
        assert check_project(project) == []
        with project.read() as connection:
            assert len(people(connection)) == 1
        lead = session_of(project)
        shown = views(lead, next(gold_records(project)).id)
        assert all(view.finished for view in shown)
        assert {one.type for view in shown for one in view.relations} == {
            "Site",
            "Treats",
            "Reveals",
        }
        [terminology] = lead.layer_models.models.terminologies
        for record in read_corpus([DEMO_RECORDS]).records:
            assert all(terminology.get(one.code) == one for [one] in codes_of(record).values())
        add_records(project, "发热。")

    with open_project(ensure_demo()) as project:
        assert project_status(project).records == status.records + 1
