import time
from unittest.mock import patch

import pytest

from app.workflow.annotation import entities, sentences
from app.workflow.annotation.bulk import confirm_repeats, count_repeats
from app.workflow.annotation.label_editing import muted, unmute
from app.workflow.core.project import create_project
from app.workflow.core.undo import undo
from app.workflow.models.predictions import StoredPrediction
from app.workflow.suggestions import model
from cner_model.text import Entity, Label, Record
from db.tables.corpus import dictionary
from tests.samples import add_records, annotation_on, labelled, session_of, shown, views


@pytest.fixture
def session(project):
    return session_of(project)


def teach(session, text, *taught):
    (record,) = add_records(session.project, text)
    for label, *spans in taught:
        entities.create(session, record, label, spans)
    return record


def test_a_term_is_suggested_at_once_and_goes_on_undo(project, session):
    (other,) = add_records(project, "无头痛。头痛三天。")
    assert shown(session, other) == []
    teach(session, "诉头痛", ("Symptom", (1, 3)))
    assert shown(session, other) == ["Symptom 头痛?", "Symptom 头痛?"]
    undo(project, session.annotator.id)
    assert shown(session, other) == []


def test_the_longest_term_wins_and_rejecting_it_uncovers_nothing(project, session):
    teach(session, "水肿，下肢水肿", ("Symptom", (0, 2)), ("Symptom", (3, 7)))
    (other,) = add_records(project, "左下肢水肿")
    assert shown(session, other) == ["Symptom 下肢水肿?"]
    entities.delete(session, [annotation_on(session, other, "下肢水肿")])
    assert shown(session, other) == []


def test_a_single_character_needs_the_same_neighbours(project, session):
    teach(session, "查心、肺", ("Test", (1, 2)))
    (other,) = add_records(project, "心悸，担心，再查心。")
    assert [one.entity.fragments for one in views(session, other)[0].annotations] == [((8, 9),)]


def test_a_term_stops_once_often_rejected(project, session):
    teach(session, "发热", ("Symptom", (0, 2)))
    *rejected, last = add_records(project, *(f"{n}号发热门诊" for n in range(4)))
    for record in rejected:
        assert shown(session, last) == ["Symptom 发热?"]
        entities.delete(session, [annotation_on(session, record, "发热")])
    assert shown(session, last) == shown(session_of(project), last) == []


def test_a_muted_term_is_not_suggested_until_it_is_unmuted(project, session):
    teach(session, "发热", ("Symptom", (0, 2)))
    first, second = add_records(project, "发热门诊", "有发热")
    entities.never_suggest(session, annotation_on(session, first, "发热"))
    assert (shown(session, second), muted(session)) == ([], ["发热"])
    unmute(session, ["发热"])
    assert shown(session, second) == ["Symptom 发热?"]


@pytest.mark.parametrize("split", ["dev", "test"])
def test_held_out_text_is_not_a_source_of_suggestions(project, session, split):
    held_out, other = add_records(project, Record("held", "有发热。", split=split), "有发热。")
    assert shown(session, other) == []
    entities.create(session, held_out, "Symptom", [(1, 3)])
    sentences.confirm(session, views(session, held_out))
    assert shown(session, other) == shown(session_of(project), other) == []


def test_test_records_and_hidden_suggestions_are_blind(project, session):
    teach(session, "发热", ("Symptom", (0, 2)))
    frozen, other = add_records(project, Record("frozen", "有发热", split="test"), "有发热")
    assert shown(session, frozen) == []
    session.hide_suggestions = True
    assert shown(session, other) == []


def test_words_match_whole_and_in_either_case(tmp_path):
    with create_project(tmp_path / "es.cner", [Label("Concept", "Concept")], "es") as project:
        session = session_of(project)
        teach(session, "tos seca", ("Concept", (0, 3)))
        (other,) = add_records(project, "Tos y vómitos.")
        assert shown(session, other) == ["Concept Tos?"]


