"""The terms that people have coded, and what they show about other terms."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cner_model.classifier.model import Integers
from cner_model.codes.grams import Associations, Entries, GramIndex, Weights, matches, unit_rows
from cner_model.codes.terminology import Concept


class CodedTerm(NamedTuple):
    """The concepts that a term was most often given under one label."""

    term: str
    """As `folded` spells it."""
    label: str
    concepts: Sequence[Concept]
    """Empty if the term was confirmed, but never coded."""
    confidence: float


class CodedTerms:
    """Indexes of some coded terms and of their concepts."""

    def __init__(self, terms: Sequence[CodedTerm]) -> None:
        self.concepts = list(
            {concept.key: concept for one in terms for concept in one.concepts}.values()
        )
        self.numbers = {concept.key: number for number, concept in enumerate(self.concepts)}
        self.terms = GramIndex(unit_rows([one.term for one in terms]))
        self.names = GramIndex(unit_rows([one.name for one in self.concepts]))
        given = [(row, self.numbers[c.key]) for row, one in enumerate(terms) for c in one.concepts]
        self.given = Entries.distinct(*np.array(given, np.int64).reshape(-1, 2).T)
        """The concepts of each term."""
        self.uses = np.bincount(self.given.items, minlength=len(self.concepts))
        self.sizes = np.bincount(self.given.rows, minlength=len(terms))
        own, of_names = Entries.grams(self.terms.units), Entries.grams(self.names.units)
        places, which = matches(of_names.rows, self.given.items)
        named = Entries.distinct(self.given.rows[which], of_names.items[places])
        own_keys, named_keys = (rows << 32 | items for rows, items in (own, named))
        is_new = ~np.isin(named_keys, own_keys, assume_unique=True)
        self.implied_concepts = Associations(own, self.given, 0.03)
        self.implied_grams = Associations(
            own, Entries(named.rows[is_new], named.items[is_new]), 0.1
        )
        """The grams that a term's grams bring into its concepts' names, as 癌 brings 恶性肿瘤."""
        kept, counts = np.unique(named.items[~is_new], return_counts=True)
        self._kept = Weights(kept, counts.astype(float))

    def importance(self, grams: Integers) -> np.ndarray:
        """Return how often each gram of a term is in its concepts' names, as 左 seldom is."""
        shares: np.ndarray = (self._kept.of(grams) + 1.2) / (self.terms.counts.of(grams) + 2)
        return shares
