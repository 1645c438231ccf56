"""Train the model that ranks concepts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from cner_model.classifier.fitting import FOLDS, Tick, fit_weights
from cner_model.classifier.model import Flags
from cner_model.classifier.two_stages import Rivals, fit_classifier
from cner_model.codes.coded_terms import CodedTerm
from cner_model.codes.features import Described
from cner_model.codes.model import CodeModel
from cner_model.codes.rivals import network_inputs
from cner_model.codes.terminology import Concept, Terminology, folded
from cner_model.text import Message, Progress, Record, no_progress
from cner_model.text.links import codes_of
from cner_model.text.passages import confirmed_entities

_PARTS = 2 * FOLDS
_MOST_EXAMPLES = 6000
"""Further terms are remembered, but the classifier gains little from them."""


def train_codes(
    records: Iterable[Record],
    terminologies: Sequence[Terminology],
    progress: Progress = no_progress,
) -> CodeModel:
    """Train on records whose `confirmed` ranges are those confirmed for codes."""
    tick: Tick = partial(progress, Message("Learning codes"))
    terms = _coded_terms(records)
    examples = _examples(terms, terminologies, tick)
    if not examples:
        return CodeModel(terms)
    weights = fit_weights(
        np.vstack([one.measures for _, _, one in examples]),
        np.concatenate([_right(term, one) for term, _, one in examples]),
        np.concatenate([one.prior for _, _, one in examples]),
        tick,
    )
    rivals = [
        Rivals(short.features, short.prior, _right(term, short), partial(network_inputs, short))
        for term, _, one in examples
        for short in [one.shortlist(weights)]
    ]
    folds = np.repeat([fold for _, fold, _ in examples], [len(one.right) for one in rivals])
    wanted = sum(len(term.concepts) for term, _, _ in examples)
    missed = max(0, wanted - sum(int(one.right.sum()) for one in rivals))
    return CodeModel(terms, (weights, fit_classifier(rivals, folds, missed, tick)))


def _right(term: CodedTerm, described: Described) -> Flags:
    wanted = {concept.key for concept in term.concepts}
    return np.array([concept.key in wanted for concept in described.concepts])


def _coded_terms(records: Iterable[Record]) -> list[CodedTerm]:
    """Return the distinct terms of the labels that have codes, each with its usual concepts."""
    codings: defaultdict[tuple[str, str], Counter[tuple[Concept, ...]]] = defaultdict(Counter)
    for record in records:
        codes = codes_of(record)
        for entity in confirmed_entities(record):
            term = folded(entity.surface(record.text, ""))
            codings[term, entity.label][tuple(sorted(set(codes.get(entity.id, ()))))] += 1
    coded_labels = {label for (_, label), counts in codings.items() if any(counts)}
    terms = []
    for (term, label), counts in codings.items():
        if label in coded_labels:
            usual = max(counts, key=lambda concepts: (bool(concepts), counts[concepts]))
            confidence = (counts[usual] + 1.8) / (counts.total() + 2)
            terms.append(CodedTerm(term, label, usual, confidence))
    return terms


def _examples(
    terms: Sequence[CodedTerm], terminologies: Sequence[Terminology], tick: Tick
) -> list[tuple[CodedTerm, int, Described]]:
    """Describe each term as a model would that had not seen it, and give it a fold."""
    examples: list[tuple[CodedTerm, int, Described]] = []
    for part in range(min(_PARTS, len(terms))):
        others = CodeModel([one for at, one in enumerate(terms) if at % _PARTS != part])
        for term in terms[part::_PARTS]:
            tick(len(examples), min(len(terms), _MOST_EXAMPLES))
            if described := others.describe(term.term, term.label, terminologies):
                examples.append((term, part % FOLDS, described))
            if len(examples) == _MOST_EXAMPLES:
                return examples
    return examples
