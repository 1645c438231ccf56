"""The default strategy: how much of the pool's doubt a sentence settles, per expected effort.

A run of tokens is worth the doubt that the model has about it, summed over the pool. So a term
that puzzles the model in fifty sentences comes before an oddity that puzzles it in one. Text that
no model has read is doubted evenly, which at the start makes the typical wording worth most.
"""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from cner_model.active_learning.ngrams import grams, joined
from cner_model.active_learning.strategy import Candidate, Pick, Request, Strategy, lottery
from cner_model.active_learning.uncertainty import entropies
from cner_model.text import Message

Floats = NDArray[np.floating]

SHORTLIST_CHARACTERS = 800_000
"""Comparing no more text than this keeps any pool quick."""
UNREAD_DOUBT = 0.1
"""In nats, of a character that no model has read."""
LEAST_DOUBT = 0.01
"""Of wording that nobody has labelled: a model can be sure of it and wrong."""
NOTICEABLE_DOUBT = 0.05
"""Below this, a reason does not call the model unsure."""
LEFT_AFTER_PICK = 0.1
"""The share of its worth that wording keeps once it is in the batch."""

# Effort is counted in characters read.
EFFORT_OF_A_SENTENCE = 8
EFFORT_OF_A_NAT = 0.5
"""Doubt foretells corrections."""


class Default(Strategy):
    name = "default"

    def rank(self, request: Request) -> Iterator[Pick]:
        shortlist = _shortlist(request)
        worth = _Worth([request.pool[position] for position in shortlist], request)
        # Scores only fall, so the best is found by scoring again just the top of a heap.
        heap = [(-score, sentence) for sentence, score in enumerate(worth.first_scores())]
        heapq.heapify(heap)
        while heap:
            promised, sentence = heap[0]
            score = min(worth.score(sentence), -promised)
            if score < -promised:
                heapq.heapreplace(heap, (-score, sentence))
                continue
            heapq.heappop(heap)
            yield Pick(shortlist[sentence], score, worth.reason(sentence))
            worth.take(sentence)


def _shortlist(request: Request) -> list[int]:
    """A sample in which a sentence's chance grows with its doubt; a modest pool, shuffled."""
    draws = np.array([lottery(candidate.text, request.seed) for candidate in request.pool])
    lengths = np.array([len(candidate.text) + 1 for candidate in request.pool])
    starts = np.cumsum(lengths) - lengths
    rates = np.add.reduceat(_doubts(request.pool), starts) / lengths + LEAST_DOUBT
    order = np.argsort(-np.log1p(-draws) / rates)
    fitting = np.searchsorted(np.cumsum(lengths[order]), SHORTLIST_CHARACTERS, side="right")
    return list(order[: max(fitting, request.count)].tolist())


def _doubts(pool: Sequence[Candidate]) -> Floats:
    """For each character of the `joined` texts."""
    lengths = [len(candidate.text) + 1 for candidate in pool]
    doubts = entropies(
        b"".join(
            (doubt.levels if doubt else b"")[: len(text)].ljust(len(text) + 1, b"\0")
            for text, doubt in pool
        )
    )
    doubts[np.repeat([candidate.doubt is None for candidate in pool], lengths)] = UNREAD_DOUBT
    return doubts


class _Worth:
    """What each sentence would teach, given those taken so far.

    A holding is one run of tokens in one sentence, counted once however often it occurs there.
    """

    def __init__(self, pool: Sequence[Candidate], request: Request) -> None:
        self._pool = pool
        lengths = np.array([len(candidate.text) for candidate in pool])
        self._origins = np.cumsum(lengths + 1) - (lengths + 1)
        found = grams(joined(candidate.text for candidate in pool), request.language)
        keys, numbers = np.unique(found.keys, return_inverse=True)
        owners = np.repeat(np.arange(len(pool)), lengths + 1)[found.starts]
        _, held = np.unique(owners * len(keys) + numbers, return_index=True)
        self._owners, self._grams = owners[held], numbers[held]
        self._starts, self._ends = found.starts[held], found.ends[held]
        self._edges = np.searchsorted(self._owners, np.arange(len(pool) + 1)).tolist()

        self._doubts = _doubts(pool)
        known = np.isin(keys, grams(joined(request.known), request.language).keys)
        doubts = self._doubts_of_holdings(known[self._grams])
        self._worth = np.bincount(self._grams, doubts, len(keys)).astype(float)
        self._sentences_with = np.bincount(self._grams, minlength=len(keys))
        entropy = np.add.reduceat(self._doubts, self._origins)
        efforts = EFFORT_OF_A_SENTENCE + lengths + EFFORT_OF_A_NAT * entropy
        # A sentence teaches about a run only as far as the model doubts it there.
        self._shares = np.sqrt(doubts) / efforts[self._owners]

    def _doubts_of_holdings(self, is_known: NDArray[np.bool_]) -> Floats:
        running = np.concatenate([[0], np.cumsum(self._doubts, dtype=np.float64)])
        doubts: Floats = (running[self._ends] - running[self._starts]) / (self._ends - self._starts)
        is_unread = np.array([candidate.doubt is None for candidate in self._pool])[self._owners]
        doubts[is_unread & is_known] *= LEFT_AFTER_PICK
        return np.where(is_known, doubts, np.maximum(doubts, LEAST_DOUBT))

    def first_scores(self) -> list[float]:
        gains = self._worth[self._grams] * self._shares
        return list(np.bincount(self._owners, gains, len(self._pool)).tolist())

    def score(self, sentence: int) -> float:
        held = self._held(sentence)
        return float(self._worth[self._grams[held]] @ self._shares[held])

    def take(self, sentence: int) -> None:
        self._worth[self._grams[self._held(sentence)]] *= LEFT_AFTER_PICK

    def reason(self, sentence: int) -> Message:
        """Names the stretch that adds most to the score."""
        text, doubt = self._pool[sentence]
        held = self._held(sentence)
        gains = self._worth[self._grams[held]] * self._shares[held]
        if not gains.any():
            return Message("Nothing in it looks new")
        if doubt is None:
            if np.median(self._sentences_with[self._grams[held]]) < 2:
                return Message("Its wording is unlike what is labelled so far")
            return Message("Its wording is common in the records, and varies what is labelled")
        origin = self._origins[sentence]
        changes = np.bincount(self._starts[held] - origin, gains, len(text) + 1)
        changes -= np.bincount(self._ends[held] - origin, gains, len(text) + 1)
        doubts = self._doubts[origin : origin + len(changes)]
        start, end = _around_peak(np.cumsum(changes) * doubts)
        if doubts[start:end].max() < NOTICEABLE_DOUBT:
            return Message("The model is fairly sure of it; little in doubt is left")
        return Message("The model is unsure about “{words}”", words=text[start:end])

    def _held(self, sentence: int) -> slice:
        return slice(self._edges[sentence], self._edges[sentence + 1])


def _around_peak(values: Floats) -> tuple[int, int]:
    peak = int(values.argmax())
    low = np.flatnonzero(values < values[peak] / 8)
    return int(low[low < peak].max(initial=-1)) + 1, int(low[low > peak].min(initial=len(values)))
