"""The paper's CNN, which convolves and max-pools a window around each token."""

from itertools import accumulate, pairwise
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

KERNELS = (1, 2, 3)
RADIUS = 2
WINDOW = 2 * RADIUS + 1
_TAPS = [range(*span) for span in pairwise(accumulate(KERNELS, initial=0))]


class WindowCNN(nn.Module):
    """Computes CNN features for each token's window, while convolving the sentence only once.

    A filter is linear in the tokens and in their position embeddings. The tokens' term is shared by
    all windows, and the positions' term is one constant for each placement in the window.
    """

    def __init__(self, inputs: int, filters: int, position_size: int, relu: bool) -> None:
        super().__init__()
        self.inputs, self.filters, self.relu = inputs, filters, relu
        self.outputs = filters * len(KERNELS)
        self.positions = nn.Parameter(torch.randn(WINDOW, position_size))
        self.kernels = nn.ModuleList(
            nn.Conv1d(inputs + position_size, filters, kernel) for kernel in KERNELS
        )

    def forward(self, tokens: Tensor) -> Tensor:
        """Map (steps, batch, inputs), padded with zeros, to (steps, batch, outputs)."""
        # (taps × filters, inputs + position size): the kernels' columns, one after another.
        weights = torch.cat([kernel.weight.permute(2, 0, 1) for kernel in self.kernels])  # type: ignore[operator]
        of_tokens, of_positions = weights.flatten(0, 1).tensor_split([self.inputs], dim=1)
        biases = torch.stack([kernel.bias for kernel in self.kernels])  # type: ignore[misc]
        pooled: Tensor = _PooledWindows.apply(  # type: ignore[no-untyped-call]
            functional.linear(tokens, of_tokens).view(*tokens.shape[:2], -1, self.filters),
            functional.linear(self.positions, of_positions).view(WINDOW, -1, self.filters),
        )
        # Both activations are monotonic, so they can be applied after the maximum.
        features = (pooled + biases).flatten(2)
        return features.relu() if self.relu else features.sigmoid()


class _PooledWindows(torch.autograd.Function):
    """Sums each kernel's columns (taps) and takes the maximum over its placements in the window.

    The backward pass is written out because autograd would copy the input for every slice.
    """

    @staticmethod
    def forward(ctx: Any, tokens: Tensor, positions: Tensor) -> Tensor:
        """Pool tokens (steps, batch, taps, filters) with positions (window, taps, filters).

        The result has the shape (steps, batch, kernels, filters).
        """
        steps, batch, _, filters = tokens.shape
        pooled = tokens.new_empty(steps, batch, len(KERNELS), filters)
        ctx.shapes, ctx.argmax_masks = (tokens.shape, positions.shape), []
        for number, taps in enumerate(_TAPS):
            placements = WINDOW - len(taps) + 1
            convolved = tokens.new_zeros(steps + 2 * RADIUS, batch, filters)
            constants = positions.new_zeros(placements, filters)
            for shift, tap in enumerate(taps):
                convolved[RADIUS - shift : RADIUS - shift + steps] += tokens[:, :, tap]
                constants += positions[shift : shift + placements, tap]
            # (places, steps, batch, filters)
            scores = _sliding_views(convolved, placements, steps) + constants[:, None, None]
            pooled[:, :, number] = best = scores.amax(0)
            if any(ctx.needs_input_grad):
                argmax_masks = scores.eq_(best)
                ctx.argmax_masks.append(argmax_masks.div_(argmax_masks.sum(0)))
        return pooled

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor]:
        tokens, positions = (
            gradients[0].new_empty(ctx.shapes[0]),
            gradients[0].new_zeros(ctx.shapes[1]),
        )
        steps, batch, _, filters = tokens.shape
        for number, (taps, argmax_masks) in enumerate(zip(_TAPS, ctx.argmax_masks, strict=True)):
            scores = argmax_masks * gradients[0][:, :, number]
            constants = scores.sum((1, 2))
            convolved = tokens.new_zeros(steps + 2 * RADIUS, batch, filters)
            for place, score in enumerate(scores):
                convolved[place : place + steps] += score
            for shift, tap in enumerate(taps):
                tokens[:, :, tap] = convolved[RADIUS - shift : RADIUS - shift + steps]
                positions[shift : shift + len(scores), tap] = constants
        return tokens, positions


def _sliding_views(convolved: Tensor, placements: int, steps: int) -> Tensor:
    """Return a view of overlapping slices, each starting one step after the previous one."""
    strides = convolved.stride()
    return convolved.as_strided((placements, steps, *convolved.shape[1:]), (strides[0], *strides))
