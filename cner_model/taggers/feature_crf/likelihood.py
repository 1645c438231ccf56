"""The negative log likelihood of a feature CRF on its training set, and its gradient.

This runs dozens of times over all tokens, so unlike `Lattice` it uses single precision, has no
padding, and lays out everything that does not change in advance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from cner_model.batching import batches_by_length
from cner_model.crf.lattice import Integers
from cner_model.taggers.feature_crf.owlqn import Vector

_CELLS_IN_BLOCK = 2_000_000
"""The most tokens times tags that are scored at once, which bounds the memory."""
_COMMON_SHARE = 0.04
"""A feature seen with more than this share of the tags, and over two, gets a dense row of weights.

The weights of a rarer one are added one by one.
"""
_LOWEST_SCORE = -30
"""A tag this far below the gold one is improbable enough. Tinier numbers slow a processor down."""


@dataclass(frozen=True, slots=True)
class _Block:
    """Some sentences' tokens: every first token, then every second, with longer sentences first."""

    steps: Sequence[slice]
    """The tokens at each position in their sentence."""
    gold: Integers
    """The cell of each token's gold tag, in a flat array (tokens, tags)."""
    common: csr_array
    """The counts (tokens, common features)."""
    rare_cells: NDArray[np.int32]
    rare_weights: NDArray[np.int32]
    """The index of the weight that a rare feature adds to each of `rare_cells`."""


class Likelihood:
    """Scores a flat vector of weights: first those of the states, then all pairs of tags.

    A state is a feature and a tag that occur together in the training set.
    """

    def __init__(self, numbers: Integers, paths: Sequence[Sequence[int]], tags: int) -> None:
        """Take each token's feature numbers (tokens, templates), and each sentence's tags."""
        self._tag_count = tags
        gold = np.fromiter(chain.from_iterable(paths), np.intp)
        self.features, self.tags = np.divmod(np.unique(numbers * tags + gold[:, None]), tags)
        self.size = len(self.features) + tags * tags

        is_common = np.bincount(self.features) > max(2, _COMMON_SHARE * tags)
        self._common_rows = np.where(is_common, np.cumsum(is_common) - 1, -1)
        self._common_count = int(is_common.sum())
        self._common_weights = np.flatnonzero(is_common[self.features])
        self._common_cells = (self._common_rows[self.features] * tags + self.tags)[
            self._common_weights
        ]
        self._first_weights = np.searchsorted(self.features, np.arange(len(is_common) + 1))

        lengths = np.array([len(path) for path in paths])
        starts = np.cumsum(lengths) - lengths
        pairs = np.delete(gold[:-1] * tags + gold[1:], starts[1:] - 1)
        self._gold_transitions = np.bincount(pairs, minlength=tags * tags).reshape(tags, tags)
        self._blocks = [
            self._block(numbers, gold, starts[rows], lengths[rows])
            for rows in batches_by_length(lengths, _CELLS_IN_BLOCK // tags)
        ]

    def _block(
        self, numbers: Integers, gold: Integers, starts: Integers, lengths: Integers
    ) -> _Block:
        positions = np.arange(lengths[0])[:, None]
        mask = positions < lengths
        order = (starts + positions)[mask]
        steps = [slice(*edges) for edges in pairwise([0, *np.cumsum(mask.sum(axis=1)).tolist()])]
        features = numbers[order]
        rows = self._common_rows[features]
        edges = np.append(0, np.cumsum((rows >= 0).sum(axis=1)))
        common = csr_array(
            (np.ones(edges[-1], np.float32), rows[rows >= 0].astype("i4"), edges.astype("i4")),
            (len(order), self._common_count),
        )
        tokens, rare = np.nonzero(rows < 0)[0], features[rows < 0]
        counts = self._first_weights[rare + 1] - self._first_weights[rare]
        weights = np.repeat(self._first_weights[rare + 1] - np.cumsum(counts), counts)
        weights += np.arange(len(weights))
        cells = np.repeat(tokens, counts) * self._tag_count + self.tags[weights]
        gold_cells = np.arange(len(order)) * self._tag_count + gold[order]
        return _Block(steps, gold_cells, common, cells.astype("i4"), weights.astype("i4"))

    def split(self, weights: Vector) -> tuple[Vector, Vector]:
        """Return views of the weights of the states, and of the transitions (previous tag, tag)."""
        count = len(self.features)
        return weights[:count], weights[count:].reshape(self._tag_count, -1)

    @np.errstate(all="ignore")
    def loss(self, weights: Vector) -> tuple[float, Vector]:
        """Return the loss and its gradient. Weights so large that they overflow cost infinity."""
        states, transitions = self.split(weights)
        gradient = np.zeros_like(weights)
        of_states, of_transitions = self.split(gradient)
        common = np.zeros((self._common_count, self._tag_count), np.float32)
        of_common = np.zeros_like(common)
        common.ravel()[self._common_cells] = states[self._common_weights]
        between = np.exp(transitions)
        loss = -float((transitions * self._gold_transitions).sum())
        for block in self._blocks:
            scores = block.common @ common
            np.add.at(scores.ravel(), block.rare_cells, states.take(block.rare_weights))
            # Relative to the gold tags, the log partition is the loss and needs no subtraction.
            scores -= scores.ravel()[block.gold][:, None]
            potentials = np.exp(np.maximum(scores, _LOWEST_SCORE, out=scores), out=scores)
            log_partition, errors = _forward_backward(
                potentials, between, block.steps, of_transitions
            )
            loss += log_partition
            errors.ravel()[block.gold] -= 1
            of_common += block.common.T @ errors
            np.add.at(of_states, block.rare_weights, errors.take(block.rare_cells))
        of_states[self._common_weights] = of_common.ravel()[self._common_cells]
        of_transitions *= between
        of_transitions -= self._gold_transitions
        return loss if np.isfinite(loss + gradient.sum()) else np.inf, gradient


def _forward_backward(
    potentials: Vector, between: Vector, steps: Sequence[slice], pairs: Vector
) -> tuple[float, Vector]:
    """Return the summed log partition and the marginals (tokens, tags). `potentials` is used up.

    The expected count of each transition, divided by `between`, is added to `pairs`.
    """
    forward = np.empty_like(potentials)
    scales = np.empty((len(forward), 1), np.float32)
    ones = np.ones((len(between), 1), np.float32)
    for number, step in enumerate(steps):
        values = forward[step]
        if number:
            np.dot(forward[steps[number - 1]][: len(values)], between, out=values)
            values *= potentials[step]
        else:
            values[:] = potentials[step]
        values /= np.dot(values, ones, out=scales[step])
    # From here on a token's potentials are multiplied by its backward values, which start at 1.
    potentials /= scales
    leaving = np.zeros_like(forward)
    reverse = between.T.copy()
    for later, earlier in pairwise(reversed(steps)):
        continued = slice(earlier.start, earlier.start + later.stop - later.start)
        leaving[later] = forward[continued]
        backward = potentials[later].dot(reverse)
        forward[continued] *= backward
        potentials[continued] *= backward
    pairs += leaving.T @ potentials
    return float(np.log(scales, dtype=float).sum()), forward
