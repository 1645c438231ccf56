"""Simulate labelling a corpus under several strategies and seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from app.experiments.corpora import Corpora
from app.experiments.progress import with_title
from app.experiments.replay import Replay, split_pools
from cner_model.active_learning import strategy_named
from cner_model.catalogue import check_config, train_tagger
from cner_model.encoders.cache import EXPERIMENT_BYTES, MemoryCache
from cner_model.tagger import Tagger, TrainConfig, TrainData
from cner_model.text import CnerError, Progress
from cner_model.text.scoring import Counts, mentions, strict_counts


@dataclass(frozen=True, slots=True)
class SimulationPlan:
    """The model, strategies, seeds and budgets to simulate."""

    config: TrainConfig
    strategies: Sequence[str]
    seeds: Sequence[int]
    budgets: Sequence[float]
    """The percentages of the training corpus's characters at which to score, ascending."""
    retrain_between: bool


@dataclass(frozen=True, slots=True)
class SimulationPoint:
    """The effort spent and the F1 reached by one strategy and seed at one budget."""

    strategy: str
    seed: int
    budget: float
    characters: int
    """The characters read. Dev sentences count here, and in `sentences` and `actions`."""
    sentences: int
    actions: int
    f1: float
    """The strict F1 on the test corpus, from 0 to 1."""


def check_plan(plan: SimulationPlan) -> None:
    """Raise an error if the plan has an unknown strategy, model, scheme or setting."""
    for name in plan.strategies:
        strategy_named(name)
    check_config(plan.config)


def simulate(
    corpora: Corpora, plan: SimulationPlan, progress: Progress
) -> Iterator[list[SimulationPoint]]:
    """Run the simulation, and yield the points of each seed as soon as it is finished."""
    states = MemoryCache(EXPERIMENT_BYTES)
    for seed in plan.seeds:
        pools = split_pools(corpora, seed)
        if not pools.train:
            raise CnerError("Every labelled record is held out as dev. Give some to train on.")
        passages = [*pools.train, *(sentence.passage for sentence in pools.dev)]
        characters = sum(len(passage.text) for passage in passages)
        shared = TrainData((), unlabelled=pools.pretraining, states=states)
        points = []
        for strategy in map(strategy_named, plan.strategies):
            config = replace(plan.config, seed=seed)
            replay = Replay(
                pools, strategy, config, shared, with_title(progress, strategy.name, seed)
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
    """Return the F1 of a model trained on the whole training corpus, with no dev set drawn."""
    train_data = TrainData(corpora.passages(), unlabelled=corpora.pretraining_text())
    config = replace(plan.config, seed=plan.seeds[0])
    return _f1(corpora, train_tagger(config, train_data, None, with_title(progress, "100%")))


def _f1(corpora: Corpora, tagger: Tagger) -> float:
    counts = (
        strict_counts(mentions(text, gold), mentions(text, predicted))
        for text, gold, predicted in corpora.gold_and_predicted(tagger)
    )
    return sum(counts, Counts()).f1
