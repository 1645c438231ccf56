"""Convert offsets that another tool counted differently into offsets of characters."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate, starmap
from typing import Literal, NamedTuple, Protocol

from app.formats.core.record_builder import Spans, mention_matches
from cner_model.text import Message

Unit = Literal["characters", "utf-16", "utf-8"]
Move = Callable[[int, int], tuple[int, int]]
"""Turns a start and an end, as a file gives them, into ours."""


class UnitOffsets:
    """Converts offsets into one text from UTF-16 units or UTF-8 bytes to characters."""

    def __init__(self, text: str, unit: Unit) -> None:
        self._edges: Sequence[int] = range(len(text) + 1)
        if unit != "characters" and not text.isascii():
            self._edges = [0, *accumulate(_width(character, unit) for character in text)]
        self.length = self._edges[-1]
        """The length of the text in the unit."""

    def in_characters(self, offset: int) -> int:
        """Convert an offset. One that lies outside the text stays as far outside it."""
        inside = min(max(offset, 0), self.length)
        return bisect_left(self._edges, inside) + offset - inside


@cache
def _width(character: str, unit: Unit) -> int:
    if unit == "utf-16":
        return 2 if character > "\uffff" else 1
    return len(character.encode(errors="replace"))


class QuotedSpans(Protocol):
    """An entity as a file lists it: its offsets, and perhaps the words that they cover."""

    @property
    def spans(self) -> Spans: ...

    @property
    def quoted(self) -> str | None: ...


class Correction(NamedTuple):
    """A way to mend a file's offsets, and the notice that is given if it is used."""

    move: Move
    notice: Message


def unmoved(start: int, end: int) -> tuple[int, int]:
    return start, end


def count_matching(text: str, entities: Iterable[QuotedSpans], move: Move = unmoved) -> int:
    """Count the entities whose words are at their offsets, or that quote no words."""
    return sum(
        one.quoted is None
        or mention_matches(
            text, one.spans if move is unmoved else list(starmap(move, one.spans)), one.quoted
        )
        for one in entities
    )


def fitting_correction(
    text: str, entities: Sequence[QuotedSpans], *candidates: Callable[[str], Correction]
) -> Correction | None:
    """Return the first correction that puts every quoted mention in place, if one is needed."""
    if count_matching(text, entities) == len(entities):
        return None
    corrections = (candidate(text) for candidate in candidates)
    fitting = (
        one for one in corrections if count_matching(text, entities, one.move) == len(entities)
    )
    return next(fitting, None)


def from_utf16(text: str) -> Correction:
    """Correct the offsets of a web page or a Java program, which counts some characters twice."""
    notice = Message("Offsets that counted UTF-16 units were moved to match")
    return _of_both_ends(UnitOffsets(text, "utf-16").in_characters, notice)


def from_lf_line_ends(text: str) -> Correction:
    """Correct offsets that were counted before the text's line ends became CRLF."""
    ends = [found.start() - index for index, found in enumerate(re.finditer("\r\n", text))]
    notice = Message("Offsets that counted a CRLF line end as one character were moved to match")
    return _of_both_ends(lambda offset: offset + bisect_left(ends, offset), notice)


def from_crlf_line_ends(text: str) -> Correction:
    """Correct offsets that were counted while the text's line ends were still CRLF."""
    singles = re.finditer("(?<!\r)\n|\r(?!\n)", text)
    ends = [found.start() + index for index, found in enumerate(singles)]
    notice = Message("Offsets that counted each line end as two characters were moved to match")
    return _of_both_ends(lambda offset: offset - bisect_left(ends, offset), notice)


def from_inclusive_ends(_text: str) -> Correction:
    """Correct end offsets that point at the last character and not past it."""
    notice = Message("End offsets that pointed at the last character were moved to match")
    return Correction(lambda start, end: (start, end + 1), notice)


def from_tokens(text: str, tokens: Sequence[str]) -> Correction:
    """Correct offsets that count tokens. A range that no tokens have becomes an empty one."""
    places, end = [], 0
    for token in tokens:
        if (start := text.find(token, end)) < 0:
            break
        places.append((start, end := start + len(token)))

    def move(first: int, last: int) -> tuple[int, int]:
        return (
            (places[first][0], places[last - 1][1]) if 0 <= first < last <= len(places) else (0, 0)
        )

    return Correction(move, Message("Offsets that counted tokens were moved to match"))


def _of_both_ends(convert: Callable[[int], int], notice: Message) -> Correction:
    return Correction(lambda start, end: (convert(start), convert(end)), notice)
