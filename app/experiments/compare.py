"""Train several model configurations on one corpus, and score each on another."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from app.experiments.corpora import Corpora
from app.experiments.progress import with_title
from cner_model.catalogue import check_config, train_tagger
from cner_model.encoders.cache import EXPERIMENT_BYTES, MemoryCache
from cner_model.schemes import SCHEMES
from cner_model.tagger import Tagger, TrainConfig, TrainData
from cner_model.taggers.vote import VoteTagger, voter_configs
from cner_model.text import Passage, Progress
from cner_model.text.ehealthkd import KeyPhraseScores
from cner_model.text.scoring import Scores
from cner_model.text.tokens import tokenize


@dataclass(frozen=True, slots=True)
class RunResult:
    """The scores and training time of one configuration."""

    config: TrainConfig
    scores: Scores
    key_phrases: KeyPhraseScores
    lost: int
    """The number of training entities that the scheme cannot express."""
    training_seconds: float
    pretraining_seconds: float

    def as_json(self) -> dict[str, object]:
        return {
            "model": self.config.model,
            "scheme": self.config.scheme,
            "seed": self.config.seed,
            **self.scores.as_json(),
            "ehealthkd": self.key_phrases.as_json(),
            "lost": self.lost,
            "training_seconds": round(self.training_seconds, 2),
            "pretraining_seconds": round(self.pretraining_seconds, 2),
        }


def compare(
    corpora: Corpora, configs: Sequence[TrainConfig], sentences: int | None, progress: Progress
) -> Iterator[RunResult]:
    """Train and score each configuration in turn. A vote reuses voters that are already trained.

    If `sentences` is given, each seed trains on its own random sample of that size.
    """
    passages, text = corpora.passages(), corpora.pretraining_text()
    for config in configs:
        check_config(config)
    cache, states = _TimedCache(), MemoryCache(EXPERIMENT_BYTES)
    trained: dict[str, tuple[Tagger, float]] = {}

    def train(config: TrainConfig, train_data: TrainData) -> tuple[Tagger, float]:
        if config.model == "vote":
            voters, seconds = zip(
                *(train(one, train_data) for one in voter_configs(config)), strict=True
            )
            return VoteTagger(voters), sum(seconds)
        if repr(config) not in trained:
            started = perf_counter() - cache.seconds
            titled_progress = with_title(progress, config.model, config.scheme, config.seed)
            tagger = train_tagger(config, train_data, None, titled_progress)
            trained[repr(config)] = tagger, perf_counter() - cache.seconds - started
        return trained[repr(config)]

    for config in configs:
        sample = passages
        if sentences is not None and sentences < len(passages):
            sample = random.Random(config.seed).sample(passages, sentences)
        cache.seconds = 0
        tagger, seconds = train(
            config, TrainData(sample, unlabelled=text, cache=cache, states=states)
        )
        scores, key_phrases = Scores(), KeyPhraseScores()
        for pair in corpora.gold_and_predicted(tagger):
            scores.add(*pair)
            key_phrases.add(*pair)
        yield RunResult(
            config, scores, key_phrases, _count_lost(config, sample), seconds, cache.seconds
        )


class _TimedCache(dict[str, bytes]):
    """A pretraining cache that times pretraining, as the time between a lookup and a store."""

    seconds = _asked = 0.0

    def get(self, key: str, default: Any = None) -> Any:
        self._asked = perf_counter()
        return super().get(key, default)

    def __setitem__(self, key: str, value: bytes) -> None:
        self.seconds += perf_counter() - self._asked
        super().__setitem__(key, value)


def _count_lost(config: TrainConfig, passages: Sequence[Passage]) -> int:
    scheme = SCHEMES[config.scheme]
    return sum(
        len(scheme.encode(one.text, tokenize(one.text, config.language), one.entities).lost)
        for one in passages
    )
