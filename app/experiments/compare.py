"""Train several recipes on one corpus and score each on another."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from app.experiments.corpora import Corpora
from app.experiments.titles import titled
from cner_model.catalogue import check_recipe, train_tagger
from cner_model.schemes import SCHEMES
from cner_model.tagger import Material, Recipe, Tagger
from cner_model.taggers.vote import VoteTagger, voter_recipes
from cner_model.text import Passage, Progress
from cner_model.text.ehealthkd import KeyPhraseScores
from cner_model.text.scoring import Scores
from cner_model.text.tokens import tokenize


@dataclass(frozen=True, slots=True)
class Run:
    recipe: Recipe
    scores: Scores
    key_phrases: KeyPhraseScores
    lost: int
    """Training entities that the scheme cannot express."""
    training_seconds: float
    pretraining_seconds: float

    def as_json(self) -> dict[str, object]:
        return {
            "model": self.recipe.model,
            "scheme": self.recipe.scheme,
            "seed": self.recipe.seed,
            **self.scores.as_json(),
            "ehealthkd": self.key_phrases.as_json(),
            "lost": self.lost,
            "training_seconds": round(self.training_seconds, 2),
            "pretraining_seconds": round(self.pretraining_seconds, 2),
        }


def compare(
    corpora: Corpora, recipes: Sequence[Recipe], sentences: int | None, progress: Progress
) -> Iterator[Run]:
    """With `sentences`, each seed trains on a random sample of that many."""
    passages, text = corpora.passages(), corpora.pretraining_text()
    for recipe in recipes:
        check_recipe(recipe)
    cache = _TimedCache()
    trained: dict[str, tuple[Tagger, float]] = {}

    def train(recipe: Recipe, material: Material) -> tuple[Tagger, float]:
        if recipe.model == "vote":
            voters, seconds = zip(
                *(train(one, material) for one in voter_recipes(recipe)), strict=True
            )
            return VoteTagger(voters), sum(seconds)
        if repr(recipe) not in trained:
            started = perf_counter() - cache.seconds
            watched = titled(progress, recipe.model, recipe.scheme, recipe.seed)
            tagger = train_tagger(recipe, material, None, watched)
            trained[repr(recipe)] = tagger, perf_counter() - cache.seconds - started
        return trained[repr(recipe)]

    for recipe in recipes:
        sample = passages
        if sentences is not None and sentences < len(passages):
            sample = random.Random(recipe.seed).sample(passages, sentences)
        cache.seconds = 0
        tagger, seconds = train(recipe, Material(sample, unlabelled=text, cache=cache))
        scores, key_phrases = Scores(), KeyPhraseScores()
        for answer in corpora.answers(tagger):
            scores.add(*answer)
            key_phrases.add(*answer)
        yield Run(recipe, scores, key_phrases, _lost(recipe, sample), seconds, cache.seconds)


class _TimedCache(dict[str, bytes]):
    """Pretraining is what happens between looking for vectors and storing them."""

    seconds = _asked = 0.0

    def get(self, key: str, default: Any = None) -> Any:
        self._asked = perf_counter()
        return super().get(key, default)

    def __setitem__(self, key: str, value: bytes) -> None:
        self.seconds += perf_counter() - self._asked
        super().__setitem__(key, value)


def _lost(recipe: Recipe, passages: Sequence[Passage]) -> int:
    scheme = SCHEMES[recipe.scheme]
    return sum(
        len(scheme.encode(one.text, tokenize(one.text, recipe.language), one.entities).lost)
        for one in passages
    )
