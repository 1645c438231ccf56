"""Strategies that choose which sentences to label next. Imports no torch."""

from cner_model.active_learning.baselines import LeastConfidence, MarginalEntropy, RandomOrder
from cner_model.active_learning.default import DefaultStrategy
from cner_model.active_learning.strategy import Candidate, Pick, Strategy
from cner_model.active_learning.uncertainty import Uncertainty, measure
from cner_model.text import CnerError

STRATEGIES: dict[str, Strategy] = {
    strategy.name: strategy
    for strategy in (DefaultStrategy(), RandomOrder(), LeastConfidence(), MarginalEntropy())
}


def strategy_named(name: str) -> Strategy:
    """Return the strategy with this name, or raise an error that lists the choices."""
    if name not in STRATEGIES:
        raise CnerError(
            "There is no strategy “{name}”. Choose one of: {known}.",
            name=name,
            known=", ".join(STRATEGIES),
        )
    return STRATEGIES[name]


__all__ = [
    "STRATEGIES",
    "Candidate",
    "Pick",
    "Strategy",
    "Uncertainty",
    "measure",
    "strategy_named",
]
