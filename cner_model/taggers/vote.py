"""The `vote` model: a majority vote of the feature CRF, the LSTM-CRF and the full network."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from statistics import fmean

import numpy as np

from cner_model.catalogue import load_tagger, settings_of, train_tagger
from cner_model.settings import apply_overrides, one_of
from cner_model.storage import pack, unpack
from cner_model.tagger import Prediction, StoredModel, Tagger, TrainConfig, TrainData
from cner_model.taggers.feature_crf.fitting import CrfSettings
from cner_model.taggers.neural.settings import without_encoder
from cner_model.text import Entity, Passage, Progress, no_progress
from cner_model.text.records import in_reading_order


@dataclass(frozen=True, slots=True)
class VoteSettings:
    """The vote's own setting. It also accepts the settings of its voters."""

    full: str = one_of("default", "paper")
    """The model to use as the full attention-CNN-LSTM-CRF."""


class VoteTagger(Tagger):
    """Keeps the entities that most of its voters predict."""

    def __init__(self, voters: Sequence[Tagger]) -> None:
        self.language = voters[0].language
        self.voters = [voter.fast() for voter in voters]

    def tag(self, passages: Sequence[Passage]) -> list[Prediction]:
        by_passage = zip(*(voter.tag(passages) for voter in self.voters), strict=True)
        return [majority(predicted) for predicted in by_passage]

    def store(self) -> StoredModel:
        stored = [voter.store() for voter in self.voters]
        return pack(
            "vote",
            {"language": self.language, "voters": [one.description for one in stored]},
            {str(index): np.frombuffer(one.weights, np.uint8) for index, one in enumerate(stored)},
        )


def majority(predicted: Sequence[Prediction]) -> Prediction:
    """Combine predictions for one passage, keeping each entity that most of them contain.

    An entity's confidence is the mean over the predictions that contain it.
    """
    votes: defaultdict[Entity, list[float]] = defaultdict(list)
    for prediction in predicted:
        for entity in prediction.entities:
            votes[entity].append(entity.confidence or 0.0)
    return Prediction(
        in_reading_order(
            replace(entity, confidence=fmean(confidences))
            for entity, confidences in votes.items()
            if 2 * len(confidences) > len(predicted)
        ),
        np.mean([prediction.entropy for prediction in predicted], axis=0).tolist(),
        fmean(prediction.log_probability for prediction in predicted),
    )


def train(
    config: TrainConfig,
    train_data: TrainData,
    previous: Tagger | None = None,
    progress: Progress = no_progress,
) -> VoteTagger:
    """Train the three voters, each continuing from its predecessor in `previous` if it can."""
    configs = list(map(without_encoder, voter_configs(config)))
    earlier = previous.voters if isinstance(previous, VoteTagger) else [None] * len(configs)
    pairs = zip(configs, earlier, strict=True)
    return VoteTagger([train_tagger(one, train_data, before, progress) for one, before in pairs])


def settings_for(config: TrainConfig) -> dict[str, object]:
    """Return the settings of all voters. Where the networks differ, the full one's is given."""
    lstm_crf, full, crf = voter_configs(config)
    return settings_of(lstm_crf) | settings_of(full) | settings_of(crf) | {"full": full.model}


def load(stored: StoredModel) -> VoteTagger:
    arrays = unpack(stored)
    return VoteTagger(
        [
            load_tagger(StoredModel(description, arrays[str(index)].tobytes()))
            for index, description in enumerate(stored.description["voters"])
        ]
    )


def voter_configs(config: TrainConfig) -> list[TrainConfig]:
    """Return each voter's configuration. The CRF gets its own settings, the networks the rest."""
    rest = dict(config.settings)
    own, of_crf = (
        {one.name: rest.pop(one.name) for one in fields(kind) if one.name in rest}
        for kind in (VoteSettings, CrfSettings)
    )
    return [
        replace(config, model="lstm-crf", settings=rest),
        replace(config, model=apply_overrides(VoteSettings(), own).full, settings=rest),
        replace(config, model="crf", settings=of_crf),
    ]
