"""Tag text with the strong model, and store and load it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from cner_model.crf.lattice import Floats, Transitions
from cner_model.encoders.cache import MemoryCache, StateCache
from cner_model.encoders.installed import DESCRIPTION_KEY, PretrainedEncoder, encoder_in
from cner_model.encoders.states import read_states
from cner_model.storage import from_json_array, json_array, pack, unpack
from cner_model.tagger import Prediction, StoredModel, Tagger
from cner_model.taggers.neural.inputs import InputEncoder, Vocabulary
from cner_model.taggers.neural.network import Network
from cner_model.taggers.neural.settings import NetworkSettings
from cner_model.taggers.neural.tagger import NetworkTagger
from cner_model.taggers.strong.window import WindowNetwork
from cner_model.text import Passage, Progress, no_progress
from cner_model.text.tokens import TokenizedSentence

StateNetwork = Network | WindowNetwork

_PREFIX = "strong."
_STORED_AS: dict[type[StateNetwork], tuple[str, str]] = {
    Network: (_PREFIX, "weight"),
    WindowNetwork: ("window.", "window_weight"),
}
"""For each kind of network, the prefix of its arrays and the key of its weight."""
_PASSAGES_AT_ONCE = 2000
"""Their states are in memory together."""


@dataclass(eq=False)
class StrongTagger(Tagger):
    """Averages the scores of the fast model and of the networks that read the encoder's states.

    While the encoder is not installed, it gives the fast model's predictions.
    """

    fast_tagger: NetworkTagger
    encoder: PretrainedEncoder
    networks: Mapping[StateNetwork, float]
    """Each network and its share of the weighted mean. The fast model has the rest."""
    examples: frozenset[int]
    """The fingerprints of the sentences that the networks were last trained on."""
    cache: StateCache = field(default_factory=MemoryCache)
    progress: Progress = no_progress

    def __post_init__(self) -> None:
        self.language = self.fast_tagger.language

    @property
    def inputs(self) -> InputEncoder:
        """The vocabularies and settings, which the networks share."""
        return next(iter(self.networks)).inputs

    def fast(self) -> Tagger:
        return self.fast_tagger

    def with_cache(self, cache: StateCache, progress: Progress) -> "StrongTagger":
        return replace(self, cache=cache, progress=progress)

    def tag(self, passages: Sequence[Passage]) -> list[Prediction]:
        if not self.encoder.is_installed:
            return self.fast_tagger.tag(passages)
        return [
            prediction
            for start in range(0, len(passages), _PASSAGES_AT_ONCE)
            for prediction in self._tag_together(passages[start : start + _PASSAGES_AT_ONCE])
        ]

    def _tag_together(self, passages: Sequence[Passage]) -> list[Prediction]:
        every = (TokenizedSentence.from_text(one.text, "", self.language) for one in passages)
        sentences = [sentence for sentence in every if sentence.tokens]
        found = read_states(self.encoder, sentences, self.cache, self.progress)
        states = {sentence.text: one for sentence, one in zip(sentences, found, strict=True)}

        def emit(batch: Sequence[TokenizedSentence]) -> Floats:
            inputs = [self.inputs.encode(one, states[one.text]) for one in batch]
            emitted = (network.emissions(inputs) for network in self.networks)
            return self._mean(self.fast_tagger.emit(batch), emitted)

        fast = self.fast_tagger.transitions()
        own = [network.crf.as_transitions() for network in self.networks]
        transitions = Transitions(
            self._mean(fast.start, (one.start for one in own)),
            self._mean(fast.between, (one.between for one in own)),
            self._mean(fast.end, (one.end for one in own)),
        )
        return self.fast_tagger.tag_with(passages, transitions, emit)

    def _mean(self, fast_scores: Floats, own_scores: Iterable[Floats]) -> Floats:
        weighted = zip(self.networks.values(), own_scores, strict=True)
        return sum((weight * (own - fast_scores) for weight, own in weighted), fast_scores)

    def store(self) -> StoredModel:
        """Serialise the fast model as usual, and add the other networks under their own keys."""
        fast, inputs = self.fast_tagger.store(), self.inputs
        own = {
            **asdict(self.encoder),
            "settings": asdict(inputs.settings),
            "state_size": inputs.state_size,
        }
        vocabularies = {name: list(keys) for name, keys in inputs.vocabularies.items()}
        arrays: dict[str, NDArray[Any]] = {
            **unpack(fast),
            _PREFIX + "vocabularies": json_array(vocabularies),
            _PREFIX + "examples": np.array(sorted(self.examples), dtype=np.uint32),
        }
        for network, weight in self.networks.items():
            prefix, weight_key = _STORED_AS[type(network)]
            own[weight_key] = weight
            for name, values in network.state_dict().items():
                arrays[prefix + name] = values.numpy(force=True)
        return pack(fast.description["model"], {**fast.description, DESCRIPTION_KEY: own}, arrays)


def load(stored: StoredModel) -> NetworkTagger | StrongTagger:
    """Restore a network, as a strong model if it was trained with an encoder."""
    fast, encoder = NetworkTagger.load(stored), encoder_in(stored.description)
    if encoder is None:
        return fast
    arrays, own = unpack(stored), stored.description[DESCRIPTION_KEY]
    vocabularies = {
        name: Vocabulary().extended(keys)
        for name, keys in from_json_array(arrays[_PREFIX + "vocabularies"]).items()
    }
    inputs = InputEncoder(NetworkSettings(**own["settings"]), vocabularies, own["state_size"])
    networks = {}
    for kind, (prefix, weight_key) in _STORED_AS.items():
        if weight_key in own:
            network = kind(inputs, fast.network.tagset, fast.network.device).eval()
            network.load_state_dict(
                {name: torch.tensor(arrays[prefix + name]) for name in network.state_dict()}
            )
            networks[network] = own[weight_key]
    return StrongTagger(fast, encoder, networks, frozenset(arrays[_PREFIX + "examples"].tolist()))
