"""The self-attention of the attention-CNN-LSTM-CRF paper, which has no trainable weights."""

from torch import Tensor


def attend(states: Tensor, mask: Tensor) -> Tensor:
    """Apply the paper's equations 4 and 5 to states (steps, batch, size), masking the padding."""
    rows = states.transpose(0, 1)
    padding = rows.new_zeros(mask.T.shape).masked_fill_(~mask.T, -1e9)
    # (batch, steps, steps)
    weights = padding[:, None].baddbmm(rows, _tanh(rows).transpose(1, 2)).softmax(dim=2)
    return _tanh(weights.bmm(rows)).transpose(0, 1)


def _tanh(values: Tensor) -> Tensor:
    """Compute tanh through the sigmoid, which torch runs several times faster on some CPUs."""
    sigmoid = (2 * values).sigmoid_()
    # The backward pass needs the sigmoid unchanged. In tagging, the copy is saved.
    return (sigmoid.mul(2) if sigmoid.requires_grad else sigmoid.mul_(2)).sub_(1)
