"""Replay a labelled corpus under several strategies and seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from app.experiments.corpora import Corpora
from app.experiments.progress import with_title
from app.experiments.replay import Replay, split_pools
from cner_model.active_learning import strategy_named
from cner_model.catalogue import check_config, train_tagger
from cner_model.tagger import Tagger, TrainConfig, TrainData
from cner_model.text import CnerError, Progress
from cner_model.text.scoring import Counts, mentions, strict_counts


@dataclass(frozen=True, slots=True)
class SimulationPlan:
    config: TrainConfig
    strategies: Sequence[str]
    seeds: Sequence[int]
    budgets: Sequence[float]
    """Percentages of the training corpus's characters, rising."""
    retrain_between: bool


@dataclass(frozen=True, slots=True)
class SimulationPoint:
    strategy: str
    seed: int
    budget: float
    characters: int
    """Those of dev sentences count too, as do their sentences and actions."""
    sentences: int
    actions: int
    f1: float
    """Strict, from 0 to 1, on the test corpus."""


def check_plan(plan: SimulationPlan) -> None:
    for name in plan.strategies:
        strategy_named(name)
    check_config(plan.config)


def simulate(
    corpora: Corpora, plan: SimulationPlan, progress: Progress
) -> Iterator[list[SimulationPoint]]:
    """The points of each seed in turn."""
    for seed in plan.seeds:
        pools = split_pools(corpora, seed)
        if not pools.train:
            raise CnerError("Every labelled record is held out as dev. Give some to train on.")
        passages = [*pools.train, *(sentence.passage for sentence in pools.dev)]
        characters = sum(len(passage.text) for passage in passages)
        cache: dict[str, bytes] = {}
        points = []
        for strategy in map(strategy_named, plan.strategies):
            config = replace(plan.config, seed=seed)
            replay = Replay(
                pools, strategy, config, cache, with_title(progress, strategy.name, seed)
            )
            for budget in plan.budgets:
                replay.label_until(characters * budget / 100, plan.retrain_between)
                assert replay.tagger
                cost = replay.characters, len(replay.train) + len(replay.dev), replay.actions
                points.append(
                    SimulationPoint(strategy.name, seed, budget, *cost, _f1(corpora, replay.tagger))
                )
        yield points


def full_training_f1(corpora: Corpora, plan: SimulationPlan, progress: Progress) -> float:
    """With every sentence labelled, and none drawn for dev."""
    train_data = TrainData(corpora.passages(), unlabelled=corpora.pretraining_text())
    config = replace(plan.config, seed=plan.seeds[0])
    return _f1(corpora, train_tagger(config, train_data, None, with_title(progress, "100%")))


def _f1(corpora: Corpora, tagger: Tagger) -> float:
    counts = (
        strict_counts(mentions(text, gold), mentions(text, predicted))
        for text, gold, predicted in corpora.gold_and_predicted(tagger)
    )
    return sum(counts, Counts()).f1
