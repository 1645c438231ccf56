"""A trained network as a `Tagger`, and its stored form."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from cner_model.crf.decode import Tokenized, tag_passages
from cner_model.crf.lattice import Floats, Transitions
from cner_model.crf.tagset import TagSet
from cner_model.layers.settings import NetworkSettings
from cner_model.schemes import SCHEMES
from cner_model.storage import from_json_array, json_array, pack, unpack
from cner_model.tagger import Prediction, StoredModel, Tagger
from cner_model.taggers.feature_crf.tagger import CrfTagger
from cner_model.taggers.neural.devices import chosen_device
from cner_model.taggers.neural.inputs import Inputs, Vocabulary
from cner_model.taggers.neural.network import Network
from cner_model.text import Language, Passage

_WEIGHTS, _PARTNER = "network.", "partner."


@dataclass(frozen=True, slots=True)
class History:
    """What a retrain needs to know about the runs before it."""

    seed: int
    vectors: int
    """A checksum of the pretrained vectors, to which the weights are tuned."""
    examples: frozenset[int]
    """The fingerprints of the sentences last trained on."""


@dataclass(frozen=True, slots=True)
class BlendedCrf:
    """A feature CRF over the network's tags. The weighted mean of their scores is a CRF again."""

    crf: CrfTagger
    missed: int
    """Sentences that have come, gone or changed since it was trained."""
    share: float

    def blend(self, own: Floats, partners: Floats) -> Floats:
        return own + self.share * (partners - own)


@dataclass(eq=False)
class NetworkTagger(Tagger):
    model: str
    language: Language
    network: Network
    partner: BlendedCrf | None
    history: History

    def tag(self, passages: Sequence[Passage]) -> list[Prediction]:
        moves = self.network.crf.as_transitions()
        if self.partner:
            other = self.partner.crf.transitions
            moves = Transitions(
                self.partner.blend(moves.start, other.start),
                self.partner.blend(moves.between, other.between),
                self.partner.blend(moves.end, other.end),
            )
        predicted = tag_passages(passages, self.language, self.network.tagset, moves, self.emit)
        return list(map(self._likely, predicted))

    def _likely(self, prediction: Prediction) -> Prediction:
        """The best path can hold an entity that is more often wrong than right."""
        least = self.network.inputs.settings.least_confidence
        kept = tuple(one for one in prediction.entities if (one.confidence or 0) >= least)
        return (
            prediction
            if len(kept) == len(prediction.entities)
            else replace(prediction, entities=kept)
        )

    def emit(self, batch: Sequence[Tokenized]) -> Floats:
        inputs = self.network.inputs
        scores = self.network.emissions([inputs.encode(one) for one in batch])
        return self.partner.blend(scores, self.partner.crf.emit(batch)) if self.partner else scores

    def store(self) -> StoredModel:
        inputs, tagset = self.network.inputs, self.network.tagset
        description: dict[str, object] = {
            "language": self.language,
            "scheme": tagset.scheme.name,
            "tags": list(tagset.tags),
            "settings": asdict(inputs.settings),
            "seed": self.history.seed,
            "vectors": self.history.vectors,
        }
        # Pretrained tables are most of the size, and came in half precision.
        weights = {
            _WEIGHTS + name: (values if values.requires_grad else values.half()).numpy(force=True)
            for name, values in self.network.named_parameters()
        }
        arrays: dict[str, NDArray[Any]] = {
            "vocabularies": json_array({name: list(v) for name, v in inputs.vocabularies.items()}),
            "lessons": np.array(sorted(self.history.examples), dtype=np.uint32),
        }
        if self.partner:
            description["partner"], partners = self.partner.crf.state()
            description |= {"missed": self.partner.missed, "share": self.partner.share}
            arrays |= {_PARTNER + name: array for name, array in partners.items()}
        return pack(self.model, description, weights | arrays)

    @classmethod
    def load(cls, stored: StoredModel) -> "NetworkTagger":
        arrays, described = unpack(stored), stored.description
        settings = NetworkSettings(**described["settings"])
        vocabularies = {
            name: Vocabulary().extended(keys)
            for name, keys in from_json_array(arrays["vocabularies"]).items()
        }
        tagset = TagSet(SCHEMES[described["scheme"]], described["tags"])
        # A model trained on a GPU must also serve on a PC without one.
        device = chosen_device("cpu" if settings.device == "cpu" else "auto")
        network = Network(Inputs(settings, vocabularies), tagset, device)
        network.load_state_dict(
            {name: torch.tensor(arrays[_WEIGHTS + name]) for name in network.state_dict()}
        )
        history = History(
            described["seed"], described["vectors"], frozenset(arrays["lessons"].tolist())
        )
        partner = None
        if "partner" in described:
            partners = {
                name.removeprefix(_PARTNER): arrays[name]
                for name in arrays
                if name.startswith(_PARTNER)
            }
            crf = CrfTagger.from_state(described["partner"], partners)
            partner = BlendedCrf(crf, described["missed"], described["share"])
        return cls(described["model"], described["language"], network.eval(), partner, history)
