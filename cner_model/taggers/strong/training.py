"""Train a network, and then the strong model on top of it if an encoder is installed."""

from dataclasses import replace
from functools import cache

import numpy as np
import torch

from cner_model.encoders.installed import PretrainedEncoder, installed_encoder
from cner_model.encoders.states import States, read_states
from cner_model.tagger import Tagger, TrainConfig, TrainData
from cner_model.taggers.neural import training as fast_training
from cner_model.taggers.neural.augment import TermSwapper
from cner_model.taggers.neural.dataset import Dataset, Example
from cner_model.taggers.neural.epochs import plan_epochs
from cner_model.taggers.neural.inputs import InputEncoder
from cner_model.taggers.neural.network import MAX_TOKENS, Network, seeded
from cner_model.taggers.neural.settings import NetworkSettings, uses_encoder, without_encoder
from cner_model.taggers.neural.tagger import NetworkTagger
from cner_model.taggers.neural.trainer import EncodedExample, fit
from cner_model.taggers.strong import tagger
from cner_model.taggers.strong.augment import StateSplicer
from cner_model.taggers.strong.tagger import StateNetwork, StrongTagger
from cner_model.taggers.strong.window import WindowNetwork
from cner_model.text import Progress

load = tagger.load

_MAX_TOKENS = 500_000
"""The most text whose states are trained on. It bounds the memory and the size of the cache."""
_STANDARDISED_ON = 300
"""The sentences from which the states' mean and deviation are taken."""
_SHARE_OF_EPOCHS = 0.6
_NETWORKS: dict[type[StateNetwork], tuple[float, float]] = {
    Network: (0.2, 1.0),
    WindowNetwork: (0.4, 0.4),
}
"""For each kind of network, its share of the mean and the factor on its learning rate."""
_MIN_WARM_START_RATE = 0.25


def train(
    config: TrainConfig, train_data: TrainData, previous: Tagger | None, progress: Progress
) -> Tagger:
    """Train the configured network. It becomes a strong model if it may use an encoder."""
    encoder = installed_encoder(config.language) if uses_encoder(config) else None
    fast = fast_training.train(
        without_encoder(config), train_data, previous.fast() if previous else None, progress
    )
    if encoder is None:
        return fast
    return add_encoder(fast, encoder, config, train_data, previous, progress)


def add_encoder(
    fast: NetworkTagger,
    encoder: PretrainedEncoder,
    config: TrainConfig,
    train_data: TrainData,
    previous: Tagger | None,
    progress: Progress,
) -> StrongTagger:
    """Train the networks that read the encoder's states, with the fast model's tags."""
    settings, tagset = _settings(fast.network.inputs.settings), fast.network.tagset
    dataset = _within_limit(Dataset.from_passages(train_data.train, config, MAX_TOKENS))
    sentences = [example.sentence for example in dataset.examples]
    states = read_states(encoder, sentences, train_data.states, progress)
    earlier = previous if isinstance(previous, StrongTagger) else None
    if earlier and not _can_continue(earlier, fast, encoder, settings):
        earlier = None
    inputs = earlier.inputs if earlier else InputEncoder.from_settings(settings, {})
    inputs = replace(inputs.extended(sentences), state_size=states[0].shape[1])
    examples = frozenset(dataset.fingerprints)
    known = earlier.examples if earlier else frozenset()
    continued = {type(one): one for one in earlier.networks} if earlier else {}
    networks = {}
    for kind, (weight, rate_scale) in _NETWORKS.items():
        with seeded(config.seed + 1, fast.network.device):
            network = kind(inputs, tagset, fast.network.device)
            if continued:
                network.copy_weights_from(continued[kind])
            elif projection := network.encoder.states:
                sample = np.concatenate(states[:: len(states) // _STANDARDISED_ON + 1])
                projection.standardise_for(torch.from_numpy(sample).float())
            if known != examples:
                _fit(network, rate_scale, dataset, states, known, config.seed, progress)
        networks[network.eval()] = weight
    return StrongTagger(fast, encoder, networks, examples, train_data.states, progress)


def _settings(of_fast: NetworkSettings) -> NetworkSettings:
    """Return the networks' settings. The states take the place of the other pretraining."""
    return replace(
        of_fast,
        bigram_size=0,
        context_size=0,
        pretrain=False,
        vectors="",
        epochs=round(_SHARE_OF_EPOCHS * of_fast.epochs),
        token_budget=round(_SHARE_OF_EPOCHS * of_fast.token_budget),
        dropout=0.5,
        swap=0.5,
    )


def _within_limit(dataset: Dataset) -> Dataset:
    """Return a random sample of a very large dataset, which changes little as the dataset grows."""
    order = np.argsort(dataset.fingerprints)
    kept = np.sort(order[np.cumsum(dataset.lengths[order]) <= _MAX_TOKENS])
    return replace(dataset, examples=[dataset.examples[index] for index in kept])


def _can_continue(
    earlier: StrongTagger,
    fast: NetworkTagger,
    encoder: PretrainedEncoder,
    settings: NetworkSettings,
) -> bool:
    return (
        settings.warm_start
        and earlier.encoder.checksum == encoder.checksum
        and earlier.inputs.settings == settings
        and list(map(type, earlier.networks)) == list(_NETWORKS)
        and earlier.fast_tagger.network.tagset.scheme.name == fast.network.tagset.scheme.name
        and earlier.fast_tagger.history.seed == fast.history.seed
    )


def _fit(
    network: StateNetwork,
    rate_scale: float,
    dataset: Dataset,
    states: list[States],
    known: frozenset[int],
    seed: int,
    progress: Progress,
) -> None:
    settings, rng = network.inputs.settings, np.random.default_rng(seed % 2**63)
    is_new = np.array([fingerprint not in known for fingerprint in dataset.fingerprints])

    examples = dataset.examples
    swapper, splicer = TermSwapper(examples, dataset.language), StateSplicer(examples, states)

    def encoded(example: Example, its_states: States) -> EncodedExample:
        bare = EncodedExample.from_example(example, network)
        return replace(bare, sentence=replace(bare.sentence, states=its_states))

    plain = cache(lambda index: encoded(examples[index], states[index]))

    def example(index: int) -> EncodedExample:
        if examples[index].entities and rng.random() < settings.swap:
            swapped = swapper.swapped(examples[index], rng)
            spliced = splicer.spliced(examples[index], states[index], swapped, rng)
            if spliced is not None:
                return encoded(swapped, spliced)
        return plain(index)

    plan = plan_epochs(dataset.lengths, is_new, settings, rng)
    rate = rate_scale * settings.learning_rate * max(_MIN_WARM_START_RATE, is_new.mean())
    fit(network, plan, example, rate, rng, progress)
