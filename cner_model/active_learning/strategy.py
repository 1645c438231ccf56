"""The `Strategy` base class, with the types that a strategy takes and returns."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

from cner_model.active_learning.uncertainty import Uncertainty
from cner_model.text import Language, Message


class Candidate(NamedTuple):
    """An unlabelled sentence that a strategy may pick."""

    text: str
    uncertainty: Uncertainty | None = None
    """The model's uncertainty about the text, or None if no model has tagged it."""


class Pick(NamedTuple):
    """A sentence that a strategy picked, with the reason to show the annotator."""

    position: int
    """The index of the sentence in the pool."""
    score: float
    """The strategy's score, which is never higher than that of the previous pick."""
    reason: Message


@dataclass(frozen=True, slots=True)
class RankingRequest:
    """The arguments of `Strategy.rank`."""

    pool: Sequence[Candidate]
    """The sentences to rank. Their texts are distinct, and none is in `known`."""
    known: Collection[str]
    """The texts that are already labelled."""
    count: int
    language: Language
    seed: int


class Strategy(ABC):
    """A way to order unlabelled sentences. A subclass sets `name` and implements `rank`."""

    name: str
    uses_uncertainty = True
    """Whether the picks depend on a model's predictions, so that the pool must be tagged."""

    def pick(
        self,
        pool: Sequence[Candidate],
        known: Collection[str],
        count: int,
        language: Language = "zh",
        seed: int = 0,
    ) -> list[Pick]:
        """Return the best `count` sentences of the pool, best first.

        Texts in `known` are skipped, and a repeated text is picked only at its first position.
        """
        known_texts = set(known)
        first: dict[str, int] = {}
        for position, candidate in enumerate(pool):
            if candidate.text not in known_texts:
                first.setdefault(candidate.text, position)
        if not first:
            return []
        positions = list(first.values())
        request = RankingRequest([pool[at] for at in positions], known_texts, count, language, seed)
        return [
            pick._replace(position=positions[pick.position])
            for pick in islice(self.rank(request), count)
        ]

    @abstractmethod
    def rank(self, request: RankingRequest) -> Iterator[Pick]:
        """Yield picks, best first: at least `request.count`, unless the pool is smaller."""


def random_draw(text: str, seed: int) -> float:
    """Hash a text and a seed to a number from 0 to 1, whatever else is in the pool."""
    digest = blake2b(f"{seed} {text}".encode(errors="surrogatepass"), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48
