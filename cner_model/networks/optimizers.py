"""torch's fused update rules, without its optimiser classes, which take seconds to import."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.optim.adamw import adamw
from torch.optim.sgd import sgd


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
