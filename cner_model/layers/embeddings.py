"""The input layer: one vector for each token."""

from collections.abc import Mapping
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from cner_model.layers.dropout import byte_dropout
from cner_model.layers.recurrent import BiLSTM

TOKEN_VECTORS = "token_vectors"


@dataclass(frozen=True, slots=True)
class EmbeddingShape:
    """The shape of one embedding. Row 0 is zeros, for padding and for unknown keys."""

    rows: int
    size: int
    part: str
    """Tables of the same part are added; the parts are concatenated."""
    pretrained: bool


class Embeddings(nn.Module):
    """A pretrained table stays fixed. Adding a learned one for the keys that training meets is
    the same as fine-tuning it, and spares the optimiser all the other rows.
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
        """(tables, steps, batch) to (steps, batch, outputs)."""
        parts: dict[str, Tensor] = {}
        for (name, part), column in zip(self.parts.items(), ids, strict=True):
            vectors = functional.embedding(column, self.tables[name], padding_idx=0)
            parts[part] = parts[part] + vectors if part in parts else vectors
        return torch.cat(list(parts.values()), dim=2)

    def lookup(self, name: str, ids: Tensor) -> Tensor:
        return functional.embedding(ids[list(self.parts).index(name)], self.tables[name])


class ContextEmbedding(nn.Module):
    """The states of a pretrained language model, which stays fixed, through a learned layer."""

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
    """RNN-ICK's character BiLSTM: a word is its last state in each direction."""

    def __init__(self, letters: int, size: int) -> None:
        super().__init__()
        self.letters = nn.Embedding(letters, size, padding_idx=0)
        self.lstm = BiLSTM(size, size)

    def forward(self, letters: Tensor, lengths: Tensor) -> Tensor:
        """(letters, words) to (words, 2 × size)."""
        ahead, back = self.lstm(self.letters(letters), lengths).chunk(2, dim=2)
        last = (lengths - 1)[None, :, None].expand(1, *ahead.shape[1:])
        return torch.cat([ahead.gather(0, last)[0], back[0]], dim=1)
