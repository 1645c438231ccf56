"""The Viterbi and forward-backward algorithms of a linear-chain CRF, over a padded batch.

They run in NumPy because each step is a few tiny operations, for which torch's overhead is several
times the cost of the arithmetic, on a CPU or a GPU.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Integers = NDArray[np.intp]
Booleans = NDArray[np.bool_]

FORBIDDEN = -1e4
"""The score of an impossible transition. Minus infinity would make the loss NaN."""
_FEW_TAGS = 64


@dataclass(frozen=True)
class Transitions:
    """A CRF's scores for starting with a tag, moving between two tags, and ending with a tag."""

    start: Floats
    """(tags,)"""
    between: Floats
    """(previous tag, tag)"""
    end: Floats
    """(tags,)"""


@dataclass(frozen=True)
class Lattice:
    """The scores of every possible tag sequence for a batch of sentences."""

    emissions: Floats
    """The score of each tag (steps, batch, tags). Values past a sentence's end are ignored."""
    lengths: Integers
    """The number of tokens in each sentence (batch,), at least 1."""
    transitions: Transitions

    @cached_property
    def mask(self) -> Booleans:
        """Which positions (steps, batch) hold a token rather than padding."""
        return np.arange(len(self.emissions))[:, None] < self.lengths

    @cached_property
    def last(self) -> tuple[Integers, Integers]:
        """The index (step, row) of each sentence's last token."""
        return self.lengths - 1, np.arange(len(self.lengths))

    def best_paths(self) -> Integers:
        """Return each sentence's best tag sequence (steps, batch), found by Viterbi."""
        dtype = self.emissions.dtype
        between = self.transitions.between.astype(dtype)
        # (steps, tags, batch): with the batch innermost, the maximum vectorises.
        best = self.emissions.transpose(0, 2, 1).copy()
        best[0] += self.transitions.start[:, None]
        for step in range(1, len(best)):
            best[step] += (best[step - 1][:, None] + between[:, :, None]).max(axis=0)
        # Recomputing the best previous tag on the way back is cheaper than storing back pointers.
        into = np.vstack([between.T, self.transitions.end])
        following = np.full(len(self.lengths), len(between))
        paths = np.zeros(self.mask.shape, dtype=np.intp)
        for step in reversed(range(len(best))):
            paths[step] = (best[step].T + into[following]).argmax(axis=1)
            following = np.where(self.mask[step], paths[step], following)
        return paths

    def score(self, paths: Integers) -> Floats:
        """Return the unnormalised score (batch,) of one tag sequence for each sentence."""
        steps = np.take_along_axis(self.emissions, paths[:, :, None], 2)[:, :, 0].astype(float)
        steps[0] += self.transitions.start[paths[0]]
        steps[1:] += self.transitions.between[paths[:-1], paths[1:]]
        total: Floats = steps.sum(axis=0, where=self.mask)
        return total + self.transitions.end[paths[self.last]]

    def posterior(self) -> "Posterior":
        """Run forward-backward, in log space only if the faster scaled version underflows."""
        return self._posterior

    @cached_property
    def _posterior(self) -> "Posterior":
        with np.errstate(all="ignore"):
            scaled = _ScaledPosterior(self)
            return scaled if scaled.is_exact else _LogPosterior(self)


class Posterior(ABC):
    """The result of forward-backward: the distribution over each sentence's tag sequences."""

    log_partition: Floats
    """The log of each sentence's normalising constant (batch,)."""
    marginals: Floats
    """The probability of each tag (steps, batch, tags), or 0 past a sentence's end."""

    @abstractmethod
    def expected_transitions(self, weights: Floats) -> Floats:
        """Return the expected transition counts (previous tag, tag), weighted by sentence."""

    def probability(self, rows: Integers, starts: Integers, masks: Iterable[Booleans]) -> Floats:
        """Return the probability (runs, choices) that a run of steps uses only allowed tags.

        A run begins at a row and a start, and the runs are sorted longest first. There is one mask
        of allowed tags for each step, of shape (runs that last until that step, choices, tags).
        """
        result: Floats = np.empty((0, 0))
        alpha = result
        for offset, mask in enumerate(masks):
            at = starts[: len(mask)] + offset, rows[: len(mask)]
            alpha, run_probability = self._advance(alpha[: len(mask)] if offset else None, at, mask)
            if offset:
                result[: len(mask)] = run_probability
            else:
                result = run_probability
        return result

    @abstractmethod
    def _advance(
        self, alpha: Floats | None, at: tuple[Integers, Integers], mask: Booleans
    ) -> tuple[Floats, Floats]:
        """Take one masked step. Return the forward values and each run's probability so far."""


