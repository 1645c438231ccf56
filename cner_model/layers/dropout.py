"""Dropout at a fraction of the cost of torch's, which draws one random number for each value."""

import torch
from torch import Tensor

_LEVELS = 256


def byte_dropout(values: Tensor, rate: float) -> Tensor:
    """Each value gets one random byte, so the rate is rounded down to a multiple of 1/256."""
    threshold = int(rate * _LEVELS)
    if not threshold:
        return values
    words = torch.empty(values.numel() // 8 + 1, dtype=torch.int64, device=values.device)
    noise = words.random_(-(2**63), None).view(torch.uint8)[: values.numel()].view(values.shape)
    kept = noise.to(values.dtype).ge_(threshold)
    return values * kept.mul_(_LEVELS / (_LEVELS - threshold))
