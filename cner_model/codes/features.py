"""Describe how well each candidate concept fits a term."""

from typing import NamedTuple

import numpy as np

from cner_model.classifier.hashing import Buckets, Hashes, buckets, hashes, joined
from cner_model.classifier.model import Flags, Floats, Integers
from cner_model.codes.candidates import Candidates, Query
from cner_model.codes.grams import GramIndex, pairs_of
from cner_model.codes.terminology import Concept

_SHORTLIST = 25


class Described(NamedTuple):
    """The candidates of one term, ready for the classifier."""

    concepts: list[Concept]
    features: list[Buckets]
    measures: Floats
    prior: Floats
    """The log odds from the measures alone. Before anything is learned, a formula gives them."""
    explains: Floats
    """[candidate, unit of the term]: the unit's share of the term, if the name has the unit."""
    units: Integers

    def shortlist(self, weights: Floats) -> "Described":
        """Add the learned weights of the measures to the prior, and keep the best candidates."""
        prior = self.prior + self.measures @ weights[:-1] + weights[-1]
        kept = np.argsort(-prior, kind="stable")[:_SHORTLIST]
        return Described(
            [self.concepts[one] for one in kept],
            [group[kept] for group in self.features],
            self.measures[kept],
            prior[kept],
            self.explains[kept],
            self.units[kept],
        )


class _Comparison:
    """Which units, or which pairs of units, a term and each of some names have in common."""

    def __init__(self, query: Query, term: Integers, names: Integers, index: GramIndex) -> None:
        self.term, self.names = term, names
        self.name_weights = index.rarity(names) * (names > 0)
        self.term_weights = index.rarity(term) * (term > 0)
        self.importance = self.term_weights * query.important.of(term)
        self.in_term, self.implied = query.literal.of(names), query.expanded.of(names)
        self.in_name = (names[:, :, None] == term).any(axis=1) & (term > 0)
        self.of_name = _share(self.implied, self.name_weights)
        self.of_term = _share(self.in_name, self.importance)

    def shares(self) -> list[Floats]:
        plain = _share(self.in_term, self.name_weights), _share(self.in_name, self.term_weights)
        return [self.of_name, self.of_term, self.of_name * self.of_term, *plain]

    def added(self, most: int) -> Hashes:
        """Return the rarest grams of each name that the term lacks."""
        return _heaviest(self.names * (self.in_term == 0), self.name_weights, most)

    def dropped(self, most: int) -> Hashes:
        """Return the most important grams of the term that each name lacks."""
        return _heaviest(self.term * ~self.in_name, self.importance, most)


def describe(query: Query, candidates: Candidates, index: GramIndex) -> Described:
    """Compare the term with each name. `index` tells how rare a gram is."""
    concepts, names, evidence = candidates
    units = _Comparison(query, query.units, names, index)
    pairs = _Comparison(query, query.pairs, pairs_of(names), index)
    length = (names > 0).sum(axis=1)
    is_inside = (units.in_term.sum(axis=1) == length) & (pairs.in_term.sum(axis=1) == length - 1)
    is_same = is_inside & (length == len(query.units) - 1)
    measures = np.column_stack([_measures(units, pairs), evidence, is_inside, is_same])
    of_name, of_term = (
        (2 * units.of_name + pairs.of_name) / 3,
        (2 * units.of_term + pairs.of_term) / 3,
    )
    prior = -7.5 + 5 * of_name + 3 * of_term + 2 * is_same + evidence @ [0, 2, 1, 1, 2]
    identity, added, dropped = hashes(one.key for one in concepts), units.added(5), units.dropped(6)
    shapes = hashes(f"{one.system} {one.bare_code[:1]} {len(one.code)}" for one in concepts)
    replaced = [_crossed(added[:, :4], dropped), _crossed(identity[:, None], dropped[:, :4])]
    features = [
        buckets("concept", [identity, shapes]),
        buckets("added", [added, pairs.added(4)]),
        buckets("dropped", [dropped]),
        buckets("replaced", replaced),
    ]
    explains = units.in_name * units.importance / (units.importance.sum() + 1e-6)
    return Described(
        concepts, features, measures.astype(np.float32), prior, explains.astype(np.float32), names
    )


def _measures(units: _Comparison, pairs: _Comparison) -> Floats:
    rows, length = np.arange(len(units.names)), (units.names > 0).sum(axis=1)
    places = np.arange(len(units.term))
    first = np.where(pairs.in_name, places, len(places)).min(axis=1)
    last = np.where(pairs.in_name, places, 0).max(axis=1)
    unexplained = units.name_weights * (1 - units.implied)
    amounts = [
        unexplained.sum(axis=1),
        unexplained.max(axis=1),
        (units.name_weights * units.in_term).sum(axis=1),
        (units.importance * ~units.in_name).sum(axis=1),
        length,
        np.full(len(rows), len(places)),
        # How scattered the name's pairs are in the term.
        np.maximum(last - first + 1 - pairs.in_name.sum(axis=1), 0),
    ]
    shares = [
        np.where(units.names > 0, units.implied, 1).min(axis=1),
        units.in_term[:, 0],
        units.implied[rows, length - 1],
        first / len(places),
    ]
    return np.column_stack([*units.shares(), *pairs.shares(), *shares, *map(np.log1p, amounts)])


def _share(found: Floats | Flags, weights: Floats) -> Floats:
    share: Floats = ((found * weights).sum(axis=-1) + 1e-6) / (weights.sum(axis=-1) + 2e-6)
    return share


def _heaviest(grams: Integers, weights: Floats, most: int) -> Hashes:
    """Return the heaviest grams of each row, padded with zeros."""
    order = np.argsort(-((grams > 0) * weights), axis=1, kind="stable")[:, :most]
    chosen = np.zeros((len(grams), most), np.uint64)
    chosen[:, : order.shape[1]] = np.take_along_axis(grams, order, axis=1)
    return chosen


def _crossed(left: Hashes, right: Hashes) -> Hashes:
    left, right = left[:, :, None], right[:, None, :]
    return (joined(left, right) * ((left > 0) & (right > 0))).reshape(len(left), -1)
