from dataclasses import replace

import pytest

from app.workflow.annotation import entities, sentences
from app.workflow.core.project import create_project
from app.workflow.core.undo import undo
from app.workflow.labels.presets import load_preset
from app.workflow.review.differences import differences
from app.workflow.review.inconsistencies import Evidence
from app.workflow.review.review_list import correct, dismiss
from cner_model.text import CnerError, Entity, Fragment, Record
from tests.lead_samples import relabelled, review_of, visit, visits
from tests.samples import add_records, annotation_on, labelled, session_of, shown, views
from tests.teams import assign_to, finish


def likely_errors(project):
    return review_of(project).likely_errors


def summary(likely_error):
    sentence = likely_error.copies[0]
    sides = likely_error.difference.found, likely_error.difference.expected
    return sentence.place.record_name, *(
        [f"{one.label} {one.surface(sentence.text)}" for one in side] for side in sides
    )


def fevers(count):
    return [labelled(f"f{at}", f"第{at}天发热。", ("Symptom", (3, 5))) for at in range(count)]


def test_differences_group_what_overlaps():
    joined, apart = [Entity.at("S", (0, 4))], [Entity.at("S", (0, 2)), Entity.at("S", (2, 4))]
    same, extra = Entity.at("T", (5, 6)), Entity.at("T", (7, 8))
    split, added = differences([*joined, same], [*apart, same, extra])
    assert (split.found, split.expected) == (tuple(joined), tuple(apart))
    assert (added.found, added.expected) == ((), (extra,))


def test_consistent_labels_list_nothing(project):
    add_records(project, *visits(20))
    assert likely_errors(project) == []


@pytest.mark.parametrize(
    ("marked", "found"),
    [([("Disease", (1, 3))], ["Disease 发热"]), ([("Symptom", (2, 3))], ["Symptom 热"]), ([], [])],
)
def test_a_term_with_an_unusual_label_boundary_or_none(file_project, marked, found):
    add_records(file_project, *fevers(6), labelled("odd", "仍发热。", *marked))
    assert list(map(summary, likely_errors(file_project))) == [("odd", found, ["Symptom 发热"])]


def test_a_term_inside_a_longer_entity_is_no_inconsistency(file_project):
    add_records(file_project, *fevers(6), labelled("long", "有发热待查。", ("Disease", (1, 5))))
    assert likely_errors(file_project) == []


def test_words_are_compared_whole_and_in_any_case(tmp_path):
    with create_project(tmp_path / "es.cner", load_preset("icrc"), "es") as project:
        add_records(
            project,
            *(labelled(f"t{at}", f"Tos {at} días.", ("Symptom", (0, 3))) for at in range(5)),
            labelled("inside", "Son datos."),
            labelled("missed", "Con tos."),
        )
        assert list(map(summary, likely_errors(project))) == [("missed", [], ["Symptom tos"])]


def test_of_identical_sentences_the_minority_is_listed_once(project):
    usual = [labelled(f"u{at}", "腹软。", ("Symptom", (0, 2))) for at in range(3)]
    add_records(project, *usual, labelled("x", "腹软。"), labelled("y", "腹软。"))
    (likely_error,) = likely_errors(project)
    assert [one.place.record_name for one in likely_error.copies] == ["x", "y"]
    assert likely_error.evidence == {Evidence.SENTENCE}
    assert "3 of 5" in str(likely_error.findings[0].reason)


def test_attributes_conflict_only_when_both_are_set(file_project):
    def asserted(name, **attributes):
        entity = Entity("Symptom", (Fragment(1, 3),), attributes)
        return replace(labelled(name, "无发热。"), entities=(entity,))

    usual = [asserted(f"u{at}", Assertion="absent") for at in range(2)]
    add_records(file_project, *usual, asserted("unset"), asserted("odd", Assertion="present"))
    (likely_error,) = likely_errors(file_project)
    assert summary(likely_error)[0] == "odd"
    correct(session_of(file_project), likely_error)
    assert likely_errors(file_project) == []


def test_the_test_set_is_not_reviewed(file_project):
    add_records(file_project, *visits(20), relabelled(visit(99, "test"), "Disease"))
    assert likely_errors(file_project) == []


def test_correcting_changes_every_copy_in_one_step_and_keeps_the_annotators_version(project):
    add_records(project, *fevers(9))
    copies = [labelled(name, "今日查房。仍发热。", ("Disease", (6, 8))) for name in "xy"]
    records = add_records(project, *copies, by="Wang")
    lead = session_of(project)
    correct(lead, *likely_errors(project))
    assert [shown(lead, record) for record in records] == [["Symptom 发热"]] * 2
    assert shown(session_of(project, "Wang"), records[0]) == ["Disease 发热"]
    assert likely_errors(project) == []
    undo(project, lead.annotator.id)
    assert len(likely_errors(project)[0].copies) == 2


def test_a_sentence_edited_since_it_was_listed_is_left_alone(project):
    *_, record = add_records(project, *fevers(6), labelled("odd", "仍发热。"))
    lead, (stale,) = session_of(project), likely_errors(project)
    entities.create(lead, record, "Disease", [(0, 3)])
    with pytest.raises(CnerError, match=r"odd.*no longer as it was listed"):
        correct(lead, stale)
    assert shown(lead, record) == ["Disease 仍发热"]


def test_a_dismissed_sentence_returns_only_when_it_is_edited(project):
    *_, record = add_records(project, *fevers(6), labelled("odd", "仍发热。", ("Disease", (1, 3))))
    lead = session_of(project)
    dismiss(lead, *likely_errors(project))
    assert likely_errors(project) == []
    entities.relabel(lead, [annotation_on(lead, record, "发热")], "Test")
    assert [summary(one)[1] for one in likely_errors(project)] == [["Test 发热"]]


def test_unanswered_questions_come_first_with_their_sentences(project):
    (record,) = add_records(project, Record("r", "𠮷某发热。咬𬌗痛。"))
    wang = session_of(project, "Wang")
    for view, question in zip(views(wang, record), ("One?", "Two?"), strict=True):
        sentences.flag(wang, view.sentence, question)
    first = review_of(project).questions[0]
    sentences.answer(session_of(project), first.flag_id, "Yes")
    review = review_of(project)
    assert [(one.sentence, one.asker, one.text, one.answer) for one in review.questions] == [
        ("咬𬌗痛。", "Wang", "Two?", ""),
        ("𠮷某发热。", "Wang", "One?", "Yes"),
    ]
    assert review.unanswered == 1


def test_a_waiting_record_shows_no_labels_and_no_question_to_the_other_of_the_pair(project):
    add_records(project, *fevers(6))
    (record,) = add_records(project, "仍发热。")
    assign_to(project, "Wang", "lead", double=1.0)
    wang = session_of(project, "Wang")
    finish(wang, record, "Disease 发热")
    sentences.flag(wang, views(wang, record)[0].sentence, "I chose Disease. Right?")
    review = review_of(project)
    assert (review.likely_errors, review.questions, review.withheld) == ([], [], 1)
    assert len(review_of(project, "Outsider").questions) == 1
