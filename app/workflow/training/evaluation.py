"""Scores on held-out sentences, with how far they can be trusted."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import partial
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
_TOLERATED_LOSS = 0.01
"""Two models that are much alike can differ surely yet slightly; the newer knows more labels."""
_INTERVALS = ("interval", "contiguous_interval", "discontiguous_interval")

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
    contiguous_interval: tuple[float, float] | None
    discontiguous_interval: tuple[float, float] | None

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
            **{name: getattr(self, name) for name in _INTERVALS},
            "label_intervals": self.label_intervals,
            "strict": _breakdown_json(self.scores.strict),
            "relaxed": _breakdown_json(self.scores.relaxed),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Evaluation":
        scores = Scores(_breakdown_from(stored["strict"]), _breakdown_from(stored["relaxed"]))
        intervals = {name: stored[name] and tuple(stored[name]) for name in _INTERVALS}
        by_label = {label: tuple(one) for label, one in stored["label_intervals"].items()}
        return cls(stored["sentences"], scores, label_intervals=by_label, **intervals)


def evaluate(held_out: Sequence[HeldOut], predicted: Predicted) -> Evaluation:
    scores = Scores()
    for one, entities in zip(held_out, predicted, strict=True):
        scores.add(one.passage.text, one.passage.entities, entities)
    readings = _readings(held_out, predicted)
    by_label = {
        label: interval
        for label in scores.strict.by_label
        if (interval := _interval(readings, partial(_has_label, label)))
    }
    return Evaluation(
        len(held_out),
        scores,
        _interval(readings, lambda mention: True),
        by_label,
        _interval(readings, lambda mention: len(mention.fragments) == 1),
        _interval(readings, lambda mention: len(mention.fragments) > 1),
    )


def is_clearly_worse(held_out: Sequence[HeldOut], new: Predicted, old: Predicted) -> bool:
    """Whether it loses a point of F1, and the 95% interval of the paired loss excludes zero."""
    after, before = _readings(held_out, new), _readings(held_out, old)
    if not _is_enough(after):
        return False
    losses = _resampled_f1(before) - _resampled_f1(after)
    return float(losses.mean()) >= _TOLERATED_LOSS and _central(losses)[0] > 0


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


def _has_label(label: str, mention: Mention) -> bool:
    return mention.label == label


def _is_enough(readings: Sequence[_Reading]) -> bool:
    sizes = [len(one.gold) for one in readings if one.gold]
    return len(sizes) >= FEWEST_SENTENCES and sum(sizes) >= FEWEST_ENTITIES


def _interval(
    readings: Sequence[_Reading], counts: Callable[[Mention], bool]
) -> tuple[float, float] | None:
    kept = [
        _Reading(unit, list(filter(counts, gold)), list(filter(counts, predicted)))
        for unit, gold, predicted in readings
    ]
    return _central(_resampled_f1(kept)) if _is_enough(kept) else None


def _resampled_f1(readings: Sequence[_Reading]) -> NDArray[np.float64]:
    """A bootstrap whose draws depend on the sentences alone, which pairs it between models."""
    units: defaultdict[Hashable, Counts] = defaultdict(Counts)
    for one in readings:
        units[one.unit] += strict_counts(one.gold, one.predicted)
    counts = np.array([astuple(unit) for unit in units.values()], dtype=float)
    drawn = np.random.default_rng(0).integers(len(counts), size=(_RESAMPLES, len(counts)))
    matched, gold, predicted = (column[drawn].sum(axis=1) for column in counts.T)
    f1: NDArray[np.float64] = 2 * matched / np.maximum(1, gold + predicted)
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
