import pytest
from sqlalchemy import select

from app.workflow.annotation import entities, sentences
from app.workflow.core.gold import gold_records
from app.workflow.core.people import ADJUDICATION
from app.workflow.core.rows import FlagKind
from app.workflow.core.undo import undo
from cner_model.text import CnerError
from db.tables.labelling import confirmations
from tests.samples import add_records, annotation_on, labelled, person, session_of, shown, views


@pytest.fixture
def session(project):
    return session_of(project)


def states(session, record):
    text = session.text(record)
    return [(view.sentence.span.of(text), view.confirmed) for view in views(session, record)]


def gold(project, **options):
    (found,) = gold_records(project, **options)
    return found


def test_a_sentence_confirmed_without_entities_is_a_known_negative(project, session):
    (record,) = add_records(project, "今日查房。发热。")
    entities.create(session, record, "Symptom", [(5, 7)])
    sentences.confirm(session, views(session, record)[:1], seconds=2.5)
    assert (gold(project).record.confirmed, gold(project).record.entities) == (((0, 5),), ())
    assert len(gold(project, drafts=True).record.entities) == 1


def test_confirming_again_from_a_stale_view_changes_nothing(project, session):
    (record,) = add_records(project, "发热。")
    stale = views(session, record)
    assert sentences.confirm(session, stale)
    assert not sentences.confirm(session, stale)


def test_a_confirmation_is_blind_only_if_no_suggestion_could_be_seen(project, session):
    (record,) = add_records(project, "发热。咳嗽。")
    session.focus(session.outline(record).sentences[0])
    views(session, record)
    session.hide_suggestions = True
    sentences.confirm(session, views(session, record))
    with project.read() as connection:
        modes = select(confirmations.c.how).where(confirmations.c.layer == "entities")
        made = connection.scalars(modes.order_by(confirmations.c.start))
        assert made.all() == ["assisted", "blind"]


def test_reopening_cuts_one_sentence_out_of_an_imported_confirmation(project, session):
    (record,) = add_records(project, labelled("a", "查房。\n发热。\n好转。", ("Symptom", (4, 6))))
    sentences.reopen(session, views(session, record)[1])
    assert gold(project).record.confirmed == ((0, 3), (8, 11))
    assert shown(session, record) == ["Symptom 发热"]
    sentences.confirm(session, views(session, record))
    assert gold(project).record.wholly_confirmed


def test_split_and_merged_sentences_keep_their_confirmations(project, session):
    (record,) = add_records(project, "发热，咳嗽。\n好转。")
    sentences.confirm(session, views(session, record)[:1])
    sentences.split_sentence(session, views(session, record)[0].sentence, 3)
    assert states(session, record) == [("发热，", True), ("咳嗽。", True), ("好转。", False)]
    sentences.merge_with_next(session, views(session, record)[1].sentence)
    assert states(session, record) == [("发热，", True), ("咳嗽。\n好转。", False)]
    assert not sentences.merge_with_next(session, views(session, record)[1].sentence)
    undo(project, session.annotator.id)
    assert states(session, record)[1] == ("咳嗽。", True)


def test_the_lead_sees_and_answers_a_question_but_not_a_skip(project, session):
    (record,) = add_records(project, "发热。")
    annotator = session_of(project, "second")
    sentence = views(annotator, record)[0].sentence
    sentences.flag(annotator, sentence, "低热算吗？")
    sentences.skip(annotator, sentence)
    (question,) = views(session, record)[0].flags
    sentences.answer(session, question.id, "算")
    sentences.confirm(annotator, views(annotator, record))
    (left,) = views(annotator, record)[0].flags
    assert (left.kind, left.text, left.answer) == (FlagKind.QUESTION, "低热算吗？", "算")


def test_a_leads_correction_adjudicates_the_sentence_and_leaves_the_original(project, session):
    (record,) = add_records(project, labelled("a", "发热。", ("Disease", (0, 2))), by="second")
    entities.relabel(session, [annotation_on(session, record, "发热")], "Symptom")
    assert views(session, record)[0].colleague == ADJUDICATION
    assert gold(project).record.entities[0].label == "Symptom"
    original = gold(project, annotator=person(project, "second"))
    assert original.record.entities[0].label == "Disease"


def test_anyone_elses_correction_is_a_dispute(project):
    (record,) = add_records(project, labelled("a", "发热。", ("Disease", (0, 2))), by="second")
    third = session_of(project, "third")
    with pytest.raises(CnerError, match="second confirmed"):
        sentences.reopen(third, views(third, record)[0])
    entities.delete(third, [annotation_on(third, record, "发热")])
    assert shown(third, record) == []
    assert (gold(project).disputed, gold(project).record.confirmed) == (((0, 3),), ())
