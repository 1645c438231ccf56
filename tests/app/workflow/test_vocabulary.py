from dataclasses import replace

import pytest

from app.workflow.annotation import entities
from app.workflow.annotation.label_editing import merge_labels, remove_label, save_label
from app.workflow.core.undo import undo
from cner.store.labels import current_label_ids
from cner_model.text import CnerError, Label
from tests.samples import add_records, annotation_on, labelled, session_of, shown


@pytest.fixture
def session(project):
    return session_of(project)


@pytest.fixture
def record(project, session):
    both = [("Symptom", (0, 2)), ("Test", (0, 2)), ("Symptom", (3, 5))]
    (made,) = add_records(project, labelled("a", "血压，发热。", *both))
    entities.set_attribute(session, [annotation_on(session, made, "血压")], "Assertion", "absent")
    return made


def test_merging_loses_no_entity_or_attribute_and_can_be_undone(project, session, record):
    before, labels = shown(session, record), session.labels
    session.notice(merge_labels(session, "Symptom", "Test"))
    assert shown(session, record) == ["Test 血压", "Test 发热"]
    assert annotation_on(session, record, "血压").entity.attributes == {"Assertion": "absent"}
    assert session.labels[0].attributes == labels[0].attributes
    session.notice(undo(project, session.annotator.id))
    assert (shown(session, record), session.labels) == (before, labels)


def test_a_new_id_takes_the_entities_and_old_ids_still_resolve(project, session, record):
    session.notice(save_label(session, replace(session.labels[0], id="Finding"), "Symptom"))
    session.notice(merge_labels(session, "Finding", "Disease"))
    assert "Disease 发热" in shown(session, record)
    with project.read() as connection:
        ids = current_label_ids(connection)
    assert ids["Symptom"] == ids["Finding"] == "Disease"


def test_what_is_in_use_cannot_be_removed(session, record):
    with pytest.raises(CnerError, match="on 2 entities"):
        remove_label(session, "Symptom")
    with pytest.raises(CnerError, match="Assertion = absent"):
        save_label(session, replace(session.labels[0], attributes=()), "Symptom")
    session.notice(remove_label(session, "Treatment"))
    assert [label.id for label in session.labels] == ["Symptom", "Test", "Disease", "Medication"]


@pytest.mark.parametrize(
    ("label", "cause"),
    [
        (Label("部位", "部位"), "id"),
        (Label("Body", " "), "needs a name"),
        (Label("Body", "症状"), "already has"),
        (Label("Body", "部位", key="1"), "belongs to"),
        (Label("Body", "部位", key="X"), "key"),
    ],
)
def test_a_faulty_label_is_refused(session, label, cause):
    with pytest.raises(CnerError, match=cause):
        save_label(session, label, None)


def test_undo_skips_a_step_that_later_work_depends_on(project, session):
    (record,) = add_records(project, "腹部发热")
    entities.create(session, record, "Symptom", [(2, 4)])
    save_label(session, Label("Body", "部位"), None)
    colleague = session_of(project, "second")
    entities.create(colleague, record, "Body", [(0, 2)])
    with pytest.raises(CnerError, match="later work"):
        undo(project, session.annotator.id)
    undo(project, session.annotator.id)
    assert shown(colleague, record) == ["Body 腹部"]
