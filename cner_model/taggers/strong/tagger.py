"""Tag text with the strong model, and store and load it."""

from collections.abc import Sequence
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
from cner_model.text import Passage, Progress, no_progress
from cner_model.text.tokens import TokenizedSentence

_PREFIX = "strong."
_PASSAGES_AT_ONCE = 2000
"""Their states are in memory together."""


@dataclass(eq=False)
class StrongTagger(Tagger):
    """Averages the scores of the fast model and of a network that reads the encoder's states.

    While the encoder is not installed, it gives the fast model's predictions.
    """

    fast_tagger: NetworkTagger
    encoder: PretrainedEncoder
    network: Network
    examples: frozenset[int]
    """The fingerprints of the sentences that `network` was last trained on."""
    weight: float
    """The share of `network` in the weighted mean, from 0 to 1."""
    cache: StateCache = field(default_factory=MemoryCache)
    progress: Progress = no_progress

    def __post_init__(self) -> None:
        self.language = self.fast_tagger.language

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
            inputs = [self.network.inputs.encode(one, states[one.text]) for one in batch]
            return self._mean(self.fast_tagger.emit(batch), self.network.emissions(inputs))

        fast, own = self.fast_tagger.transitions(), self.network.crf.as_transitions()
        transitions = Transitions(
            self._mean(fast.start, own.start),
            self._mean(fast.between, own.between),
            self._mean(fast.end, own.end),
        )
        return self.fast_tagger.tag_with(passages, transitions, emit)

    def _mean(self, fast_scores: Floats, own_scores: Floats) -> Floats:
        return fast_scores + self.weight * (own_scores - fast_scores)

    def store(self) -> StoredModel:
        """Serialise the fast model as usual, and add the second network under its own keys."""
        fast, inputs = self.fast_tagger.store(), self.network.inputs
        own = {
            **asdict(self.encoder),
            "settings": asdict(inputs.settings),
            "state_size": inputs.state_size,
            "weight": self.weight,
        }
        arrays: dict[str, NDArray[Any]] = {
            "vocabularies": json_array({name: list(v) for name, v in inputs.vocabularies.items()}),
            "examples": np.array(sorted(self.examples), dtype=np.uint32),
            **{name: one.numpy(force=True) for name, one in self.network.state_dict().items()},
        }
        return pack(
            fast.description["model"],
            {**fast.description, DESCRIPTION_KEY: own},
            {**unpack(fast), **{_PREFIX + name: array for name, array in arrays.items()}},
        )


def load(stored: StoredModel) -> NetworkTagger | StrongTagger:
    """Restore a network, with its second network if it was trained with an encoder."""
    fast, encoder = NetworkTagger.load(stored), encoder_in(stored.description)
    if encoder is None:
        return fast
    arrays, own = unpack(stored), stored.description[DESCRIPTION_KEY]
    vocabularies = {
        name: Vocabulary().extended(keys)
        for name, keys in from_json_array(arrays[_PREFIX + "vocabularies"]).items()
    }
    inputs = InputEncoder(NetworkSettings(**own["settings"]), vocabularies, own["state_size"])
    network = Network(inputs, fast.network.tagset, fast.network.device)
    network.load_state_dict(
        {name: torch.tensor(arrays[_PREFIX + name]) for name in network.state_dict()}
    )
    examples = frozenset(arrays[_PREFIX + "examples"].tolist())
    return StrongTagger(fast, encoder, network.eval(), examples, own["weight"])
