"""The input layers, which give each token a vector."""

from collections.abc import Mapping
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from cner_model.layers.dropout import byte_dropout
from cner_model.layers.recurrent import BiLSTM

TOKEN_VECTORS = "token_vectors"
_STATE_DEVIATION = 0.3


@dataclass(frozen=True, slots=True)
class EmbeddingShape:
    """The shape of one embedding table. Row 0 is all zeros, for padding and unknown keys."""

    rows: int
    size: int
    part: str
    """The part of the input that it feeds. Tables of a part are added; parts are concatenated."""
    pretrained: bool


class Embeddings(nn.Module):
    """Looks tokens up in several embedding tables and combines the results.

    A pretrained table is frozen, and a trainable table with only the keys of the training set is
    added to it. That equals fine-tuning, without the optimiser updating every other row.
    """

    def __init__(self, tables: Mapping[str, EmbeddingShape]) -> None:
        super().__init__()
        self.parts = {name: table.part for name, table in tables.items()}
        self.outputs = sum({table.part: table.size for table in tables.values()}.values())
        self.tables = nn.ParameterDict()
        for name, table in tables.items():
            weights = torch.zeros(table.rows, table.size)
            if not table.pretrained:
                weights[1:].normal_(std=0.1)
            self.tables[name] = nn.Parameter(weights, requires_grad=not table.pretrained)

    def forward(self, ids: Tensor) -> Tensor:
        """Map ids (tables, steps, batch) to vectors (steps, batch, outputs)."""
        parts: dict[str, Tensor] = {}
        for (name, part), column in zip(self.parts.items(), ids, strict=True):
            vectors = functional.embedding(column, self.tables[name], padding_idx=0)
            parts[part] = parts[part] + vectors if part in parts else vectors
        return torch.cat(list(parts.values()), dim=2)

    def lookup(self, name: str, ids: Tensor) -> Tensor:
        """Return the vectors (steps, batch, size) of the named table alone."""
        return functional.embedding(ids[list(self.parts).index(name)], self.tables[name])


class ContextEmbedding(nn.Module):
    """Embeds tokens in context with a frozen, pretrained BiLSTM and a trainable projection."""

    def __init__(self, inputs: int, size: int, outputs: int, dropout: float) -> None:
        super().__init__()
        self.lstm = BiLSTM(inputs, size).requires_grad_(False)
        self.narrowing = nn.Linear(2 * size, outputs)
        self.dropout = dropout

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        with torch.no_grad():
            states = self.lstm(vectors, lengths)
        narrowed: Tensor = self.narrowing(
            byte_dropout(states, self.dropout) if self.training else states
        )
        return narrowed


class CharacterLSTM(nn.Module):
    """Embeds a word as the final states of a BiLSTM over its characters, as RNN-ICK does."""

    def __init__(self, letters: int, size: int) -> None:
        super().__init__()
        self.letters = nn.Embedding(letters, size, padding_idx=0)
        self.lstm = BiLSTM(size, size)

    def forward(self, letters: Tensor, lengths: Tensor) -> Tensor:
        """Map character ids (letters, words) to word vectors (words, 2 × size)."""
        ahead, back = self.lstm(self.letters(letters), lengths).chunk(2, dim=2)
        last = (lengths - 1)[None, :, None].expand(1, *ahead.shape[1:])
        return torch.cat([ahead.gather(0, last)[0], back[0]], dim=1)


class StateProjection(nn.Module):
    """Standardises a pretrained encoder's states, and projects them to a smaller size.

    Raw states share a large mean, and a few of their dimensions would drown out the rest.
    """

    mean: Tensor
    scale: Tensor

    def __init__(self, inputs: int, outputs: int, dropout: float) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("scale", torch.ones(inputs))
        self.narrowing = nn.Linear(inputs, outputs, bias=False)
        self.dropout = dropout

    def standardise_for(self, states: Tensor) -> None:
        """Take the mean and the scale from a sample of states (tokens, size)."""
        self.mean[:] = states.mean(dim=0)
        self.scale[:] = _STATE_DEVIATION / (states.std(dim=0, correction=0) + 1)

    def forward(self, states: Tensor) -> Tensor:
        values = (states - self.mean).mul_(self.scale)
        narrowed: Tensor = self.narrowing(
            byte_dropout(values, self.dropout) if self.training else values
        )
        return narrowed
