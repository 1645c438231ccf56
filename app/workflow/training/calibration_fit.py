"""Fit a calibration. Kept apart, so that the window starts without numpy."""

from collections.abc import Sequence

import numpy as np

from cner_model.calibration import Calibration, Outcome, log_odds

_PRIOR_STRENGTH = 2.0
"""Pulls towards no correction, so that a handful of entities cannot bend it far."""
_FLATTEST = 0.05
_ROUNDS = 300


def fit_calibration(outcomes: Sequence[Outcome]) -> Calibration:
    if not outcomes:
        return Calibration()
    inputs = np.array([(log_odds(outcome.confidence), 1.0) for outcome in outcomes])
    right = np.array([outcome.right for outcome in outcomes], dtype=float)
    # A bound on the curvature in place of Newton's own: slower, and it never overshoots.
    curvatures = (inputs**2).sum(axis=0) / 4 + _PRIOR_STRENGTH
    prior = np.array(Calibration())
    weights = prior.copy()
    for at in (0, 1) * _ROUNDS:
        misses = right - (0.5 + 0.5 * np.tanh(inputs @ weights / 2))
        pull = _PRIOR_STRENGTH * (prior[at] - weights[at])
        weights[at] += (inputs[:, at] @ misses + pull) / curvatures[at]
        weights[0] = max(weights[0], _FLATTEST)
    return Calibration(*weights.tolist())
