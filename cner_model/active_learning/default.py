"""The default strategy: how much of the pool's doubt a sentence settles, per expected effort.

A run of tokens is worth the doubt that the model has about it, summed over the pool. So a term
that puzzles the model in fifty sentences comes before an oddity that puzzles it in one. Text that
no model has read is doubted evenly, which at the start makes the typical wording worth most.
"""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from cner_model.active_learning.ngrams import join_texts, ngrams
from cner_model.active_learning.strategy import (
    Candidate,
    Pick,
    RankingRequest,
    Strategy,
    random_draw,
)
from cner_model.active_learning.uncertainty import entropies
from cner_model.text import Message

Floats = NDArray[np.floating]

SHORTLIST_CHARACTERS = 800_000
"""Comparing no more text than this keeps any pool quick."""
UNTAGGED_ENTROPY = 0.1
"""In nats, of a character that no model has read."""
MIN_ENTROPY = 0.01
"""Of wording that nobody has labelled: a model can be sure of it and wrong."""
NOTICEABLE_ENTROPY = 0.05
"""Below this, a reason does not call the model unsure."""
PICKED_DISCOUNT = 0.1
"""The share of its worth that wording keeps once it is in the batch."""

# Effort is counted in characters read.
EFFORT_PER_SENTENCE = 8
EFFORT_PER_NAT = 0.5
"""Doubt foretells corrections."""


class DefaultStrategy(Strategy):
    name = "default"

    def rank(self, request: RankingRequest) -> Iterator[Pick]:
        shortlist = _shortlist(request)
        scorer = _Scorer([request.pool[position] for position in shortlist], request)
        # Scores only fall, so the best is found by scoring again just the top of a heap.
        heap = [(-score, sentence) for sentence, score in enumerate(scorer.initial_scores())]
        heapq.heapify(heap)
        while heap:
            negated_bound, sentence = heap[0]
            score = min(scorer.score(sentence), -negated_bound)
            if score < -negated_bound:
                heapq.heapreplace(heap, (-score, sentence))
                continue
            heapq.heappop(heap)
            yield Pick(shortlist[sentence], score, scorer.reason(sentence))
            scorer.discount(sentence)


def _shortlist(request: RankingRequest) -> list[int]:
    """A sample in which a sentence's chance grows with its doubt; a modest pool, shuffled."""
    draws = np.array([random_draw(candidate.text, request.seed) for candidate in request.pool])
    lengths = np.array([len(candidate.text) + 1 for candidate in request.pool])
    starts = np.cumsum(lengths) - lengths
    rates = np.add.reduceat(_character_entropy(request.pool), starts) / lengths + MIN_ENTROPY
    order = np.argsort(-np.log1p(-draws) / rates)
    fitting = np.searchsorted(np.cumsum(lengths[order]), SHORTLIST_CHARACTERS, side="right")
    return list(order[: max(fitting, request.count)].tolist())


def _character_entropy(pool: Sequence[Candidate]) -> Floats:
    """For each character of the `join_texts` texts."""
    lengths = [len(candidate.text) + 1 for candidate in pool]
    entropy = entropies(
        b"".join(
            (uncertainty.quantised_entropy if uncertainty else b"")[: len(text)].ljust(
                len(text) + 1, b"\0"
            )
            for text, uncertainty in pool
        )
    )
    entropy[np.repeat([candidate.uncertainty is None for candidate in pool], lengths)] = (
        UNTAGGED_ENTROPY
    )
    return entropy


