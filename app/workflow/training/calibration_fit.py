"""Fit a confidence calibration. It is a separate module so that the window needs no numpy."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from cner_model.calibration import Calibration, Outcome, log_odds

_PRIOR_STRENGTH = 2.0
"""The weight of the prior, which is no correction. It keeps a few entities from skewing the fit."""
_LEAST_SLOPE = 0.05


def fit_calibration(outcomes: Sequence[Outcome]) -> Calibration:
    """Fit a logistic regression from the confidence's log odds to whether it was right."""
    if not outcomes:
        return Calibration()
    inputs = np.array([(log_odds(outcome.confidence), 1.0) for outcome in outcomes])
    right = np.array([outcome.right for outcome in outcomes], dtype=float)
    prior = np.array(Calibration())

    def loss_and_gradient(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits, moved = inputs @ weights, weights - prior
        loss = np.logaddexp(0, logits).sum() - right @ logits + _PRIOR_STRENGTH * moved @ moved / 2
        return loss, inputs.T @ (expit(logits) - right) + _PRIOR_STRENGTH * moved

    bounds = [(_LEAST_SLOPE, None), (None, None)]
    return Calibration(*minimize(loss_and_gradient, prior, jac=True, bounds=bounds).x.tolist())
