"""Which sentences to label next. Imports no torch."""

from cner_model.selection.default import Default
from cner_model.selection.doubt import Doubt, measure
from cner_model.selection.plain import LeastConfidence, MarginalEntropy, Random
from cner_model.selection.strategy import Candidate, Pick, Strategy
from cner_model.text import CnerError

STRATEGIES: dict[str, Strategy] = {
    strategy.name: strategy
    for strategy in (Default(), Random(), LeastConfidence(), MarginalEntropy())
}


def strategy_named(name: str) -> Strategy:
    if name not in STRATEGIES:
        raise CnerError(
            "There is no strategy “{name}”. Choose one of: {known}.",
            name=name,
            known=", ".join(STRATEGIES),
        )
    return STRATEGIES[name]


__all__ = ["STRATEGIES", "Candidate", "Doubt", "Pick", "Strategy", "measure", "strategy_named"]
