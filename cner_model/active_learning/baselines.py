"""The standard strategies, which score each sentence independently of the others."""

import math
from abc import abstractmethod
from collections.abc import Iterator

from cner_model.active_learning.strategy import Pick, RankingRequest, Strategy, random_draw
from cner_model.active_learning.uncertainty import Uncertainty, entropies
from cner_model.text import Message


class RandomOrder(Strategy):
    """Ranks sentences in a random order that depends only on their text and the seed."""

    name = "random"
    uses_uncertainty = False

    def rank(self, request: RankingRequest) -> Iterator[Pick]:
        draws = [random_draw(candidate.text, request.seed) for candidate in request.pool]
        for position in sorted(range(len(draws)), key=draws.__getitem__, reverse=True):
            yield Pick(position, draws[position], Message("Picked at random"))


class _MostUncertain(Strategy):
    """Ranks sentences by one uncertainty score. Untagged sentences come last, in random order."""

    def rank(self, request: RankingRequest) -> Iterator[Pick]:
        scores = {
            position: max(0.0, self.score(candidate.uncertainty))
            for position, candidate in enumerate(request.pool)
            if candidate.uncertainty
        }
        for position in sorted(scores, key=scores.__getitem__, reverse=True):
            yield Pick(position, scores[position], self.reason(scores[position]))
        for pick in RandomOrder().rank(request):
            if pick.position not in scores:
                yield pick._replace(score=0.0)

    @abstractmethod
    def score(self, uncertainty: Uncertainty) -> float: ...

    @abstractmethod
    def reason(self, score: float) -> Message: ...


class LeastConfidence(_MostUncertain):
    """Puts first the sentence whose best tag sequence has the lowest probability."""

    name = "least-confidence"

    def score(self, uncertainty: Uncertainty) -> float:
        return -math.expm1(uncertainty.log_probability)

    def reason(self, score: float) -> Message:
        return Message(
            "The model is {percent}% sure of the whole sentence", percent=round(100 * (1 - score))
        )


class MarginalEntropy(_MostUncertain):
    """Puts first the sentence with the highest mean entropy per character."""

    name = "entropy"

    def score(self, uncertainty: Uncertainty) -> float:
        return float(entropies(uncertainty.quantised_entropy).sum()) / max(
            1, len(uncertainty.quantised_entropy)
        )

    def reason(self, score: float) -> Message:
        return Message("The model is less sure of this sentence than of the later ones")
