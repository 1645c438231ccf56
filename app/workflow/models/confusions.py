"""Find and store a model's mistakes on held-out sentences, as offsets without text."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.workflow.core.rows import pack_fragments, unpack_fragments
from app.workflow.models.scores import HeldOut, Predicted
from cner_model.text import Fragment, Mention
from cner_model.text.scoring import mentions
from cner_model.text.spans import share_a_character


@dataclass(frozen=True, slots=True)
class Confusion:
    """One disagreement between gold and the model. Offsets are into the record.

    If both sides have the same label, their boundaries differ.
    """

    record_id: str
    sentence: Fragment
    gold: Mention | None
    """None if the model predicted an entity where gold has none."""
    predicted: Mention | None
    """None if the model missed the entity."""


def find_confusions(held_out: Sequence[HeldOut], predicted: Predicted) -> list[Confusion]:
    found = []
    for one, entities in zip(held_out, predicted, strict=True):
        text = one.passage.text
        span = Fragment(one.start, one.start + len(text))
        gold, guessed = (
            [
                Mention(label, tuple(part.shifted(one.start) for part in fragments))
                for label, fragments in mentions(text, side)
            ]
            for side in (one.passage.entities, entities)
        )
        found += [Confusion(one.record_id, span, *pair) for pair in _paired(gold, guessed)]
    return found


def confusions_to_bytes(confusions: Sequence[Confusion]) -> bytes:
    rows = [
        [one.record_id, *one.sentence, _packed(one.gold), _packed(one.predicted)]
        for one in confusions
    ]
    return json.dumps(rows, separators=(",", ":")).encode()


def confusions_from(stored: bytes) -> list[Confusion]:
    return [
        Confusion(record_id, Fragment(start, end), _unpacked(gold), _unpacked(predicted))
        for record_id, start, end, gold, predicted in json.loads(stored or b"[]")
    ]


def _paired(
    gold: Sequence[Mention], guessed: Sequence[Mention]
) -> Iterator[tuple[Mention | None, Mention | None]]:
    """Pair each missed mention with the closest spurious one that overlaps it, or with None."""
    missed = [one for one in gold if one not in guessed]
    spurious = [one for one in guessed if one not in gold]
    overlaps = [
        (wanted, found)
        for wanted in missed
        for found in spurious
        if share_a_character(wanted.fragments, found.fragments)
    ]
    overlaps.sort(key=lambda pair: _distance(*pair))
    for wanted, found in overlaps:
        if wanted in missed and found in spurious:
            missed.remove(wanted)
            spurious.remove(found)
            yield wanted, found
    yield from ((wanted, None) for wanted in missed)
    yield from ((None, found) for found in spurious)


def _distance(one: Mention, other: Mention) -> tuple[int, bool]:
    ours, theirs = ({at for part in side.fragments for at in range(*part)} for side in (one, other))
    return len(ours ^ theirs), one.label != other.label


def _packed(mention: Mention | None) -> list[str] | None:
    return None if mention is None else [mention.label, pack_fragments(mention.fragments)]


def _unpacked(stored: list[str] | None) -> Mention | None:
    return None if stored is None else Mention(stored[0], unpack_fragments(stored[1]))
