"""Weigh a project's own model against the starting model, by the evidence behind each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cner_model.text.scoring import Counts

_USUAL_ERROR = 0.15
"""1 - F1 of a starting model whose card has no score."""
_LEAST_ERROR = 0.05
_FULLY_COUNTED = 100
"""So many examples count however the model does, since a model from fewer is no better."""
_USUAL_ENTITIES = 1000
"""The size of the training data of a starting model that has no card."""
_PRIOR_COUNT = 20
"""An error rate from fewer annotations than about this stays near the expected one."""


@dataclass(frozen=True, slots=True)
class Background:
    """What a model file's card says of one layer's model."""

    entities: int
    """The number that it was trained on."""
    held_out: Mapping[str, Counts]
    """Its results on its own project's dev and test sentences, by label."""

    @classmethod
    def of(cls, card: Mapping[str, Any]) -> "Background":
        held_out: dict[str, Counts] = {}
        for scores in card.get("scores", {}).values():
            for label, counts in scores["matched_gold_predicted"].items():
                held_out[label] = held_out.get(label, Counts()) + Counts(*counts)
        return cls(card.get("trained_on", {}).get("entities", _USUAL_ENTITIES), held_out)

    def entities_of(self, label: str, labels: int) -> float:
        """Estimate how many of the training entities had one label, out of so many labels."""
        gold = sum(one.gold for one in self.held_out.values())
        return self.entities * (self.held_out.get(label, Counts()).gold + 1) / (gold + labels)

    def own_share(self, own: float, starting: float, there: Counts, here: Counts) -> float:
        """Return the own model's share, from the examples of each and the starting one's results.

        Errors fall with about the square root of the data, so a model that makes twice as many
        here as it did there is as good as one trained here on a quarter of the examples.
        """
        overall = _error(sum(self.held_out.values(), Counts()), _USUAL_ERROR)
        expected = max(_error(there, overall), _LEAST_ERROR)
        discounted = starting * min(1.0, expected / _error(here, expected)) ** 2
        return own / (own + max(discounted, min(starting, _FULLY_COUNTED))) if own else 0.0


def _error(counts: Counts, expected: float) -> float:
    total = counts.gold + counts.predicted
    return (total - 2 * counts.matched + _PRIOR_COUNT * expected) / (total + _PRIOR_COUNT)
