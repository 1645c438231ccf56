"""Find where two sets of entities on one sentence differ."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from app.workflow.core.comparison import entities_overlap, group_differences
from cner_model.text import Entity, Fragments
from cner_model.text.records import in_reading_order
from cner_model.text.spans import merged


@dataclass(frozen=True, slots=True)
class Difference:
    """The entities that a sentence has in one place, and those that were expected there."""

    found: tuple[Entity, ...]
    expected: tuple[Entity, ...]

    @property
    def fragments(self) -> Fragments:
        return merged(part for one in (*self.found, *self.expected) for part in one.fragments)


def differences(found: Sequence[Entity], expected: Sequence[Entity]) -> list[Difference]:
    """Return the differences in reading order. Attributes are not compared."""
    versions: list[dict[Hashable, Entity]] = [
        {(one.label, one.fragments): one for one in version} for version in (found, expected)
    ]
    groups = (
        Difference(*map(in_reading_order, readings))
        for readings in group_differences(versions, entities_overlap)
    )
    return sorted(groups, key=lambda group: group.fragments)
