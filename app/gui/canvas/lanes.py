"""Stack marks under the text so that none touches another."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

LineExtents = Mapping[int, tuple[float, float]]
"""The left and right edge of a mark on each line that it crosses."""


def assign_lanes(entities: Sequence[LineExtents]) -> list[int]:
    """The first free lane for each mark in turn. It keeps that lane on all of its lines."""
    occupied: dict[tuple[int, int], list[tuple[float, float]]] = defaultdict(list)
    lanes = []
    for extents in entities:
        lane = 0
        while any(
            left < other_right and other_left < right
            for line, (left, right) in extents.items()
            for other_left, other_right in occupied[line, lane]
        ):
            lane += 1
        for line, edges in extents.items():
            occupied[line, lane].append(edges)
        lanes.append(lane)
    return lanes
