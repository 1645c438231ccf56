"""Mix a random sample into a ranking."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import TypeVar

Item = TypeVar("Item")


def mixed(
    ranked: Iterable[Item], sample: Iterable[Item], share: float, done: int = 0
) -> Iterator[Item]:
    """Interleave two sequences, taking `share` of the places from `sample` until either ends.

    `done` counts the places already used, so that the share holds however often the ranking
    changes.
    """
    sources = iter(ranked), iter(sample)
    for place in count(done):
        is_due = int((place + 1) * share) > int(place * share)
        try:
            yield next(sources[is_due])
        except StopIteration:
            yield from sources[not is_due]
            return
