"""Precision and sensitivity with 95% intervals, from a stratified sample without replacement.

Each stratum's number of true cases has a lower and an upper confidence distribution, whose
quantiles are its exact hypergeometric limits. Sensitivity melds them: its lower limit takes the
lower distribution for the cases that were found, and the upper ones for those that were missed.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_TAIL = 0.025
_HALVINGS = 40

Distribution = NDArray[np.float64]
"""The probability of each count, from 0 up."""


class Tally(NamedTuple):
    """The patients of one stratum."""

    size: int
    checked: int
    true: int
    """How many of the checked ones have the concept, by the reader's answer."""

    @property
    def cases(self) -> float:
        """The estimate for the whole stratum."""
        return self.size * self.true / self.checked if self.checked else 0


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    is_census: bool
    """Whether every patient whom it is about was checked."""


def precision(present: Tally) -> Estimate | None:
    """Estimate the share of `present` cells that are true, if any was checked."""
    if not present.checked:
        return None
    low = np.searchsorted(_cases(present, upper=False).cumsum(), _TAIL)
    high = np.searchsorted(_cases(present, upper=True).cumsum(), 1 - _TAIL)
    size, checked, true = present
    return Estimate(true / checked, int(low) / size, int(high) / size, checked == size)


def sensitivity(present: Tally, others: Sequence[Tally]) -> Estimate | None:
    """Estimate the share of true cases whose cell is `present`.

    There is no estimate if no case was seen, or if some stratum was not checked at all.
    """
    strata = (present, *others)
    cases = sum(one.cases for one in strata)
    if not cases or any(one.size and not one.checked for one in strata):
        return None

    def missed(upper: bool) -> Distribution:
        return reduce(_of_sum, (_cases(one, upper) for one in others), np.ones(1))

    low = _lower_limit(_cases(present, upper=False), missed(upper=True))
    high = 1 - _lower_limit(missed(upper=False), _cases(present, upper=True))
    return Estimate(
        present.cases / cases, low, high, all(one.checked == one.size for one in strata)
    )


def _cases(tally: Tally, upper: bool) -> Distribution:
    """Return a confidence distribution. The unchecked cases in it are beta-binomial."""
    unchecked = tally.size - tally.checked
    alpha, beta = tally.true + upper, tally.checked - tally.true + (not upper)
    chances = np.zeros(tally.true + unchecked + 1)
    if not (alpha and beta):
        chances[-1 if alpha else tally.true] = 1
        return chances
    k = np.arange(unchecked, dtype=float)
    to_next = (k + alpha) * (unchecked - k) / ((k + 1) * (unchecked - k - 1 + beta))
    logs = np.append(0, np.log(to_next).cumsum())
    weights = np.exp(logs - logs.max())
    chances[tally.true :] = weights / weights.sum()
    return chances


def _of_sum(first: Distribution, second: Distribution) -> Distribution:
    length = len(first) + len(second) - 1
    padded = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(first, padded) * np.fft.rfft(second, padded))[:length]


def _lower_limit(part: Distribution, rest: Distribution) -> float:
    """Return the lower quantile of part / (part + rest), in which 0 / 0 counts as 0."""
    counts, at_least = np.arange(len(part)), np.append(rest[::-1].cumsum()[::-1], 0)
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        share = (low + high) / 2
        needed = np.minimum(np.ceil(counts * (1 - share) / share), len(rest)).astype(int)
        low, high = (low, share) if part @ at_least[needed] >= _TAIL else (share, high)
    return round(low, 10)
