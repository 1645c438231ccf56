from dataclasses import replace

import pytest

from app.workflow.reports.dashboard_data import read_model_figures
from app.workflow.reports.learning_curve import CurvePoint, Outlook, advise, learning_curve
from cner_model.tagger import TrainConfig
from tests.lead_samples import relabelled, train_lexicon, visit, visits
from tests.samples import add_records
from tests.teams import assign_to


def curve(*scores, margin=0.02):
    return [
        CurvePoint(number, characters, 0, f1, f1 - margin, f1 + margin, 500)
        for number, (characters, f1) in enumerate(scores)
    ]


RISING = (1000, 0.6), (2000, 0.7), (4000, 0.75), (8000, 0.8)
LEVELLED = (*RISING, (12_000, 0.803), (16_000, 0.802))


@pytest.mark.parametrize(
    ("points", "outlook"),
    [
        (curve(), Outlook.TOO_EARLY),
        (curve((1000, 0.8), (4000, 0.8)), Outlook.TOO_EARLY),
        (curve((1000, 0.8), (1100, 0.8), (1200, 0.8), (1300, 0.8)), Outlook.TOO_EARLY),
        (curve(*RISING), Outlook.RISING),
        (curve(*RISING, (8100, 0.8), (8200, 0.8), (8300, 0.799)), Outlook.RISING),
        (curve(*LEVELLED), Outlook.FLAT),
        (curve(*LEVELLED, margin=0.08), Outlook.UNCLEAR),
    ],
)
def test_advice_follows_the_last_doubling(points, outlook):
    assert advise(points, 1000, None).outlook == outlook


def test_advice_gives_the_gain_and_the_cost_of_the_next_doubling():
    reason = str(advise(curve(*RISING), 100_000, pace=100).reason)
    assert all(part in reason for part in ("+5.0 points", "8,000 characters", "1.3 hours"))


def test_with_nothing_left_to_label_the_advice_ignores_the_curve():
    assert advise(curve(*RISING), 0, None).outlook == Outlook.NOTHING_LEFT


def test_the_curve_has_one_point_for_each_size_of_the_current_config(file_project):
    add_records(file_project, *visits(2), *visits(15, "dev", first=100))
    train_lexicon(file_project)
    add_records(file_project, *visits(20, first=2))
    train_lexicon(file_project)
    models = read_model_figures(file_project)
    small, large = models.curve("dev")
    assert small.characters < large.characters
    assert small.low <= small.f1 < large.f1 == 1
    assert models.curve("test") == []
    first, second = models.versions
    again, other = replace(second, number=3), replace(first, config=TrainConfig(model="crf"))
    assert [one.version for one in learning_curve([other, second, again], second, "dev")] == [3]


def test_mistakes_carry_their_sentences_unless_the_record_is_being_double_labelled(project):
    odd = relabelled(visit(50, "dev"), "Disease"), visit(51, "dev", symptom="耳鸣")
    *_, unseen = add_records(project, *visits(20), *odd)
    train_lexicon(project)
    card = read_model_figures(project).scorecards["dev"]
    assert card.confusions == {("Disease", "Symptom"): 1, ("Symptom", None): 1}
    missed = next(one for one in card.mistakes if not one.predicted)
    assert (missed.place.record_id, missed.gold[0].surface(missed.text)) == (unseen, "耳鸣")
    assign_to(project, "Wang", again=True, matching="visit 51")
    assert read_model_figures(project).scorecards["dev"].confusions == {("Disease", "Symptom"): 1}
