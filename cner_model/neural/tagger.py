"""A trained network as a `Tagger`, and its stored form."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
import torch

from cner_model.networks.lattice import Floats
from cner_model.neural.inputs import Inputs, Vocabulary
from cner_model.neural.network import Network, chosen_device
from cner_model.neural.reading import Tokenized, tag_passages
from cner_model.neural.settings import NetworkSettings
from cner_model.neural.tagset import TagSet
from cner_model.neural.terms import Terms
from cner_model.schemes import SCHEMES
from cner_model.storage import from_json_array, json_array, pack, unpack
from cner_model.tagger import StoredModel, Tagger, Tagging
from cner_model.text import Language, Passage

_WEIGHTS = "network."


@dataclass(frozen=True, slots=True)
class History:
    """What a retrain needs to know about the runs before it."""

    vectors: int
    """A checksum of the pretrained vectors, to which the weights are tuned."""
    lessons: frozenset[int]
    """The fingerprints of the sentences last trained on."""


@dataclass(eq=False)
class NetworkTagger(Tagger):
    model: str
    language: Language
    network: Network
    terms: Terms
    history: History

    def tag(self, passages: Sequence[Passage]) -> list[Tagging]:
        transitions = self.network.crf.as_transitions()
        return tag_passages(passages, self.language, self.network.tagset, transitions, self.emit)

    def emit(self, batch: Sequence[Tokenized]) -> Floats:
        return self.network.emissions(
            [self.network.inputs.encode(one, self.terms) for one in batch]
        )

    def store(self) -> StoredModel:
        inputs, tagset = self.network.inputs, self.network.tagset
        description = {
            "language": self.language,
            "scheme": tagset.scheme.name,
            "tags": list(tagset.tags),
            "settings": asdict(inputs.settings),
            "vectors": self.history.vectors,
        }
        # Pretrained tables are most of the size, and came in half precision.
        weights = {
            _WEIGHTS + name: (values if values.requires_grad else values.half()).numpy(force=True)
            for name, values in self.network.named_parameters()
        }
        arrays = {
            "vocabularies": json_array({name: list(v) for name, v in inputs.vocabularies.items()}),
            "terms": json_array(self.terms.kinds),
            "lessons": np.array(sorted(self.history.lessons), dtype=np.uint32),
        }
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
        terms = Terms(from_json_array(arrays["terms"]))
        history = History(described["vectors"], frozenset(arrays["lessons"].tolist()))
        return cls(described["model"], described["language"], network.eval(), terms, history)
