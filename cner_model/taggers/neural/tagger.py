"""Tag text with a trained network, and store and load it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from cner_model.crf.decode import EmissionFunction, decode, tag_passages
from cner_model.crf.lattice import Floats, Transitions
from cner_model.crf.tagset import TagSet
from cner_model.schemes import MODEL_SCHEMES, SEGMENTS
from cner_model.storage import Arrays, from_json_array, json_array, pack, unpack
from cner_model.tagger import Prediction, StoredModel, Tagger
from cner_model.taggers.feature_crf.tagger import CrfTagger
from cner_model.taggers.joins.joiner import Joiner
from cner_model.taggers.neural.devices import choose_device
from cner_model.taggers.neural.inputs import InputEncoder, Vocabulary
from cner_model.taggers.neural.network import Network
from cner_model.taggers.neural.settings import NetworkSettings
from cner_model.text import Language, Passage
from cner_model.text.tokens import TokenizedSentence

_NETWORK_PREFIX, _CRF_PREFIX, _JOINER_PREFIX = "network.", "partner.", "joiner."


@dataclass(frozen=True, slots=True)
class TrainingHistory:
    """What a network was trained on, which decides whether a retrain can continue from it."""

    seed: int
    vectors: int
    """A checksum of the pretrained vectors that the weights were trained with."""
    examples: frozenset[int]
    """The fingerprints of the sentences last trained on."""


@dataclass(frozen=True, slots=True)
class BlendedCrf:
    """A feature CRF with the network's tags, whose scores are averaged with the network's."""

    crf: CrfTagger
    stale_sentences: int
    """The number of training sentences added, removed or changed since the CRF was trained."""
    weight: float
    """The feature CRF's share of the weighted mean, from 0 to 1."""

    def blend(self, network_scores: Floats, crf_scores: Floats) -> Floats:
        """Return the weighted mean of the network's and the feature CRF's scores."""
        return network_scores + self.weight * (crf_scores - network_scores)


@dataclass(eq=False)
class NetworkTagger(Tagger):
    """A trained network, which may be blended with a feature CRF."""

    model: str
    language: Language
    network: Network
    blended_crf: BlendedCrf | None
    history: TrainingHistory
    joiner: Joiner | None = None

    def tag(self, passages: Sequence[Passage]) -> list[Prediction]:
        return self.tag_with(passages, self.transitions(), self.emit)

    def tag_with(
        self, passages: Sequence[Passage], transitions: Transitions, emit: EmissionFunction
    ) -> list[Prediction]:
        """Predict from these scores for the network's tags, which may be another model's."""
        settings, tagset = self.network.inputs.settings, self.network.tagset
        decoder = partial(decode, least_confidence=settings.least_confidence)
        if self.joiner:
            decoder = partial(self.joiner.decode, decoder, settings.least_join_confidence)
        return tag_passages(passages, self.language, tagset, transitions, emit, decoder)

    def transitions(self) -> Transitions:
        """Return the blended transition scores."""
        own = self.network.crf.as_transitions()
        if not self.blended_crf:
            return own
        other = self.blended_crf.crf.transitions
        return Transitions(
            self.blended_crf.blend(own.start, other.start),
            self.blended_crf.blend(own.between, other.between),
            self.blended_crf.blend(own.end, other.end),
        )

    def emit(self, batch: Sequence[TokenizedSentence]) -> Floats:
        """Return the blended emission scores (steps, batch, tags)."""
        scores = self.network.emissions(self.network.inputs.encode_all(batch))
        return (
            self.blended_crf.blend(scores, self.blended_crf.crf.emit(batch))
            if self.blended_crf
            else scores
        )

    def store(self) -> StoredModel:
        """Serialise the model. Every key is part of the file format.

        `lessons` holds the training sentences' fingerprints. `partner`, `missed` and `share` hold
        the blended CRF, its `stale_sentences` and its `weight`.
        """
        inputs, tagset = self.network.inputs, self.network.tagset
        description: dict[str, object] = {
            "language": self.language,
            "scheme": tagset.scheme.name,
            "tags": list(tagset.tags),
            "settings": asdict(inputs.settings),
            "seed": self.history.seed,
            "vectors": self.history.vectors,
        }
        # Pretrained tables are most of the size, and half precision loses nothing of them.
        weights = {
            _NETWORK_PREFIX + name: (values if values.requires_grad else values.half()).numpy(
                force=True
            )
            for name, values in self.network.named_parameters()
        }
        arrays: dict[str, NDArray[Any]] = {
            "vocabularies": json_array({name: list(v) for name, v in inputs.vocabularies.items()}),
            "lessons": np.array(sorted(self.history.examples), dtype=np.uint32),
        }
        if self.blended_crf:
            description["partner"], crf_arrays = self.blended_crf.crf.state()
            description |= {
                "missed": self.blended_crf.stale_sentences,
                "share": self.blended_crf.weight,
            }
            arrays |= {_CRF_PREFIX + name: array for name, array in crf_arrays.items()}
        if self.joiner:
            arrays |= {_JOINER_PREFIX + name: array for name, array in asdict(self.joiner).items()}
        return pack(self.model, description, weights | arrays)

    @classmethod
    def load(cls, stored: StoredModel) -> "NetworkTagger":
        arrays, description = unpack(stored), stored.description
        settings = NetworkSettings(**description["settings"])
        vocabularies = {
            name: Vocabulary().extended(keys)
            for name, keys in from_json_array(arrays["vocabularies"]).items()
        }
        tagset = TagSet(MODEL_SCHEMES[description["scheme"]], description["tags"])
        # A model trained on a GPU must also run on a PC without one.
        device = choose_device("cpu" if settings.device == "cpu" else "auto")
        network = Network(InputEncoder(settings, vocabularies), tagset, device)
        network.load_state_dict(
            {name: torch.tensor(arrays[_NETWORK_PREFIX + name]) for name in network.state_dict()}
        )
        history = TrainingHistory(
            description["seed"], description["vectors"], frozenset(arrays["lessons"].tolist())
        )
        blended_crf = None
        if "partner" in description:
            crf = CrfTagger.from_state(description["partner"], _under(_CRF_PREFIX, arrays))
            blended_crf = BlendedCrf(crf, description["missed"], description["share"])
        joiner = Joiner(**_under(_JOINER_PREFIX, arrays)) if tagset.scheme is SEGMENTS else None
        model, language = description["model"], description["language"]
        return cls(model, language, network.eval(), blended_crf, history, joiner)


def _under(prefix: str, arrays: Arrays) -> Arrays:
    return {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}
