from hypothesis import given
from hypothesis import strategies as st

from app.workflow.queue.mixing import mixed


@given(st.integers(0, 30), st.integers(0, 30), st.floats(0, 0.5), st.integers(0, 1000))
def test_everything_comes_once_and_each_side_keeps_its_order(ranked, drawn, share, done):
    result = list(mixed(range(ranked), range(-drawn, 0), share, done))
    assert [one for one in result if one >= 0] == list(range(ranked))
    assert [one for one in result if one < 0] == list(range(-drawn, 0))


def test_the_share_holds_when_the_ranking_changes_after_every_sentence():
    heads = [next(mixed(["ranked"], ["dev"], 0.08, done)) for done in range(500)]
    assert heads.count("dev") == 40
