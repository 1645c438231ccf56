"""Gradient descent over batches of like length."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from cner_model.networks.lattice import Integers
from cner_model.neural.inputs import TERM_COLUMNS, Encoded, columns
from cner_model.neural.network import Network
from cner_model.neural.reading import batches_by_length
from cner_model.text import CnerError, Message, Progress

_FEWEST_BATCHES = 20
_FEWEST_BATCH_TOKENS = 64
_WARM_UP = 0.05
_LARGEST_GRADIENT = 5.0
_TOKENS_IN_SENTENCE = 30
"""Scales the loss to that of a typical sentence, which customary SGD rates assume."""


@dataclass(frozen=True, slots=True)
class Example:
    sentence: Encoded
    path: Integers
    weight: float


Epoch = Sequence[Example]


def fit(
    network: Network,
    epochs: Sequence[Epoch],
    learning_rate: float,
    random: np.random.Generator,
    progress: Progress,
) -> None:
    """The rate rises briefly and then falls to zero, so the last weights are the ones to keep."""
    settings = network.inputs.settings
    tokens = sum(len(example.path) for example in epochs[0])
    size = min(settings.batch_tokens, max(_FEWEST_BATCH_TOKENS, tokens // _FEWEST_BATCHES))
    batches = [batch for epoch in epochs for batch in _shuffled_batches(epoch, size, random)]
    parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
    kind = torch.optim.AdamW if settings.optimizer == "adamw" else torch.optim.SGD
    optimizer = kind(parameters, learning_rate, weight_decay=settings.weight_decay, fused=True)
    noise = _Noise(network, random)
    network.train()
    for done, batch in enumerate(batches):
        progress(Message("Training the network"), done, len(batches))
        share = (done + 0.5) / len(batches)
        optimizer.param_groups[0]["lr"] = learning_rate * min(share / _WARM_UP, 1 - share)
        likelihoods = network.log_likelihoods(
            [noise.blurred(example.sentence) for example in batch],
            [example.path for example in batch],
        )
        weights = torch.tensor([example.weight for example in batch])
        optimizer.zero_grad()
        (likelihoods @ weights * (-_TOKENS_IN_SENTENCE / size)).backward()  # type: ignore[no-untyped-call]
        if not torch.nn.utils.clip_grad_norm_(
            parameters, _LARGEST_GRADIENT, foreach=True
        ).isfinite():
            raise CnerError("Training diverged. Try again with a lower learning_rate.")
        optimizer.step()
    optimizer.zero_grad()
    network.eval()


def _shuffled_batches(epoch: Epoch, size: int, random: np.random.Generator) -> list[Epoch]:
    shuffled = [epoch[index] for index in random.permutation(len(epoch))]
    lengths = np.array([len(example.path) for example in shuffled])
    batches = list(batches_by_length(lengths, size))
    return [[shuffled[row] for row in batches[at]] for at in random.permutation(len(batches))]


class _Noise:
    """Hides some tokens and lexicon matches, as they are hidden in a new term."""

    def __init__(self, network: Network, random: np.random.Generator) -> None:
        self._settings, self._random = network.inputs.settings, random
        names = list(columns(self._settings))
        self._terms = np.array([name in TERM_COLUMNS for name in names])[:, None]
        self._tokens = np.array([name.startswith(("token", "bigram")) for name in names])[:, None]

    def blurred(self, sentence: Encoded) -> Encoded:
        draws = self._random.random(len(sentence.words) + 1)
        hidden = self._tokens & (draws[1:] < self._settings.token_dropout)
        if draws[0] < self._settings.lexicon_dropout:
            hidden |= self._terms
        return Encoded(sentence.ids * ~hidden, sentence.words)
