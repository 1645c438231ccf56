import pytest

from app.workflow.annotation import entities, sentences
from app.workflow.team.agreement import AgreementKind, agreement
from cner_model.text import Entity, Fragment, Record
from tests.samples import add_records, annotation_on, labelled, session_of, views
from tests.teams import add_entity, assign_to, finish


def test_the_figures_match_those_worked_out_on_paper(project):
    """皮肤粗糙、苍白。  查血常规，用头孢。
    An       SSSS SS           .TTT..MM.        Symptom 皮肤粗糙, 皮肤…苍白; Test; Medication
    Bo       SSSS SS           ..TT..RR.        Symptom 皮肤粗糙, 苍白; Test 常规; Treatment
    """
    (record,) = add_records(project, "皮肤粗糙、苍白。查血常规，用头孢。")
    assign_to(project, "An", "Bo", double=1, blind=True)
    an, bo = session_of(project, "An"), session_of(project, "Bo")
    finish(an, record, "Symptom 皮肤粗糙", "Symptom 皮肤…苍白", "Test 血常规", "Medication 头孢")
    finish(bo, record, "Symptom 皮肤粗糙", "Symptom 苍白", "Test 常规", "Treatment 头孢")

    (pair,) = agreement(project)

    assert (pair.a, pair.b, pair.together.sentences) == ("An", "Bo", 2)
    overall, by_label = pair.together.overall, pair.together.by_label
    assert overall.strict_f1 == pytest.approx(2 * 1 / 8)
    assert overall.relaxed_f1 == pytest.approx(2 * 3 / 8)
    # 17 characters, of which 血, 头 and 孢 differ. An has 6 S, 3 T, 2 M and 6 bare; Bo 6, 2, 0, 7.
    observed, by_chance = 14 / 17, (6 * 6 + 3 * 2 + 6 * 7) / 17**2
    assert overall.kappa == pytest.approx((observed - by_chance) / (1 - by_chance))
    assert by_label["Symptom"].ratios == (0.5, 1.0, 1.0, None)
    by_chance = (3 * 2 + 14 * 15) / 17**2
    kappa = (16 / 17 - by_chance) / (1 - by_chance)
    assert by_label["Test"].ratios == (0.0, 1.0, pytest.approx(kappa), None)
    assert (by_label["Medication"].entities_a, by_label["Medication"].entities_b) == (1, 0)
    assert pair.by_kind == {AgreementKind.BLIND: pair.together}


def test_attributes_count_on_shared_entities_where_either_set_one(project):
    (record,) = add_records(project, "头痛，发热，咳嗽，乏力，恶心。")
    assign_to(project, "An", "Bo", double=1, blind=True)
    said = {
        "An": {"头痛": 0, "发热": 0, "咳嗽": 0, "乏力": None, "恶心": 0},
        "Bo": {"头痛": 0, "发热": 1, "咳嗽": None, "乏力": None},
    }
    for name, choices in said.items():
        session = session_of(project, name)
        attribute = session.labels[0].attributes[0]
        for words, choice in choices.items():
            add_entity(session, record, "Symptom", words)
            if choice is not None:
                chosen = [annotation_on(session, record, words)]
                entities.set_attribute(session, chosen, attribute.name, attribute.values[choice])
        finish(session, record)

    assert agreement(project)[0].together.overall.attribute_agreement == pytest.approx(1 / 3)


def test_blind_and_assisted_work_are_told_apart_and_only_blind_work_is_in_the_main_figures(project):
    blind, assisted = add_records(project, "头痛。", "发热。咳嗽。")
    assign_to(project, "An", "Bo", records=1, double=1)
    both = [(name, session_of(project, name)) for name in ("An", "Bo")]
    for _, session in both:
        add_entity(session, assisted, "Symptom", "发热")
    seen = {name: views(session, assisted) for name, session in both}
    for name, label in (("An", "Symptom"), ("Bo", "Disease")):
        session = session_of(project, name)
        finish(session, blind, f"{label} 头痛")
        sentences.confirm(session, seen[name][: 1 + (name == "An")])

    (pair,) = agreement(project)

    assert pair.by_kind[AgreementKind.BLIND].overall.strict_f1 == 0
    assert pair.by_kind[AgreementKind.ASSISTED].overall.strict_f1 == 1
    assert (pair.together.sentences, pair.together.overall.strict_f1) == (1, 0)
    assert "shown: 1. Too little is left" in str(pair.remark)


def test_a_correction_of_a_colleague_is_no_second_opinion(project):
    (record,) = add_records(project, labelled("a", "头痛发热。", ("Symptom", (0, 2))), by="An")
    add_entity(session_of(project, "Bo"), record, "Symptom", "发热")

    assert agreement(project) == []


def test_two_people_who_found_nothing_agree(project):
    (record,) = add_records(project, "今日查房。")
    assign_to(project, "An", "Bo", double=1)
    for name in ("An", "Bo"):
        finish(session_of(project, name), record)

    assert agreement(project)[0].together.overall.ratios == (1.0, 1.0, None, None)


def test_whitespace_at_edges_and_in_gaps_is_no_disagreement(project):
    text = "dolor torácico y abdominal"
    first = Entity.at("Symptom", (0, 5), (6, 14)), Entity.at("Symptom", (0, 5), (17, 26))
    record = Record("a", text, first, (Fragment(0, len(text)),))
    (record_id,) = add_records(project, record, by="An")
    assign_to(project, "Bo", again=True)
    finish(
        session_of(project, "Bo"), record_id, "Symptom dolor torácico", "Symptom dolor…abdominal"
    )

    (pair,) = agreement(project)

    assert pair.by_kind[AgreementKind.IMPORTED].overall.ratios == (1.0, 1.0, 1.0, None)
