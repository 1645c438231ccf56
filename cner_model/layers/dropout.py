"""A dropout function that is faster than torch's, which draws a random float for every value."""

import torch
from torch import Tensor

_LEVELS = 256


def byte_dropout(values: Tensor, rate: float) -> Tensor:
    """Apply dropout using one random byte per value. The rate is rounded down to n/256."""
    threshold = int(rate * _LEVELS)
    if not threshold:
        return values
    words = torch.empty(values.numel() // 8 + 1, dtype=torch.int64, device=values.device)
    noise = words.random_(-(2**63), None).view(torch.uint8)[: values.numel()].view(values.shape)
    kept = noise.to(values.dtype).ge_(threshold)
    return values * kept.mul_(_LEVELS / (_LEVELS - threshold))
