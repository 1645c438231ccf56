"""A small network that tags a token from the encoder's states of it and its two neighbours.

It sees no token's identity, so it errs in other places than the networks that do.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from cner_model.crf.tagset import TagSet
from cner_model.layers.dropout import byte_dropout
from cner_model.layers.embeddings import StateProjection
from cner_model.taggers.neural.encoder import Batch
from cner_model.taggers.neural.inputs import InputEncoder
from cner_model.taggers.neural.network import CrfNetwork

_HIDDEN_SIZE = 128
_DROPOUT = 0.3


class WindowEncoder(nn.Module):
    """One hidden layer over three states. The names of the submodules are keys in stored models."""

    def __init__(self, state_size: int, tags: int) -> None:
        super().__init__()
        self.states = StateProjection(state_size, 3 * _HIDDEN_SIZE, _DROPOUT)
        self.bias = nn.Parameter(torch.zeros(_HIDDEN_SIZE))
        self.output = nn.Linear(_HIDDEN_SIZE, tags)

    def forward(self, batch: Batch) -> Tensor:
        """Return the emission scores (steps, batch, tags)."""
        projected = self.states(batch.states) * batch.mask[:, :, None]
        before, own, after = functional.pad(projected, (0, 0, 0, 0, 1, 1)).chunk(3, dim=2)
        hidden = (before[:-2] + own[1:-1] + after[2:] + self.bias).relu()
        emissions: Tensor = self.output(byte_dropout(hidden, _DROPOUT) if self.training else hidden)
        return emissions


class WindowNetwork(CrfNetwork):
    encoder: WindowEncoder

    def __init__(self, inputs: InputEncoder, tagset: TagSet, device: torch.device) -> None:
        super().__init__(inputs, tagset, device, WindowEncoder(inputs.state_size, len(tagset)))
