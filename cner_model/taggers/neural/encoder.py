"""The part of a network below the CRF, which maps token ids to emission scores."""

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
    StateProjection,
)
from cner_model.layers.recurrent import BiLSTM
from cner_model.layers.window_cnn import WindowCNN
from cner_model.taggers.neural.settings import NetworkSettings


class WordCharacters(NamedTuple):
    """The characters of a batch's distinct words, as input for `CharacterLSTM`."""

    letters: Tensor
    """(letters, words)"""
    lengths: Tensor
    """(words,)"""
    word_ids: Tensor
    """The index of the word at each position (steps, batch)."""


class Batch(NamedTuple):
    """The padded input tensors for several sentences."""

    ids: Tensor
    """(tables, steps, batch)"""
    lengths: Tensor
    """(batch,)"""
    characters: WordCharacters | None = None
    states: Tensor | None = None
    """The pretrained encoder's states (steps, batch, size)."""

    @property
    def mask(self) -> Tensor:
        """Which positions (steps, batch) hold a token rather than padding."""
        return torch.arange(self.ids.shape[1], device=self.ids.device)[:, None] < self.lengths

    def to(self, device: torch.device) -> "Batch":
        characters = self.characters and WordCharacters(
            *(tensor.to(device) for tensor in self.characters)
        )
        states = None if self.states is None else self.states.to(device)
        return Batch(self.ids.to(device), self.lengths.to(device), characters, states)


class Encoder(nn.Module):
    """Runs embeddings, a CNN, a BiLSTM, attention and a linear layer, as the settings choose.

    The names of the submodules, here and in `cner_model.layers`, are keys in stored models.
    """

    def __init__(
        self,
        settings: NetworkSettings,
        tables: Mapping[str, EmbeddingShape],
        letters: int,
        tags: int,
        state_size: int = 0,
    ) -> None:
        super().__init__()
        self.settings = settings
        self.embeddings = Embeddings(tables)
        self.spelling = (
            CharacterLSTM(letters, settings.spelling_size) if settings.spelling_size else None
        )
        size = self.embeddings.outputs + 2 * settings.spelling_size
        self.states = None
        if state_size:
            self.states = StateProjection(state_size, settings.hidden_size, settings.dropout)
            size += settings.hidden_size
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
        """Enlarge the initial weights, which a network without skip connections needs.

        With torch's small initial weights all states look alike, so attention averages them and the
        CRF gets no signal for hundreds of updates. The CNN's sigmoid makes that worse.
        """
        self.lstm.amplify_inputs(10 if self.cnn and not self.cnn.relu else 4)
        for kernel in self.cnn.kernels if self.cnn else ():
            kernel.get_parameter("weight")[:, : -self.settings.position_size] *= 4

    def forward(self, batch: Batch) -> Tensor:
        """Return the emission scores (steps, batch, tags)."""
        mask = batch.mask
        values = self.embeddings(batch.ids)
        if self.spelling and batch.characters:
            words = self.spelling(batch.characters.letters, batch.characters.lengths)
            characters = functional.embedding(batch.characters.word_ids, words) * mask[:, :, None]
            values = torch.cat([values, characters], dim=2)
        if self.states and batch.states is not None:
            values = torch.cat([values, self.states(batch.states) * mask[:, :, None]], dim=2)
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
