"""List the discontiguous entities that a CRF's marginals leave possible. Offsets count tokens."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from cner_model.crf.decode import Run, run_probabilities
from cner_model.crf.lattice import Floats, Lattice, Transitions
from cner_model.crf.tagset import TagSet
from cner_model.schemes.scheme import OUTSIDE, role_and_label
from cner_model.schemes.segments import FIRST, LAST
from cner_model.text import Fragment, Mention
from cner_model.text.spans import merged

TEMPERATURE = 1.7
"""Scores are divided by this. A CRF is too sure that a wording that is new to it has no gaps."""
LEAST_PROBABILITY = 0.008
"""What the CRF finds less likely than this is not put to the joiner."""
MAX_GAP = 100
_MAX_SEGMENT = 40
_MAX_SEGMENTS = 6
_SEGMENTS_KEPT = 30
"""A sentence keeps this many, and one for every four tokens. An untrained CRF allows hundreds."""
_FINISHED_CHAINS, _UNFINISHED_CHAINS = 60, 6
"""The most chains of each length that are kept from one first segment, which bounds the time."""


class Segment(NamedTuple):
    """A run of tokens that may be part of a discontiguous entity."""

    span: Fragment
    place: str
    label: str
    probability: float


class Candidate(NamedTuple):
    """A mention that a chain of segments makes, and that may be an entity."""

    mention: Mention
    probability: float
    """The CRF's probability of all its segments, with only gaps or other segments between."""


class CandidateFinder:
    """Finds candidates in the lattices of one tag set, whose scheme is `Segments`."""

    def __init__(self, tagset: TagSet) -> None:
        parts = np.array([tagset.scheme.layers(tag)[0] for tag in tagset.tags])
        roles = np.array([role_and_label(part)[0] for part in parts.tolist()])
        self._kinds = sorted(
            {(part[0], role_and_label(part)[1]) for part in parts.tolist() if part[1:2] == "B"}
        )
        # Masks of tags: two for each kind of segment, then the tags that continue no segment, then
        # those of any segment or gap.
        self._masks = np.array(
            [parts == f"{place}{edge}-{label}" for place, label in self._kinds for edge in "BI"]
            + [~np.char.endswith(roles, "I"), parts != OUTSIDE]
        )
        self._closing, self._between = len(self._masks) - 2, len(self._masks) - 1
        self._opening = {kind: 2 * number for number, kind in enumerate(self._kinds)}

    def find(self, lattice: Lattice) -> dict[int, list[Candidate]]:
        """Return the candidates of each row of the batch that has any."""
        softened = Transitions(*(part / TEMPERATURE for part in vars(lattice.transitions).values()))
        lattice = Lattice(lattice.emissions / TEMPERATURE, lattice.lengths, softened)
        in_group = lattice.posterior().marginals @ self._masks[self._between]
        by_row: defaultdict[int, list[Segment]] = defaultdict(list)
        for row, (segment,), probability in self._likely(lattice, list(self._segments(lattice))):
            by_row[row].append(segment._replace(probability=probability))
        chains = [
            (row, chain)
            for row, segments in by_row.items()
            for chain in _chains(segments, in_group[: lattice.lengths[row], row])
        ]
        best: dict[tuple[int, Mention], Candidate] = {}
        for row, chain, probability in sorted(self._likely(lattice, chains), key=lambda x: x[2]):
            fragments = merged(segment.span for segment in chain)
            for label in sorted({segment.label for segment in chain}):
                mention = Mention(label, fragments)
                best[row, mention] = Candidate(mention, probability)
        candidates: dict[int, list[Candidate]] = {}
        for (row, _), candidate in best.items():
            candidates.setdefault(row, []).append(candidate)
        return candidates

    def _segments(self, lattice: Lattice) -> Iterator[tuple[int, Sequence[Segment]]]:
        """Yield each run whose every tag is possible by itself, as a chain of one segment."""
        possible = lattice.posterior().marginals @ self._masks[:-2].T >= LEAST_PROBABILITY
        for start, row, kind in np.argwhere(possible[:, :, ::2]).tolist():
            continues = possible[start + 1 : start + _MAX_SEGMENT, row, 2 * kind + 1].tolist()
            for extra in range([*continues, False].index(False) + 1):
                yield row, (Segment(Fragment(start, start + 1 + extra), *self._kinds[kind], 1.0),)

    def _likely(
        self, lattice: Lattice, chains: Sequence[tuple[int, Sequence[Segment]]]
    ) -> list[tuple[int, Sequence[Segment], float]]:
        """Add to each row and chain its probability, and drop those that are too unlikely."""
        runs = [
            Run(row, chain[0].span.start, self._mask_numbers(chain, lattice.lengths[row]))
            for row, chain in chains
        ]
        probabilities = run_probabilities(lattice.posterior(), self._masks[:, None], runs)
        return [
            (row, chain, probability)
            for (row, chain), probability in zip(chains, probabilities, strict=True)
            if probability >= LEAST_PROBABILITY
        ]

    def _mask_numbers(self, chain: Sequence[Segment], length: int) -> list[int]:
        numbers: list[int] = []
        for (start, end), place, label, _ in chain:
            opening = self._opening[place, label]
            gap = start - chain[0].span.start - len(numbers)
            numbers += [self._closing] * min(gap, 1) + [self._between] * (gap - 1)
            numbers += [opening] + [opening + 1] * (end - start - 1)
        return numbers + [self._closing] * (chain[-1].span.end < int(length))


def _chains(segments: Sequence[Segment], in_group: Floats) -> Iterator[Sequence[Segment]]:
    """Yield the chains that start at a first segment and have a gap."""
    most = _SEGMENTS_KEPT + len(in_group) // 4
    segments = sorted(nlargest(most, segments, lambda one: one.probability))
    starts = [one.span.start for one in segments]
    breaks = [*np.flatnonzero(in_group < LEAST_PROBABILITY).tolist(), len(in_group)]

    def following(before: Segment) -> Iterator[Segment]:
        end = before.span.end
        reach = min(end + MAX_GAP, breaks[bisect_left(breaks, end)])
        for one in segments[bisect_left(starts, end) : bisect_left(starts, reach)]:
            if one.place != FIRST or one.span.start == end:
                yield one

    for first in (one for one in segments if one.place == FIRST):
        unfinished: list[tuple[Segment, ...]] = [(first,)]
        for _ in range(_MAX_SEGMENTS - 1):
            longer = [(*chain, one) for chain in unfinished for one in following(chain[-1])]
            for chain in nlargest(_FINISHED_CHAINS, longer, _product):
                if chain[-1].place != FIRST and len(merged(one.span for one in chain)) > 1:
                    yield chain
            longer = [chain for chain in longer if chain[-1].place != LAST]
            unfinished = nlargest(_UNFINISHED_CHAINS, longer, _product)
            unfinished = [one for one in unfinished if _product(one) >= LEAST_PROBABILITY / 10]


def _product(chain: Sequence[Segment]) -> float:
    return math.prod(segment.probability for segment in chain)
