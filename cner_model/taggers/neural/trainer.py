"""Gradient descent over batches of like length."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch

from cner_model.crf.batching import batches_by_length
from cner_model.crf.lattice import Integers
from cner_model.taggers.neural.dataset import Example
from cner_model.taggers.neural.inputs import EncodedSentence, table_layout
from cner_model.taggers.neural.network import Network
from cner_model.taggers.neural.optimizer import make_optimizer, rate_factor, take_step
from cner_model.text import Message, Progress

_MIN_BATCHES = 20
_MIN_BATCH_TOKENS = 64
_MAX_GRADIENT_NORM = 5.0
_TOKENS_IN_SENTENCE = 30
"""Scales the loss to that of a typical sentence, which customary SGD rates assume."""


@dataclass(frozen=True, slots=True)
class EncodedExample:
    sentence: EncodedSentence
    path: Integers
    weight: float
    """Exact repeats are learnt once, with some more weight."""

    @classmethod
    def from_example(cls, example: Example, network: Network) -> "EncodedExample":
        tags = network.tagset.encode_canonical(example.sentence.tokens, example.entities)
        path = np.array([network.tagset.index[tag] for tag in tags])
        weight = math.sqrt(example.repeats)
        return cls(network.inputs.encode(example.sentence), path, weight)


class Minibatch(NamedTuple):
    examples: Sequence[EncodedExample]
    size: int
    """The tokens that a full batch holds; dividing by it gives every token the same weight."""


class Trainer:
    def __init__(self, network: Network, rng: np.random.Generator) -> None:
        self._network, self._rng = network, rng
        self._settings = settings = network.inputs.settings
        self._optimizer = make_optimizer(network, settings.optimizer, settings.weight_decay)
        self._identity_tables = np.array(
            [[name.startswith(("token", "bigram"))] for name in table_layout(settings)]
        )

    def batches(self, examples: Sequence[EncodedExample]) -> list[Minibatch]:
        """One epoch. A small training set gets small batches, and so enough updates."""
        shuffled = [examples[index] for index in self._rng.permutation(len(examples))]
        lengths = np.array([len(example.path) for example in shuffled])
        size = max(_MIN_BATCH_TOKENS, int(lengths.sum()) // _MIN_BATCHES)
        size = min(size, self._settings.batch_tokens)
        rows = list(batches_by_length(lengths, size))
        order = self._rng.permutation(len(rows))
        return [Minibatch([shuffled[row] for row in rows[at]], size) for at in order]

    def step(self, batch: Minibatch, rate: float) -> None:
        likelihoods = self._network.train().log_likelihoods(
            [self._drop_tokens(example.sentence) for example in batch.examples],
            [example.path for example in batch.examples],
        )
        weights = torch.tensor([example.weight for example in batch.examples])
        loss = likelihoods @ weights * (-_TOKENS_IN_SENTENCE / batch.size)
        take_step(self._optimizer, loss, rate, _MAX_GRADIENT_NORM)

    def _drop_tokens(self, sentence: EncodedSentence) -> EncodedSentence:
        """With some tokens hidden, as those of a new term are."""
        hidden = self._rng.random(len(sentence.words)) < self._settings.token_dropout
        return EncodedSentence(sentence.ids * ~(self._identity_tables & hidden), sentence.words)


def fit(
    network: Network,
    plan: Sequence[Sequence[int]],
    example: Callable[[int], EncodedExample],
    peak_rate: float,
    rng: np.random.Generator,
    progress: Progress,
) -> None:
    trainer = Trainer(network, rng)
    for epoch, indexes in enumerate(plan):
        batches = trainer.batches(list(map(example, indexes)))
        for step, batch in enumerate(batches):
            share = (epoch + (step + 0.5) / len(batches)) / len(plan)
            progress(Message("Training the network"), int(100 * share), 100)
            trainer.step(batch, peak_rate * rate_factor(share))
