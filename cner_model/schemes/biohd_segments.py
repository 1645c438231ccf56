"""Cut overlapping mentions into BIOHD1234's segments, dropping those that it cannot express.

While some mention cannot be decoded from the segments, the smallest such mention is dropped.
Cutting everything again after each drop would take cubic time, so the segments are updated in
place, and only the mentions next to a change are checked again.
"""

from bisect import bisect_left, bisect_right, insort
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import compress, pairwise
from typing import NamedTuple

from cner_model.schemes.scheme import size
from cner_model.text import Fragment, Mention
from cner_model.text.spans import covers

PLAIN, HEAD = "", "H"
TO_HEAD_ON_LEFT, TO_LEFT, TO_HEAD_ON_RIGHT, TO_RIGHT = "D1", "D2", "D3", "D4"


class Segment(NamedTuple):
    """A run of tokens that have the same kind of tag and the same label."""

    run: Fragment
    kind: str
    label: str


def expressible_segments(mentions: Sequence[Mention]) -> list[Segment]:
    """Return segments that decode to a subset of the sorted mentions, and to nothing else."""
    if len(mentions) == 1 and len(mentions[0].fragments) == 1:
        return [Segment(mentions[0].fragments[0], PLAIN, mentions[0].label)]
    runs = _Runs(mentions)
    unchecked = [(size(mention), index) for index, mention in enumerate(mentions)]
    heapify(unchecked)
    readable: set[int] = set()
    while unchecked:
        _, index = heappop(unchecked)
        if runs.reads_back(index):
            readable.add(index)
            continue
        for affected in readable.intersection(runs.drop(index)):
            readable.remove(affected)
            heappush(unchecked, (size(mentions[affected]), affected))
    return list(runs.segments())


