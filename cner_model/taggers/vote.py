"""The per-entity majority of the feature CRF, the LSTM-CRF and the full network."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from statistics import fmean

import numpy as np

from cner_model.catalogue import load_tagger, settings_of, train_tagger
from cner_model.settings import one_of, overridden
from cner_model.storage import pack, unpack
from cner_model.tagger import Material, Recipe, StoredModel, Tagger, Tagging
from cner_model.taggers.feature_crf.crfsuite import Settings as CrfSettings
from cner_model.text import Entity, Passage, Progress, unwatched
from cner_model.text.records import in_reading_order


@dataclass(frozen=True, slots=True)
class Settings:
    full: str = one_of("default", "paper")
    """Which attention-CNN-LSTM-CRF votes."""


class VoteTagger(Tagger):
    def __init__(self, voters: Sequence[Tagger]) -> None:
        self.language = voters[0].language
        self.voters = voters

    def tag(self, passages: Sequence[Passage]) -> list[Tagging]:
        ballots = zip(*(voter.tag(passages) for voter in self.voters), strict=True)
        return [majority(taggings) for taggings in ballots]

    def store(self) -> StoredModel:
        stored = [voter.store() for voter in self.voters]
        return pack(
            "vote",
            {"language": self.language, "voters": [one.description for one in stored]},
            {str(seat): np.frombuffer(one.weights, np.uint8) for seat, one in enumerate(stored)},
        )


def majority(taggings: Sequence[Tagging]) -> Tagging:
    """The entities that most of the taggings hold, with the mean confidence of those."""
    votes: defaultdict[Entity, list[float]] = defaultdict(list)
    for tagging in taggings:
        for entity in tagging.entities:
            votes[entity].append(entity.confidence or 0.0)
    return Tagging(
        in_reading_order(
            replace(entity, confidence=fmean(confidences))
            for entity, confidences in votes.items()
            if 2 * len(confidences) > len(taggings)
        ),
        np.mean([tagging.entropy for tagging in taggings], axis=0).tolist(),
        fmean(tagging.log_probability for tagging in taggings),
    )


def train(
    recipe: Recipe,
    material: Material,
    previous: Tagger | None = None,
    progress: Progress = unwatched,
) -> VoteTagger:
    recipes = voter_recipes(recipe)
    earlier = previous.voters if isinstance(previous, VoteTagger) else [None] * len(recipes)
    pairs = zip(recipes, earlier, strict=True)
    return VoteTagger([train_tagger(one, material, before, progress) for one, before in pairs])


def settings_for(recipe: Recipe) -> dict[str, object]:
    """Where the two networks differ, the full one's values."""
    plain, full, crf = voter_recipes(recipe)
    return settings_of(plain) | settings_of(full) | settings_of(crf) | {"full": full.model}


def load(stored: StoredModel) -> VoteTagger:
    arrays = unpack(stored)
    return VoteTagger(
        [
            load_tagger(StoredModel(description, arrays[str(seat)].tobytes()))
            for seat, description in enumerate(stored.description["voters"])
        ]
    )


def voter_recipes(recipe: Recipe) -> list[Recipe]:
    """The CRF gets its own settings, and both networks get the rest."""
    rest = dict(recipe.settings)
    own, of_crf = (
        {one.name: rest.pop(one.name) for one in fields(kind) if one.name in rest}
        for kind in (Settings, CrfSettings)
    )
    return [
        replace(recipe, model="lstm-crf", settings=rest),
        replace(recipe, model=overridden(Settings(), own).full, settings=rest),
        replace(recipe, model="crf", settings=of_crf),
    ]
