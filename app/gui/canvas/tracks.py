"""Place the relations of one line of text on tracks, the horizontal lines under its chips."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from app.gui.canvas.bundles import Bundle
from app.gui.canvas.content import DrawnRelation
from app.gui.canvas.metrics import Metrics
from cner_model.text import Mention

_CLEARANCE = 3

Stems = Sequence[Sequence[float]]
"""For each track by its number, the x of its stems."""


class Chip(NamedTuple):
    """An entity's chip, and the chips in the lanes below it."""

    box: QRectF
    below: Sequence[QRectF]


@dataclass(frozen=True, slots=True)
class Track:
    """A bundle's horizontal line and caption, with a stem that rises to each of its chips."""

    bundle: Bundle
    stems: Mapping[Mention, QPointF]
    """The point at which each stem meets its chip."""
    y: float
    caption_box: QRectF

    def span_of(self, relations: Sequence[DrawnRelation]) -> tuple[float, float]:
        """Return the stretch of the line that some relations use.

        One with an end on another line runs to the caption, which names that end.
        """
        ends = [self.stems.get(end) for one in relations for end in one.key.ends]
        xs = [self.caption_box.center().x() if end is None else end.x() for end in ends]
        return min(xs), max(xs)

    def hit(self, point: QPointF, reach: float) -> tuple[float, list[DrawnRelation]] | None:
        """Return the distance to a stem or the line, if within reach, and the relations there."""
        x, y = point.x(), point.y()
        for end, top in self.stems.items():
            if top.y() <= y <= self.y and abs(x - top.x()) <= reach:
                return abs(x - top.x()), [
                    one for one in self.bundle.relations if end in one.key.ends
                ]
        if abs(y - self.y) > reach:
            return None
        spans = {one: self.span_of([one]) for one in self.bundle.relations}
        passing = [one for one, (left, right) in spans.items() if left <= x <= right]
        passing.sort(key=lambda one: spans[one][1] - spans[one][0])
        return (abs(y - self.y), passing) if passing else None


class _Place(NamedTuple):
    """A track's level, and the horizontal room that it takes there."""

    level: int
    left: float
    right: float
    caption_left: float
    caption_right: float


def lay_out_tracks(
    bundles: Sequence[Bundle],
    chips: Mapping[Mention, Chip],
    top: float,
    width: float,
    metrics: Metrics,
) -> list[Track]:
    """Place the bundles so that no line runs along another, and no caption touches another.

    Short ones come nearest the chips, so that nested relations do not cross.
    """
    ordered = sorted(bundles, key=lambda bundle: _length(bundle, chips))
    stems = _stems(ordered, chips, metrics)
    xs = [[point.x() for point in one.values()] for one in stems]
    sizes = [
        metrics.relation_width(one.relations[0].caption) + metrics.relation_width(one.elsewhere)
        for one in ordered
    ]
    limit = width + metrics.right_margin / 3
    places = _places(xs, sizes, range(len(ordered)), limit)
    if hiding := _hiding(xs, places):
        # A caption hides no stem of the tracks above it, so try those captions lower down.
        order = sorted(places, key=hiding.__contains__)
        places = min(
            places, _places(xs, sizes, order, limit), key=lambda one: len(_hiding(xs, one))
        )
    tracks, height = [], metrics.track_height - 2
    for number, place in places.items():
        y = round(top + metrics.arrow + (place.level + 0.5) * metrics.track_height) - 0.5
        box = QRectF(place.caption_left, y - height / 2, sizes[number], height)
        tracks.append(Track(ordered[number], stems[number], y, box))
    return tracks


def _length(bundle: Bundle, chips: Mapping[Mention, Chip]) -> float:
    centres = [chips[end].box.center().x() for end in bundle.ends]
    return max(centres) - min(centres)