class _Runs:
    """The tokens, cut into runs at every mention boundary. A run is identified by its start.

    A head is a run that belongs to several mentions. A part is a run that belongs to one mention,
    which also has other runs.
    """

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self._mentions = mentions
        self._kept = set(range(len(mentions)))
        changes: defaultdict[int, list[int]] = defaultdict(list)
        for index, mention in enumerate(mentions):
            for fragment in mention.fragments:
                for edge in fragment:
                    changes[edge].append(index)
        self._edges = sorted(changes)
        self._edge_uses = Counter({edge: len(some) for edge, some in changes.items()})
        self._owners: dict[int, list[int]] = {}
        """The mentions of each run, in reading order. Dropped ones are removed lazily."""
        owners: list[int] = []
        for edge in self._edges:
            for index in changes[edge]:
                if not _discard(owners, index):
                    insort(owners, index)
            self._owners[edge] = owners.copy()
        self._depths = [len(self._owners[edge]) for edge in self._edges]
        self._heads: list[int] = []
        self._parts: list[int] = []
        for edge in self._edges:
            self._classify(edge)
        self._whole_heads: dict[int, int] = {}
        """For each head that is decoded as a whole mention, that mention."""
        self._label_users: defaultdict[int, list[int]] = defaultdict(list)
        """For each mention, the one-head mentions whose head takes its label from it."""

    def segments(self) -> Iterator[Segment]:
        for (start, end), depth in zip(pairwise(self._edges), self._depths, strict=False):
            if depth:
                kind = HEAD if depth > 1 else self._kind(start)
                yield Segment(Fragment(start, end), kind, self._mentions[self._owner(start)].label)

    def reads_back(self, index: int) -> bool:
        """Tell whether decoding the current segments gives back this mention."""
        fragments = self._mentions[index].fragments
        start, end = fragments[0].start, fragments[-1].end
        if self._run_at(start) == (start, end):
            return not _contains(self._heads, start) or self._reads_as_a_head(index)
        heads, parts = _count(self._heads, fragments), _count(self._parts, fragments)
        # A part joins one head at most.
        if heads > parts:
            return False
        # Its parts must form one chain, with no other mention's part between them.
        opening = next(one for one in fragments if _count(self._parts, [one]))
        first = bisect_left(self._parts, opening.start)
        last = first + parts
        if self._chained(first) or self._chained(last):
            return False
        for at in range(first + 1, last):
            if not self._chained(at) or self._owner(self._parts[at]) != index:
                return False
        joined = {head for part in self._parts[first:last] for head in self._joined_head(part)}
        return len(joined) == heads and all(covers(fragments, self._run_at(one)) for one in joined)

    def drop(self, index: int) -> list[int]:
        """Remove a mention, and return the mentions that must be checked again."""
        self._kept.remove(index)
        changed: list[int] = []
        for start, end in self._mentions[index].fragments:
            inside = slice(bisect_left(self._edges, start), bisect_left(self._edges, end))
            self._depths[inside] = depths = [depth - 1 for depth in self._depths[inside]]
            changed += compress(self._edges[inside], map((2).__gt__, depths))
            self._release(start)
            self._release(end)
        sole_owners = set()
        for position in changed:
            at = bisect_right(self._edges, position) - 1
            if at >= 0:
                self._classify(self._edges[at])
                if self._depths[at]:
                    sole_owners.add(self._owner(self._edges[at]))
        # A mention that has lost a head may now join its other fragments differently.
        for sole_owner in sole_owners:
            changed += (
                at for start, end in self._mentions[sole_owner].fragments for at in (start, end - 1)
            )
        neighbours = [one for position in changed for one in self._neighbours(position)]
        return [*neighbours, *self._label_users.pop(index, ())]

    def _release(self, edge: int) -> None:
        """Count one use less of a boundary, and join the runs beside it once it is unused."""
        self._edge_uses[edge] -= 1
        if not self._edge_uses[edge]:
            at = bisect_left(self._edges, edge)
            del self._edges[at], self._depths[at]
            _discard(self._heads, edge)
            _discard(self._parts, edge)

    def _classify(self, start: int) -> None:
        """Record whether a run is now a head, a part or neither."""
        _discard(self._heads, start)
        _discard(self._parts, start)
        depth = self._depths[bisect_left(self._edges, start)]
        if depth > 1:
            insort(self._heads, start)
        elif depth and self._mentions[self._owner(start)].fragments != (self._run_at(start),):
            insort(self._parts, start)

    def _neighbours(self, position: int) -> Iterator[int]:
        """Yield the mentions that own the nearest parts, or that consist of a nearest head."""
        at = bisect_right(self._parts, position)
        yield from map(self._owner, self._parts[max(at - 2, 0) : at + 1])
        at = bisect_right(self._heads, position)
        for head in self._heads[max(at - 1, 0) : at + 1]:
            if head in self._whole_heads:
                yield self._whole_heads[head]

    def _reads_as_a_head(self, index: int) -> bool:
        """Tell whether a mention that consists of one head is decoded as itself.

        That needs a head which no part joins. A head has the label of its first mention.
        """
        mention = self._mentions[index]
        start = mention.fragments[0].start
        owner = self._owner(start)
        if self._mentions[owner].label != mention.label:
            return False
        at = bisect_left(self._heads, start)
        first = bisect_left(self._parts, self._heads[at - 1]) if at else 0
        following = self._heads[at + 1] if at + 1 < len(self._heads) else self._edges[-1]
        between = range(first, bisect_left(self._parts, following))
        if any(self._joined_head(self._parts[part]) == [start] for part in between):
            return False
        self._whole_heads[start] = index
        self._label_users[owner].append(index)
        return True

    def _chained(self, at: int) -> bool:
        """Tell whether the part at this place in the list joins the part before it."""
        return 0 < at < len(self._parts) and (
            self._kind(self._parts[at]) == TO_LEFT or self._kind(self._parts[at - 1]) == TO_RIGHT
        )

    def _joined_head(self, part: int) -> list[int]:
        at, kind = bisect_left(self._heads, part), self._kind(part)
        if kind == TO_HEAD_ON_LEFT:
            return [self._heads[at - 1]]
        return [self._heads[at]] if kind == TO_HEAD_ON_RIGHT else []

    def _kind(self, start: int) -> str:
        """Return the kind of tag for a run that belongs to only one mention."""
        run, fragments = self._run_at(start), self._mentions[self._owner(start)].fragments
        if fragments == (run,):
            return PLAIN
        at = bisect_right(fragments, start, key=lambda fragment: fragment.start) - 1
        # Within a fragment, the run beside a part is always a head.
        if start > fragments[at].start or (at and self._is_shared(fragments[at - 1].end - 1)):
            return TO_HEAD_ON_LEFT
        later = fragments[at + 1 :]
        if run.end < fragments[at].end or (later and self._is_shared(later[0].start)):
            return TO_HEAD_ON_RIGHT
        if not at or (_count(self._heads, later) and not _count(self._heads, fragments[:at])):
            return TO_RIGHT
        return TO_LEFT

    def _is_shared(self, position: int) -> bool:
        return self._depths[bisect_right(self._edges, position) - 1] > 1

    def _run_at(self, start: int) -> Fragment:
        return Fragment(start, self._edges[bisect_right(self._edges, start)])

    def _owner(self, start: int) -> int:
        """Return the first of the run's mentions that is still kept."""
        owners = self._owners[start]
        first = next(filter(self._kept.__contains__, owners))
        del owners[: bisect_left(owners, first)]
        return first


def _count(starts: list[int], fragments: Sequence[Fragment]) -> int:
    return sum(bisect_left(starts, end) - bisect_left(starts, start) for start, end in fragments)


def _contains(ordered: list[int], value: int) -> bool:
    at = bisect_left(ordered, value)
    return at < len(ordered) and ordered[at] == value


def _discard(ordered: list[int], value: int) -> bool:
    """Remove the value from a sorted list, and tell whether it was there."""
    found = _contains(ordered, value)
    if found:
        del ordered[bisect_left(ordered, value)]
    return found
