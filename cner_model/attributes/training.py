"""Train the model that predicts attribute values."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from cner_model.attributes.cues import CueReader
from cner_model.attributes.features import entity_features, value_features
from cner_model.attributes.model import AttributeModel, LearnedAttribute, chances, prior
from cner_model.classifier.fitting import Tick, assign_folds, fit_linear
from cner_model.classifier.model import Flags, Floats, Linear
from cner_model.text import Language, Message, Progress, Record, no_progress
from cner_model.text.passages import by_sentence, confirmed_entities
from cner_model.text.records import in_reading_order

_LEADS = (0.0, 0.2, 0.4, 0.6, 0.8)
_NEVER = 1.0
_STANDARD_ERRORS = 2.0
"""How clearly the learner must beat the cues on held-out examples before it may overrule them."""
_MOST_ROWS = 200_000
"""Each example takes a row for each value. More than this would cost time and add little."""


class _Example(NamedTuple):
    """One confirmed entity's value of one attribute."""

    record: int
    sentence: int
    label: str
    features: Sequence[str]
    cued: str
    value: str


def train_attributes(
    records: Iterable[Record],
    cues: CueReader,
    language: Language,
    progress: Progress = no_progress,
) -> AttributeModel:
    """Train on records whose `confirmed` ranges are those confirmed for attributes."""
    tick: Tick = partial(progress, Message("Learning attributes"))
    learned, weights = [], []
    for name, found in sorted(_examples(list(records), cues, language, tick).items()):
        labels = {one.label for one in found if one.value}
        examples = [one for one in found if one.label in labels]
        if examples:
            attribute, linear = _learn(name, examples, tick)
            learned.append(attribute)
            weights.append(linear.weights)
    # An attribute's name is part of its features, so one table holds the weights of them all.
    return AttributeModel(
        learned, Linear(np.sum(weights, 0)) if weights else None, cues.fingerprint
    )


def _examples(
    records: Sequence[Record], cues: CueReader, language: Language, tick: Tick
) -> dict[str, list[_Example]]:
    examples: defaultdict[str, list[_Example]] = defaultdict(list)
    for number, record in enumerate(records):
        tick(number, len(records))
        entities, confirmed = in_reading_order(record.entities), set(confirmed_entities(record))
        in_use = {name for one in confirmed for name in one.attributes}
        for span, shown in by_sentence(record.text, language, entities):
            if not any(one in confirmed and cues.attributes(one.label) for one in shown):
                continue
            described = entity_features(record.text, span, shown)
            proposed = cues.propose(record.text, span, shown)
            for entity, features, cued in zip(shown, described, proposed, strict=True):
                for name in cues.attributes(entity.label) if entity in confirmed else ():
                    # A record without the attribute may be older than it, and so rejects no cue.
                    if name in in_use or name not in cued:
                        values = cued.get(name, ""), entity.attributes.get(name, "")
                        example = _Example(number, span.start, entity.label, features, *values)
                        examples[name].append(example)
    return examples


def _learn(name: str, examples: Sequence[_Example], tick: Tick) -> tuple[LearnedAttribute, Linear]:
    labels = sorted({one.label for one in examples})
    values = sorted({"", *(one.value for one in examples), *(one.cued for one in examples)})
    examples = examples[:: 1 + len(examples) * len(values) // _MOST_ROWS]
    cued = [one.cued for one in examples]
    folds = assign_folds(*np.array([(one.record, one.sentence) for one in examples]).T)
    gold = np.array([values.index(one.value) for one in examples])
    linear, scores = fit_linear(
        value_features([one.features for one in examples], cued, name, values),
        (gold[:, None] == np.arange(len(values))).ravel(),
        np.repeat(folds, len(values)),
        prior(cued, values).ravel(),
        tick,
    )
    held_out = chances(scores, cued, values)
    usual = _usual_value([one.value for one in examples if not one.cued])
    plain = np.array([values.index(cue or usual) for cue in cued])
    best = held_out.argmax(axis=1)
    lead = held_out.max(axis=1) - held_out[np.arange(len(plain)), plain]
    has_cue = np.array(list(map(bool, cued)))
    trusted_from = [
        _trusted_lead(lead[some], (best == gold)[some], (plain == gold)[some])
        for some in (~has_cue, has_cue)
    ]
    return LearnedAttribute(name, labels, values, usual, trusted_from), linear


def _usual_value(uncued: Sequence[str]) -> str:
    """Return the value that most entities without a cue have, if that is beyond doubt."""
    for value, count in Counter(uncued).most_common(1):
        if _is_clear_gain(count, len(uncued) - count):
            return value
    return ""


def _trusted_lead(lead: Floats, is_right: Flags, was_right: Flags) -> float:
    """Return the lead above which the learner did best, if it clearly beat the plain values."""
    gains = {_NEVER: 0}
    for least in _LEADS:
        wins, losses = int(is_right[lead > least].sum()), int(was_right[lead > least].sum())
        if _is_clear_gain(wins, losses):
            gains[least] = wins - losses
    return max(gains, key=lambda least: (gains[least], least))


def _is_clear_gain(wins: int, losses: int) -> bool:
    """A sign test."""
    return wins > 0 and bool(wins - losses >= _STANDARD_ERRORS * (wins + losses) ** 0.5)
