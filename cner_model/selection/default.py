"""The default strategy: what a sentence would teach about the pool, per expected effort."""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from cner_model.selection.strategy import Candidate, Pick, Request, Strategy, lottery
from cner_model.selection.wording import grams
from cner_model.text import Message

SHORTLIST = 6000
"""Comparing the wording of no more sentences than this keeps any pool quick."""


class Default(Strategy):
    name = "default"

    def rank(self, request: Request) -> Iterator[Pick]:
        pool = request.pool
        draws = np.array([lottery(candidate.text, request.seed) for candidate in pool])
        efforts = np.array([len(candidate.text) + 8.0 for candidate in pool])
        doubts = _doubt_rates(pool, efforts)
        shortlist = np.lexsort((draws, -doubts))[: max(SHORTLIST, request.count)]
        found = grams([pool[at].text for at in shortlist], request.language)
        keys, ids = np.unique(found.keys, return_inverse=True)
        pairs = np.unique(found.sentences * len(keys) + ids)
        owners, ids = np.divmod(pairs, max(1, len(keys)))
        worth = np.log1p(np.bincount(ids, minlength=len(keys)))
        worth[np.isin(keys, grams(request.known, request.language).keys)] *= 0.1
        held = np.split(ids, np.searchsorted(owners, np.arange(1, len(shortlist))))
        rates = (doubts / efforts)[shortlist]
        heap = [(-np.inf, at) for at in range(len(shortlist))]
        while heap:
            _, at = heapq.heappop(heap)
            score = float(worth[held[at]].sum() * rates[at])
            if heap and -score > heap[0][0]:
                heapq.heappush(heap, (-score, at))
                continue
            worth[held[at]] *= 0.1
            yield Pick(int(shortlist[at]), score, _reason(pool[shortlist[at]]))


def _doubt_rates(pool: Sequence[Candidate], efforts: NDArray[np.float64]) -> NDArray[np.float64]:
    rates = np.array([one.doubt.word_entropy if one.doubt else np.nan for one in pool])
    rates /= efforts
    unread = np.isnan(rates)
    rates[unread] = 1.0 if unread.all() else np.median(rates[~unread])
    return rates


def _reason(candidate: Candidate) -> Message:
    doubt = candidate.doubt
    if doubt and doubt.focus_end:
        words = candidate.text[doubt.focus_start : doubt.focus_end]
        return Message("The model is unsure about “{words}”", words=words)
    return Message("Its wording is common in your records, and not labelled yet")
