"""Fit the network that corrects the linear model's scores."""

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from cner_model.classifier.fitting import FOLDS, Tick
from cner_model.classifier.model import Flags, Floats, Integers, Network

_HIDDEN = 64
_BATCH = 512
_EPOCHS = 10
_DROPOUT = 0.2
_RATE = 6e-3


def fit_network(
    inputs: Floats, scores: Floats, right: Flags, folds: Integers, tick: Tick
) -> tuple[Network, Floats]:
    """Fit one member without each fold. `scores` must come from models that did not see the rows.

    Each member starts by correcting nothing, and is kept as it was when its own fold fitted best.
    Returns the network, and each example's log odds from the member that did not see it.
    """
    mean, scale = inputs.mean(axis=0), inputs.std(axis=0) + 0.1
    x, base, y = (
        torch.tensor(one, dtype=torch.float32) for one in ((inputs - mean) / scale, scores, right)
    )
    held = torch.tensor(folds == np.arange(FOLDS)[:, None])
    generator = torch.Generator().manual_seed(0)
    members = _Members(x.shape[1], generator)
    size = min(_BATCH, max(16, len(x) // 30))
    steps = _EPOCHS * -(-len(x) // size)
    optimizer = torch.optim.AdamW(members.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, steps, pct_start=0.1)

    def losses(rows: torch.Tensor | slice) -> torch.Tensor:
        logits = members(x[rows]) + base[rows]
        return binary_cross_entropy_with_logits(logits, y[rows].expand_as(logits), reduction="none")

    best = [one.detach().clone() for one in members.parameters()]
    lowest = torch.full((FOLDS,), torch.inf)
    for epoch in range(_EPOCHS + 1):
        tick(epoch, _EPOCHS)
        members.train()
        for rows in torch.split(torch.randperm(len(x), generator=generator), size) if epoch else ():
            optimizer.zero_grad()
            torch.autograd.backward((losses(rows) * ~held[:, rows]).mean())
            optimizer.step()
            schedule.step()
        members.eval()
        with torch.no_grad():
            loss = (losses(slice(None)) * held).sum(dim=1)
            for kept, current in zip(best, members.parameters(), strict=True):
                kept[loss < lowest] = current[loss < lowest]
            lowest = torch.minimum(lowest, loss)
    with torch.no_grad():
        for kept, current in zip(best, members.parameters(), strict=True):
            current.copy_(kept)
        held_out = (members(x) * held).sum(dim=0) + base
    return Network(mean, scale, *(one.numpy() for one in best)), held_out.numpy()


class _Members(torch.nn.Module):
    """`Network` in PyTorch. All of its members run in one batched product."""

    def __init__(self, width: int, generator: torch.Generator) -> None:
        super().__init__()
        self._generator = generator

        def weights(inputs: int, outputs: int, spread: float) -> torch.nn.Parameter:
            return torch.nn.Parameter(
                spread * torch.randn(FOLDS, inputs, outputs, generator=generator)
            )

        self.first = weights(width, _HIDDEN, width**-0.5)
        self.first_bias = weights(1, _HIDDEN, 0)
        self.second = weights(_HIDDEN, _HIDDEN, _HIDDEN**-0.5)
        self.second_bias = weights(1, _HIDDEN, 0)
        self.output = weights(_HIDDEN, 1, 0)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        hidden = torch.relu(inputs @ self.first + self.first_bias)
        if self.training:
            kept = torch.rand(hidden.shape[1:], generator=self._generator) > _DROPOUT
            hidden = hidden * (kept / (1 - _DROPOUT))
        return (torch.relu(hidden @ self.second + self.second_bias) @ self.output)[..., 0]
