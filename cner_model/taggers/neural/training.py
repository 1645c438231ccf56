"""Train any of the neural models, from scratch or starting from the previous model."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from cner_model.crf.decode import lattices
from cner_model.layers.embeddings import TOKEN_VECTORS
from cner_model.pretraining import Vectors, pretrain_vectors, read_vectors
from cner_model.schemes import SEGMENTS
from cner_model.storage import Arrays
from cner_model.tagger import Tagger, TrainConfig, TrainData
from cner_model.taggers.feature_crf import tagger as feature_crf
from cner_model.taggers.joins.joiner import Joiner
from cner_model.taggers.joins.training import propose, train_joiner
from cner_model.taggers.neural.augment import TermSwapper
from cner_model.taggers.neural.context import (
    context_checksum,
    pretrain_context,
    should_pretrain_context,
)
from cner_model.taggers.neural.dataset import Dataset
from cner_model.taggers.neural.devices import choose_device
from cner_model.taggers.neural.epochs import plan_epochs
from cner_model.taggers.neural.inputs import BIGRAM_VECTORS, InputEncoder
from cner_model.taggers.neural.network import MAX_TOKENS, Network, seeded
from cner_model.taggers.neural.settings import NetworkSettings, network_settings, uses_joiner
from cner_model.taggers.neural.tagger import BlendedCrf, NetworkTagger, TrainingHistory
from cner_model.taggers.neural.trainer import EncodedExample, fit
from cner_model.text import Language, Message, Progress

_MIN_WARM_START_RATE = 0.25
"""A retrain scales the learning rate by the share of new sentences, but by no less than this."""
_ALWAYS_RETRAIN_CRF_TOKENS = 20_000
_MAX_CRF_STALENESS = 0.15
_CRF_WEIGHT_DROP = 0.7
_TOKENS_AT_HALF_DROP = 40_000


def train(
    config: TrainConfig, train_data: TrainData, previous: Tagger | None, progress: Progress
) -> NetworkTagger:
    """Train a network. With `device=auto`, a run that fails on the GPU is repeated on the CPU."""
    settings = network_settings(config)
    if settings.device == "auto" and choose_device("auto").type == "cuda":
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
    """Pretrain, build the network, fit it, and add the feature CRF if the settings blend one."""
    device = choose_device(settings.device)
    vectors = _vectors(settings, config.language, train_data, progress)
    if settings.vectors:
        settings = replace(settings, token_size=vectors[TOKEN_VECTORS].table.shape[1])
    progress(Message("Reading the sentences"), 0, 0)
    dataset = Dataset.from_passages(train_data.train, config, MAX_TOKENS)
    labelled_tokens = int(dataset.lengths.sum())
    context: Arrays = {}
    if should_pretrain_context(settings, train_data, labelled_tokens):
        context = pretrain_context(train_data, config.language, settings, vectors, progress)
    else:
        settings = replace(settings, context_size=0)
    checksum = sum(one.checksum for one in vectors.values()) + context_checksum(context)
    history = TrainingHistory(config.seed, checksum, frozenset(dataset.fingerprints))
    earlier = _warm_start_model(previous, config, settings, history)

    inputs = InputEncoder.from_settings(
        settings, {name: one.words for name, one in vectors.items()}
    )
    if earlier:
        inputs = replace(inputs, vocabularies=earlier.network.inputs.vocabularies)
    inputs = inputs.extended(example.sentence for example in dataset.examples)
    with seeded(config.seed, device):
        network = Network(inputs, dataset.tagset, device)
        if earlier:
            network.copy_weights_from(earlier.network)
        else:
            network.load_pretrained(vectors, context)
        known = earlier.history.examples if earlier else frozenset()
        if known != history.examples:
            rng = np.random.default_rng(config.seed % 2**63)
            _fit_network(network, dataset, known, rng, progress)
    blended_crf = _reusable_crf(earlier, dataset) if earlier else None
    joiner = earlier.joiner if earlier and blended_crf else None
    if settings.crf_weight and not blended_crf:
        crf_config = replace(config, settings={})
        crf = feature_crf.train(crf_config, train_data, None, progress, dataset.tagset)
        blended_crf = BlendedCrf(crf, 0, 0)
    if blended_crf:
        blended_crf = replace(blended_crf, weight=_crf_weight(settings, labelled_tokens))
    tagger = NetworkTagger(config.model, config.language, network.eval(), blended_crf, history)
    if dataset.tagset.scheme is SEGMENTS:
        tagger.joiner = joiner or _train_joiner(tagger, dataset, progress)
    return tagger


def _train_joiner(tagger: NetworkTagger, dataset: Dataset, progress: Progress) -> Joiner:
    examples = {one.sentence.text: one for one in dataset.examples if one.entities}.values()
    sentences = [example.sentence for example in examples]
    scored = lattices(sentences, dataset.tagset, tagger.transitions(), tagger.emit)
    candidates = propose(scored, dataset.tagset, len(sentences), progress)
    return train_joiner(sentences, [example.entities for example in examples], candidates)


def _crf_weight(settings: NetworkSettings, tokens: int) -> float:
    """Return the feature CRF's weight in the blend, which falls as the training set grows."""
    saturation = tokens / (tokens + _TOKENS_AT_HALF_DROP)
    return settings.crf_weight * (1 - _CRF_WEIGHT_DROP * saturation)


