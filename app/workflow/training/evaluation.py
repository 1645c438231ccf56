"""Score a model on held-out sentences, with bootstrap intervals."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import astuple
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.workflow.models.scores import Evaluation, HeldOut, Predicted
from cner_model.calibration import Outcome
from cner_model.text import Mention, Passage
from cner_model.text.scoring import Counts, Scores, mentions, strict_counts

FEWEST_ENTITIES = 30
FEWEST_SENTENCES = 10
_FEWEST_GROUPS = 10
_RESAMPLES = 1000
_TOLERATED_LOSS = 0.01
"""Two models that are much alike can differ surely yet slightly; the newer knows more labels."""


def evaluate(held_out: Sequence[HeldOut], predicted: Predicted, assisted: int = 0) -> Evaluation:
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
        assisted,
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
