"""Build the learning curve, and advise whether more labelling is worthwhile."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from statistics import linear_regression

from app.workflow.models.registry import ModelVersion
from cner_model.text import Message, Split

WORTHWHILE_GAIN = 0.01
"""The least gain in F1, for a doubling of the training text, that is worth the work."""
WIDEST_INTERVAL = 0.10
"""With a dev interval wider than this, a flat curve may be no more than noise."""
FEWEST_POINTS = 3


@dataclass(frozen=True, slots=True)
class CurvePoint:
    """One model version's training size, and its F1 with the 95% interval."""

    version: int
    characters: int
    minutes: float
    f1: float
    low: float
    high: float
    entities: int
    """The number of gold entities that it was scored on."""


class Outlook(Enum):
    """What the learning curve says about further labelling."""

    TOO_EARLY = auto()
    RISING = auto()
    UNCLEAR = auto()
    FLAT = auto()
    NOTHING_LEFT = auto()


@dataclass(frozen=True, slots=True)
class Advice:
    """An outlook, with the headline and the reason that the lead is shown."""

    outlook: Outlook
    headline: Message
    reason: Message


def learning_curve(
    versions: Sequence[ModelVersion], current: ModelVersion | None, split: Split
) -> list[CurvePoint]:
    """Return a point for each training size, from the last version trained at that size.

    Only versions with the current model, scheme and settings count. Otherwise a change of model
    would look like a gain from labelling.
    """
    points = {}
    for version in versions:
        evaluation, size = version.evaluations.get(split), version.trained_on
        if current and evaluation and evaluation.interval and _are_alike(version, current):
            points[size.characters] = CurvePoint(
                version.number,
                size.characters,
                size.active_seconds / 60,
                evaluation.overall.f1,
                *evaluation.interval,
                evaluation.overall.gold,
            )
    return [points[characters] for characters in sorted(points)]


def advise(curve: Sequence[CurvePoint], open_characters: int, pace: float | None) -> Advice:
    """Advise from the dev curve whether to go on labelling. `pace` is in characters a minute."""
    if not open_characters:
        return Advice(
            Outlook.NOTHING_LEFT,
            Message("Nothing new is waiting to be labelled"),
            Message("Import more records to go on, or check the review list and export."),
        )
    recent = _last_doubling(curve)
    if len(recent) < FEWEST_POINTS:
        return Advice(
            Outlook.TOO_EARLY,
            Message("Too early to tell whether more labelling pays"),
            Message(
                "Keep labelling. Advice needs three models scored on the dev set, the last "
                "trained on twice as much text as the first."
            ),
        )
    sizes = [math.log2(point.characters) for point in recent]
    gain = linear_regression(sizes, [point.f1 for point in recent]).slope
    return _judge(recent[-1], gain, pace)


def _judge(last: CurvePoint, gain: float, pace: float | None) -> Advice:
    trend = Message(
        "The last doubling of the training text moved dev F1 by {points} points.",
        points=f"{100 * gain:+.1f}",
    )
    if gain >= WORTHWHILE_GAIN:
        return Advice(
            Outlook.RISING,
            Message("More labelling still pays"),
            Message("{first} {second}", first=trend, second=_cost(last.characters, pace)),
        )
    if last.high - last.low > WIDEST_INTERVAL:
        return Advice(
            Outlook.UNCLEAR,
            Message("The dev set is too small to tell whether more labelling pays"),
            Message(
                "{trend} But the score is uncertain by {margin} points either way. Keep labelling, "
                "or raise the dev share.",
                trend=trend,
                margin=f"{50 * (last.high - last.low):.1f}",
            ),
        )
    return Advice(
        Outlook.FLAT,
        Message("More labelling has stopped paying"),
        Message(
            "{trend} {cost} Work through the review list and the weakest labels instead.",
            trend=trend,
            cost=_cost(last.characters, pace),
        ),
    )


def _last_doubling(curve: Sequence[CurvePoint]) -> Sequence[CurvePoint]:
    """Return the shortest tail of the curve that spans a doubling and has enough points, if any."""
    starts = [
        place
        for place, point in enumerate(curve[: 1 - FEWEST_POINTS])
        if 2 * point.characters <= curve[-1].characters
    ]
    return curve[starts[-1] :] if starts else ()


def _cost(characters: int, pace: float | None) -> Message:
    if not pace:
        return Message(
            "Doubling it again takes {characters} characters.", characters=f"{characters:,}"
        )
    return Message(
        "Doubling it again takes {characters} characters, about {hours} hours at this pace.",
        characters=f"{characters:,}",
        hours=f"{max(0.1, characters / pace / 60):.1f}",
    )


def _are_alike(one: ModelVersion, other: ModelVersion) -> bool:
    return replace(one.config, seed=0) == replace(other.config, seed=0)