class _ScaledPosterior(Posterior):
    """Forward-backward on probabilities, rescaled at each step so a step is one matrix product."""

    def __init__(self, lattice: Lattice) -> None:
        start, start_shift = _exponential(lattice.transitions.start)
        self._between, between_shift = _exponential(lattice.transitions.between)
        end, end_shift = _exponential(lattice.transitions.end)
        emissions = np.where(lattice.mask[:, :, None], lattice.emissions, np.float64(0))
        shifts = emissions.max(axis=2, keepdims=True)
        self._potentials = np.exp(emissions - shifts)
        scales = self._run_forward(start)
        end_scale = self._forward[lattice.last] @ end
        self._potentials /= scales
        self._run_backward(lattice, end / end_scale[:, None])

        self.marginals = self._forward * self._backward
        self.log_partition = (
            (np.log(scales) + shifts)[:, :, 0].sum(axis=0, where=lattice.mask)
            + np.log(end_scale)
            + (start_shift + (lattice.lengths - 1) * between_shift + end_shift)
        )
        # A path that underflowed can matter only where a scale is tiny or a backward value huge.
        self.is_exact = bool(scales.min() > 1e-100 and self._backward.max() < 1e100)

    def _run_forward(self, start: Floats) -> Floats:
        self._forward = self._potentials.copy()
        scales = np.empty((*self._forward.shape[:2], 1))
        ones = np.ones((len(start), 1))
        arriving = start
        for values, scale in zip(self._forward, scales, strict=True):
            values *= arriving
            values /= np.dot(values, ones, out=scale)
            arriving = values.dot(self._between)
        return scales

    def _run_backward(self, lattice: Lattice, final: Floats) -> None:
        self._backward = backward = np.zeros_like(self._forward)
        backward[lattice.last] = final
        reverse = self._between.T.copy()
        for values, later, potentials in zip(
            backward[-2::-1], backward[:0:-1], self._potentials[:0:-1], strict=True
        ):
            values += (later * potentials).dot(reverse)

    def expected_transitions(self, weights: Floats) -> Floats:
        leaving = self._forward[:-1] * weights[:, None]
        arriving = self._potentials[1:] * self._backward[1:]
        if len(self._between) > _FEW_TAGS:
            counts: Floats = np.tensordot(leaving, arriving, ((0, 1), (0, 1)))
        else:
            # One small product per step: a large one starts BLAS threads, which slow torch's down.
            counts = (leaving.transpose(0, 2, 1) @ arriving).sum(axis=0)
        return counts * self._between

    def _advance(
        self, alpha: Floats | None, at: tuple[Integers, Integers], mask: Booleans
    ) -> tuple[Floats, Floats]:
        if alpha is None:
            alpha = self._forward[at][:, None] * mask
        else:
            alpha = alpha @ self._between * self._potentials[at][:, None] * mask
        return alpha, (alpha * self._backward[at][:, None]).sum(axis=2)


class _LogPosterior(Posterior):
    """Forward-backward in log space, which is slower but exact for any spread of scores."""

    def __init__(self, lattice: Lattice) -> None:
        self._between = between = lattice.transitions.between.astype(float)
        self._emissions = np.where(lattice.mask[:, :, None], lattice.emissions, np.float64(0))
        self._forward = forward = self._emissions.copy()
        self._backward = backward = np.full_like(forward, -np.inf)
        forward[0] += lattice.transitions.start
        for step in range(1, len(forward)):
            forward[step] += _log_product(forward[step - 1], between)
        self.log_partition = np.logaddexp.reduce(
            forward[lattice.last] + lattice.transitions.end, axis=1
        )
        backward[lattice.last] = lattice.transitions.end - self.log_partition[:, None]
        for step in range(len(forward) - 1, 0, -1):
            later = _log_product(backward[step] + self._emissions[step], between.T)
            backward[step - 1] = np.maximum(backward[step - 1], later)
        self.marginals = np.exp(forward + backward)

    def expected_transitions(self, weights: Floats) -> Floats:
        counts = np.zeros_like(self._between)
        arrivals = (self._emissions + self._backward)[1:]
        for leaving, arriving in zip(self._forward[:-1], arrivals, strict=True):
            pairs = np.exp(leaving[:, :, None] + self._between + arriving[:, None])
            counts += np.tensordot(weights, pairs, 1)
        return counts

    def _advance(
        self, alpha: Floats | None, at: tuple[Integers, Integers], mask: Booleans
    ) -> tuple[Floats, Floats]:
        if alpha is None:
            alpha = self._forward[at][:, None]
        else:
            alpha = _log_product(alpha, self._between) + self._emissions[at][:, None]
        alpha = np.where(mask, alpha, -np.inf)
        return alpha, np.exp(alpha + self._backward[at][:, None]).sum(axis=2)


def _exponential(scores: Floats) -> tuple[Floats, float]:
    shift = float(scores.max())
    return np.exp(scores.astype(float) - shift), shift


def _log_product(rows: Floats, matrix: Floats) -> Floats:
    product: Floats = np.logaddexp.reduce(rows[..., None] + matrix, axis=-2)
    return product
