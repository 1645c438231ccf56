"""Minimise a smooth loss plus an L1 penalty, by OWL-QN (Andrew and Gao, 2007).

OWL-QN is L-BFGS in which no step carries a weight across zero, so many weights stay exactly 0.
SciPy has no L1 penalty, and its L-BFGS-B takes longer for a step than the CRF's loss does.
"""

from collections import deque
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
Loss = Callable[[Vector], tuple[float, Vector]]
"""A function from weights to a loss and its gradient."""

_REMEMBERED_STEPS = 6
_MAX_HALVINGS = 20
_SUFFICIENT_DECREASE = 1e-4
_LEAST_GAIN = 1e-6


def minimise(
    loss: Loss, size: int, l1: float, steps: int, on_step: Callable[[int], None] = lambda _: None
) -> Vector:
    """Start from zeros, and return the weights after `steps`, or once a step gains nothing."""
    weights = np.zeros(size, np.float32)
    value, gradient = loss(weights)
    history: deque[tuple[Vector, Vector]] = deque(maxlen=_REMEMBERED_STEPS)
    for done in range(steps):
        slope = _penalised_gradient(weights, gradient, l1)
        if not slope.any():
            break
        direction = _direction(slope, history)
        if l1:
            direction *= direction * slope < 0
        signs = np.where(weights == 0, -slope, weights)
        for _ in range(_MAX_HALVINGS):
            moved = weights + direction
            if l1:
                moved *= moved * signs > 0
            new_value, new_gradient = loss(moved)
            new_value += l1 * float(np.abs(moved).sum(dtype=float))
            if new_value <= value + _SUFFICIENT_DECREASE * float((moved - weights) @ slope):
                break
            direction /= 2
        else:
            break
        step, change = moved - weights, new_gradient - gradient
        on_step(done + 1)
        if value - new_value <= _LEAST_GAIN * value or step @ change <= 0:
            return moved
        history.append((step, change))
        weights, value, gradient = moved, new_value, new_gradient
    return weights


def _penalised_gradient(weights: Vector, gradient: Vector, l1: float) -> Vector:
    """Add the penalty's slope. At a weight of 0, it cancels as much of the gradient as it can."""
    return gradient + np.where(weights == 0, -gradient.clip(-l1, l1), l1 * np.sign(weights))


def _direction(slope: Vector, history: Sequence[tuple[Vector, Vector]]) -> Vector:
    """Return the quasi-Newton step by L-BFGS's two loops. The first step has length 1."""
    direction = -slope
    if not history:
        return direction / np.float32(np.linalg.norm(slope))
    curvatures = [step @ change for step, change in history]
    shares = []
    for (step, change), curvature in zip(reversed(history), reversed(curvatures), strict=True):
        shares.append(step @ direction / curvature)
        direction -= shares[-1] * change
    direction *= curvatures[-1] / (history[-1][1] @ history[-1][1])
    for (step, change), curvature in zip(history, curvatures, strict=True):
        direction += (shares.pop() - change @ direction / curvature) * step
    return direction
