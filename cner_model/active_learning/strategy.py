"""Picking: the contract of a strategy, and what all of them share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

from cner_model.active_learning.uncertainty import Uncertainty
from cner_model.text import Language, Message


class Candidate(NamedTuple):
    text: str
    uncertainty: Uncertainty | None = None
    """None until a model has read the sentence."""


class Pick(NamedTuple):
    position: int
    """In the pool."""
    score: float
    """Never higher than that of the pick before."""
    reason: Message


@dataclass(frozen=True, slots=True)
class RankingRequest:
    pool: Sequence[Candidate]
    """Distinct sentences, none of them known."""
    known: Collection[str]
    count: int
    language: Language
    seed: int


class Strategy(ABC):
    name: str
    uses_uncertainty = True
    """Whether tagging the pool changes its picks."""

    def pick(
        self,
        pool: Sequence[Candidate],
        known: Collection[str],
        count: int,
        language: Language = "zh",
        seed: int = 0,
    ) -> list[Pick]:
        """The best `count` sentences, best first; of repeats the first, and none that is known."""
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
        """Best first, and at least as many as were asked for unless the pool runs out."""


def random_draw(text: str, seed: int) -> float:
    """From 0 to 1, and the same for a sentence whatever else the pool holds."""
    digest = blake2b(f"{seed} {text}".encode(errors="surrogatepass"), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48
