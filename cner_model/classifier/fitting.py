"""Fit the linear model by cross-validation, which also scores each example as if it were new."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import optimize, sparse

from cner_model.classifier.hashing import BUCKETS, Buckets
from cner_model.classifier.model import Flags, Floats, Integers, Linear, probability

FOLDS = 4
_ITERATIONS = 30

Tick = Callable[[int, int], None]
"""Takes the steps done and the total. It may raise `Cancelled`."""


def assign_folds(records: Integers, places: Integers) -> Integers:
    """Put each example in a fold with the rest of its record, or, among few records, its place."""
    distinct, groups = np.unique(records, return_inverse=True)
    if len(distinct) < 3 * FOLDS:
        _, groups = np.unique(groups * (places.max(initial=0) + 1) + places, return_inverse=True)
    return groups % FOLDS


def fit_linear(
    groups: Sequence[Buckets],
    right: Flags,
    folds: Integers,
    prior: Floats,
    penalty: float,
    tick: Tick,
) -> tuple[Linear, Floats]:
    """Fit a logistic regression without each fold in turn. Its scores add to the `prior` log odds.

    Returns the mean of those models, and each example's `scores` from the one that did not see it.
    """
    counts = sum(np.bincount(group.ravel(), minlength=BUCKETS) for group in groups)
    # Among many examples, a feature that occurs once only slows the fit.
    used = 1 + np.flatnonzero(np.asarray(counts)[1:] > (len(right) > 20_000))
    columns = np.full(BUCKETS, -1, np.int32)
    columns[used] = np.arange(len(used))
    matrix = _matrix(np.hstack([columns[group] for group in groups]), len(used))
    mean, held_out = np.zeros(BUCKETS, np.float32), np.zeros((len(right), len(groups)), np.float32)
    for fold in range(FOLDS):
        seen = folds != fold

        def step(done: int, fold: int = fold) -> None:
            tick(fold * _ITERATIONS + done, FOLDS * _ITERATIONS)

        if seen.any():
            weights = np.zeros(BUCKETS, np.float32)
            part = matrix[seen]
            curvature = part.T @ np.where(right[seen], 0.1, 0.01).astype(np.float32)
            weights[used] = _minimise(part, right[seen], prior[seen], penalty, curvature, step)
            held_out[~seen] = Linear(weights).scores([group[~seen] for group in groups])
            mean += weights / FOLDS
    return Linear(mean), held_out


def fit_weights(inputs: Floats, right: Flags, prior: Floats, tick: Tick) -> Floats:
    """Fit a logistic regression on a few numeric inputs, too few to need held-out examples.

    The last of the returned weights is the intercept.
    """
    mean = inputs.mean(axis=0)
    # Centring lets the fit converge in few steps.
    centred = np.column_stack([inputs - mean, np.ones(len(inputs), np.float32)])
    curvature = np.where(right, 0.1, 0.01) @ centred**2
    weights = _minimise(centred, right, prior, 1.0, curvature, lambda done: tick(done, _ITERATIONS))
    return np.append(weights[:-1], weights[-1] - weights[:-1] @ mean)


def best_threshold(log_odds: Floats, right: Flags, missed: int = 0) -> float:
    """Return the probability above which to propose a candidate, for the best F1.

    For calibrated probabilities that is half of the best F1, which is steadier than the cut itself.
    `missed` counts the right answers that are no candidates.
    """
    matched = np.cumsum(right[np.argsort(-log_odds)])
    f1 = 2 * matched / (np.arange(1, len(right) + 1) + right.sum() + missed)
    return max(0.3, float(f1.max(initial=0)) / 2)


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
    step: Callable[[int], None],
) -> Floats:
    # Scaling each weight by its curvature makes rare and common features converge together.
    scale = (curvature + penalty) ** -0.5
    done = 0

    def loss(scaled: Floats) -> tuple[float, Floats]:
        nonlocal done
        step(min(done := done + 1, _ITERATIONS))
        weights = (scaled * scale).astype(np.float32)
        scores = (matrix @ weights + prior).astype(np.float64)
        errors = (probability(scores) - right).astype(np.float32)
        value = np.logaddexp(0, np.where(right, -scores, scores)).sum()
        gradient = (matrix.T @ errors + penalty * weights) * scale
        return value + penalty / 2 * float(weights @ weights), gradient.astype(np.float64)

    options = {"maxiter": _ITERATIONS, "maxcor": 5, "ftol": 1e-5}
    found = optimize.minimize(
        loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options=options
    )
    fitted: Floats = (found.x * scale).astype(np.float32)
    return fitted
