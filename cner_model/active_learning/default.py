"""The default strategy, which picks the sentences that remove most uncertainty per effort.

The value of an n-gram is the model's entropy on it, summed over the pool. A term that the model is
unsure of in fifty sentences therefore comes before one that occurs once. All untagged text has the
same entropy, so before there is a model the commonest n-grams have the highest value.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from cner_model.active_learning.ngrams import Integers, join_texts, ngrams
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
"""The most text that is ranked at once. A larger pool is sampled, which bounds the time."""
UNTAGGED_ENTROPY = 0.1
"""The entropy, in nats, assumed for a character that no model has tagged."""
MIN_ENTROPY = 0.01
"""The least entropy of an n-gram that nobody has labelled: a model can be sure and wrong."""
NOTICEABLE_ENTROPY = 0.05
"""The entropy from which a pick's reason says that the model is unsure."""
PICKED_DISCOUNT = 0.1
"""The share of its value that an n-gram keeps after a sentence with it is picked."""

# The unit of effort is the reading of one character.
EFFORT_PER_SENTENCE = 8
EFFORT_PER_NAT = 10
"""The effort added for each nat of entropy. Uncertain text needs corrections, which are slow."""


class DefaultStrategy(Strategy):
    """Greedily picks the sentence with the highest n-gram value per expected effort."""

    name = "default"

    def rank(self, request: RankingRequest) -> Iterator[Pick]:
        shortlist = _shortlist(request)
        scorer = _Scorer([request.pool[position] for position in shortlist], request)
        # Scores only fall, so only the highest need scoring again before each pick.
        bounds = scorer.initial_scores()
        is_current = np.ones(len(bounds), dtype=bool)
        for _ in shortlist:
            while not is_current[sentence := int(bounds.argmax())]:
                highest = _highest(bounds, sentence)
                bounds[highest] = np.minimum(bounds[highest], scorer.scores(highest))
                is_current[highest] = True
            yield Pick(shortlist[sentence], float(bounds[sentence]), scorer.reason(sentence))
            scorer.discount(sentence)
            bounds[sentence], is_current[:] = -np.inf, False


