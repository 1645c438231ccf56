"""Every route by which one of a pair might see the other's labels."""

import pytest
from openpyxl import load_workbook

from app.workflow.annotation import entities, sentences
from app.workflow.annotation.bulk import count_repeats
from app.workflow.annotation.search import SearchQuery, search
from app.workflow.queue.serving import Queue
from app.workflow.reports.report import write_report
from app.workflow.team.agreement import agreement
from app.workflow.team.disputes import find_disputes
from app.workflow.team.history import entity_history
from cner_model.text import Record
from tests.loop import train, versions
from tests.postgres import on_sqlite_alone
from tests.samples import add_records, annotation_on, labelled, session_of, shown, views
from tests.teams import add_entity, assign_to, finish, gold

TEXT = "诉肢端麻木。今日查房。"


@pytest.fixture(params=["An", "lead"])
def other(request, project):
    """Bo has labelled the shared record. This is the other of the pair, who has not begun."""
    texts = {"shared": TEXT, "same words": "仍有肢端麻木。", "same sentence": "诉肢端麻木。"}
    ids = add_records(project, *(Record(name, text, split="train") for name, text in texts.items()))
    assign_to(project, request.param, "Bo", records=1, double=1)
    bo = session_of(project, "Bo")
    finish(bo, ids[0], "Symptom 肢端麻木")
    entities.set_note(bo, annotation_on(bo, ids[0], "肢端麻木"), "我的备注")
    sentences.flag(bo, views(bo, ids[0])[0].sentence, "我的问题")
    session = session_of(project, request.param)
    session.ids = ids
    return session


def hits(session, query):
    return [hit for batch in search(session, query) for hit in batch]


def test_nothing_shows_in_views_suggestions_search_or_the_queue(project, other):
    shared = other.ids[0]

    assert [shown(other, record) for record in other.ids] == [[], [], []]
    assert not any(view.confirmed or view.flags for view in views(other, shared))
    assert (other.outline(shared).confirmed, count_repeats(other)) == (frozenset(), 0)
    assert hits(other, SearchQuery(label="Symptom")) == []
    queued = [one.sentence.record_id for one in Queue(project, other.annotator).upcoming(9)]
    assert queued[:2] == [shared, shared]
    assert other.ids[1] in queued


@on_sqlite_alone
def test_nothing_shows_in_history_figures_or_the_report(project, other, tmp_path):
    shared = other.ids[0]
    (mine,) = add_entity(other, shared, "Symptom", "肢端麻木").entity_ids
    sentences.confirm(other, views(other, shared)[:1])
    theirs = annotation_on(session_of(project, "Bo"), shared, "肢端麻木").entity.id

    assert {entry.who for entry in entity_history(other, shared, mine)} == {other.annotator.name}
    assert entity_history(other, shared, theirs) == []
    assert agreement(project, viewer=other.annotator) == find_disputes(project) == []
    assert len(agreement(project)) == 1
    assert gold(project, drafts=True)["shared"] is None
    write_report(project, other.annotator, tmp_path / "report.xlsx")
    cells = str([list(sheet.values) for sheet in load_workbook(tmp_path / "report.xlsx")])
    assert not any(words in cells for words in ("肢端麻木", "我的备注", "我的问题"))


def test_the_model_learns_the_record_only_when_both_have_finished(file_project):
    project = file_project
    lesson = labelled("lesson", "诉头痛。", ("Symptom", (1, 3)), split="train")
    shared, _ = add_records(project, Record("shared", TEXT, split="train"), lesson)
    assign_to(project, "An", "Bo", double=1)
    an = session_of(project, "An")
    finish(session_of(project, "Bo"), shared, "Symptom 肢端麻木")

    train(project)
    assert shown(an, shared) == []
    finish(an, shared, "Symptom 肢端麻木")
    train(project)

    assert [version.trained_on.entities for version in versions(project)] == [1, 2]


@on_sqlite_alone
def test_after_both_have_finished_each_still_sees_only_their_own(project, other):
    shared = other.ids[0]

    finish(other, shared, "Symptom 麻木")

    assert shown(other, shared) == ["Symptom 麻木"]
    assert [hit.fragments for hit in hits(other, SearchQuery(label="Symptom"))] == [((3, 5),)]


def test_a_blind_assignment_gets_no_suggestions(project):
    known = labelled("known", "诉头痛。", ("Symptom", (1, 3)), split="train")
    _, blind, sighted = add_records(project, known, "诉头痛。", "头痛三天。")
    assign_to(project, "An", records=1, blind=True)
    assign_to(project, "An")
    an = session_of(project, "An")

    assert (shown(an, blind), shown(an, sighted)) == ([], ["Symptom 头痛?"])
    assert count_repeats(an) == 0
