"""Rank the concepts that a term may stand for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from numpy.typing import NDArray

from cner_model.classifier.model import Classifier, Floats, probability
from cner_model.codes.candidates import Query, find_candidates, index_of
from cner_model.codes.coded_terms import CodedTerm, CodedTerms
from cner_model.codes.features import Described, describe
from cner_model.codes.rivals import network_inputs
from cner_model.codes.terminology import Concept, Terminology, folded
from cner_model.storage import from_json_array, json_array, pack, unpack
from cner_model.tagger import StoredModel


class RankedConcept(NamedTuple):
    """A concept that is offered for a term."""

    concept: Concept
    confidence: float
    is_proposed: bool
    """Whether it is among the codes that the model would give the term."""


@dataclass(frozen=True, eq=False)
class CodeModel:
    """Ranks concepts for a term. Made without arguments, it goes by the names alone."""

    terms: Sequence[CodedTerm] = ()
    trained: tuple[Floats, Classifier] | None = None
    """The weights of the measures, which choose a shortlist, and the classifier that scores it."""

    def rank(
        self, term: str, label: str, terminologies: Sequence[Terminology], limit: int = 5
    ) -> list[RankedConcept]:
        """Return the best `limit` concepts, or all of the proposed ones if those are more.

        A term that has been coded is proposed the concepts that it was given, and no others.
        """
        known = self._by_term.get((folded(term), label))
        ranked = {
            one.key: RankedConcept(one, known.confidence, True)
            for one in (known.concepts if known else ())
            if known and self._is_usable(one, label, terminologies)
        }
        is_settled = bool(ranked) or (known is not None and not known.concepts)
        threshold = self.trained[1].threshold if self.trained else 0.5
        if not (is_settled and len(ranked) >= limit):
            for concept, confidence in self._scored(term, label, terminologies):
                if known and is_settled:
                    confidence *= 1 - known.confidence
                is_proposed = not is_settled and confidence >= threshold
                if is_proposed or len(ranked) < limit:
                    ranked.setdefault(concept.key, RankedConcept(concept, confidence, is_proposed))
        return list(ranked.values())

    def describe(
        self, term: str, label: str, terminologies: Sequence[Terminology]
    ) -> Described | None:
        """Find and describe a term's candidates, if it has any."""
        serving = [one for one in terminologies if one.serves(label)]
        if not (serving or label in self._systems):
            return None
        query = Query(term, self._coded)
        candidates = find_candidates(
            query, serving, self._coded, lambda one: self._is_usable(one, label, terminologies)
        )
        if not candidates.concepts:
            return None
        indexes = [*map(index_of, serving), self._coded.names]
        return describe(query, candidates, max(indexes, key=lambda index: len(index.units)))

    def prepare(self, terminologies: Sequence[Terminology]) -> None:
        """Build the indexes that the first `rank` would otherwise build. Any thread may call it."""
        for terminology in terminologies:
            index_of(terminology)
            terminology.get("")
        _ = self._coded, self._by_term, self._systems

    def store(self) -> StoredModel:
        arrays: dict[str, NDArray[Any]] = {"terms": json_array(self.terms)}
        if self.trained:
            arrays |= {"measures": self.trained[0], **self.trained[1].arrays()}
        return pack("codes", {}, arrays)

    @classmethod
    def load(cls, stored: StoredModel) -> "CodeModel":
        arrays = unpack(stored)
        terms = [
            CodedTerm(term, label, [Concept(*one) for one in concepts], confidence)
            for term, label, concepts, confidence in from_json_array(arrays["terms"])
        ]
        classifier = Classifier.from_arrays(arrays)
        return cls(terms, (arrays["measures"], classifier) if classifier else None)

    def _scored(
        self, term: str, label: str, terminologies: Sequence[Terminology]
    ) -> list[tuple[Concept, float]]:
        described = self.describe(term, label, terminologies)
        if described is None:
            return []
        confidences = probability(described.prior)
        if self.trained:
            described = described.shortlist(self.trained[0])
            inputs = partial(network_inputs, described)
            confidences = self.trained[1].confidences(described.features, described.prior, inputs)
        scored = zip(described.concepts, confidences.tolist(), strict=True)
        return sorted(scored, key=lambda one: -one[1])

    def _is_usable(
        self, concept: Concept, label: str, terminologies: Sequence[Terminology]
    ) -> bool:
        """Tell whether a concept that was once given may be offered for this label today."""
        for terminology in terminologies:
            if terminology.name == concept.system:
                return terminology.serves(label) and terminology.get(concept.code) is not None
        return concept.system in self._systems.get(label, ())

    @cached_property
    def _coded(self) -> CodedTerms:
        return CodedTerms(self.terms)

    @cached_property
    def _by_term(self) -> dict[tuple[str, str], CodedTerm]:
        return {(one.term, one.label): one for one in self.terms}

    @cached_property
    def _systems(self) -> dict[str, set[str]]:
        """The terminologies whose codes each label has been given."""
        systems = defaultdict(set)
        for one in self.terms:
            for concept in one.concepts:
                systems[one.label].add(concept.system)
        return dict(systems)
