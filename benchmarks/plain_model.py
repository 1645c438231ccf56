"""The attention-CNN-LSTM-CRF, written directly from its paper in PyTorch and pytorch-crf.

The product's network is timed against it, and tested to give the same numbers.
"""

import torch
import torchcrf
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

RADIUS = 2


class PlainModel(nn.Module):
    """The `paper` network without any optimisation for speed."""

    def __init__(self, characters: int, radicals: int, tags: int) -> None:
        super().__init__()
        self.characters = nn.Embedding(characters, 50, padding_idx=0)
        self.radicals = nn.Embedding(radicals, 25, padding_idx=0)
        self.positions = nn.Parameter(torch.randn(2 * RADIUS + 1, 20))
        self.kernels = nn.ModuleList(nn.Conv1d(50 + 25 + 20, 32, size) for size in (1, 2, 3))
        self.lstm = nn.LSTM(3 * 32, 100, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(0.5)
        self.output = nn.Linear(2 * 100, tags)
        self.crf = torchcrf.CRF(tags, batch_first=True)

    def forward(self, characters: Tensor, radicals: Tensor, mask: Tensor) -> Tensor:
        """Map three tensors (batch, steps) to emission scores (batch, steps, tags)."""
        batch, steps = characters.shape
        tokens = self.dropout(torch.cat([self.characters(characters), self.radicals(radicals)], 2))
        # (batch × steps, token size, window)
        padded = functional.pad(tokens, (0, 0, RADIUS, RADIUS))
        windows = padded.unfold(1, 2 * RADIUS + 1, 1).flatten(0, 1)
        windows = torch.cat([windows, self.positions.T.expand(len(windows), -1, -1)], dim=1)
        features = [kernel(windows).sigmoid().max(dim=2).values for kernel in self.kernels]
        local = torch.cat(features, dim=1).view(batch, steps, -1)

        packed = pack_padded_sequence(local, mask.sum(1), batch_first=True, enforce_sorted=False)
        states, _ = pad_packed_sequence(self.lstm(packed)[0], batch_first=True)

        scores = states @ states.tanh().transpose(1, 2)
        weights = scores.masked_fill(~mask[:, None], -torch.inf).softmax(dim=2)
        return self.output(self.dropout((weights @ states).tanh()))