def merged_with_model(session, text, modelled, trained_at):
    (record,) = add_records(session.project, text)
    stored = StoredPrediction("m", trained_at, tuple(Entity.at(*one) for one in modelled), ())
    with patch.object(model, "published_predictions", lambda _, keys: dict.fromkeys(keys, stored)):
        found = views(session, record)[0].annotations
    return {(one.entity.surface(text), one.entity.label, one.source) for one in found}


def test_a_fresh_term_corrects_the_model_until_the_model_has_learnt_it(session):
    teach(session, "肺炎", ("Disease", (0, 2)))
    modelled = [("Symptom", (1, 2))]
    fresh = merged_with_model(session, "有肺炎", modelled, trained_at=0)
    assert fresh == {("肺炎", "Disease", "term")}
    learnt = merged_with_model(session, "有肺炎", modelled, trained_at=time.time())
    assert learnt == {("肺", "Symptom", "model")}
    assert merged_with_model(session, "肺炎疫苗", [], trained_at=time.time()) == set()


def test_terms_never_land_inside_the_models_longer_entities(session):
    teach(session, "苍白，肺炎", ("Symptom", (0, 2)), ("Disease", (3, 5)))
    modelled = [("Symptom", (0, 2), (3, 5)), ("Disease", (6, 10))]
    found = merged_with_model(session, "皮肤无苍白，重症肺炎", modelled, trained_at=0)
    assert {surface for surface, *_ in found} == {"皮肤…苍白", "重症肺炎"}


def test_the_dictionary_fills_what_the_model_leaves(project, session):
    with project.write() as connection:
        rows = [{"id": term, "term": term, "label_id": "Medication"} for term in ("甘草", "氧气")]
        connection.execute(dictionary.insert(), rows)
    assert merged_with_model(session, "予甘草、氧气", [("Treatment", (4, 6))], 0) == {
        ("甘草", "Medication", "dictionary"),
        ("氧气", "Treatment", "model"),
    }


def test_a_repeat_gets_only_the_confirmed_copys_entities_and_attributes(project, session):
    teach(session, "咳嗽", ("Symptom", (0, 2)))
    first, repeat = add_records(project, "皮肤无黄染，咳嗽。", "查体。皮肤无黄染，咳嗽。")
    entities.create(session, first, "Symptom", [(0, 2), (3, 5)])
    entities.delete(session, [annotation_on(session, first, "咳嗽")])
    sentences.confirm(session, views(session, first))
    (offered,) = views(session, repeat)[1].annotations
    assert (offered.source, offered.entity.attributes) == (
        "repeat",
        {"Assertion": "absent"},
    )


def test_the_sentence_in_focus_does_not_change_under_the_annotator(project, session):
    mine, theirs = add_records(project, "皮肤无黄染。", "皮肤无黄染。")
    session.focus(session.outline(mine).sentences[0])
    assert shown(session, mine) == []
    colleague = session_of(project, "second")
    entities.create(colleague, theirs, "Symptom", [(0, 2), (3, 5)])
    entities.create(colleague, theirs, "Test", [(0, 2)])
    sentences.confirm(colleague, views(colleague, theirs))
    assert shown(session, mine) == []
    session.focus(None)
    assert shown(session, mine) == ["Test 皮肤?", "Symptom 皮肤…黄染?"]


def test_repeats_are_confirmed_in_one_step_but_never_held_out_or_edited_ones(project, session):
    add_records(project, labelled("first", "有发热。", ("Symptom", (1, 3)), split="train"))
    plain, edited, dev = add_records(
        project, "有发热。有发热。", "有发热。", Record("dev", "有发热。", split="dev")
    )
    entities.delete(session, [annotation_on(session, edited, "发热")])
    assert count_repeats(session) == 2
    confirm_repeats(session)
    assert shown(session, plain) == ["Symptom 发热", "Symptom 发热"]
    assert [len(session.outline(one).confirmed) for one in (plain, edited, dev)] == [2, 0, 0]
    undo(project, session.annotator.id)
    assert count_repeats(session) == 2
