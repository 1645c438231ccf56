"""Scores on held-out sentences, with how far they can be trusted."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.workflow.training.calibration import Outcome
from cner_model.text import Entity, Mention, Message, Passage
from cner_model.text.scoring import Breakdown, Counts, Scores, mentions, strict_counts

FEWEST_ENTITIES = 30
FEWEST_SENTENCES = 10
_FEWEST_GROUPS = 10
_RESAMPLES = 1000

Predicted = Sequence[Sequence[Entity]]
"""A model's entities for each held-out sentence, in order."""


class HeldOut(NamedTuple):
    passage: Passage
    group: Hashable
    """The patient or record, whose sentences are too alike to count as independent."""
    record_id: str = ""
    start: int = 0


@dataclass(frozen=True, slots=True)
class Evaluation:
    sentences: int
    scores: Scores
    interval: tuple[float, float] | None
    """Of strict F1, at 95%. None when there is too little to tell."""
    label_intervals: Mapping[str, tuple[float, float]]
    """For the labels with enough to tell."""

    @property
    def overall(self) -> Counts:
        return self.scores.strict.overall

    @property
    def summary(self) -> Message:
        size = Message(
            "{entities} entities in {sentences} sentences",
            entities=self.overall.gold,
            sentences=self.sentences,
        )
        if self.interval is None:
            return Message("too little to tell ({size})", size=size)
        f1, low, high = (f"{100 * share:.1f}" for share in (self.overall.f1, *self.interval))
        return Message(
            "F1 {f1} (95% interval {low} to {high}; {size})", f1=f1, low=low, high=high, size=size
        )

    def as_json(self) -> dict[str, object]:
        return {
            "sentences": self.sentences,
            "interval": self.interval,
            "label_intervals": self.label_intervals,
            "strict": _breakdown_json(self.scores.strict),
            "relaxed": _breakdown_json(self.scores.relaxed),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Evaluation":
        scores = Scores(_breakdown_from(stored["strict"]), _breakdown_from(stored["relaxed"]))
        interval = stored["interval"] and tuple(stored["interval"])
        by_label = {label: tuple(one) for label, one in stored["label_intervals"].items()}
        return cls(stored["sentences"], scores, interval, by_label)


def evaluate(held_out: Sequence[HeldOut], predicted: Predicted) -> Evaluation:
    scores = Scores()
    for one, entities in zip(held_out, predicted, strict=True):
        scores.add(one.passage.text, one.passage.entities, entities)
    readings = _readings(held_out, predicted)
    by_label = {label: _interval(_only(label, readings)) for label in scores.strict.by_label}
    told = {label: interval for label, interval in by_label.items() if interval}
    return Evaluation(len(held_out), scores, _interval(readings), told)


def is_clearly_worse(held_out: Sequence[HeldOut], new: Predicted, old: Predicted) -> bool:
    """Whether the whole 95% interval of the paired difference in F1 lies below zero."""
    after, before = _readings(held_out, new), _readings(held_out, old)
    return _is_enough(after) and _central(_resampled_f1(after) - _resampled_f1(before))[1] < 0


def outcomes(passages: Iterable[Passage], predicted: Predicted) -> list[Outcome]:
    found = []
    for passage, entities in zip(passages, predicted, strict=True):
        gold = set(mentions(passage.text, passage.entities))
        found += [
            Outcome(one.confidence or 0.0, one.mention(passage.text) in gold) for one in entities
        ]
    return found


class _Reading(NamedTuple):
    unit: Hashable
    """What the bootstrap draws as one."""
    gold: list[Mention]
    predicted: list[Mention]


def _readings(held_out: Sequence[HeldOut], predicted: Predicted) -> list[_Reading]:
    by_group = len({one.group for one in held_out}) >= _FEWEST_GROUPS
    return [
        _Reading(
            group if by_group else position,
            mentions(passage.text, passage.entities),
            mentions(passage.text, entities),
        )
        for position, ((passage, group, *_), entities) in enumerate(
            zip(held_out, predicted, strict=True)
        )
    ]


def _only(label: str, readings: Sequence[_Reading]) -> list[_Reading]:
    def kept(side: list[Mention]) -> list[Mention]:
        return [mention for mention in side if mention.label == label]

    return [_Reading(one.unit, kept(one.gold), kept(one.predicted)) for one in readings]


def _is_enough(readings: Sequence[_Reading]) -> bool:
    sizes = [len(one.gold) for one in readings if one.gold]
    return len(sizes) >= FEWEST_SENTENCES and sum(sizes) >= FEWEST_ENTITIES


def _interval(readings: Sequence[_Reading]) -> tuple[float, float] | None:
    return _central(_resampled_f1(readings)) if _is_enough(readings) else None


def _resampled_f1(readings: Sequence[_Reading]) -> NDArray[np.float64]:
    """A bootstrap whose draws depend on the sentences alone, which pairs it between models."""
    units: defaultdict[Hashable, Counts] = defaultdict(Counts)
    for one in readings:
        units[one.unit] += strict_counts(one.gold, one.predicted)
    counts = np.array([astuple(unit) for unit in units.values()], dtype=float)
    random = np.random.default_rng(0)
    draws = (random.integers(len(counts), size=len(counts)) for _ in range(_RESAMPLES))
    sums = np.array([counts[drawn].sum(axis=0) for drawn in draws])
    f1: NDArray[np.float64] = 2 * sums[:, 0] / np.maximum(1, sums[:, 1] + sums[:, 2])
    return f1


def _central(samples: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.percentile(samples, [2.5, 97.5]).tolist()
    return low, high


def _breakdown_json(breakdown: Breakdown) -> dict[str, object]:
    return {
        "labels": {label: astuple(counts) for label, counts in breakdown.by_label.items()},
        "contiguous": astuple(breakdown.contiguous),
        "discontiguous": astuple(breakdown.discontiguous),
    }


def _breakdown_from(stored: Mapping[str, Any]) -> Breakdown:
    by_label = {label: Counts(*counts) for label, counts in stored["labels"].items()}
    return Breakdown(
        defaultdict(Counts, by_label),
        Counts(*stored["contiguous"]),
        Counts(*stored["discontiguous"]),
    )
