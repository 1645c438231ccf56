"""The linear model and the network, as they predict and are stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cner_model.classifier.hashing import BUCKETS, Buckets
from cner_model.storage import Arrays

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

HOPELESS = -5.5
"""The network is neither trained on nor asked about a candidate with lower log odds than this."""


def probability(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


@dataclass(frozen=True, eq=False)
class Linear:
    """A weight for each hashed feature."""

    weights: Floats

    def scores(self, groups: Sequence[Buckets]) -> Floats:
        """Return what each group of features adds to each candidate's log odds."""
        return np.column_stack([self.weights[group].sum(axis=1) for group in groups])

    def arrays(self) -> Arrays:
        used = np.flatnonzero(self.weights).astype(np.int32)
        return {"linear.buckets": used, "linear.weights": self.weights[used]}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Linear | None":
        if "linear.buckets" not in arrays:
            return None
        weights = np.zeros(BUCKETS, np.float32)
        weights[arrays["linear.buckets"]] = arrays["linear.weights"]
        return cls(weights)


@dataclass(frozen=True, eq=False)
class Network:
    """Several perceptrons with two hidden layers, whose mean output is added to a score."""

    mean: Floats
    scale: Floats
    first: Floats
    """[member, input, hidden]"""
    first_bias: Floats
    second: Floats
    """[member, hidden, hidden]"""
    second_bias: Floats
    output: Floats
    """[member, hidden, 1]"""

    def correction(self, inputs: Floats) -> Floats:
        """Return what to add to each candidate's log odds."""
        scaled = ((inputs - self.mean) / self.scale).astype(np.float32)
        hidden = np.maximum(scaled @ self.first + self.first_bias, 0)
        hidden = np.maximum(hidden @ self.second + self.second_bias, 0)
        corrections: Floats = (hidden @ self.output).mean(axis=0)[:, 0]
        return corrections

    def arrays(self) -> Arrays:
        return {f"network.{one.name}": getattr(self, one.name) for one in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Network | None":
        if "network.mean" not in arrays:
            return None
        return cls(*(arrays[f"network.{one.name}"] for one in fields(cls)))


@dataclass(frozen=True, eq=False)
class Classifier:
    """The linear model, and the network if there were enough examples for one."""

    linear: Linear
    network: Network | None
    threshold: float
    """The confidence from which a candidate is best proposed."""

    def confidences(
        self,
        features: Sequence[Buckets],
        prior: Floats | float,
        network_inputs: Callable[[Floats], Floats],
    ) -> Floats:
        """Return the probability of each candidate. `network_inputs` takes the linear `scores`."""
        by_group = self.linear.scores(features)
        scores = prior + by_group.sum(axis=1)
        hopeful = scores > HOPELESS
        if self.network and hopeful.any():
            scores[hopeful] += self.network.correction(network_inputs(by_group)[hopeful])
        return probability(scores)

    def arrays(self) -> Arrays:
        network = self.network.arrays() if self.network else {}
        return {**self.linear.arrays(), **network, "threshold": np.array([self.threshold])}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Classifier | None":
        linear = Linear.from_arrays(arrays)
        if linear is None:
            return None
        return cls(linear, Network.from_arrays(arrays), arrays["threshold"].item())
