import pytest
from sqlalchemy import select

from app.workflow.annotation import entities
from app.workflow.core.undo import redo, undo
from cner_model.text import Entity, Fragment, Record
from db.tables.labelling import decisions
from tests.samples import add_records, annotation_on, session_of, shown

TEXT = "皮肤粗糙、苍白、黄染，头晕头痛。"


@pytest.fixture
def session(project):
    return session_of(project)


@pytest.fixture
def record(project):
    return add_records(project, TEXT)[0]


def suggesting(project, text, *suggested):
    found = tuple(Entity.at(*one) for one in suggested)
    return add_records(project, Record("suggested", text, found, model_labelled=True))[0]


def decisions_made(project):
    with project.read() as connection:
        return {row.fragments: row.verdict for row in connection.execute(select(decisions))}


def test_entities_share_a_head(session, record):
    entities.create(session, record, "Symptom", [(0, 4)])
    entities.create(session, record, "Symptom", [(5, 7), (0, 2)])
    assert shown(session, record) == ["Symptom 皮肤粗糙", "Symptom 皮肤…苍白"]


def test_whitespace_or_a_duplicate_creates_nothing(project, session):
    (record,) = add_records(project, "发热  咳嗽")
    assert entities.create(session, record, "Symptom", [(0, 3)])
    for spans in ([], [(2, 4)], [(0, 2)]):
        assert not entities.create(session, record, "Symptom", spans)
    assert annotation_on(session, record, "发热").entity.fragments == ((0, 2),)


def test_reshaping_and_relabelling_keep_the_note_and_the_attributes_that_fit(session, record):
    entities.create(session, record, "Symptom", [(5, 7)])
    entities.set_attribute(session, [annotation_on(session, record, "苍白")], "Assertion", "absent")
    entities.set_note(session, annotation_on(session, record, "苍白"), "<b>轻度</b>")
    entities.reshape(session, annotation_on(session, record, "苍白"), [(0, 2), (5, 7)])
    entities.relabel(session, [annotation_on(session, record, "皮肤…苍白")], "Disease")
    entity = annotation_on(session, record, "皮肤…苍白").entity
    assert (entity.attributes, entity.note) == ({"Assertion": "absent"}, "<b>轻度</b>")
    entities.relabel(session, [annotation_on(session, record, "皮肤…苍白")], "Test")
    assert annotation_on(session, record, "皮肤…苍白").entity.attributes == {}


def test_moving_a_shared_head_moves_it_in_every_entity_as_one_step(project, session):
    (record,) = add_records(project, "全身皮肤粗糙、苍白、黄染")
    for spans in ([(2, 6)], [(2, 4), (7, 9)], [(2, 4), (10, 12)]):
        entities.create(session, record, "Symptom", spans)
    before = shown(session, record)
    grabbed = annotation_on(session, record, "皮肤…苍白")
    entities.move_fragment(session, grabbed, Fragment(2, 4), Fragment(0, 4))
    after = ["Symptom 全身皮肤粗糙", "Symptom 全身皮肤…苍白", "Symptom 全身皮肤…黄染"]
    assert shown(session, record) == after
    undo(project, session.annotator.id)
    assert shown(session, record) == before
    redo(project, session.annotator.id)
    assert shown(session, record) == after


def test_moving_an_entity_leaves_one_nested_in_it(project, session):
    (record,) = add_records(project, "患左肺癌")
    entities.create(session, record, "Disease", [(1, 4)])
    entities.create(session, record, "Test", [(1, 3)])
    entities.move_fragment(
        session, annotation_on(session, record, "左肺癌"), Fragment(1, 4), Fragment(2, 4)
    )
    assert shown(session, record) == ["Test 左肺", "Disease 肺癌"]


def test_split_at_the_caret(session, record):
    entities.create(session, record, "Symptom", [(11, 15)])
    assert not entities.split(session, annotation_on(session, record, "头晕头痛"), 11)
    entities.split(session, annotation_on(session, record, "头晕头痛"), 13)
    assert shown(session, record) == ["Symptom 头晕", "Symptom 头痛"]


def test_joining_suggestions_takes_the_findings_label_and_counts_them_as_changed(project, session):
    record = suggesting(project, TEXT, ("Test", (0, 2)), ("Symptom", (5, 7)))
    entities.join(
        session, [annotation_on(session, record, "皮肤"), annotation_on(session, record, "苍白")]
    )
    assert shown(session, record) == ["Symptom 皮肤…苍白"]
    assert decisions_made(project) == {"0 2": "changed", "5 7": "changed"}


def test_a_new_entity_replaces_a_conflicting_suggestion_but_not_one_that_shares_its_head(
    project, session
):
    record = suggesting(project, TEXT, ("Symptom", (0, 4)), ("Symptom", (5, 7)))
    entities.create(session, record, "Symptom", [(0, 2), (5, 7)])
    assert shown(session, record) == ["Symptom 皮肤粗糙?", "Symptom 皮肤…苍白"]


def test_accepting_one_of_two_overlapping_suggestions_leaves_the_other(project, session):
    record = suggesting(project, "左、右下肢水肿", ("Symptom", (0, 1), (3, 7)), ("Symptom", (2, 7)))
    entities.accept(session, [annotation_on(session, record, "右下肢水肿")])
    assert shown(session, record) == ["Symptom 左…下肢水肿?", "Symptom 右下肢水肿"]


def test_what_one_person_rejects_or_deletes_returns_only_for_others(project, session):
    record = suggesting(project, TEXT, ("Symptom", (0, 4)), ("Symptom", (11, 13)))
    entities.delete(session, [annotation_on(session, record, "头晕")])
    entities.accept(session, [annotation_on(session, record, "皮肤粗糙")])
    entities.delete(session, [annotation_on(session, record, "皮肤粗糙")])
    assert shown(session, record) == []
    assert decisions_made(project) == {"0 4": "rejected", "11 13": "rejected"}
    assert len(shown(session_of(project, "second"), record)) == 2
