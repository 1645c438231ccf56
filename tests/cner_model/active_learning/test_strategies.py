import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cner_model.active_learning import (
    STRATEGIES,
    Candidate,
    Uncertainty,
    default,
    measure,
    strategy_named,
)
from cner_model.active_learning.ngrams import join_texts, ngrams
from cner_model.active_learning.uncertainty import entropies
from cner_model.tagger import Prediction
from cner_model.text import CnerError


def tagged(text, unsure="", nats=1.0, probability=0.9):
    """Make a candidate whose model is certain of everything but the text `unsure`."""
    start = text.index(unsure)
    entropy = [nats * (start <= at < start + len(unsure)) for at in range(len(text))]
    return Candidate(text, measure(text, Prediction((), entropy, math.log(probability))))


def picked(name, pool, known=(), count=99, **options):
    return [
        pool[pick.position].text for pick in STRATEGIES[name].pick(pool, known, count, **options)
    ]


texts = st.text("头痛𬌗ab 3。", max_size=8)
candidates = texts.map(Candidate) | st.builds(
    lambda text, nats: tagged(text, text[:2], nats, 1 / (1 + nats)), texts, st.floats(0, 6)
)


@pytest.mark.parametrize("name", STRATEGIES)
@given(st.lists(candidates, max_size=12), st.sets(texts), st.sampled_from(["zh", "es"]))
def test_each_new_text_is_picked_once_with_a_falling_score_and_a_reason(
    name, pool, known, language
):
    picks = STRATEGIES[name].pick(pool, known, len(pool), language)
    all_texts = [candidate.text for candidate in pool]
    firsts = sorted(all_texts.index(text) for text in set(all_texts) - known)
    assert sorted(pick.position for pick in picks) == firsts
    assert all(math.inf > one.score >= other.score >= 0 for one, other in pairwise(picks))
    assert all(str(pick.reason) and "“”" not in str(pick.reason) for pick in picks)
    fewer = STRATEGIES[name].pick(pool, known, 2, language)
    assert [pick.position for pick in fewer] == [pick.position for pick in picks[:2]]


def test_uncertainty_is_stored_in_one_byte_per_character():
    entropy = [0.0, 0.001, 0.3, 2.5, 9.0]
    uncertainty = measure("头痛三天。", Prediction((), entropy, -0.5))
    assert Uncertainty.from_bytes(uncertainty.to_bytes()) == uncertainty
    assert len(uncertainty.to_bytes()) == 4 + 5
    assert entropies(uncertainty.quantised_entropy) == pytest.approx([*entropy[:4], 4], rel=0.03)


def test_random_depends_on_the_seed_and_not_on_the_rest_of_the_pool():
    pool = [Candidate(f"第{number}句") for number in range(30)]
    order = picked("random", pool)
    assert picked("random", pool[::-1], order[:10]) == order[10:]
    assert picked("random", pool, seed=1) != order


def test_the_textbook_strategies_rank_by_their_own_measure_and_put_untagged_text_last():
    pool = [
        Candidate("未读"),
        tagged("头痛", "头痛", 0.5, 0.6),
        tagged("咳嗽发热三天", "咳嗽", 1, 0.2),
    ]
    assert picked("least-confidence", pool) == ["咳嗽发热三天", "头痛", "未读"]
    assert picked("entropy", pool) == ["头痛", "咳嗽发热三天", "未读"]


LUNGS = ["双肺呼吸音清", "双肺呼吸音粗", "双肺呼吸音低", "双肺呼吸音弱"]
BELLY = ["腹部平坦柔软", "腹部平坦对称", "腹部平坦无包块"]


def test_without_a_model_the_default_takes_typical_and_varied_sentences():
    pool = list(map(Candidate, ["魑魅魍魉饕餮", "2016年3月5日", *LUNGS, *BELLY]))
    first, second, *_, last = picked("default", pool)
    assert (first in LUNGS, second in BELLY, last) == (True, True, "2016年3月5日")
    assert picked("default", pool, known=["双肺呼吸音可"])[0] in BELLY


def test_the_default_prefers_an_uncertain_term_that_recurs_and_picks_it_once():
    recurring = [
        tagged(f"{verb}布地奈德", "布地奈德", 0.6) for verb in ("给予", "吸入", "停用", "加用")
    ]
    pool = [tagged("查体合作"), tagged("口服魑魅魍魉", "魑魅魍魉", 1), *recurring]
    first, second, *_, last = picks = STRATEGIES["default"].pick(pool, [], 6)
    assert (first.position > 1, second.position, last.position) == (True, 1, 0)
    assert [str(pick.reason) for pick in picks[:2]] == [
        "The model is unsure about “布地奈德”",
        "The model is unsure about “魑魅魍魉”",
    ]


@pytest.mark.parametrize("noise", ["2016-03-05 10:30", "二〇一六年三月五日", "120/80", "３８．５"])
def test_the_default_ignores_uncertain_dates_and_numbers(noise):
    pool = [tagged(f"记{noise}", noise, 2), tagged("患者诉心悸不适", "心悸", 0.3)]
    assert picked("entropy", pool, count=1) == [pool[0].text]
    assert picked("default", pool, count=1) == [pool[1].text]


def test_the_default_prefers_the_shorter_of_two_sentences_with_the_same_term():
    long, short = tagged("患者今日一般情况尚可，诉心悸", "心悸"), tagged("诉心悸", "心悸")
    assert picked("default", [long, short], known=["患者今日一般情况尚可"])[0] == short.text


def test_the_default_finds_the_uncertain_sentence_in_a_pool_larger_than_its_shortlist(monkeypatch):
    monkeypatch.setattr(default, "SHORTLIST_CHARACTERS", 300)
    pool = [tagged(f"复查{number}") for number in range(400)] + [tagged("心悸", "心悸", 2)]
    assert picked("default", pool, count=1) == ["心悸"]
    assert len(picked("default", pool, count=401)) == 401


@pytest.mark.parametrize(
    ("language", "sentences", "expected"),
    [
        ("zh", ["十二指肠3天", "痛"], "十 二 指 肠 痛 十二 二指 指肠 十二指 二指肠"),
        ("es", ["Dolor agudo, 3 días", "tos"], "Dolor agudo días tos Dolor_agudo"),
    ],
)
def test_ngrams_stop_at_noise_and_at_the_end_of_a_sentence(language, sentences, expected):
    text = join_texts(sentences)
    found = ngrams(text, language)
    runs = [text[start:end] for start, end in zip(found.starts, found.ends, strict=True)]
    assert [run.replace(" ", "_") for run in runs] == expected.split()
    assert len(set(found.keys)) == len(runs)


def test_an_unknown_strategy_is_refused_with_the_choices():
    with pytest.raises(CnerError, match="default, random, least-confidence, entropy"):
        strategy_named("margin")
