"""Score the candidates of a sentence, and add the likely ones to its prediction."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cner_model.calibration import log_odds
from cner_model.crf.decode import Decoder, as_entities, by_character
from cner_model.crf.lattice import Floats, Lattice
from cner_model.crf.tagset import TagSet
from cner_model.schemes.scheme import to_character_offsets
from cner_model.tagger import Prediction
from cner_model.taggers.joins.candidates import Candidate, CandidateFinder
from cner_model.taggers.joins.features import describe, words_of
from cner_model.text import Fragment, Mention
from cner_model.text.records import in_reading_order
from cner_model.text.tokens import TokenizedSentence

_WEIGHT = 0.65
"""The weight of the joiner's log odds, and of the CRF's. It is under 1 as the two overlap."""
_UNDECIDED = 0.3
_LIKELY = 0.5


@dataclass(frozen=True)
class Joiner:
    """A logistic regression on a candidate's words, whose odds are combined with the CRF's.

    The names of the fields are keys in stored models.
    """

    features: NDArray[np.uint32]
    weights: NDArray[np.float32]
    terms: NDArray[np.uint32]
    """The `term_hashes` of the labelled entities."""

    @cached_property
    def _weight_of(self) -> dict[int, float]:
        return dict(zip(self.features.tolist(), self.weights.tolist(), strict=True))

    @cached_property
    def _term_set(self) -> frozenset[int]:
        return frozenset(self.terms.tolist())

    def probabilities(self, sentence: TokenizedSentence, candidates: Sequence[Candidate]) -> Floats:
        """Return the probability that each candidate is an entity."""
        words, weight_of = words_of(sentence), self._weight_of
        own = [
            sum(weight_of.get(name, 0) for name in describe(words, one.mention, self._term_set))
            for one in candidates
        ]
        of_crf = list(map(log_odds, _crf_probabilities(candidates)))
        scores = _WEIGHT * np.add(of_crf, own)
        return 0.5 + 0.5 * np.tanh(scores / 2)

    def decode(
        self,
        contiguous: Decoder,
        least_confidence: float,
        lattice: Lattice,
        tagset: TagSet,
        sentences: Sequence[TokenizedSentence],
    ) -> list[Prediction]:
        """Decode the contiguous entities, and add the candidates with enough confidence."""
        predictions = contiguous(lattice, tagset, sentences)
        for row, candidates in CandidateFinder(tagset).find(lattice).items():
            predictions[row] = self._joined(
                predictions[row], sentences[row], candidates, least_confidence
            )
        return predictions

    def _joined(
        self,
        prediction: Prediction,
        sentence: TokenizedSentence,
        candidates: Sequence[Candidate],
        least_confidence: float,
    ) -> Prediction:
        probabilities = self.probabilities(sentence, candidates).clip(1e-9, 1 - 1e-9)
        entropies = -probabilities * np.log(probabilities)
        entropies -= (1 - probabilities) * np.log1p(-probabilities)
        doubts = np.zeros(len(sentence.tokens))
        chosen: dict[Mention, float] = {}
        taken = [span for entity in prediction.entities for span in entity.fragments]
        for number in np.argsort(-probabilities, kind="stable"):
            mention = candidates[number].mention
            for start, end in mention.fragments:
                doubts[start:end] = np.maximum(doubts[start:end], entropies[number])
            if probabilities[number] < least_confidence or any(
                _are_rivals(mention, other) for other in chosen
            ):
                continue
            spans = to_character_offsets(sentence.tokens, mention).fragments
            if probabilities[number] >= _LIKELY or _has_free_end(spans, taken):
                chosen[mention] = float(probabilities[number])
                taken += spans
        return Prediction(
            in_reading_order({*prediction.entities, *as_entities(sentence, chosen)}),
            np.add(prediction.entropy, by_character(sentence, doubts.tolist())).tolist(),
            prediction.log_probability
            + float(np.log(np.maximum(probabilities, 1 - probabilities)).sum()),
        )


def _crf_probabilities(candidates: Sequence[Candidate]) -> list[float]:
    """Return the CRF's probabilities, lowered where being sure of the segments proves no join.

    Every segment belongs to some entity. So a likely candidate must be right if it alone uses one
    of its tokens, but is undecided if other likely ones use them all.
    """
    tokens = [
        [at for span in mention.fragments for at in range(*span)] * (probability > _UNDECIDED)
        for mention, probability in candidates
    ]
    users = Counter(at for used in tokens for at in used)
    return [
        _UNDECIDED if used and all(users[at] > 1 for at in used) else candidate.probability
        for candidate, used in zip(candidates, tokens, strict=True)
    ]


def _are_rivals(one: Mention, other: Mention) -> bool:
    """Tell whether two mentions are versions of one entity: each fragment overlaps the other's."""
    return len(one.fragments) == len(other.fragments) and all(
        map(Fragment.overlaps, one.fragments, other.fragments)
    )


def _has_free_end(spans: Sequence[Fragment], taken: Sequence[Fragment]) -> bool:
    """Tell whether the first or the last fragment is part of no likelier entity.

    An unlikely join of two fragments that other entities already use is nearly always wrong.
    """
    return any(not any(map(span.overlaps, taken)) for span in (spans[0], spans[-1]))
