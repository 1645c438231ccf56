"""The paper's attention, which has no weights of its own."""

from torch import Tensor


def attend(states: Tensor, inside: Tensor) -> Tensor:
    """Equations 4 and 5, for states (steps, batch, size) and a mask (steps, batch)."""
    rows = states.transpose(0, 1)
    padding = rows.new_zeros(inside.T.shape).masked_fill_(~inside.T, -1e9)
    # (batch, steps, steps)
    weights = padding[:, None].baddbmm(rows, rows.tanh().transpose(1, 2)).softmax(dim=2)
    return weights.bmm(rows).tanh().transpose(0, 1)