def _highest(bounds: Floats, best: int) -> Integers:
    """Return the positions of the highest bounds. `best` is among them, even if many are equal."""
    # About this many fall below the best score after a pick.
    others = max(0, len(bounds) - 20 - len(bounds) // 100)
    return np.append(np.argpartition(bounds, others)[others:], best)


def _shortlist(request: RankingRequest) -> list[int]:
    """Return the pool positions to rank: a sample that favours uncertain sentences.

    A pool within `SHORTLIST_CHARACTERS` is returned whole, in random order.
    """
    draws = np.array([random_draw(candidate.text, request.seed) for candidate in request.pool])
    lengths = np.array([len(candidate.text) + 1 for candidate in request.pool])
    starts = np.cumsum(lengths) - lengths
    rates = np.add.reduceat(_character_entropy(request.pool), starts) / lengths + MIN_ENTROPY
    order = np.argsort(-np.log1p(-draws) / rates)
    fitting = np.searchsorted(np.cumsum(lengths[order]), SHORTLIST_CHARACTERS, side="right")
    return list(order[: max(fitting, request.count)].tolist())


def _character_entropy(pool: Sequence[Candidate]) -> Floats:
    """Return the entropy of each character of the texts as `join_texts` joins them."""
    lengths = [len(candidate.text) + 1 for candidate in pool]
    quantised = (uncertainty.quantised_entropy if uncertainty else b"" for _, uncertainty in pool)
    padded = (
        levels[: length - 1].ljust(length, b"\0")
        for levels, length in zip(quantised, lengths, strict=True)
    )
    entropy = entropies(b"".join(padded))
    is_untagged = [candidate.uncertainty is None for candidate in pool]
    entropy[np.repeat(is_untagged, lengths)] = UNTAGGED_ENTROPY
    return entropy


class _Scorer:
    """Scores the sentences of a pool, given those that have been picked so far.

    The arrays have one entry for each pair of a sentence and an n-gram in it, however often the
    n-gram occurs there. The entries are sorted by sentence.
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
        self._entry_bounds = np.searchsorted(self._sentence_ids, np.arange(len(pool) + 1))

        self._entropy = _character_entropy(pool)
        known = np.isin(keys, ngrams(join_texts(request.known), request.language).keys)
        entropy = self._entry_entropies(known[self._ngram_ids])
        self._ngram_values = np.bincount(self._ngram_ids, entropy, len(keys)).astype(float)
        self._sentence_counts = np.bincount(self._ngram_ids, minlength=len(keys))
        sentence_entropy = np.add.reduceat(self._entropy, self._sentence_starts)
        efforts = EFFORT_PER_SENTENCE + lengths + EFFORT_PER_NAT * sentence_entropy
        # An n-gram counts less in a sentence where the model is already sure of it.
        self._weights = entropy**0.25 / efforts[self._sentence_ids]

    def _entry_entropies(self, is_known: NDArray[np.bool_]) -> Floats:
        """Return each entry's mean entropy per character, adjusted by whether it is labelled."""
        running = np.concatenate([[0], np.cumsum(self._entropy, dtype=np.float64)])
        entropy: Floats = (running[self._ends] - running[self._starts]) / (
            self._ends - self._starts
        )
        is_untagged = np.array([candidate.uncertainty is None for candidate in self._pool])[
            self._sentence_ids
        ]
        entropy[is_untagged & is_known] *= PICKED_DISCOUNT
        return np.where(is_known, entropy, np.maximum(entropy, MIN_ENTROPY))

    def initial_scores(self) -> Floats:
        gains = self._ngram_values[self._ngram_ids] * self._weights
        return np.bincount(self._sentence_ids, gains, len(self._pool)).astype(float)

    def scores(self, sentences: Integers) -> Floats:
        firsts = self._entry_bounds[sentences]
        counts = self._entry_bounds[sentences + 1] - firsts
        owners = np.repeat(np.arange(len(sentences)), counts)
        entries = np.arange(len(owners)) + np.repeat(firsts - (np.cumsum(counts) - counts), counts)
        gains = self._ngram_values.take(self._ngram_ids.take(entries)) * self._weights.take(entries)
        return np.bincount(owners, gains, len(sentences)).astype(float)

    def discount(self, sentence: int) -> None:
        """Lower the value of a picked sentence's n-grams, so that later picks differ from it."""
        self._ngram_values[self._ngram_ids[self._entries_of(sentence)]] *= PICKED_DISCOUNT

    def reason(self, sentence: int) -> Message:
        """Explain a pick to the annotator, quoting the text that adds most to its score."""
        text, uncertainty = self._pool[sentence]
        entries = self._entries_of(sentence)
        gains = self._ngram_values[self._ngram_ids[entries]] * self._weights[entries]
        if not gains.any():
            return Message("Nothing in it looks new")
        if uncertainty is None:
            if np.median(self._sentence_counts[self._ngram_ids[entries]]) < 2:
                return Message("Its wording is unlike what is labelled so far")
            return Message(
                "Its wording is common in the records, and adds variety to the labelled text"
            )
        offset = self._sentence_starts[sentence]
        changes = np.bincount(self._starts[entries] - offset, gains, len(text) + 1)
        changes -= np.bincount(self._ends[entries] - offset, gains, len(text) + 1)
        entropy = self._entropy[offset : offset + len(changes)]
        start, end = _around_peak(np.cumsum(changes) * entropy)
        if entropy[start:end].max() < NOTICEABLE_ENTROPY:
            return Message("The model is fairly sure of it, and few uncertain sentences are left")
        return Message("The model is unsure about “{words}”", words=text[start:end])

    def _entries_of(self, sentence: int) -> slice:
        return slice(self._entry_bounds[sentence], self._entry_bounds[sentence + 1])


def _around_peak(values: Floats) -> tuple[int, int]:
    """Return the range around the highest value in which values stay above an eighth of it."""
    peak = int(values.argmax())
    low = np.flatnonzero(values < values[peak] / 8)
    return int(low[low < peak].max(initial=-1)) + 1, int(low[low > peak].min(initial=len(values)))
