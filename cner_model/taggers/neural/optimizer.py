"""torch's fused update rules, without its optimiser classes, which take seconds to import."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.optim.adamw import adamw
from torch.optim.sgd import sgd

from cner_model.text import CnerError

_WARM_UP = 0.05


def scheduled(done: float) -> float:
    """The rate rises briefly and then falls to zero, so the last weights are the ones to keep."""
    return min(done / _WARM_UP, 1 - done)


class ClippedOptimizer:
    """Updates by gradients that are scaled down to a bounded norm."""

    def __init__(
        self, model: nn.Module, rule: str, weight_decay: float, largest_gradient: float
    ) -> None:
        self._parameters = [one for one in model.parameters() if one.requires_grad]
        self._rule = (AdamW if rule == "adamw" else SGD)(self._parameters, weight_decay)
        self._largest = largest_gradient

    def step(self, loss: Tensor, rate: float) -> None:
        # The fused update reads each gradient's memory in its parameter's order.
        gradients = [one.contiguous() for one in torch.autograd.grad(loss, self._parameters)]
        norm = nn.utils.get_total_norm(gradients, foreach=True).item()
        if not math.isfinite(norm):
            raise CnerError("Training diverged. Try again with a lower learning_rate.")
        if norm > self._largest:
            gradients = [one * (self._largest / norm) for one in gradients]
        self._rule.step(gradients, rate)


class AdamW:
    def __init__(self, parameters: Sequence[Tensor], weight_decay: float) -> None:
        self._parameters, self._weight_decay = list(parameters), weight_decay
        self._means = [torch.zeros_like(parameter) for parameter in parameters]
        self._squares = [torch.zeros_like(parameter) for parameter in parameters]
        self._steps = [torch.zeros((), device=parameter.device) for parameter in parameters]

    @torch.no_grad()
    def step(self, gradients: list[Tensor], rate: float) -> None:
        adamw(
            self._parameters, gradients, self._means, self._squares, [], self._steps,
            fused=True, amsgrad=False, maximize=False,
            beta1=0.9, beta2=0.999, eps=1e-8, lr=rate, weight_decay=self._weight_decay,
        )  # fmt: skip


class SGD:
    def __init__(self, parameters: Sequence[Tensor], weight_decay: float) -> None:
        self._parameters, self._weight_decay = list(parameters), weight_decay

    @torch.no_grad()
    def step(self, gradients: list[Tensor], rate: float) -> None:
        sgd(
            self._parameters, gradients, [None] * len(gradients),
            foreach=True, nesterov=False, maximize=False,
            momentum=0, dampening=0, lr=rate, weight_decay=self._weight_decay,
        )  # fmt: skip
