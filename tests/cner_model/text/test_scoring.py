from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cner_model.text import Entity
from cner_model.text.scoring import Counts, Scores, mentions, relaxed_counts
from cner_model.text.spans import share_a_character

TEXT = "皮肤粗糙、苍白、黄染，发热"


def scored(gold, predicted, text=TEXT):
    scores = Scores()
    scores.add(text, [Entity.at(*one) for one in gold], [Entity.at(*one) for one in predicted])
    return scores


def test_a_worked_example():
    scores = scored(
        [("S", (0, 4)), ("S", (0, 2), (5, 7)), ("S", (11, 13))],
        [("S", (0, 4)), ("S", (5, 7)), ("D", (11, 13)), ("S", (8, 10))],
    )
    assert scores.strict.overall == Counts(matched=1, gold=3, predicted=4)
    assert scores.strict.overall.f1 == pytest.approx(2 / 7)
    assert scores.relaxed.overall == Counts(2, 3, 4)
    assert scores.strict.by_label == {"S": Counts(1, 3, 3), "D": Counts(0, 0, 1)}
    assert scores.strict.contiguous == Counts(1, 2, 4)
    assert scores.strict.discontiguous == Counts(0, 1, 0)


def test_a_gap_is_no_overlap():
    assert scored([("S", (0, 2), (5, 7))], [("S", (2, 4))]).relaxed.overall.matched == 0


def test_words_split_at_spaces_equal_the_whole_phrase():
    scores = scored([("S", (0, 5), (6, 11))], [("S", (0, 12))], "dolor agudo ")
    assert scores.strict.contiguous == Counts(1, 1, 1)


entities = st.lists(
    st.builds(
        lambda start, length: Entity.at("S", (start * 12, (start + length) * 12)),
        st.integers(0, 8),
        st.integers(1, 4),
    ),
    max_size=5,
)


@given(entities, entities)
def test_relaxed_matching_is_the_best_one_to_one_matching(gold, predicted):
    wanted, found = mentions("痛" * 150, gold), mentions("痛" * 150, predicted)
    fewer, more = sorted((wanted, found), key=len)
    best = max(
        sum(share_a_character(a.fragments, b.fragments) for a, b in zip(fewer, order, strict=True))
        for order in permutations(more, len(fewer))
    )
    assert relaxed_counts(wanted, found).matched == best
