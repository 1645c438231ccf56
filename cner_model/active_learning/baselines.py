"""The textbook strategies: each sentence is ranked by itself."""

import math
from abc import abstractmethod
from collections.abc import Iterator

from cner_model.active_learning.strategy import Pick, Request, Strategy, lottery
from cner_model.active_learning.uncertainty import Uncertainty, entropies
from cner_model.text import Message


class Random(Strategy):
    name = "random"
    reads_doubt = False

    def rank(self, request: Request) -> Iterator[Pick]:
        draws = [lottery(candidate.text, request.seed) for candidate in request.pool]
        for position in sorted(range(len(draws)), key=draws.__getitem__, reverse=True):
            yield Pick(position, draws[position], Message("Picked at random"))


class _MostUncertain(Strategy):
    """Sentences that no model has read come last, at random."""

    def rank(self, request: Request) -> Iterator[Pick]:
        scores = {
            position: max(0.0, self.score(candidate.doubt))
            for position, candidate in enumerate(request.pool)
            if candidate.doubt
        }
        for position in sorted(scores, key=scores.__getitem__, reverse=True):
            yield Pick(position, scores[position], self.reason(scores[position]))
        for pick in Random().rank(request):
            if pick.position not in scores:
                yield pick._replace(score=0.0)

    @abstractmethod
    def score(self, doubt: Uncertainty) -> float: ...

    @abstractmethod
    def reason(self, score: float) -> Message: ...


class LeastConfidence(_MostUncertain):
    name = "least-confidence"

    def score(self, doubt: Uncertainty) -> float:
        return -math.expm1(doubt.log_probability)

    def reason(self, score: float) -> Message:
        return Message(
            "The model is {percent}% sure of the whole sentence", percent=round(100 * (1 - score))
        )


class MarginalEntropy(_MostUncertain):
    name = "entropy"

    def score(self, doubt: Uncertainty) -> float:
        return float(entropies(doubt.levels).sum()) / max(1, len(doubt.levels))

    def reason(self, score: float) -> Message:
        return Message("The model hesitates more per character here than in later sentences")
