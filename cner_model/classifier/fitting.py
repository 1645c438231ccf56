"""Fit the linear model by cross-validation, which also scores each example as if it were new."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import count

import numpy as np
from scipy import optimize, sparse

from cner_model.classifier.hashing import BUCKETS, Buckets
from cner_model.classifier.model import Flags, Floats, Integers, Linear, probability

FOLDS = 4
_ITERATIONS = 25
_PENALTIES = (1.0, 5.0, 25.0)
"""Labels that people give less consistently need the higher ones. Held-out examples choose."""
_MANY = 15_000

Tick = Callable[[int, int], None]
"""Takes the steps done and the total. It may raise `Cancelled`."""


def assign_folds(records: Integers, places: Integers) -> Integers:
    """Put each example in a fold with the rest of its record, or, among few records, its place."""
    distinct, groups = np.unique(records, return_inverse=True)
    if len(distinct) < 3 * FOLDS:
        _, groups = np.unique(groups * (places.max(initial=0) + 1) + places, return_inverse=True)
    return groups % FOLDS


def fit_linear(
    groups: Sequence[Buckets], right: Flags, folds: Integers, prior: Floats, tick: Tick
) -> tuple[Linear, Floats]:
    """Fit a logistic regression without each fold in turn. Its scores add to the `prior` log odds.

    Returns the mean of those models, and each example's `scores` from the one that did not see it.
    """
    is_large = len(right) > _MANY
    counts = np.sum([np.bincount(group.ravel(), minlength=BUCKETS) for group in groups], axis=0)
    # Among many examples, a feature that occurs once only slows the fit.
    used = 1 + np.flatnonzero(counts[1:] > is_large)
    columns = np.full(BUCKETS, -1, np.int32)
    columns[used] = np.arange(len(used))
    matrix = _matrix(np.hstack([columns[group] for group in groups]), len(used))
    trials = range(1 if is_large else FOLDS)
    total = (len(trials) * (len(_PENALTIES) - 1) + FOLDS) * _ITERATIONS
    steps = count()

    @cache
    def fitted(fold: int, penalty: float) -> Floats:
        seen = folds != fold
        part = matrix[seen]
        curvature = part.T @ np.where(right[seen], 0.1, 0.01).astype(np.float32)
        return _minimise(
            part,
            right[seen],
            prior[seen],
            penalty,
            curvature,
            lambda: tick(min(next(steps), total), total),
        )

    def held_out_loss(penalty: float) -> float:
        return sum(
            _log_loss(matrix[held] @ fitted(fold, penalty) + prior[held], right[held])
            for fold in trials
            for held in [folds == fold]
        )

    penalty = min(_PENALTIES, key=held_out_loss)
    mean, held_out = np.zeros(BUCKETS, np.float32), np.zeros((len(right), len(groups)), np.float32)
    for fold in range(FOLDS):
        weights, held = np.zeros(BUCKETS, np.float32), folds == fold
        weights[used] = fitted(fold, penalty)
        held_out[held] = Linear(weights).scores([group[held] for group in groups])
        mean[used] += weights[used] / FOLDS
    return Linear(mean), held_out


def fit_weights(inputs: Floats, right: Flags, prior: Floats, tick: Tick) -> Floats:
    """Fit a logistic regression on a few numeric inputs, too few to need held-out examples.

    The last of the returned weights is the intercept.
    """
    mean = inputs.mean(axis=0)
    # Centring lets the fit converge in few steps.
    centred = np.column_stack([inputs - mean, np.ones(len(inputs), np.float32)])
    curvature = np.where(right, 0.1, 0.01) @ centred**2
    weights = _minimise(centred, right, prior, 1.0, curvature, lambda: tick(0, 0))
    return np.append(weights[:-1], weights[-1] - weights[:-1] @ mean)


def best_threshold(log_odds: Floats, right: Flags, missed: int = 0) -> float:
    """Return the probability above which to propose a candidate, for the best F1.

    For calibrated probabilities that is half of the best F1, which is steadier than the cut itself.
    `missed` counts the right answers that are no candidates.
    """
    matched = np.cumsum(right[np.argsort(-log_odds)])
    f1 = 2 * matched / (np.arange(1, len(right) + 1) + right.sum() + missed)
    return max(0.3, float(f1.max(initial=0)) / 2)


def _log_loss(log_odds: Floats, right: Flags) -> float:
    return float(np.logaddexp(0, np.where(right, -log_odds, log_odds)).sum())


def _matrix(columns: Integers, width: int) -> sparse.csr_array:
    kept = columns >= 0
    ends = np.concatenate([[0], np.cumsum(kept.sum(axis=1))]).astype(np.int32)
    values = np.ones(ends[-1], np.float32)
    return sparse.csr_array((values, columns[kept], ends), shape=(len(columns), width))


def _minimise(
    matrix: sparse.csr_array | Floats,
    right: Flags,
    prior: Floats,
    penalty: float,
    curvature: Floats,
    step: Callable[[], None],
) -> Floats:
    # Scaling each weight by its curvature makes rare and common features converge together.
    scale = (curvature + penalty) ** -0.5

    def loss(scaled: Floats) -> tuple[float, Floats]:
        step()
        weights = (scaled * scale).astype(np.float32)
        scores = (matrix @ weights + prior).astype(np.float64)
        errors = (probability(scores) - right).astype(np.float32)
        gradient = (matrix.T @ errors + penalty * weights) * scale
        return _log_loss(scores, right) + penalty / 2 * float(weights @ weights), gradient.astype(
            np.float64
        )

    options = {"maxiter": _ITERATIONS, "maxcor": 5, "ftol": 1e-5}
    found = optimize.minimize(
        loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options=options
    )
    fitted: Floats = (found.x * scale).astype(np.float32)
    return fitted
