import random

from cner_model.text import Entity
from cner_model.text.ehealthkd import KeyPhraseScores
from cner_model.text.scoring import relaxed_counts
from cner_model.text.spans import share_a_character
from tests.random_mentions import random_mentions


def pairs_of_lists():
    rng = random.Random(0)
    for _ in range(1500):
        length = rng.choice([6, 12, 30, 60])
        yield length, random_mentions(rng, length), random_mentions(rng, length)


def plain_matching(gold, predicted):
    matches = {}

    def match(wanted, seen):
        for found in predicted:
            fits = wanted.label == found.label and share_a_character(
                wanted.fragments, found.fragments
            )
            if fits and found not in seen:
                seen.add(found)
                if found not in matches or match(matches[found], seen):
                    matches[found] = wanted
                    return True
        return False

    return sum(match(wanted, set()) for wanted in gold)


def test_the_relaxed_score_matches_as_many_as_trying_every_pair():
    for _, gold, predicted in pairs_of_lists():
        assert relaxed_counts(gold, predicted).matched == plain_matching(gold, predicted)


def plain_key_phrase_scores(gold, predicted):
    wanted, found = (sorted(some, key=lambda one: one[::-1]) for some in (gold, predicted))
    counts = []
    for fits in (
        lambda one, other: one == other,
        lambda one, other: one.fragments == other.fragments,
        lambda one, other: share_a_character(one.fragments, other.fragments),
    ):
        before = len(found)
        for phrase in list(found):
            if matched := next((one for one in wanted if fits(one, phrase)), None):
                wanted.remove(matched)
                found.remove(phrase)
        counts.append(before - len(found))
    return KeyPhraseScores(*counts, spurious=len(found) * bool(gold), missing=len(wanted))


def test_the_key_phrase_score_is_that_of_trying_every_pair_in_order():
    for length, gold, predicted in pairs_of_lists():
        scores = KeyPhraseScores()
        scores.add("x" * length, *([Entity(*one) for one in some] for some in (gold, predicted)))
        assert scores == plain_key_phrase_scores(gold, predicted)
