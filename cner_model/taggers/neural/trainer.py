"""The training loop: gradient descent over batches of sentences of similar length."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import torch

from cner_model.batching import batches_by_length
from cner_model.crf.lattice import Integers
from cner_model.taggers.neural.dataset import Example
from cner_model.taggers.neural.inputs import EncodedSentence, table_layout
from cner_model.taggers.neural.network import CrfNetwork
from cner_model.taggers.neural.optimizer import make_optimizer, rate_factor, take_step
from cner_model.text import Message, Progress

_MIN_BATCHES = 20
_MIN_BATCH_TOKENS = 64
_MAX_GRADIENT_NORM = 5.0
_TOKENS_IN_SENTENCE = 30
"""The typical sentence length that the loss is scaled to, as usual SGD rates assume."""


@dataclass(frozen=True, slots=True)
class EncodedExample:
    """A training sentence as input ids, with the numbers of its gold tags in `path`."""

    sentence: EncodedSentence
    path: Integers
    weight: float
    """The weight of its loss. A repeated sentence is trained on once, with a higher weight."""

    @classmethod
    def from_example(cls, example: Example, network: CrfNetwork) -> "EncodedExample":
        tags = network.tagset.encode_canonical(example.sentence.tokens, example.entities)
        path = np.array([network.tagset.index[tag] for tag in tags])
        weight = math.sqrt(example.repeats)
        return cls(network.inputs.encode(example.sentence), path, weight)


class Minibatch(NamedTuple):
    """The examples of one update."""

    examples: Sequence[EncodedExample]
    size: int
    """The tokens in a full batch. The loss is divided by it, so every token counts equally."""


class Trainer:
    """Batches examples and updates a network's weights on them."""

    def __init__(self, network: CrfNetwork, rng: np.random.Generator) -> None:
        self._network, self._rng = network, rng
        self._settings = settings = network.inputs.settings
        self._optimizer = make_optimizer(network, settings.optimizer, settings.weight_decay)
        self._identity_tables = np.array(
            [[name.startswith(("token", "bigram"))] for name in table_layout(settings)]
        )

    def batches(self, examples: Sequence[EncodedExample]) -> list[Minibatch]:
        """Split one epoch into shuffled batches, which are smaller if the epoch is short."""
        shuffled = [examples[index] for index in self._rng.permutation(len(examples))]
        lengths = np.array([len(example.path) for example in shuffled])
        size = max(_MIN_BATCH_TOKENS, int(lengths.sum()) // _MIN_BATCHES)
        size = min(size, self._settings.batch_tokens)
        rows = list(batches_by_length(lengths, size))
        order = self._rng.permutation(len(rows))
        return [Minibatch([shuffled[row] for row in rows[at]], size) for at in order]

    def step(self, batch: Minibatch, rate: float) -> None:
        """Update the network on one batch at this learning rate."""
        likelihoods = self._network.train().log_likelihoods(
            [self._drop_tokens(example.sentence) for example in batch.examples],
            [example.path for example in batch.examples],
        )
        weights = torch.tensor([example.weight for example in batch.examples])
        loss = likelihoods @ weights * (-_TOKENS_IN_SENTENCE / batch.size)
        take_step(self._optimizer, loss, rate, _MAX_GRADIENT_NORM)

    def _drop_tokens(self, sentence: EncodedSentence) -> EncodedSentence:
        """Replace some tokens with the unknown token, as the tokens of a new term would be."""
        hidden = self._rng.random(len(sentence.words)) < self._settings.token_dropout
        return replace(sentence, ids=sentence.ids * ~(self._identity_tables & hidden))


def fit(
    network: CrfNetwork,
    plan: Sequence[Sequence[int]],
    example: Callable[[int], EncodedExample],
    peak_rate: float,
    rng: np.random.Generator,
    progress: Progress,
) -> None:
    """Train for the epochs in `plan`. `example` returns the example for a sentence's index."""
    trainer = Trainer(network, rng)
    for epoch, indexes in enumerate(plan):
        batches = trainer.batches(list(map(example, indexes)))
        for step, batch in enumerate(batches):
            share = (epoch + (step + 0.5) / len(batches)) / len(plan)
            progress(Message("Training the network"), int(100 * share), 100)
            trainer.step(batch, peak_rate * rate_factor(share))