def _reusable_crf(earlier: NetworkTagger, dataset: Dataset) -> BlendedCrf | None:
    """Return the previous feature CRF with its new count of stale sentences, or None to train anew.

    A feature CRF and a joiner always train from scratch, so on a large training set the previous
    ones are kept until too many sentences have changed.
    """
    if not earlier.blended_crf or earlier.network.tagset.tags != dataset.tagset.tags:
        return None
    changes = len(earlier.history.examples.symmetric_difference(dataset.fingerprints))
    stale_sentences = earlier.blended_crf.stale_sentences + changes
    is_costly = dataset.lengths.sum() > _ALWAYS_RETRAIN_CRF_TOKENS
    if is_costly and changes and stale_sentences <= _MAX_CRF_STALENESS * len(dataset.examples):
        return replace(earlier.blended_crf, stale_sentences=stale_sentences)
    return None


def _warm_start_model(
    previous: Tagger | None,
    config: TrainConfig,
    settings: NetworkSettings,
    history: TrainingHistory,
) -> NetworkTagger | None:
    """Return the previous model if training can continue from its weights.

    A changed configuration trains from scratch, so that the new score shows the change's effect.
    """
    if not settings.warm_start or not isinstance(previous, NetworkTagger):
        return None
    network = previous.network
    same = (
        (previous.model, previous.language) == (config.model, config.language)
        and network.tagset.scheme.name in _scheme_names(config, settings)
        and replace(network.inputs.settings, warm_start=True, device=settings.device) == settings
        and replace(previous.history, examples=history.examples) == history
    )
    return previous if same else None


def _scheme_names(config: TrainConfig, settings: NetworkSettings) -> set[str]:
    """Return the schemes that a configuration may train, which have tags in common."""
    return {config.scheme, SEGMENTS.name} if uses_joiner(config, settings) else {config.scheme}


def _fit_network(
    network: Network,
    dataset: Dataset,
    known: frozenset[int],
    rng: np.random.Generator,
    progress: Progress,
) -> None:
    """Train the network, with most of the time spent on the sentences that are not in `known`."""
    settings, examples = network.inputs.settings, dataset.examples
    is_new = np.array([fingerprint not in known for fingerprint in dataset.fingerprints])
    swapper = TermSwapper(examples, dataset.language)
    plain = cache(lambda index: EncodedExample.from_example(examples[index], network))

    def example(index: int) -> EncodedExample:
        if examples[index].entities and rng.random() < settings.swap:
            return EncodedExample.from_example(swapper.swapped(examples[index], rng), network)
        return plain(index)

    plan = plan_epochs(dataset.lengths, is_new, settings, rng)
    rate = settings.learning_rate * max(_MIN_WARM_START_RATE, is_new.mean())
    fit(network, plan, example, rate, rng, progress)


def _vectors(
    settings: NetworkSettings, language: Language, train_data: TrainData, progress: Progress
) -> Mapping[str, Vectors]:
    """Return the pretrained embedding tables that the settings ask for, by table name."""
    vectors = {}
    if settings.vectors:
        vectors[TOKEN_VECTORS] = read_vectors(Path(settings.vectors))
    elif settings.pretrain:
        size = settings.token_size
        vectors[TOKEN_VECTORS] = pretrain_vectors(train_data, language, "token", size, progress)
    if settings.pretrain and settings.bigram_size:
        size = settings.bigram_size
        vectors[BIGRAM_VECTORS] = pretrain_vectors(train_data, language, "bigram", size, progress)
    return vectors
