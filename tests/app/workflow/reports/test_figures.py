from datetime import date

import pytest

from app.workflow.annotation import bulk, entities, sentences
from app.workflow.core.rows import Decision
from app.workflow.core.undo import undo
from app.workflow.reports.corpus_stats import SentenceState
from cner_model.text import Entity, Fragment, Record
from tests.lead_samples import corpus_of, labelling_of
from tests.samples import add_records, annotation_on, labelled, session_of, views
from tests.teams import assign_to, finish


def test_counts_by_split_label_and_contiguity(project):
    absent = Entity("Symptom", (Fragment(1, 3),), {"Assertion": "absent"})
    add_records(
        project,
        labelled("a", "皮肤粗糙、苍白。", ("Symptom", (0, 4)), ("Symptom", (0, 2), (5, 7))),
        labelled("b", "查胸片。今日查房。", ("Test", (1, 3)), split="dev"),
        Record("c", "无发热。有咳嗽。", (absent, Entity.at("Symptom", (5, 7))), (Fragment(0, 4),)),
        Record("d", "今日查房。待复诊。待复诊。", split="test"),
    )
    stats = labelling_of(project).stats
    assert (stats.records, stats.finished_records, stats.started_records) == (4, 2, 1)
    assert stats.states == {SentenceState.IMPORTED: 4, SentenceState.OPEN: 4}
    train, dev, test = stats.splits.values()
    assert (train.sentences, train.confirmed, stats.entities, stats.discontiguous) == (3, 2, 4, 1)
    assert (train.characters, train.confirmed_characters) == (16, 12)
    assert (dev.records, dev.confirmed) == (1, 2)
    assert (test.sentences, test.confirmed) == (3, 0)
    found = corpus_of(project).entities
    assert (found.by_split, found.discontiguous) == ({"train": 3, "dev": 1}, {"train": 1})
    symptoms = found.labels["Symptom"]
    assert symptoms.terms == {"皮肤粗糙": 1, "皮肤…苍白": 1, "发热": 1}
    assert (symptoms.overlapping, symptoms.values) == (2, {("Assertion", "absent"): 1})
    assert stats.open_characters == len("有咳嗽。待复诊。")


def test_an_entity_across_two_sentences_counts_once(project):
    add_records(project, labelled("a", "腹部；压痛。", ("Symptom", (0, 2), (3, 5))))
    stats = labelling_of(project).stats
    assert (stats.confirmed, stats.entities, stats.discontiguous) == (2, 1, 1)


def test_double_labelled_work_shows_only_once_both_have_finished_and_agree(project):
    (record,) = add_records(project, "诉头痛。诉发热。")
    assign_to(project, "Wang", "Li", double=1.0)
    finish(session_of(project, "Wang"), record, "Symptom 头痛", "Symptom 发热")
    halfway = labelling_of(project).stats
    finish(session_of(project, "Li"), record, "Symptom 头痛", "Disease 发热")
    assert (halfway.states, halfway.entities) == ({SentenceState.WAITING: 2}, 0)
    stats = labelling_of(project).stats
    assert stats.states == {SentenceState.READ: 1, SentenceState.DISPUTED: 1}
    assert corpus_of(project).entities.labels["Symptom"].terms == {"头痛": 1}


def test_throughput_counts_skipped_and_undone_time_but_not_their_text(project):
    record, _ = add_records(project, "诉头痛。诉发热三天。诉咳嗽。", "诉头痛。")
    add_records(project, labelled("imported", "今日查房。"))
    session = session_of(project, "Wang")
    first, second, third = views(session, record)
    sentences.confirm(session, [first], seconds=30)
    sentences.skip(session, second.sentence, seconds=20)
    sentences.confirm(session, [third], seconds=10)
    undo(project, session.annotator.id)
    bulk.confirm_repeats(session)
    effort = labelling_of(project).effort
    assert list(effort.work) == [(date.today(), "Wang")]
    work = effort.total
    assert (work.sentences, work.characters, work.bulk) == (1, 4, 1)
    assert (work.minutes, work.pace) == (pytest.approx(1), pytest.approx(4))


def test_suggestions_count_by_decision_and_deleted_own_entities_do_not(project):
    marked = [("Symptom", (0, 2)), ("Symptom", (3, 5)), ("Symptom", (6, 8))]
    add_records(project, labelled("known", "头痛、发热、咳嗽。", *marked, split="train"))
    (record,) = add_records(project, "有咳嗽，无头痛，伴发热，已腹泻。")
    session = session_of(project)
    entities.relabel(session, [annotation_on(session, record, "头痛")], "Disease")
    entities.delete(session, [annotation_on(session, record, "发热")])
    entities.create(session, record, "Symptom", [(13, 15)])
    entities.delete(session, [annotation_on(session, record, "腹泻")])
    sentences.confirm(session, views(session, record))
    acceptance = labelling_of(project).acceptance
    assert acceptance.by_source == {"term": dict.fromkeys(Decision, 1)}
    assert acceptance.by_label["Symptom"].accepted_share == pytest.approx(1 / 3)
