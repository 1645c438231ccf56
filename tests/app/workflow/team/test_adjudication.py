from dataclasses import replace

import pytest

from app.workflow.annotation import entities, sentences
from app.workflow.core.gold import gold_records
from app.workflow.core.undo import undo
from app.workflow.team.adjudication import adjudicate
from app.workflow.team.disputes import (
    Dispute,
    NamedVersion,
    count_waiting,
    find_disputes,
)
from app.workflow.team.history import entity_history
from app.workflow.team.ruling import Ruling
from cner_model.text import CnerError, Entity, Record
from tests.samples import add_records, annotation_on, person, session_of, views
from tests.teams import add_entity, assign_to, finish, gold

TEXT = "皮肤粗糙、苍白，头痛。"
ROUGH, PALE = Entity.at("Symptom", (0, 4)), Entity.at("Symptom", (0, 2), (5, 7))
WHOLE, ACHE = Entity.at("Symptom", (0, 7)), Entity.at("Symptom", (8, 10))


@pytest.fixture
def record(project):
    (record_id,) = add_records(project, Record("a", TEXT + "查血常规。"))
    assign_to(project, "An", "Bo", double=1)
    an, bo = session_of(project, "An"), session_of(project, "Bo")
    finish(an, record_id, "Symptom 皮肤粗糙", "Symptom 皮肤…苍白", "Test 血常规")
    finish(bo, record_id, "Symptom 皮肤粗糙", "Symptom 苍白", "Test 血常规")
    return record_id


def ruling_on(*versions):
    opinions = tuple(NamedVersion(str(number), one) for number, one in enumerate(versions))
    return Ruling.of(Dispute("a", TEXT, None, opinions, None, True))


def told(session, record, words):
    entries = entity_history(session, record, annotation_on(session, record, words).entity.id)
    return [f"{entry.who}: {entry.what}" for entry in entries]


def test_a_dispute_is_left_out_and_counted_until_the_ruling_and_originals_stay(project, record):
    (left_out,) = gold_records(project)
    assert (left_out.disputed, left_out.record.confirmed) == (((0, 11),), ((11, 16),))
    originals = [gold(project, annotator=person(project, name)) for name in ("An", "Bo")]
    (dispute,) = find_disputes(project)

    adjudicate(project, person(project), dispute, [ROUGH, PALE, ACHE])

    ruled = ["Symptom 皮肤粗糙", "Symptom 皮肤…苍白", "Symptom 头痛", "Test 血常规"]
    assert gold(project) == {"a": ruled}
    assert [gold(project, annotator=person(project, name)) for name in ("An", "Bo")] == originals
    (dispute,) = find_disputes(project)
    assert (dispute.is_open, dispute.ruling) == (False, (ROUGH, PALE, ACHE))
    adjudicate(project, person(project), dispute, [])
    assert gold(project) == {"a": ["Test 血常规"]}
    for _ in range(2):
        undo(project, person(project).id)
    assert gold(project) == {"a": None}


def test_a_ruling_on_versions_that_have_changed_is_refused(project, record):
    (dispute,) = find_disputes(project)
    add_entity(session_of(project, "Bo"), record, "Symptom", "头痛")

    with pytest.raises(CnerError, match="changed this sentence"):
        adjudicate(project, person(project), dispute, [ROUGH])


def test_a_record_has_no_disputes_while_one_of_its_people_is_at_work(project, record):
    bo = session_of(project, "Bo")
    sentences.reopen(bo, views(bo, record)[1])

    with project.read() as connection:
        assert (find_disputes(project), count_waiting(connection)) == ([], 1)


def test_entities_that_share_characters_make_one_difference():
    ruling = ruling_on((ROUGH, PALE, ACHE), (WHOLE,))

    assert [one.readings for one in ruling.differences] == [
        ((ROUGH, PALE), (WHOLE,)),
        ((ACHE,), ()),
    ]
    assert ruling.choosing(0, [1]).choosing(1, [0]).entities == (WHOLE, ACHE)
    assert ruling.choosing(0, [1]).choosing(0, [0]).entities == (ROUGH, PALE)
    assert ruling.choosing(0, [0, 1]).undecided == [1]
    assert ruling.choosing_throughout(0).entities == (ROUGH, PALE, ACHE)


def test_what_agrees_is_taken_with_both_notes_and_survives_every_choice():
    ruling = ruling_on((replace(ROUGH, note="一"), PALE), (replace(ROUGH, note="二"),))

    assert ruling.entities == ruling.choosing(0, []).entities == (replace(ROUGH, note="一\n二"),)


def test_an_attribute_is_a_difference_and_an_edit_decides_it():
    absent = replace(ACHE, attributes={"Assertion": "absent"})
    ruling = ruling_on((ACHE,), (absent,), (absent,))

    assert (ruling.entities, ruling.undecided) == ((), [0])
    assert ruling.choosing(0, [0, 1, 2]).entities == (ACHE,)
    assert ruling.editing([], [ROUGH]).undecided == [0]
    assert ruling.editing([], [Entity.at("Disease", (9, 10))]).undecided == []


def test_the_history_of_a_ruling_goes_back_to_both_people(project, record):
    (dispute,) = find_disputes(project)
    adjudicate(project, person(project), dispute, Ruling.of(dispute).entities)

    assert told(session_of(project), record, "皮肤粗糙") == [
        "An: Marked “皮肤粗糙” as 症状, by hand",
        "An: Confirmed the sentence",
        "Bo: Marked “皮肤粗糙” as 症状, by hand",
        "Bo: Confirmed the sentence",
        "lead: Adjudicated “皮肤粗糙” as 症状",
    ]


def test_the_history_lists_every_kind_of_edit(project):
    imported = Record("a", TEXT, (ACHE,), ((0, 11),))
    (record,) = add_records(project, imported)
    lead = session_of(project)
    sentences.reopen(lead, views(lead, record)[0])
    entities.reshape(lead, annotation_on(lead, record, "头痛"), [(9, 10)])
    entities.set_attribute(lead, [annotation_on(lead, record, "痛")], "Assertion", "absent")
    entities.set_note(lead, annotation_on(lead, record, "痛"), "问过")
    entities.delete(lead, [annotation_on(lead, record, "痛")])
    undo(project, lead.annotator.id)

    assert [line.removeprefix("lead: ") for line in told(lead, record, "痛")] == [
        "Marked “头痛” as 症状, from a file",
        "Reopened the sentence",
        "Changed “头痛” to “痛”",
        "Set Assertion to absent",
        "Wrote the note “问过”",
        "Deleted it",
        "Undo: Restored it",
    ]
