"""The layers below the CRF, for both papers' networks and the default."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from cner_model.layers.attention import attend
from cner_model.layers.dropout import byte_dropout
from cner_model.layers.embeddings import (
    TOKEN_VECTORS,
    CharacterLSTM,
    ContextEmbedding,
    Embeddings,
    EmbeddingShape,
)
from cner_model.layers.recurrent import BiLSTM
from cner_model.layers.window_cnn import WindowCNN
from cner_model.taggers.neural.settings import NetworkSettings


class WordCharacters(NamedTuple):
    """The distinct words of a batch."""

    letters: Tensor
    """(letters, words)"""
    lengths: Tensor
    """(words,)"""
    word_ids: Tensor
    """(steps, batch): which word stands where."""


class Batch(NamedTuple):
    ids: Tensor
    """(tables, steps, batch)"""
    lengths: Tensor
    """(batch,)"""
    characters: WordCharacters | None = None

    @property
    def mask(self) -> Tensor:
        """(steps, batch)"""
        return torch.arange(self.ids.shape[1], device=self.ids.device)[:, None] < self.lengths

    def to(self, device: torch.device) -> "Batch":
        characters = self.characters and WordCharacters(
            *(tensor.to(device) for tensor in self.characters)
        )
        return Batch(self.ids.to(device), self.lengths.to(device), characters)


class Encoder(nn.Module):
    def __init__(
        self,
        settings: NetworkSettings,
        tables: Mapping[str, EmbeddingShape],
        letters: int,
        tags: int,
    ) -> None:
        super().__init__()
        self.settings = settings
        self.embeddings = Embeddings(tables)
        self.spelling = (
            CharacterLSTM(letters, settings.spelling_size) if settings.spelling_size else None
        )
        size = self.embeddings.outputs + 2 * settings.spelling_size
        self.cnn = None
        if settings.cnn:
            relu = settings.activation == "relu"
            self.cnn = WindowCNN(size, settings.filters, settings.position_size, relu)
            size = self.cnn.outputs + size * settings.skip_connections
        self.context = None
        if settings.context_size:
            self.context = ContextEmbedding(
                settings.token_size, settings.context_size, settings.hidden_size, settings.dropout
            )
            size += settings.hidden_size
        self.lstm = BiLSTM(size, settings.hidden_size, settings.peephole)
        size = self.lstm.outputs * (1 + (settings.attention and settings.skip_connections))
        self.output = nn.Linear(size, tags)
        if not settings.skip_connections:
            self._scale_initial_weights()

    @torch.no_grad()
    def _scale_initial_weights(self) -> None:
        """From torch's small initial weights all states look alike, so attention averages them
        and tells the CRF nothing for hundreds of updates. The CNN's sigmoid makes that worse.
        """
        self.lstm.amplify_inputs(10 if self.cnn and not self.cnn.relu else 4)
        for kernel in self.cnn.kernels if self.cnn else ():
            kernel.get_parameter("weight")[:, : -self.settings.position_size] *= 4

    def forward(self, batch: Batch) -> Tensor:
        """Emission scores (steps, batch, tags)."""
        mask = batch.mask
        values = self.embeddings(batch.ids)
        if self.spelling and batch.characters:
            words = self.spelling(batch.characters.letters, batch.characters.lengths)
            characters = functional.embedding(batch.characters.word_ids, words) * mask[:, :, None]
            values = torch.cat([values, characters], dim=2)
        values = self._dropout(values)
        if self.cnn:
            values = self._with_skip(values, self.cnn(values))
        if self.context:
            vectors = self.embeddings.lookup(TOKEN_VECTORS, batch.ids)
            values = torch.cat([values, self.context(vectors, batch.lengths)], dim=2)
        values = self.lstm(values, batch.lengths)
        if self.settings.attention:
            values = self._with_skip(values, attend(values, mask))
        emissions: Tensor = self.output(self._dropout(values))
        return emissions

    def _with_skip(self, inputs: Tensor, outputs: Tensor) -> Tensor:
        return torch.cat([inputs, outputs], dim=2) if self.settings.skip_connections else outputs

    def _dropout(self, values: Tensor) -> Tensor:
        return byte_dropout(values, self.settings.dropout) if self.training else values
