from functools import cache
from math import comb

import numpy as np
import pytest

from app.workflow.study.checks.estimates import Tally, precision, sensitivity


@pytest.mark.parametrize("true", [0, 1, 11, 19, 20])
def test_precision_has_the_exact_hypergeometric_limits(true):
    def chance(cases, counts):
        return sum(comb(cases, k) * comb(90 - cases, 20 - k) for k in counts) / comb(90, 20)

    plausible = [
        cases
        for cases in range(91)
        if min(chance(cases, range(true + 1)), chance(cases, range(true, 21))) > 0.025
    ]
    assert precision(Tally(90, 20, true))[:3] == (true / 20, plausible[0] / 90, plausible[-1] / 90)


def test_strata_are_weighted_and_a_census_leaves_no_doubt():
    assert sensitivity(Tally(200, 50, 45), [Tally(1000, 50, 1), Tally(0, 0, 0)]).value == 0.9
    assert sensitivity(Tally(9, 9, 6), [Tally(4, 4, 2)]) == pytest.approx((0.75, 0.75, 0.75, 1))
    assert precision(Tally(9, 9, 6)) == (6 / 9, 6 / 9, 6 / 9, True)


def test_no_error_in_a_sample_still_leaves_room_for_missed_cases():
    most_missed = precision(Tally(5000, 50, 0)).high * 5000
    expected = (1, 100 / (100 + most_missed), 1, 0)
    assert sensitivity(Tally(100, 100, 100), [Tally(5000, 50, 0)]) == pytest.approx(expected)


def test_there_is_no_estimate_without_a_case_or_with_an_unchecked_stratum():
    assert precision(Tally(0, 0, 0)) is None
    assert sensitivity(Tally(5, 5, 0), [Tally(90, 9, 0)]) is None
    assert sensitivity(Tally(5, 5, 5), [Tally(90, 0, 0)]) is None


@pytest.mark.parametrize(
    "strata",
    [
        pytest.param([(400, 360, 50), (300, 15, 25), (60, 20, 25), (2000, 10, 50)], id="usual"),
        pytest.param([(150, 150, 50), (40, 0, 25), (5, 1, 5), (3000, 60, 50)], id="rare misses"),
        pytest.param([(12, 10, 12), (8, 1, 8), (3, 2, 3), (300, 17, 50)], id="censuses"),
        pytest.param([(900, 450, 30), (500, 250, 30)], id="poor column"),
    ],
)
def test_the_intervals_cover_the_truth_in_95_of_100_samples(strata):
    """Each stratum is its size, its true cases and the size of its sample."""
    sizes, cases, checked = np.array(strata).T
    samples = np.random.default_rng(0).hypergeometric(
        cases, sizes - cases, checked, (300, len(sizes))
    )
    truths = cases[0] / sizes[0], cases[0] / cases.sum()

    @cache
    def covered(found):
        present, *others = map(Tally, sizes, checked, found)
        estimates = precision(present), sensitivity(present, others)
        pairs = zip(estimates, truths, strict=True)
        return [one.low - 1e-9 <= truth <= one.high + 1e-9 for one, truth in pairs]

    assert np.mean([covered(tuple(found)) for found in samples], axis=0).min() >= 0.95
