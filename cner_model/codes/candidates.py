"""Find the concepts that a term may stand for, and measure how well each fits it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from cner_model.classifier.model import Floats, Integers
from cner_model.codes.coded_terms import CodedTerms
from cner_model.codes.grams import GramIndex, Weights, best, matches, pairs_of, unit_rows
from cner_model.codes.terminology import Concept, Terminology

_FROM_TABLE, _FROM_USED, _NEIGHBOURS = 25, 12, 12

_indexes: WeakKeyDictionary[Terminology, GramIndex] = WeakKeyDictionary()


def index_of(terminology: Terminology) -> GramIndex:
    """Return the index of a terminology's names, which is built once and shared by all models."""
    if terminology not in _indexes:
        _indexes[terminology] = GramIndex(unit_rows([one.name for one in terminology.concepts]))
    return _indexes[terminology]


class Query:
    """A term's grams, with those that the coded terms show it to imply."""

    def __init__(self, term: str, coded: CodedTerms) -> None:
        self.term = term
        self.units = unit_rows([term])[0]
        self.pairs = pairs_of(self.units)
        grams = np.union1d(self.units, self.pairs)[1:].astype(np.int64)
        self.literal = Weights(grams, np.ones(len(grams)))
        self.important = Weights(grams, coded.importance(grams))
        implied = coded.implied_grams.strongest(grams)
        self.expanded = Weights.highest(
            np.append(grams, implied.keys), np.append(self.literal.values, implied.values)
        )
        self.implied_concepts = coded.implied_concepts.strongest(grams)

    def nearest(self, index: GramIndex, most: int) -> Integers:
        """Return the names that are most like the term, or that it most nearly contains."""
        literal, expanded = index.shared(self.important), index.shared(self.expanded)
        return np.concatenate(
            [best(literal / index.masses**0.5, most), best(expanded / (index.masses + 12), most)]
        )


class Candidates(NamedTuple):
    """The concepts to choose from for one term."""

    concepts: list[Concept]
    units: Integers
    """The units of their names."""
    evidence: Floats
    """What the coded terms say for each of them, in the columns of `_evidence`."""


def find_candidates(
    query: Query,
    terminologies: Sequence[Terminology],
    coded: CodedTerms,
    is_usable: Callable[[Concept], bool],
) -> Candidates:
    """Gather concepts from similar coded terms and from the terminologies, each name once."""
    evidence = _evidence(query, coded)
    used = [
        *query.nearest(coded.names, _FROM_USED).tolist(),
        *(number for column in evidence.T[1:4] for number in best(column, _FROM_USED).tolist()),
    ]
    found = [(coded.concepts[n], coded.names.units[n]) for n in dict.fromkeys(used)]
    # Of the codes that share a name, the most used is offered, or else the most detailed.
    found.sort(key=lambda one: -coded.uses[coded.numbers[one[0].key]])
    found = [one for one in found if is_usable(one[0])]
    for terminology in terminologies:
        index = index_of(terminology)
        rows = np.unique(query.nearest(index, _FROM_TABLE)).tolist()
        rows.sort(key=lambda row: -len(terminology.concepts[row].code))
        found += [(terminology.concepts[row], index.units[row]) for row in rows]
    distinct: dict[tuple[str, str], tuple[Concept, Integers]] = {}
    for concept, row in found:
        distinct.setdefault((concept.system, concept.name or concept.code), (concept, row))
    concepts = [concept for concept, _ in distinct.values()]
    units = np.zeros((len(concepts), max((len(row) for _, row in found), default=1)), np.int32)
    for padded, (_, row) in zip(units, distinct.values(), strict=True):
        padded[: len(row)] = row
    numbers = [coded.numbers.get(concept.key, -1) for concept in concepts]
    return Candidates(concepts, units[:, : units.any(axis=0).sum() + 1], evidence[numbers])


def _evidence(query: Query, coded: CodedTerms) -> Floats:
    """Return a row for each concept that has been used, and a last row of zeros for any other.

    The columns are how often it was used; how strongly a gram of the term implies it; how like
    this term its most similar term is; how much of one of its terms this one contains; and its
    share of the nearest terms' votes.
    """
    index = coded.terms
    shared = index.shared(query.literal)
    mass = index.rarity(query.literal.keys).sum() + 1e-6
    similarity = shared / np.sqrt(index.masses * mass)
    contained = shared / (index.masses + 2) / np.maximum(coded.sizes, 1) ** 0.5
    evidence = np.zeros((len(coded.concepts) + 1, 5))
    evidence[:-1, 0] = np.log1p(coded.uses)
    evidence[query.implied_concepts.keys, 1] = query.implied_concepts.values
    for column, scores in ((2, similarity), (3, contained)):
        rows = best(scores, 4 * _NEIGHBOURS)
        places, which = matches(coded.given.rows, rows)
        np.maximum.at(evidence[:, column], coded.given.items[places], scores[rows][which])
    rows = best(similarity, _NEIGHBOURS)
    places, which = matches(coded.given.rows, rows)
    votes = similarity[rows] ** 3
    np.add.at(evidence[:, 4], coded.given.items[places], votes[which] / (votes.sum() + 0.05))
    return evidence
