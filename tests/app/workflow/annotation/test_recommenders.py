"""What a recommender gets by being registered, shown with one that the product does not have."""

import re

import pytest

from app.gui.common.captions import Captions
from app.workflow.annotation import entities, sentences
from app.workflow.core.rows import Decision
from app.workflow.reports.tables.work import acceptance_groupings
from app.workflow.suggestions.recommender import Recommender
from app.workflow.suggestions.registry import RECOMMENDERS, suggestion_sources
from app.workflow.suggestions.source import SuggestionSource
from app.workflow.suggestions.terms import TermRecommender
from app.workflow.team.history import entity_history
from cner_model.text import Entity, Message, Record
from tests.lead_samples import labelling_of
from tests.samples import add_records, annotation_on, labelled, session_of, shown, views

PAIN = SuggestionSource(
    name="pain",
    description=Message("Ends in 痛"),
    history=Message("from its ending"),
    tag=Message("ending"),
    report_title=Message("Endings"),
)


class PainRecommender(Recommender):
    sources = (PAIN,)

    def recommend(self, context, suggestions):
        found = re.compile(".痛").finditer(context.text, *context.sentence.span)
        suggestions.add(PAIN, (Entity.at("Symptom", match.span()) for match in found))


@pytest.fixture
def session(file_project):
    RECOMMENDERS.insert(RECOMMENDERS.index(TermRecommender) + 1, PainRecommender)
    yield session_of(file_project)
    if PainRecommender in RECOMMENDERS:
        RECOMMENDERS.remove(PainRecommender)


def test_no_two_sources_have_one_name():
    assert len(suggestion_sources()) == sum(len(one.sources) for one in RECOMMENDERS)


def test_its_suggestions_have_captions_and_get_proposed_values(qapp, session):
    (record,) = add_records(session.project, "无腹痛。")
    suggestion = annotation_on(session, record, "腹痛")
    drawn = Captions(session.labels).drawn_entity(suggestion, "无腹痛。")
    assert (*drawn.caption[:2], drawn.is_negated) == ("症状", "ending", True)
    assert "Ends in 痛" in drawn.description
    assert "proposed from nearby words" in drawn.description


def test_blindness_rejections_and_muting_apply_to_it(session):
    first, second, dev = add_records(
        session.project, "腹痛，牙痛。", "有腹痛，有牙痛。", Record("dev", "腰痛。", split="dev")
    )
    assert shown(session, dev) == []
    entities.delete(session, [annotation_on(session, first, "腹痛")])
    entities.never_suggest(session, annotation_on(session, first, "牙痛"))
    assert (shown(session, first), shown(session, second)) == ([], ["Symptom 腹痛?"])
    session.hide_suggestions = True
    assert shown(session, second) == []


def test_earlier_recommenders_win_and_nothing_is_added_to_a_repeat(session):
    add_records(
        session.project, labelled("a", "心绞痛，腹痛。", ("Disease", (1, 3)), split="train")
    )
    other, repeat = add_records(session.project, "绞痛，腹痛。", "心绞痛，腹痛。")
    assert shown(session, other) == ["Disease 绞痛?", "Symptom 腹痛?"]
    assert shown(session, repeat) == ["Disease 绞痛?"]


def test_its_decisions_are_counted_in_the_report_and_named_in_the_history(session):
    (record,) = add_records(session.project, "腹痛，牙痛。")
    entities.delete(session, [annotation_on(session, record, "牙痛")])
    sentences.confirm(session, views(session, record))
    acceptance = labelling_of(session.project).acceptance
    ((title, counts),) = acceptance_groupings(acceptance, {}, {})[0].groups
    assert (str(title), counts) == ("Endings", {Decision.ACCEPTED: 1, Decision.REJECTED: 1})
    history = entity_history(session, record, annotation_on(session, record, "腹痛").entity.id)
    assert str(history[0].what).endswith("from its ending")


def test_what_was_accepted_from_it_still_shows_once_it_is_gone(session):
    (record,) = add_records(session.project, "腹痛。")
    entities.accept(session, [annotation_on(session, record, "腹痛")])
    RECOMMENDERS.remove(PainRecommender)
    later = session_of(session.project)
    assert shown(later, record) == ["Symptom 腹痛"]
    history = entity_history(later, record, annotation_on(later, record, "腹痛").entity.id)
    assert str(history[0].what).endswith("from a suggestion")
