"""Pretrain the language model that gives a network its contextual embeddings."""

import zlib
from collections.abc import Mapping, Sequence

import numpy as np
import torch

from cner_model.batching import batches_by_length
from cner_model.layers.embeddings import TOKEN_VECTORS
from cner_model.layers.language_model import LanguageModel
from cner_model.pretraining import Vectors, cached_pretraining
from cner_model.storage import Arrays
from cner_model.tagger import TrainData
from cner_model.taggers.neural.devices import choose_device
from cner_model.taggers.neural.inputs import Vocabulary, pad_batch
from cner_model.taggers.neural.network import MAX_TOKENS, input_table, seeded
from cner_model.taggers.neural.optimizer import make_optimizer, rate_factor, take_step
from cner_model.taggers.neural.settings import NetworkSettings
from cner_model.text import Language, Message, Progress

MIN_LABELLED_TOKENS = 10_000
"""The labelled tokens needed to use it. With fewer it gains little, and delays the first model."""
MIN_CHARACTERS = 400_000
_BATCH_TOKENS = 1000
_RATE = 0.012
_WEIGHT_DECAY = 0.01
_MAX_GRADIENT_NORM = 1.0


def should_pretrain_context(
    settings: NetworkSettings, train_data: TrainData, labelled_tokens: int
) -> bool:
    """Tell whether the settings ask for the language model, and there is enough text for it."""
    return (
        settings.pretrain
        and settings.context_size > 0
        and labelled_tokens >= MIN_LABELLED_TOKENS
        and sum(map(len, train_data.texts())) >= MIN_CHARACTERS
    )


def pretrain_context(
    train_data: TrainData,
    language: Language,
    settings: NetworkSettings,
    vectors: Mapping[str, Vectors],
    progress: Progress,
) -> Arrays:
    """Return the weights of the language model's BiLSTM, from the cache if possible.

    Like the word2vec vectors, they do not depend on the model's seed.
    """
    of_tokens, size = vectors[TOKEN_VECTORS], settings.context_size
    device = choose_device(settings.device)
    return cached_pretraining(
        train_data,
        language,
        f"context-{language}-{size}",
        lambda sentences: _train_language_model(sentences, of_tokens, size, device, progress),
        of_tokens.checksum,
    )


def context_checksum(weights: Arrays) -> int:
    return zlib.crc32(b"".join(weights[name].tobytes() for name in sorted(weights)))


def _train_language_model(
    sentences: Sequence[Sequence[str]],
    vectors: Vectors,
    size: int,
    device: torch.device,
    progress: Progress,
) -> Arrays:
    """Train for one pass over the sentences, and return the BiLSTM's weights."""
    numbers = Vocabulary().extended(vectors.words)
    rows = [
        np.array([numbers[word] for word in sentence[:MAX_TOKENS]])
        for sentence in sentences
        if len(sentence) > 1
    ]
    lengths = np.array([len(row) for row in rows], dtype=np.int64)
    batches = list(batches_by_length(lengths, _BATCH_TOKENS))
    with seeded(0, device):
        model = LanguageModel(input_table(vectors), size).to(device)
    optimizer = make_optimizer(model, "adamw", _WEIGHT_DECAY)
    for step, at in enumerate(np.random.default_rng(0).permutation(len(batches))):
        progress(Message("Pretraining the language model"), step, len(batches))
        ids = pad_batch([rows[row] for row in batches[at]])
        loss = model(ids.to(device), torch.from_numpy(lengths[batches[at]]).to(device))
        rate = _RATE * rate_factor((step + 0.5) / len(batches))
        take_step(optimizer, loss, rate, _MAX_GRADIENT_NORM)
    return {name: one.half().numpy(force=True) for name, one in model.lstm.state_dict().items()}
