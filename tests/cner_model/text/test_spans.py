from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from cner_model.text import Entity, Fragment
from cner_model.text.spans import canonical, merged, without

spans = st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)), max_size=5)
texts = st.text("痛a \n", min_size=12, max_size=12)


def characters(fragments):
    return {offset for start, end in fragments for offset in range(start, end)}


def test_overlapping_fragments_become_one():
    assert Entity.at("Symptom", (2, 5), (4, 7)).fragments == ((2, 7),)


def test_a_gap_of_whitespace_is_no_discontinuity():
    assert canonical(" 胸\n  痛 ", [(5, 7), (0, 2)]) == ((1, 6),)


@given(spans)
def test_merged_spans_hold_the_same_characters_and_never_touch(raw):
    result = merged(raw)
    assert characters(result) == characters(raw)
    assert all(one.end < other.start for one, other in pairwise(result))


@given(texts, spans)
def test_the_canonical_form_keeps_every_visible_character_and_is_stable(text, raw):
    result = canonical(text, raw)
    visible = {offset for offset, char in enumerate(text) if not char.isspace()}
    assert characters(result) & visible == characters(raw) & visible
    assert canonical(text, result) == result


@given(spans, st.integers(0, 6), st.integers(6, 12))
def test_without_removes_exactly_the_hole(raw, start, end):
    left = without(merged(raw), Fragment(start, end))
    assert characters(left) == characters(raw) - set(range(start, end))
