"""Assign entities to lanes, the rows under a line of text, so that none overlaps another."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

LineExtents = Mapping[int, tuple[float, float]]
"""An entity's left and right edge on each line that it crosses, by line number."""


def assign_lanes(entities: Sequence[LineExtents]) -> list[int]:
    """Give each entity in turn the first lane that is free on all of its lines."""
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
