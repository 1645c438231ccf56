"""Rank the concepts that a term may stand for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cner_model.codes.terminology import Concept, Terminology, folded
from cner_model.storage import from_json_array, json_array, pack, unpack
from cner_model.tagger import StoredModel


class RankedConcept(NamedTuple):
    concept: Concept
    confidence: float
    is_proposed: bool
    """Whether it is among the codes that the model would give the term."""


class CodeModel:
    """Ranks concepts for a term. Made without arguments, it goes by the names alone."""

    def __init__(self, coded: Mapping[str, Sequence[Concept]] | None = None) -> None:
        self._coded = dict(coded or {})

    def rank(
        self, term: str, label: str, terminologies: Sequence[Terminology], limit: int = 5
    ) -> list[RankedConcept]:
        """Return the best `limit` concepts, or all of the proposed ones if those are more."""
        ranked = [RankedConcept(one, 0.95, True) for one in self._coded.get(folded(term), ())]
        for terminology in terminologies:
            for one in terminology.search(term, limit) if terminology.serves(label) else ():
                is_same = not ranked and folded(one.name) == folded(term)
                if len(ranked) < limit and all(one.key != other.concept.key for other in ranked):
                    ranked.append(RankedConcept(one, 0.9 if is_same else 0.1, is_same))
        return ranked

    def prepare(self, terminologies: Sequence[Terminology]) -> None:
        """Build the indexes that the first `rank` would otherwise build. Any thread may call it."""
        for terminology in terminologies:
            terminology.prepare()

    def store(self) -> StoredModel:
        return pack("codes", {}, {"coded": json_array(self._coded)})

    @classmethod
    def load(cls, stored: StoredModel) -> "CodeModel":
        coded = from_json_array(unpack(stored)["coded"])
        return cls({term: [Concept(*one) for one in some] for term, some in coded.items()})
