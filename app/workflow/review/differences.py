"""Where two readings of one sentence part."""

from collections.abc import Sequence
from dataclasses import dataclass

from cner_model.text import Entity, Fragments
from cner_model.text.records import in_reading_order
from cner_model.text.spans import merged, share_a_character


@dataclass(frozen=True, slots=True)
class Difference:
    """Entities that stand, and those that another reading has on the same characters."""

    found: tuple[Entity, ...]
    expected: tuple[Entity, ...]

    @property
    def fragments(self) -> Fragments:
        return merged(part for one in (*self.found, *self.expected) for part in one.fragments)


def differences(found: Sequence[Entity], expected: Sequence[Entity]) -> list[Difference]:
    """In reading order. Attributes are not compared."""
    groups: list[Difference] = []
    singles = [Difference((one,), ()) for one in _absent(found, expected)]
    singles += [Difference((), (one,)) for one in _absent(expected, found)]
    for single in singles:
        touched = [one for one in groups if share_a_character(one.fragments, single.fragments)]
        groups = [one for one in groups if one not in touched]
        groups.append(
            Difference(
                in_reading_order(one for group in (*touched, single) for one in group.found),
                in_reading_order(one for group in (*touched, single) for one in group.expected),
            )
        )
    return sorted(groups, key=lambda group: group.fragments)


def _absent(entities: Sequence[Entity], others: Sequence[Entity]) -> list[Entity]:
    present = {(one.label, one.fragments) for one in others}
    return [one for one in entities if (one.label, one.fragments) not in present]