class _Scorer:
    """What each sentence would teach, given those taken so far.

    A holding is one run of tokens in one sentence, counted once however often it occurs there.
    """

    def __init__(self, pool: Sequence[Candidate], request: RankingRequest) -> None:
        self._pool = pool
        lengths = np.array([len(candidate.text) for candidate in pool])
        self._sentence_starts = np.cumsum(lengths + 1) - (lengths + 1)
        found = ngrams(join_texts(candidate.text for candidate in pool), request.language)
        keys, ngram_ids = np.unique(found.keys, return_inverse=True)
        sentence_ids = np.repeat(np.arange(len(pool)), lengths + 1)[found.starts]
        _, entries = np.unique(sentence_ids * len(keys) + ngram_ids, return_index=True)
        self._sentence_ids, self._ngram_ids = sentence_ids[entries], ngram_ids[entries]
        self._starts, self._ends = found.starts[entries], found.ends[entries]
        self._entry_bounds = np.searchsorted(self._sentence_ids, np.arange(len(pool) + 1)).tolist()

        self._entropy = _character_entropy(pool)
        known = np.isin(keys, ngrams(join_texts(request.known), request.language).keys)
        entropy = self._entry_entropies(known[self._ngram_ids])
        self._ngram_values = np.bincount(self._ngram_ids, entropy, len(keys)).astype(float)
        self._sentence_counts = np.bincount(self._ngram_ids, minlength=len(keys))
        sentence_entropy = np.add.reduceat(self._entropy, self._sentence_starts)
        efforts = EFFORT_PER_SENTENCE + lengths + EFFORT_PER_NAT * sentence_entropy
        # A sentence teaches about a run only as far as the model doubts it there.
        self._weights = np.sqrt(entropy) / efforts[self._sentence_ids]

    def _entry_entropies(self, is_known: NDArray[np.bool_]) -> Floats:
        running = np.concatenate([[0], np.cumsum(self._entropy, dtype=np.float64)])
        entropy: Floats = (running[self._ends] - running[self._starts]) / (
            self._ends - self._starts
        )
        is_untagged = np.array([candidate.uncertainty is None for candidate in self._pool])[
            self._sentence_ids
        ]
        entropy[is_untagged & is_known] *= PICKED_DISCOUNT
        return np.where(is_known, entropy, np.maximum(entropy, MIN_ENTROPY))

    def initial_scores(self) -> list[float]:
        gains = self._ngram_values[self._ngram_ids] * self._weights
        return list(np.bincount(self._sentence_ids, gains, len(self._pool)).tolist())

    def score(self, sentence: int) -> float:
        entries = self._entries_of(sentence)
        return float(self._ngram_values[self._ngram_ids[entries]] @ self._weights[entries])

    def discount(self, sentence: int) -> None:
        self._ngram_values[self._ngram_ids[self._entries_of(sentence)]] *= PICKED_DISCOUNT

    def reason(self, sentence: int) -> Message:
        """Names the stretch that adds most to the score."""
        text, uncertainty = self._pool[sentence]
        entries = self._entries_of(sentence)
        gains = self._ngram_values[self._ngram_ids[entries]] * self._weights[entries]
        if not gains.any():
            return Message("Nothing in it looks new")
        if uncertainty is None:
            if np.median(self._sentence_counts[self._ngram_ids[entries]]) < 2:
                return Message("Its wording is unlike what is labelled so far")
            return Message("Its wording is common in the records, and varies what is labelled")
        offset = self._sentence_starts[sentence]
        changes = np.bincount(self._starts[entries] - offset, gains, len(text) + 1)
        changes -= np.bincount(self._ends[entries] - offset, gains, len(text) + 1)
        entropy = self._entropy[offset : offset + len(changes)]
        start, end = _around_peak(np.cumsum(changes) * entropy)
        if entropy[start:end].max() < NOTICEABLE_ENTROPY:
            return Message("The model is fairly sure of it; little in doubt is left")
        return Message("The model is unsure about “{words}”", words=text[start:end])

    def _entries_of(self, sentence: int) -> slice:
        return slice(self._entry_bounds[sentence], self._entry_bounds[sentence + 1])


def _around_peak(values: Floats) -> tuple[int, int]:
    peak = int(values.argmax())
    low = np.flatnonzero(values < values[peak] / 8)
    return int(low[low < peak].max(initial=-1)) + 1, int(low[low > peak].min(initial=len(values)))
