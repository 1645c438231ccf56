"""Which sentences to label next. Imports no torch."""

from cner_model.selection.default import Default
from cner_model.selection.doubt import Doubt, measure
from cner_model.selection.plain import LeastConfidence, MarginalEntropy, Random
from cner_model.selection.strategy import Candidate, Pick, Strategy

STRATEGIES: dict[str, Strategy] = {
    strategy.name: strategy
    for strategy in (Default(), Random(), LeastConfidence(), MarginalEntropy())
}

__all__ = ["STRATEGIES", "Candidate", "Doubt", "Pick", "Strategy", "measure"]
