"""The tags of a model with a joiner, which mark the segments of discontiguous entities.

The tags do not say which segments belong together, so their number does not depend on how the
entities overlap. The joiner in `cner_model.taggers.joins` decides that.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cner_model.schemes.multi_label import BETWEEN_LAYERS, MultiLabel
from cner_model.schemes.scheme import OUTSIDE, Scheme, role_and_label
from cner_model.text import Fragment, Mention

FIRST, MIDDLE, LAST = PLACES = "F", "M", "L"
GAP = "G"
_ROLES = frozenset([GAP, *(place + edge for place in PLACES for edge in "BI")])
_CONTIGUOUS = MultiLabel()


class Segments(Scheme):
    """Tags segments in layer 0, and contiguous entities in further layers as `multi-label` does.

    A segment's tags give its place in an entity: `FB` and `FI` for the first, `MB` and `MI` for one
    in the middle, and `LB` and `LI` for the last. `G` is a gap. A tag leaves out an `O` in layer 0,
    so text without discontiguous entities has the tags of `multi-label`.
    """

    name = "segments"
    rarest_composite = 1 / 2000

    def layers(self, tag: str) -> Sequence[str]:
        parts = tag.split(BETWEEN_LAYERS)
        return parts if role_and_label(parts[0])[0] in _ROLES else [OUTSIDE, *parts]

    def is_composite(self, tag: str) -> bool:
        return BETWEEN_LAYERS in tag

    def write(self, length: int, mentions: Sequence[Mention]) -> list[str]:
        tags = _CONTIGUOUS.write(length, [one for one in mentions if len(one.fragments) == 1])
        joined = [one for one in mentions if len(one.fragments) > 1]
        parts = {
            at: GAP
            for _, fragments in joined
            for at in range(fragments[0].start, fragments[-1].end)
        }
        for (start, end), place, label in _segments(joined):
            parts |= {
                at: f"{place}{'I' if at > start else 'B'}-{label}" for at in range(start, end)
            }
        for at, part in parts.items():
            tags[at] = part if tags[at] == OUTSIDE else part + BETWEEN_LAYERS + tags[at]
        return tags

    def read(self, tags: Sequence[str]) -> list[Mention]:
        """Return only the contiguous mentions."""
        return _CONTIGUOUS.read([self._split(tag)[1] for tag in tags])

    def may_follow(self, previous: str, tag: str) -> bool:
        (part_before, rest_before), (part, rest) = self._split(previous), self._split(tag)
        return _segment_may_follow(part_before, part) and _CONTIGUOUS.may_follow(rest_before, rest)

    def _split(self, tag: str) -> tuple[str, str]:
        part, *rest = self.layers(tag)
        return part, BETWEEN_LAYERS.join(rest) or OUTSIDE


def _segments(mentions: Sequence[Mention]) -> Iterator[tuple[Fragment, str, str]]:
    """Cut the fragments at each other's edges, and yield each segment with its place and label.

    A shared segment takes the earliest of its places.
    """
    edges = sorted({edge for one in mentions for fragment in one.fragments for edge in fragment})
    index = {edge: number for number, edge in enumerate(edges)}
    uses: defaultdict[tuple[int, int], list[tuple[int, str]]] = defaultdict(list)
    for label, fragments in mentions:
        spans = [
            span
            for start, end in fragments
            for span in pairwise(edges[index[start] : index[end] + 1])
        ]
        for number, span in enumerate(spans):
            uses[span].append(((number > 0) + (number == len(spans) - 1), label))
    for span, found in uses.items():
        place, label = min(found)
        yield Fragment(*span), PLACES[place], label


def _segment_may_follow(previous: str, part: str) -> bool:
    before, label_before = role_and_label(previous)
    role, label = role_and_label(part)
    if role == OUTSIDE:
        return before[0] in (OUTSIDE, LAST)
    if role.endswith("I"):
        return (before[0], label_before) == (role[0], label)
    return role[0] == FIRST or before != OUTSIDE
