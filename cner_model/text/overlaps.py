"""Match mentions that share a character, without comparing every pair."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from math import inf

from cner_model.text.spans import Fragments


class OverlapIndex:
    """An interval tree of numbered mentions, which can remove one that overlaps a query."""

    def __init__(self, mentions: Iterable[tuple[int, Fragments]]) -> None:
        leaves = sorted(
            (*fragment, number) for number, fragments in mentions for fragment in fragments
        )
        self._first_leaf = width = 1 << len(leaves).bit_length()
        self._leaves: dict[int, list[int]] = {}
        # A binary tree in a list. Each node has its subtree's least start, greatest end and
        # least number.
        self._nodes: list[tuple[float, float, float]] = [(inf, 0, inf)] * (2 * width)
        for node, leaf in enumerate(leaves, width):
            self._nodes[node] = leaf
            self._leaves.setdefault(leaf[2], []).append(node)
        for node in reversed(range(1, width)):
            self._update(node)

    def take(self, fragments: Fragments) -> int | None:
        """Remove the lowest-numbered mention that overlaps these fragments; return its number."""
        best = inf
        for start, end in fragments:
            pending = [1]
            while pending:
                node = pending.pop()
                least_start, greatest_end, number = self._nodes[node]
                if number < best and least_start < end and start < greatest_end:
                    if node >= self._first_leaf:
                        best = number
                    else:
                        children = [2 * node + 1, 2 * node]
                        lower_last = self._nodes[2 * node][2] <= self._nodes[2 * node + 1][2]
                        pending += children if lower_last else reversed(children)
        if best == inf:
            return None
        for node in self._leaves[int(best)]:
            self._nodes[node] = (inf, 0, inf)
            while node > 1 and self._update(node // 2):
                node //= 2
        return int(best)

    def _update(self, node: int) -> bool:
        """Recompute a node from its children, and tell whether it changed."""
        before, left, right = self._nodes[node], self._nodes[2 * node], self._nodes[2 * node + 1]
        self._nodes[node] = min(left[0], right[0]), max(left[1], right[1]), min(left[2], right[2])
        return self._nodes[node] != before


def max_matching_size(gold: Sequence[Fragments], predicted: Sequence[Fragments]) -> int:
    """Return the size of the largest one-to-one matching of mentions that share a character."""
    matches = _greedy_matching(gold, predicted)
    limit = min(len(gold), len(predicted))
    if len(matches) == limit or all(len(fragments) == 1 for fragments in (*gold, *predicted)):
        return len(matches)
    # Pothen and Fan's method: search for augmenting paths in rounds, until a round finds none.
    free = OverlapIndex(one for one in enumerate(predicted) if one[0] not in matches)
    before = -1
    while before < len(matches) < limit:
        before = len(matches)
        unvisited = OverlapIndex((number, predicted[number]) for number in matches)
        for first in set(range(len(gold))) - set(matches.values()):
            _augment(first, gold, matches, free, unvisited)
    return len(matches)


def _greedy_matching(gold: Sequence[Fragments], predicted: Sequence[Fragments]) -> dict[int, int]:
    """Match greedily: the fragment that ends first takes the overlapping one that ends first.

    Returns the gold index for each matched prediction. For contiguous mentions this is optimal.
    """
    fragments = [
        (start, end, side, number)
        for side, mentions in enumerate((gold, predicted))
        for number, mention in enumerate(mentions)
        for start, end in mention
    ]
    upcoming = sorted(fragments, reverse=True)
    open_fragments: tuple[list[tuple[int, int]], ...] = ([], [])
    paired: tuple[dict[int, int], ...] = ({}, {})
    for _, end, side, number in sorted(fragments, key=lambda fragment: fragment[1]):
        while upcoming and upcoming[-1][0] < end:
            _, other_end, other_side, other = upcoming.pop()
            heappush(open_fragments[other_side], (other_end, other))
        while number not in paired[side] and open_fragments[1 - side]:
            other_end, other = heappop(open_fragments[1 - side])
            if other_end >= end and other not in paired[1 - side]:
                paired[side][number], paired[1 - side][other] = other, number
    return paired[1]


def _augment(
    first: int,
    gold: Sequence[Fragments],
    matches: dict[int, int],
    free: OverlapIndex,
    unvisited: OverlapIndex,
) -> None:
    """Search for an augmenting path from the gold mention `first`, and apply it to `matches`."""
    gold_path = [first]
    predicted_path: list[int] = []
    while gold_path:
        fragments = gold[gold_path[-1]]
        if (found := free.take(fragments)) is not None:
            matches.update(zip([*predicted_path, found], gold_path, strict=True))
            return
        if (found := unvisited.take(fragments)) is not None:
            predicted_path.append(found)
            gold_path.append(matches[found])
        else:
            del gold_path[-1], predicted_path[-1:]
