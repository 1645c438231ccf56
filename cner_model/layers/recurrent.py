"""Bidirectional LSTMs over padded batches."""

from typing import Any

import torch
from torch import Tensor, nn


class BiLSTM(nn.Module):
    """A bidirectional LSTM made of two one-way LSTMs over padded input.

    Torch's own would need packed sequences, which do not use its fast CPU kernel.
    """

    def __init__(self, inputs: int, hidden: int, peephole: bool = False) -> None:
        super().__init__()
        kind = PeepholeLSTM if peephole else nn.LSTM
        self.ahead, self.back = kind(inputs, hidden), kind(inputs, hidden)
        self.outputs = 2 * hidden

    @torch.no_grad()
    def amplify_inputs(self, gain: float) -> None:
        """Scale up the initial input weights, and centre them so a constant input has no effect."""
        for lstm in (self.ahead, self.back):
            weights = next(lstm.parameters())
            weights.sub_(weights.mean(dim=1, keepdim=True)).mul_(gain)

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        """Map (steps, batch, inputs) to (steps, batch, outputs). Ignore the states at padding."""
        order = _reversing_order(len(inputs), lengths)
        back = _Reorder.apply(self.back(_Reorder.apply(inputs, order))[0], order)  # type: ignore[no-untyped-call]
        return torch.cat([self.ahead(inputs)[0], back], dim=2)


class PeepholeLSTM(nn.Module):
    """The LSTM of the paper's equation 3, whose gates also read the cell through full matrices."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.from_input = nn.Linear(inputs, 4 * hidden)
        self.from_state = nn.Linear(hidden, 4 * hidden, bias=False)
        self.from_old_cell = nn.Linear(hidden, 2 * hidden, bias=False)
        self.from_new_cell = nn.Linear(hidden, hidden, bias=False)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Return the state at every step, and the last cell."""
        state = cell = inputs.new_zeros(inputs.shape[1], self.from_state.in_features)
        states = []
        for step in self.from_input(inputs).unbind():
            # The order of the gates is torch's: input, forget, candidate, output.
            gates, candidate, output = (step + self.from_state(state)).split_with_sizes(
                [2 * cell.shape[1], cell.shape[1], cell.shape[1]], dim=1
            )
            input_gate, forget_gate = (gates + self.from_old_cell(cell)).sigmoid().chunk(2, dim=1)
            cell = forget_gate * cell + input_gate * candidate.tanh()
            state = (output + self.from_new_cell(cell)).sigmoid() * cell.tanh()
            states.append(state)
        return torch.stack(states), cell


def _reversing_order(steps: int, lengths: Tensor) -> Tensor:
    """Return the order of (steps × batch) rows that reverses each sentence but not its padding."""
    step = torch.arange(steps, device=lengths.device)[:, None]
    source = torch.where(step < lengths, lengths - 1 - step, step)
    return (source * len(lengths) + torch.arange(len(lengths), device=lengths.device)).flatten()


class _Reorder(torch.autograd.Function):
    """Permutes rows by an order that is its own inverse.

    The gradient is then the same permutation, which is cheaper than autograd's scattered sum.
    """

    @staticmethod
    def forward(ctx: Any, rows: Tensor, order: Tensor) -> Tensor:
        ctx.order = order
        return rows.flatten(0, 1).index_select(0, order).view_as(rows)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return gradients[0].flatten(0, 1).index_select(0, ctx.order).view_as(gradients[0]), None
