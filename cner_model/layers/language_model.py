"""A small bidirectional LSTM language model, pretrained to embed tokens in context."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from cner_model.layers.recurrent import BiLSTM

MAX_PREDICTED = 2000
"""The size of the softmax, which is half of the work. All rarer tokens share one class."""
_BOTTLENECK = 64


class LanguageModel(nn.Module):
    """Predicts each token's neighbours. Only `lstm` is kept after pretraining.

    Its input is a frozen table of word2vec vectors, sorted with the commonest token first.
    """

    def __init__(self, vectors: Tensor, size: int) -> None:
        super().__init__()
        self.vectors = nn.Embedding.from_pretrained(vectors)  # type: ignore[no-untyped-call]
        self.lstm = BiLSTM(vectors.shape[1], size)
        self.ahead, self.back = nn.Linear(size, _BOTTLENECK), nn.Linear(size, _BOTTLENECK)
        self.output = nn.Linear(_BOTTLENECK, MAX_PREDICTED)

    def forward(self, ids: Tensor, lengths: Tensor) -> Tensor:
        """Return the mean loss of predicting each token's neighbours, for ids (steps, batch)."""
        ahead, back = self.lstm(self.vectors(ids), lengths).chunk(2, dim=2)
        has_next = torch.arange(1, len(ids), device=ids.device)[:, None] < lengths
        states = torch.cat([self.ahead(ahead[:-1][has_next]), self.back(back[1:][has_next])])
        targets = torch.cat([ids[1:][has_next], ids[:-1][has_next]])
        return functional.cross_entropy(self.output(states), targets * (targets < MAX_PREDICTED))
