"""Predict the attribute values of given entities, from the cues and from confirmed values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cner_model.attributes.cues import CueReader
from cner_model.attributes.features import entity_features, value_features
from cner_model.classifier.model import Floats, Linear, probability
from cner_model.storage import pack, unpack
from cner_model.tagger import StoredModel
from cner_model.text import Entity, Fragment


class Choice(NamedTuple):
    """The value that is predicted for one attribute of an entity."""

    value: str
    """Empty if the attribute is best left unset."""
    confidence: float | None
    """None if nothing has been learned about the attribute, and the value is the cues' own."""


class LearnedAttribute(NamedTuple):
    """What is known of one attribute besides its weights."""

    name: str
    labels: Sequence[str]
    """The labels on which it has been set. For other labels the cues alone decide."""
    values: Sequence[str]
    """The values to choose from. The first is the empty one."""
    usual: str
    """The value where no cue applies and the learner is not trusted."""
    trusted_from: Sequence[float]
    """The learner's lead that overrules the usual value, and the one that overrules a cue."""


_CUE_LOG_ODDS = 4.0
"""How strongly a cue counts for its value before anything is learned."""


def prior(cued: Sequence[str], values: Sequence[str]) -> Floats:
    """Return the log odds of each value for each entity, from its cue alone."""
    is_cued = np.array([[cue == value for value in values] for cue in cued])
    has_cue = is_cued[:, 1:].any(axis=1, keepdims=True)
    log_odds: Floats = (is_cued - 0.5) * _CUE_LOG_ODDS * has_cue
    return log_odds


def chances(scores: Floats, cued: Sequence[str], values: Sequence[str]) -> Floats:
    """Turn the linear model's scores into each entity's probability of each value."""
    each = probability(scores.sum(axis=1).reshape(len(cued), -1) + prior(cued, values)) + 1e-6
    normalised: Floats = each / each.sum(axis=1, keepdims=True)
    return normalised


@dataclass(frozen=True, eq=False)
class AttributeModel:
    """Predicts attribute values. Made without arguments, it gives what the cues give."""

    learned: Sequence[LearnedAttribute] = ()
    linear: Linear | None = None
    cues: int = 0
    """The fingerprint of the cues that it was trained with."""

    def predict(
        self, text: str, span: Fragment, entities: Sequence[Entity], cues: CueReader
    ) -> list[dict[str, Choice]]:
        """Return the choices for each entity of one sentence, by the attribute's name."""
        proposed = cues.propose(text, span, entities)
        chosen = [{name: Choice(value, None) for name, value in one.items()} for one in proposed]
        if self.linear is None:
            return chosen
        described = entity_features(text, span, entities)
        for attribute in self.learned:
            name, values = attribute.name, attribute.values
            rows = [
                row
                for row, one in enumerate(entities)
                if one.label in attribute.labels
                and name in cues.attributes(one.label)
                and proposed[row].get(name, "") in values
            ]
            if not rows:
                continue
            cued = [proposed[row].get(name, "") for row in rows]
            features = value_features([described[row] for row in rows], cued, name, values)
            scores = self.linear.scores(features)
            for row, cue, each in zip(rows, cued, chances(scores, cued, values), strict=True):
                allowed = ("", *cues.attributes(entities[row].label)[name])
                by_value = {one: float(each[at]) for at, one in enumerate(values) if one in allowed}
                chosen[row][name] = self._choose(attribute, by_value, cue, cues)
        return chosen

    def store(self) -> StoredModel:
        description = {"learned": self.learned, "cues": self.cues}
        return pack("attributes", description, self.linear.arrays() if self.linear else {})

    @classmethod
    def load(cls, stored: StoredModel) -> "AttributeModel":
        arrays = unpack(stored)
        learned = [LearnedAttribute(*one) for one in stored.description["learned"]]
        return cls(learned, Linear.from_arrays(arrays), stored.description["cues"])

    def _choose(
        self, attribute: LearnedAttribute, by_value: dict[str, float], cue: str, cues: CueReader
    ) -> Choice:
        plain = cue or (attribute.usual if attribute.usual in by_value else "")
        best = max(by_value, key=by_value.__getitem__)
        is_trusted = by_value[best] - by_value[plain] > attribute.trusted_from[bool(cue)]
        # A cue that the lead has added since training must take effect at once.
        value = best if is_trusted and (not cue or cues.fingerprint == self.cues) else plain
        return Choice(value, by_value[value])
