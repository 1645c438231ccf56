"""Simulate one project, in which gold labels stand in for the annotator."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from app.experiments.corpora import Corpora
from app.experiments.effort import correction_actions
from app.workflow.core.splits import DEV_SHARE, FEWEST_GROUPS, draw, split_of
from app.workflow.models.scores import HeldOut
from app.workflow.queue.mixing import mixed
from app.workflow.training.evaluation import is_clearly_worse
from app.workflow.training.preferences import RETRAIN_EVERY
from cner_model.active_learning import Candidate, Strategy, measure
from cner_model.catalogue import train_tagger
from cner_model.tagger import Tagger, TrainConfig, TrainData
from cner_model.text import Entity, Passage, Progress, Split
from cner_model.text.passages import confirmed_passages

GROWTH_BETWEEN_RETRAINS = 0.25
"""The growth of the training set between retrains. A real project's rate would take hours."""
RANKED_AT_ONCE = 200


@dataclass(frozen=True, slots=True)
class SimulationPools:
    """The sentences that a simulation can label, split into train and dev."""

    train: Sequence[Passage]
    dev: Sequence[HeldOut]
    """The dev sentences, in the order in which they are served."""
    pretraining: Sequence[str]


def split_pools(corpora: Corpora, seed: int) -> SimulationPools:
    """Split the training corpus into train and dev by the same rule as a project.

    The seed is added to each record's name, so that each seed draws different dev records.
    """
    sentences: list[tuple[HeldOut, Split | None, int]] = []
    for record in corpora.train:
        offset = 0
        for passage in confirmed_passages(record, corpora.language):
            offset = record.text.index(passage.text, offset)
            drawn = draw(
                f"{seed} {record.name}", record.patient and f"{seed} {record.patient}", offset
            )
            sentences.append((HeldOut(passage, drawn), record.split, drawn))
            offset += len(passage.text)
    has_groups = len({drawn for *_, drawn in sentences}) >= FEWEST_GROUPS
    train, dev = [], []
    for sentence, given, drawn in sentences:
        if split_of(given, drawn, DEV_SHARE.default * has_groups) == "dev":
            dev.append(sentence)
        else:
            train.append(sentence.passage)
    random.Random(seed).shuffle(dev)
    return SimulationPools(
        train, dev, [passage.text for passage in train] + corpora.unlabelled_text()
    )


class Replay:
    """Labels sentences in a strategy's order, retrains, and counts the annotator's effort."""

    def __init__(
        self,
        pools: SimulationPools,
        strategy: Strategy,
        config: TrainConfig,
        shared: TrainData,
        progress: Progress,
    ) -> None:
        """`shared` has the text to pretrain on, and the caches that replays share."""
        self._pools, self._strategy, self._config = pools, strategy, config
        self._shared, self._progress = shared, progress
        self._trained_on = 0
        self._queue = self._serve()
        self.train: list[Passage] = []
        self.dev: list[HeldOut] = []
        self.tagger: Tagger | None = None
        self.characters = 0
        self.actions = 0

    def label_until(self, characters: float, retrain_between: bool) -> None:
        """Label and retrain until this many characters are read in all, or the queue is empty."""
        while self.characters < characters or not self.train:
            batch = self._label_batch(characters, retrain_between)
            if not batch:
                return
            suggestions = self._suggest(self.tagger, batch)
            for passage, suggested in zip(batch, suggestions, strict=True):
                self.actions += correction_actions(passage.text, passage.entities, suggested)
            self._retrain()

    def _label_batch(self, characters: float, retrain_between: bool) -> list[Passage]:
        """Label sentences until the next retrain is due, and return them."""
        growth = max(RETRAIN_EVERY.default, GROWTH_BETWEEN_RETRAINS * self._trained_on)
        batch = []
        for sentence in self._queue:
            if isinstance(sentence, HeldOut):
                self.dev.append(sentence)
                batch.append(sentence.passage)
            else:
                self.train.append(sentence)
                batch.append(sentence)
            self.characters += len(batch[-1].text)
            is_due = retrain_between and len(self.train) >= self._trained_on + growth
            if is_due or (self.characters >= characters and self.train):
                break
        return batch

    def _serve(self) -> Iterator[Passage | HeldOut]:
        """Yield the ranked sentences, with dev sentences mixed in as the real queue does."""
        done = len(self.train) + len(self.dev)
        yield from mixed(self._ranked(), self._pools.dev[len(self.dev) :], DEV_SHARE.default, done)

    def _ranked(self) -> Iterator[Passage | HeldOut]:
        known = {passage.text for passage in self.train}
        passages = [passage for passage in self._pools.train if passage.text not in known]
        pool = [Candidate(passage.text) for passage in passages]
        if self.tagger and self._strategy.uses_uncertainty:
            predictions = self.tagger.fast().tag(passages)
            pool = [
                Candidate(passage.text, measure(passage.text, prediction))
                for passage, prediction in zip(passages, predictions, strict=True)
            ]
        language, seed = self._config.language, self._config.seed
        while picks := self._strategy.pick(pool, known, RANKED_AT_ONCE, language, seed):
            for pick in picks:
                known.add(pool[pick.position].text)
                yield passages[pick.position]

    def _retrain(self) -> None:
        """Train on what is labelled, and keep the new model unless it is clearly worse on dev."""
        if len(self.train) == self._trained_on:
            return
        dev = [sentence.passage for sentence in self.dev]
        train_data = replace(self._shared, train=self.train)
        new = train_tagger(self._config, train_data, self.tagger, self._progress)
        if not is_clearly_worse(self.dev, self._suggest(new, dev), self._suggest(self.tagger, dev)):
            self.tagger = new
        self._trained_on = len(self.train)
        self._queue = self._serve()

    @staticmethod
    def _suggest(tagger: Tagger | None, passages: Sequence[Passage]) -> list[Sequence[Entity]]:
        if tagger is None:
            return [() for _ in passages]
        return [prediction.entities for prediction in tagger.tag(passages)]
