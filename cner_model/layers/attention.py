"""The paper's attention, which has no weights of its own."""

from torch import Tensor


def attend(states: Tensor, mask: Tensor) -> Tensor:
    """Equations 4 and 5, for states (steps, batch, size) and a mask (steps, batch)."""
    rows = states.transpose(0, 1)
    padding = rows.new_zeros(mask.T.shape).masked_fill_(~mask.T, -1e9)
    # (batch, steps, steps)
    weights = padding[:, None].baddbmm(rows, _tanh(rows).transpose(1, 2)).softmax(dim=2)
    return _tanh(weights.bmm(rows)).transpose(0, 1)


def _tanh(values: Tensor) -> Tensor:
    """Through the sigmoid, which torch computes several times faster on some CPUs."""
    return (2 * values).sigmoid_().mul(2).sub_(1)
