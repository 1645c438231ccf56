"""Average a simulation's results over the seeds, and compare the strategies in tables."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, stdev
from typing import NamedTuple

from app.experiments.simulate import SimulationPoint
from app.experiments.tables import markdown_table

BASELINE = "random"
NEAR_FULL_TRAINING = 1.5


@dataclass(frozen=True, slots=True)
class BudgetResult:
    """The results of one strategy at one budget. Efforts are means over the seeds."""

    budget: float
    characters: float
    actions: float
    scores: Sequence[float]
    """The F1 of each seed, in percent."""

    @property
    def f1(self) -> float:
        return fmean(self.scores)


Curves = dict[str, list[BudgetResult]]


def mean_curves(points: Sequence[SimulationPoint]) -> Curves:
    """Group the points into one learning curve for each strategy."""
    groups: dict[tuple[str, float], list[SimulationPoint]] = {}
    for point in points:
        groups.setdefault((point.strategy, point.budget), []).append(point)
    curves: Curves = {}
    for (strategy, budget), seeds in groups.items():
        characters, actions = (
            fmean(one.characters for one in seeds),
            fmean(one.actions for one in seeds),
        )
        mean = BudgetResult(budget, characters, actions, [100 * one.f1 for one in seeds])
        curves.setdefault(strategy, []).append(mean)
    return curves


def has_several_seeds(curves: Curves) -> bool:
    return any(len(curve[0].scores) > 1 for curve in curves.values())


def standard_error(values: Sequence[float]) -> float:
    return stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0.0


class Effort(NamedTuple):
    """What a strategy spends to reach a score."""

    budget: float
    actions: float
    is_bound: bool
    """Whether the first budget was already enough, so that less might do."""


def effort_reaching(curve: Sequence[BudgetResult], f1: float) -> Effort | None:
    """Return the effort at which the curve first reaches this F1, interpolating linearly."""
    if curve[0].f1 >= f1:
        return Effort(curve[0].budget, curve[0].actions, curve[0].f1 > f1)
    for before, after in pairwise(curve):
        if after.f1 >= f1:
            share = (f1 - before.f1) / (after.f1 - before.f1)
            budget = before.budget + share * (after.budget - before.budget)
            return Effort(budget, before.actions + share * (after.actions - before.actions), False)
    return None


def summary(curves: Curves, full_f1: float | None) -> str:
    """Return Markdown tables of F1, correction actions and the effort needed for target scores."""
    budgets = [f"{mean.budget:g}%" for mean in next(iter(curves.values()))]
    heading = ["characters read", *budgets]
    scores = [
        [name, *(_format_mean(one.scores) for one in curve)] for name, curve in curves.items()
    ]
    scores += [
        [f"{name} - {BASELINE}", *map(_paired_difference, curve, curves[BASELINE])]
        for name, curve in curves.items()
        if BASELINE in curves and name != BASELINE
    ]
    actions = [[name, *(f"{one.actions:.0f}" for one in curve)] for name, curve in curves.items()]
    spread = " (mean ± standard error over the seeds)" if has_several_seeds(curves) else ""
    tables = [
        markdown_table(f"Strict F1{spread}", heading, scores),
        markdown_table("Correction actions", heading, actions),
    ]
    if targets := _targets(curves, full_f1):
        heading = ["to reach F1", "strategy", "characters", "saved", "correction actions", "saved"]
        rows = [
            [f"{f1:.2f}: {target}", name, *_effort_cells(curve, curves.get(BASELINE), f1)]
            for target, f1 in targets.items()
            for name, curve in curves.items()
        ]
        title = f"Effort needed, interpolated, and the share saved against {BASELINE}"
        tables.append(markdown_table(title, heading, rows))
    return "\n".join(tables)


def _targets(curves: Curves, full_f1: float | None) -> dict[str, float]:
    targets = {}
    if BASELINE in curves:
        last = curves[BASELINE][-1]
        targets[f"{BASELINE} at {last.budget:g}%"] = last.f1
    if full_f1 is not None:
        near = f"{NEAR_FULL_TRAINING} below full training ({100 * full_f1:.2f})"
        targets[near] = 100 * full_f1 - NEAR_FULL_TRAINING
    return targets


def _effort_cells(
    curve: Sequence[BudgetResult], baseline: Sequence[BudgetResult] | None, f1: float
) -> list[str]:
    """Format the characters and actions needed, each with its saving if both efforts are known."""
    ours = effort_reaching(curve, f1)
    if ours is None:
        return [f"over {curve[-1].budget:g}%", "", f"over {curve[-1].actions:.0f}", ""]
    theirs = effort_reaching(baseline, f1) if baseline and baseline is not curve else None
    or_less, or_more = (" or less", " or more") if ours.is_bound else ("", "")
    savings = ["", ""]
    if theirs and not theirs.is_bound:
        pairs = (ours.budget, theirs.budget), (ours.actions, theirs.actions)
        savings = [f"{1 - spent / full:.0%}{or_more}" if full else "" for spent, full in pairs]
    return [f"{ours.budget:.1f}%{or_less}", savings[0], f"{ours.actions:.0f}{or_less}", savings[1]]


def _paired_difference(ours: BudgetResult, theirs: BudgetResult) -> str:
    """Format the mean difference in F1, paired by seed since a seed fixes the pool and dev set."""
    return _format_mean(
        [one - other for one, other in zip(ours.scores, theirs.scores, strict=True)], "+"
    )


def _format_mean(values: Sequence[float], sign: str = "") -> str:
    mean = f"{fmean(values):{sign}.2f}"
    return f"{mean} ± {standard_error(values):.2f}" if len(values) > 1 else mean
