"""Find where versions of the same text differ."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from cner_model.text import Entity
from cner_model.text.spans import share_a_character

Item = TypeVar("Item")
Readings = tuple[tuple[Item, ...], ...]
"""The annotations that each version has in one place."""


def differing_keys(versions: Iterable[Iterable[Hashable]]) -> set[Hashable]:
    """Return the keys that some of the versions have, but not all."""
    keys = list(map(set, versions))
    return set().union(*keys) - set.intersection(*keys) if keys else set()


def group_differences(
    versions: Sequence[Mapping[Hashable, Item]], are_related: Callable[[Item, Item], bool]
) -> list[Readings[Item]]:
    """Group the annotations that not every version has, with related ones in the same group.

    A version maps each annotation's comparison key to the annotation.
    """
    differing = differing_keys(versions)
    by_key = {
        key: annotation for one in versions for key, annotation in one.items() if key in differing
    }
    groups: list[set[Hashable]] = []
    for key, annotation in by_key.items():
        related = [
            group for group in groups if any(are_related(by_key[one], annotation) for one in group)
        ]
        groups = [*(group for group in groups if group not in related), {key}.union(*related)]
    return [
        tuple(
            tuple(annotation for key, annotation in one.items() if key in group) for one in versions
        )
        for group in groups
    ]


def entities_overlap(one: Entity, other: Entity) -> bool:
    return share_a_character(one.fragments, other.fragments)
