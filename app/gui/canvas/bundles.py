"""Group the relations on a line of text, so that those with a common end share one caption."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import NamedTuple

from app.gui.canvas.content import DrawnRelation
from cner_model.text import Entity, Mention
from cner_model.text.records import reading_position

_LONGEST_QUOTE = 12


class Bundle(NamedTuple):
    """Relations that look alike, and that join each of some heads to each of some tails."""

    relations: tuple[DrawnRelation, ...]
    ends: tuple[Mention, ...]
    """The entities on this line that the relations join."""
    elsewhere: str
    """Names the ends on other lines, as in "↑ 糖尿病 +2". It is empty if there are none."""


def bundles_on_line(
    relations: Sequence[DrawnRelation], on_line: Collection[Mention], text: str
) -> list[Bundle]:
    """Bundle the relations that have an end among the entities of one line."""
    here = [one for one in relations if one.key.head in on_line or one.key.tail in on_line]
    merged: dict[Hashable, list[DrawnRelation]] = defaultdict(list)
    for side, star in _stars(here):
        leaves = frozenset(one.key.ends[1 - side] for one in star)
        merged[_look(star[0]), side, leaves] += star
    return [_bundle(group, on_line, text) for group in merged.values()]


def _stars(relations: Sequence[DrawnRelation]) -> Iterator[tuple[int, list[DrawnRelation]]]:
    """Yield groups with a common head (side 0) or tail (side 1), the largest first."""
    stars: dict[tuple[Hashable, int, Mention], dict[int, DrawnRelation]] = defaultdict(dict)
    for number, one in enumerate(relations):
        for side, end in enumerate(one.key.ends):
            stars[_look(one), side, end][number] = one
    while stars:
        largest = max(stars, key=lambda key: len(stars[key]))
        look, side, _ = largest
        if not (star := stars.pop(largest)):
            return
        for number, one in star.items():
            del stars[look, 1 - side, one.key.ends[1 - side]][number]
        yield side, list(star.values())


def _look(relation: DrawnRelation) -> Hashable:
    return relation.key.type, relation.is_suggestion, relation.caption


def _bundle(relations: list[DrawnRelation], on_line: Collection[Mention], text: str) -> Bundle:
    ends = sorted({end for one in relations for end in one.key.ends}, key=reading_position)
    near = tuple(end for end in ends if end in on_line)
    far = [end for end in ends if end not in on_line]
    return Bundle(tuple(relations), near, _far_ends(far, near[0], text) if far else "")


def _far_ends(far: list[Mention], near: Mention, text: str) -> str:
    """Name the nearest of the ends on other lines, say where they are, and count the rest."""
    here = near.fragments[-1].end
    nearest = min(far, key=lambda end: abs(end.fragments[-1].end - here))
    above = {end.fragments[-1].end < here for end in far}
    words = " ".join(Entity(*nearest).surface(text).split())
    longest = _LONGEST_QUOTE * (2 if words.isascii() else 1)
    words = words if len(words) <= longest else words[: longest - 1] + "…"
    arrows = "↑" * (True in above) + "↓" * (False in above)
    return f"{arrows}{words}" + (f" +{len(far) - 1}" if len(far) > 1 else "")
