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
from cner_model.text.layer_scoring import Item
from cner_model.text.scoring import Breakdown, Counts, Scores, mentions

FEWEST_ENTITIES = 30
FEWEST_SENTENCES = 10
_FEWEST_GROUPS = 10
_RESAMPLES = 1000
_TOLERATED_LOSS = 0.01
"""A smaller loss of F1 is accepted even if significant: the newer model has seen more labels."""


class ScoredSentence(NamedTuple):
    """The gold and predicted annotations of one sentence."""

    unit: Hashable
    """The patient, record or sentence that the bootstrap draws as a whole."""
    gold: Sequence[Mention | Item]
    predicted: Sequence[Mention | Item]


def evaluate(held_out: Sequence[HeldOut], predicted: Predicted, assisted: int = 0) -> Evaluation:
    """Score the predictions against gold. `assisted` counts the sentences that were left out."""
    scores = Scores()
    for one, entities in zip(held_out, predicted, strict=True):
        scores.add(one.passage.text, one.passage.entities, entities)
    sentences = _sentence_mentions(held_out, predicted)
    return Evaluation(
        len(held_out),
        scores,
        _interval(sentences, lambda mention: True),
        _label_intervals(sentences, scores.strict.by_label),
        _interval(sentences, lambda mention: len(mention.fragments) == 1),
        _interval(sentences, lambda mention: len(mention.fragments) > 1),
        assisted,
    )


def evaluate_items(sentences: Sequence[ScoredSentence], assisted: int = 0) -> Evaluation:
    """Score a layer other than entities. Its annotations match exactly or not at all."""
    strict = Breakdown()
    for _, gold, predicted in sentences:
        for label in {one.label for one in (*gold, *predicted)}:
            both = ([one for one in side if one.label == label] for side in (gold, predicted))
            strict.by_label[label] += _counts(*both)
    overall = _interval(sentences, lambda item: True)
    by_label = _label_intervals(sentences, strict.by_label)
    return Evaluation(len(sentences), Scores(strict), overall, by_label, None, None, assisted)


def is_clearly_worse(held_out: Sequence[HeldOut], new: Predicted, old: Predicted) -> bool:
    """Return whether the new entities are a clear loss against the old ones."""
    return is_clear_loss(_sentence_mentions(held_out, new), _sentence_mentions(held_out, old))


def is_clear_loss(after: Sequence[ScoredSentence], before: Sequence[ScoredSentence]) -> bool:
    """Return whether a point of F1 is lost, and the loss's 95% interval excludes zero."""
    if not _is_enough(after):
        return False
    losses = _resampled_f1(before) - _resampled_f1(after)
    return float(losses.mean()) >= _TOLERATED_LOSS and _central(losses)[0] > 0


def bootstrap_units(groups: Sequence[Hashable]) -> Sequence[Hashable]:
    """Return each sentence's patient or record, or with few of those the sentence itself."""
    return groups if len(set(groups)) >= _FEWEST_GROUPS else range(len(groups))


def outcomes(passages: Iterable[Passage], predicted: Predicted) -> list[Outcome]:
    """Return each predicted entity's confidence, and whether it is right."""
    found = []
    for passage, entities in zip(passages, predicted, strict=True):
        gold = set(mentions(passage.text, passage.entities))
        found += [
            Outcome(one.confidence or 0.0, one.mention(passage.text) in gold) for one in entities
        ]
    return found


def _sentence_mentions(held_out: Sequence[HeldOut], predicted: Predicted) -> list[ScoredSentence]:
    units = bootstrap_units([one.group for one in held_out])
    return [
        ScoredSentence(
            unit, mentions(passage.text, passage.entities), mentions(passage.text, found)
        )
        for unit, (passage, *_), found in zip(units, held_out, predicted, strict=True)
    ]


def _label_intervals(
    sentences: Sequence[ScoredSentence], labels: Iterable[str]
) -> dict[str, tuple[float, float]]:
    intervals = {label: _interval(sentences, partial(_has_label, label)) for label in labels}
    return {label: interval for label, interval in intervals.items() if interval}


def _counts(gold: Sequence[Mention | Item], predicted: Sequence[Mention | Item]) -> Counts:
    return Counts(len(set(gold) & set(predicted)), len(gold), len(predicted))


def _has_label(label: str, mention: Mention | Item) -> bool:
    return mention.label == label


def _is_enough(sentences: Sequence[ScoredSentence]) -> bool:
    sizes = [len(one.gold) for one in sentences if one.gold]
    return len(sizes) >= FEWEST_SENTENCES and sum(sizes) >= FEWEST_ENTITIES


def _interval(
    sentences: Sequence[ScoredSentence], counts: Callable[[Mention | Item], bool]
) -> tuple[float, float] | None:
    kept = [
        ScoredSentence(unit, list(filter(counts, gold)), list(filter(counts, predicted)))
        for unit, gold, predicted in sentences
    ]
    return _central(_resampled_f1(kept)) if _is_enough(kept) else None


def _resampled_f1(sentences: Sequence[ScoredSentence]) -> NDArray[np.float64]:
    """Return the F1 of each bootstrap sample.

    The draws depend only on the sentences, so the samples of two models are paired.
    """
    units: defaultdict[Hashable, Counts] = defaultdict(Counts)
    for one in sentences:
        units[one.unit] += _counts(one.gold, one.predicted)
    counts = np.array([astuple(unit) for unit in units.values()], dtype=float)
    drawn = np.random.default_rng(0).integers(len(counts), size=(_RESAMPLES, len(counts)))
    matched, gold, predicted = (column[drawn].sum(axis=1) for column in counts.T)
    f1: NDArray[np.float64] = 2 * matched / np.maximum(1, gold + predicted)
    return f1


def _central(samples: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.percentile(samples, [2.5, 97.5]).tolist()
    return low, high
