"""Extend pytorch-crf's layer with forbidden transitions, marginals and faster algorithms."""

from typing import Any

import numpy as np
import torch
import torchcrf
from torch import Tensor

from cner_model.crf.lattice import FORBIDDEN, Booleans, Floats, Lattice, Transitions


class ConstrainedCRF(torchcrf.CRF):  # type: ignore[misc]
    """A CRF layer that allows only the given transitions.

    Emissions have the shape (steps, batch, tags), and tags and masks (steps, batch).
    """

    def __init__(self, may_start: Booleans, may_follow: Booleans, may_end: Booleans) -> None:
        super().__init__(len(may_start))
        self.register_buffer("may_start", torch.tensor(may_start), persistent=False)
        self.register_buffer("may_follow", torch.tensor(may_follow), persistent=False)
        self.register_buffer("may_end", torch.tensor(may_end), persistent=False)

    def constrained(self) -> tuple[Tensor, Tensor, Tensor]:
        """Return the start, transition and end scores, with `FORBIDDEN` where not allowed."""
        return (
            self.start_transitions.where(self.may_start, FORBIDDEN),
            self.transitions.where(self.may_follow, FORBIDDEN),
            self.end_transitions.where(self.may_end, FORBIDDEN),
        )

    def as_transitions(self) -> Transitions:
        """Return the constrained scores as NumPy arrays, for decoding."""
        return Transitions(*map(_array, self.constrained()))

    def marginals(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """Return the probability of each tag (steps, batch, tags), or 0 outside the mask."""
        lattice = _lattice(emissions, mask, *self.constrained())
        return torch.from_numpy(lattice.posterior().marginals).to(emissions)

    def _compute_score(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        start, between, end = self.constrained()
        # (steps, batch)
        emitted = emissions.gather(2, tags[:, :, None])[:, :, 0]
        transition_scores = between.flatten().gather(
            0, (tags[:-1] * self.num_tags + tags[1:]).flatten()
        )
        steps = emitted + torch.cat([start.gather(0, tags[0]), transition_scores]).view_as(emitted)
        last = tags.gather(0, mask.sum(0, keepdim=True) - 1)[0]
        return steps.where(mask.bool(), 0).sum(0) + end.gather(0, last)

    def _compute_normalizer(self, emissions: Tensor, mask: Tensor) -> Tensor:
        normalizer: Tensor = _LogPartition.apply(emissions, mask, *self.constrained())  # type: ignore[no-untyped-call]
        return normalizer

    def _viterbi_decode(self, emissions: Tensor, mask: Tensor) -> list[list[int]]:
        lattice = _lattice(emissions, mask, *self.constrained())
        paths = lattice.best_paths().T.tolist()
        return [path[:length] for path, length in zip(paths, lattice.lengths, strict=True)]


class _LogPartition(torch.autograd.Function):
    """Computes the log partition function with `Lattice`.

    Its gradients are the marginals, so autograd does not need to record the recursion.
    """

    @staticmethod
    def forward(ctx: Any, emissions: Tensor, mask: Tensor, *transitions: Tensor) -> Tensor:
        ctx.lattice = _lattice(emissions, mask, *transitions)
        ctx.posterior = ctx.lattice.posterior()
        return torch.from_numpy(ctx.posterior.log_partition).to(emissions)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        weights = _array(gradients[0])
        tags = ctx.posterior.marginals * weights[:, None]
        expected = (
            tags,
            tags[0].sum(axis=0),
            ctx.posterior.expected_transitions(weights),
            tags[ctx.lattice.last].sum(axis=0),
        )
        emissions, *transitions = (torch.from_numpy(one).to(gradients[0]) for one in expected)
        return emissions, None, *transitions


def _lattice(emissions: Tensor, mask: Tensor, *transitions: Tensor) -> Lattice:
    lengths = mask.sum(0).cpu().numpy().astype(np.intp)
    return Lattice(_array(emissions), lengths, Transitions(*map(_array, transitions)))


def _array(tensor: Tensor) -> Floats:
    return tensor.numpy(force=True)
