"""The layers below the CRF, for both papers' networks and the default."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from cner_model.layers.attention import attend
from cner_model.layers.dropout import dropped
from cner_model.layers.embeddings import (
    TOKEN_VECTORS,
    Context,
    Embeddings,
    EmbeddingShape,
    Spelling,
)
from cner_model.layers.recurrent import BiLSTM
from cner_model.layers.settings import NetworkSettings
from cner_model.layers.window_cnn import WindowCNN


class WordSpellings(NamedTuple):
    """The distinct words of a batch."""

    letters: Tensor
    """(letters, words)"""
    lengths: Tensor
    """(words,)"""
    places: Tensor
    """(steps, batch): which word stands where."""


class Batch(NamedTuple):
    ids: Tensor
    """(tables, steps, batch)"""
    lengths: Tensor
    """(batch,)"""
    spelt: WordSpellings | None = None

    @property
    def inside(self) -> Tensor:
        """(steps, batch)"""
        return torch.arange(self.ids.shape[1], device=self.ids.device)[:, None] < self.lengths

    def to(self, device: torch.device) -> "Batch":
        spelt = self.spelt and WordSpellings(*(tensor.to(device) for tensor in self.spelt))
        return Batch(self.ids.to(device), self.lengths.to(device), spelt)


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
            Spelling(letters, settings.spelling_size) if settings.spelling_size else None
        )
        size = self.embeddings.outputs + 2 * settings.spelling_size
        self.cnn = None
        if settings.cnn:
            relu = settings.activation == "relu"
            self.cnn = WindowCNN(size, settings.filters, settings.position_size, relu)
            size = self.cnn.outputs + size * settings.skip_connections
        self.context = None
        if settings.context_size:
            self.context = Context(
                settings.token_size, settings.context_size, settings.hidden_size, settings.dropout
            )
            size += settings.hidden_size
        self.lstm = BiLSTM(size, settings.hidden_size, settings.peephole)
        size = self.lstm.outputs * (1 + (settings.attention and settings.skip_connections))
        self.output = nn.Linear(size, tags)
        if not settings.skip_connections:
            self._amplify()

    @torch.no_grad()
    def _amplify(self) -> None:
        """From torch's small initial weights all states look alike, so attention averages them
        and tells the CRF nothing for hundreds of updates. The CNN's sigmoid makes that worse.
        """
        self.lstm.amplify_inputs(10 if self.cnn and not self.cnn.relu else 4)
        for kernel in self.cnn.kernels if self.cnn else ():
            kernel.get_parameter("weight")[:, : -self.settings.position_size] *= 4

    def forward(self, batch: Batch) -> Tensor:
        """Emission scores (steps, batch, tags)."""
        inside = batch.inside
        values = self.embeddings(batch.ids)
        if self.spelling and batch.spelt:
            words = self.spelling(batch.spelt.letters, batch.spelt.lengths)
            spelt = functional.embedding(batch.spelt.places, words) * inside[:, :, None]
            values = torch.cat([values, spelt], dim=2)
        values = self._dropped(values)
        if self.cnn:
            values = self._passed_on(values, self.cnn(values))
        if self.context:
            vectors = self.embeddings.of_table(TOKEN_VECTORS, batch.ids)
            values = torch.cat([values, self.context(vectors, batch.lengths)], dim=2)
        values = self.lstm(values, batch.lengths)
        if self.settings.attention:
            values = self._passed_on(values, attend(values, inside))
        emissions: Tensor = self.output(self._dropped(values))
        return emissions

    def _passed_on(self, inputs: Tensor, outputs: Tensor) -> Tensor:
        return torch.cat([inputs, outputs], dim=2) if self.settings.skip_connections else outputs

    def _dropped(self, values: Tensor) -> Tensor:
        return dropped(values, self.settings.dropout) if self.training else values
