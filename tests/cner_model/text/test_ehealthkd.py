import pytest

from cner_model.text import Entity
from cner_model.text.ehealthkd import KeyPhraseScores


def test_each_kind_of_match_worked_out_by_hand():
    text = "El asma grave afecta las vías respiratorias hoy.\nNada aquí."
    gold = [("Concept", (0, 2)), ("Concept", (3, 13)), ("Action", (14, 20)), ("Concept", (25, 43))]
    predicted = [
        ("Concept", (3, 7), (8, 13)),  # correct: a fragment a word is the same phrase
        ("Concept", (14, 20)),  # incorrect
        ("Action", (25, 29)),  # partial, whatever the label
        ("Concept", (30, 43)),  # spurious, since its gold phrase is taken
        ("Concept", (44, 47)),  # spurious
        ("Concept", (49, 53)),  # in a sentence without gold
    ]
    scores = KeyPhraseScores()
    scores.add(text, *([Entity.at(*one) for one in side] for side in (gold, predicted)))
    assert scores == KeyPhraseScores(correct=1, incorrect=1, partial=1, spurious=2, missing=1)
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx((1.5 / 5, 1.5 / 4, 1 / 3))


def test_an_exact_match_is_taken_before_an_earlier_overlap():
    scores = KeyPhraseScores()
    gold = Entity.at("Concept", (6, 10))
    scores.add("dolor leve", [gold], [Entity.at("Concept", (0, 10)), gold])
    assert scores == KeyPhraseScores(correct=1, spurious=1)


def test_nothing_scores_zero():
    assert KeyPhraseScores().f1 == 0