def _stems(
    bundles: Sequence[Bundle], chips: Mapping[Mention, Chip], metrics: Metrics
) -> list[dict[Mention, QPointF]]:
    """Spread each chip's stems along it. The shortest tracks leave from its outer ends."""
    attached: dict[Mention, list[tuple[int, int, int]]] = defaultdict(list)
    for number, bundle in enumerate(bundles):
        centres = [chips[end].box.center().x() for end in bundle.ends]
        for end, centre in zip(bundle.ends, centres, strict=True):
            side = (centre < max(centres)) - (centre > min(centres))
            attached[end].append((side, -number if side > 0 else number, number))
    stems: list[dict[Mention, QPointF]] = [{} for _ in bundles]
    for end, order in attached.items():
        left, right = _open_stretch(chips[end], len(order) * metrics.arrow)
        for position, (*_, number) in enumerate(sorted(order)):
            x = left + (right - left) * (position + 0.5) / len(order)
            stems[number][end] = QPointF(round(x) + 0.5, chips[end].box.bottom())
    return stems


def _open_stretch(chip: Chip, needed: float) -> tuple[float, float]:
    """Return the widest part of a chip with no chip below it, or all of it if that is too small."""
    whole = chip.box.left() + 1, chip.box.right() - 1
    left, gaps = whole[0], []
    for other in sorted(chip.below, key=QRectF.left):
        gaps.append((left, min(other.left() - 1, whole[1])))
        left = max(left, other.right() + 1)
    widest = max([*gaps, (left, whole[1])], key=lambda gap: gap[1] - gap[0])
    return widest if widest[1] - widest[0] >= needed else whole


def _places(
    stems: Stems, sizes: Sequence[float], order: Iterable[int], limit: float
) -> dict[int, _Place]:
    places: dict[int, _Place] = {}
    for number in order:
        places[number] = _best_place(stems, number, sizes[number], places, limit)
    return places


def _hiding(stems: Stems, places: Mapping[int, _Place]) -> set[int]:
    """Return the tracks whose captions hide another's stem."""
    return {number for number, place in places.items() if _hidden(stems, number, place, places)}


def _hidden(stems: Stems, number: int, place: _Place, taken: Mapping[int, _Place]) -> int:
    """Count the stems behind a track's caption. A track with no place yet may go below it."""
    left, right = place.caption_left - 2, place.caption_right + 2
    return sum(
        left < x < right
        for other, xs in enumerate(stems)
        if xs and other != number and (other not in taken or taken[other].level > place.level)
        for x in xs
    )


def _best_place(
    stems: Stems, number: int, size: float, taken: Mapping[int, _Place], limit: float
) -> _Place:
    """Choose the place for a track whose caption hides the fewest stems, and is then highest."""
    first, last = min(stems[number]), max(stems[number])
    centred = (first + last - size) / 2
    stems = [[x for x in xs if first - size - 2 < x < last + size + 2] for xs in stems]

    def cost(place: _Place) -> tuple[int, int, int, float]:
        left, hidden = place.caption_left, _hidden(stems, number, place, taken)
        # Over the track's own stems it is readable, but they are harder to follow and to click.
        own = sum(left < x < left + size for x in stems[number] if last - first > size)
        return hidden, place.level, own, abs(left - centred)

    beside = [left for xs in stems for x in xs for left in (x + _CLEARANCE, x - _CLEARANCE - size)]
    lefts = [centred, first - 2 * _CLEARANCE, last + 2 * _CLEARANCE - size]
    lefts += (left for left in beside if first + _CLEARANCE - size <= left <= last - _CLEARANCE)
    fitting = dict.fromkeys(max(-_CLEARANCE, min(left, limit - size)) for left in lefts)
    places = (
        place for left in fitting for place in _free_places(first, last, left, size, taken.values())
    )
    return min(places, key=cost)


def _free_places(
    first: float, last: float, caption_left: float, size: float, taken: Iterable[_Place]
) -> Iterator[_Place]:
    """Yield the highest free place, and the first one below all the tracks in the way."""
    left, right = min(first, caption_left), max(last, caption_left + size)
    busy = {
        one.level
        for one in taken
        if left < one.right + _CLEARANCE and one.left < right + _CLEARANCE
    }
    highest = next(level for level in count() if level not in busy)
    for level in dict.fromkeys([highest, max(busy, default=-1) + 1]):
        yield _Place(level, left, right, caption_left, caption_left + size)
