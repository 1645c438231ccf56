"""Train any of the networks, afresh or from the last model."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from cner_model.crf.dataset import Dataset
from cner_model.layers.embeddings import TOKEN_VECTORS
from cner_model.layers.settings import NetworkSettings, network_settings
from cner_model.pretraining import Vectors, pretrained, read_vectors
from cner_model.storage import Arrays
from cner_model.tagger import Tagger, TrainConfig, TrainData
from cner_model.taggers.feature_crf import tagger
from cner_model.taggers.neural.augment import TermSwapper
from cner_model.taggers.neural.context import (
    context_checksum,
    is_worth_pretraining,
    pretrained_context,
)
from cner_model.taggers.neural.devices import chosen_device
from cner_model.taggers.neural.inputs import BIGRAM_VECTORS, Inputs
from cner_model.taggers.neural.network import MOST_TOKENS, Network, seeded
from cner_model.taggers.neural.schedule import plan_epochs
from cner_model.taggers.neural.tagger import BlendedCrf, History, NetworkTagger
from cner_model.taggers.neural.training import Example, fit
from cner_model.text import Language, Message, Progress

load = NetworkTagger.load

_RATE_WHEN_CONTINUING = 0.25
_TOKENS_OF_QUICK_CRF = 20_000
_SHARE_CRF_MAY_MISS = 0.15
_SHARE_CRF_CEDES = 0.7
_TOKENS_OF_HALF_MATURITY = 40_000


def train(
    config: TrainConfig, train_data: TrainData, previous: Tagger | None, progress: Progress
) -> NetworkTagger:
    settings = network_settings(config)
    if settings.device == "auto" and chosen_device("auto").type == "cuda":
        # A GPU that passed its check can still fail, most often for lack of memory.
        with suppress(RuntimeError):
            return _train(config, settings, train_data, previous, progress)
        settings = replace(settings, device="cpu")
    return _train(config, settings, train_data, previous, progress)


def _train(
    config: TrainConfig,
    settings: NetworkSettings,
    train_data: TrainData,
    previous: Tagger | None,
    progress: Progress,
) -> NetworkTagger:
    device = chosen_device(settings.device)
    vectors = _vectors(settings, config.language, train_data, progress)
    if settings.vectors:
        settings = replace(settings, token_size=vectors[TOKEN_VECTORS].table.shape[1])
    progress(Message("Reading the sentences"), 0, 0)
    dataset = Dataset.of(train_data.train, config, MOST_TOKENS)
    labelled_tokens = int(dataset.lengths.sum())
    context: Arrays = {}
    if is_worth_pretraining(settings, train_data, labelled_tokens):
        context = pretrained_context(train_data, config.language, settings, vectors, progress)
    else:
        settings = replace(settings, context_size=0)
    checksum = sum(one.checksum for one in vectors.values()) + context_checksum(context)
    history = History(config.seed, checksum, frozenset(dataset.fingerprints))
    earlier = _continuable(previous, config, settings, history)

    inputs = Inputs.of(settings, {name: one.words for name, one in vectors.items()})
    if earlier:
        inputs = replace(inputs, vocabularies=earlier.network.inputs.vocabularies)
    inputs = inputs.extended(example.sentence for example in dataset.examples)
    with seeded(config.seed, device):
        network = Network(inputs, dataset.tagset, device)
        if earlier:
            network.inherit(earlier.network)
        else:
            network.adopt(vectors, context)
        known = earlier.history.examples if earlier else frozenset()
        if known != history.examples:
            _teach(network, dataset, known, np.random.default_rng(config.seed % 2**63), progress)
    partner = None
    if settings.crf_weight:
        feature_crf, missed = _kept_crf(earlier, dataset) or (
            tagger.train(replace(config, settings={}), train_data, None, progress, dataset.tagset),
            0,
        )
        partner = BlendedCrf(feature_crf, missed, _crf_share(settings, labelled_tokens))
    return NetworkTagger(config.model, config.language, network.eval(), partner, history)


def _crf_share(settings: NetworkSettings, tokens: int) -> float:
    """The network earns more say as it gets more to learn from."""
    maturity = tokens / (tokens + _TOKENS_OF_HALF_MATURITY)
    return settings.crf_weight * (1 - _SHARE_CRF_CEDES * maturity)


def _kept_crf(
    earlier: NetworkTagger | None, dataset: Dataset
) -> tuple[tagger.CrfTagger, int] | None:
    """CRFsuite cannot continue, so a large feature CRF serves until it has missed too much."""
    if not earlier or not earlier.partner or earlier.network.tagset.tags != dataset.tagset.tags:
        return None
    changes = len(earlier.history.examples.symmetric_difference(dataset.fingerprints))
    missed = earlier.partner.missed + changes
    is_costly = dataset.lengths.sum() > _TOKENS_OF_QUICK_CRF
    if is_costly and changes and missed <= _SHARE_CRF_MAY_MISS * len(dataset.examples):
        return earlier.partner.crf, missed
    return None


def _continuable(
    previous: Tagger | None, config: TrainConfig, settings: NetworkSettings, history: History
) -> NetworkTagger | None:
    """Another recipe starts afresh, so that its score says what the change was worth."""
    if not settings.warm_start or not isinstance(previous, NetworkTagger):
        return None
    network = previous.network
    same = (
        (previous.model, previous.language) == (config.model, config.language)
        and network.tagset.scheme.name == config.scheme
        and replace(network.inputs.settings, warm_start=True, device=settings.device) == settings
        and replace(previous.history, examples=history.examples) == history
    )
    return previous if same else None


def _teach(
    network: Network,
    dataset: Dataset,
    known: frozenset[int],
    random: np.random.Generator,
    progress: Progress,
) -> None:
    settings, examples = network.inputs.settings, dataset.examples
    is_new = np.array([fingerprint not in known for fingerprint in dataset.fingerprints])
    swapper = TermSwapper(examples, dataset.language)
    plain = cache(lambda index: Example.of(examples[index], network))

    def example(index: int) -> Example:
        if examples[index].entities and random.random() < settings.swap:
            return Example.of(swapper.swapped(examples[index], random), network)
        return plain(index)

    plan = plan_epochs(dataset.lengths, is_new, settings, random)
    rate = settings.learning_rate * max(_RATE_WHEN_CONTINUING, is_new.mean())
    fit(network, plan, example, rate, random, progress)


def _vectors(
    settings: NetworkSettings, language: Language, train_data: TrainData, progress: Progress
) -> Mapping[str, Vectors]:
    vectors = {}
    if settings.vectors:
        vectors[TOKEN_VECTORS] = read_vectors(Path(settings.vectors))
    elif settings.pretrain:
        size = settings.token_size
        vectors[TOKEN_VECTORS] = pretrained(train_data, language, "token", size, progress)
    if settings.pretrain and settings.bigram_size:
        size = settings.bigram_size
        vectors[BIGRAM_VECTORS] = pretrained(train_data, language, "bigram", size, progress)
    return vectors
