"""Entities listed in a file beside their text, each with offsets and the words it covers."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from app.formats.draft import Draft, Spans, agrees
from app.formats.reading import BOM, Reading
from cner_model.text import CnerError, Message


class Claim(NamedTuple):
    line: int
    id: str
    label: str
    spans: Spans
    quoted: str


Parser = Callable[[int, str], Claim]

_SPAN = re.compile(r"\s*(\d{1,12})\s+(\d{1,12})\s*")


def parse_spans(written: str) -> Spans:
    """From `0 2;5 7`."""
    start, _, end = written.partition(" ")
    if start.isdecimal() and end.isdecimal() and len(written) < 20:
        return [(int(start), int(end))]
    spans = []
    for part in written.split(";"):
        match = _SPAN.fullmatch(part)
        if match is None:
            raise CnerError("The offsets are not written as “start end” or “start end;start end”.")
        spans.append((int(match[1]), int(match[2])))
    return spans


def read_claims(
    draft: Draft,
    text_path: Path,
    path: Path,
    lines: Iterable[tuple[int, str]],
    parse: Parser,
    had_bom: bool,
) -> None:
    """Add the entities of the lines. `had_bom` tells that the text's file began with a BOM."""
    claims: list[Claim] = []
    draft.each(path, lines, lambda number, line: claims.append(parse(number, line)))
    sound = not had_bom and _all_agree(draft.text, claims)

    def add(_: int, claim: Claim) -> None:
        draft.add(claim.label, claim.spans, claim.quoted, entity_id=claim.id)

    counted = claims if sound else _recounted(draft, path, claims, had_bom)
    draft.each(path, ((claim.line, claim) for claim in counted), add)
    encodings = draft.reading.encodings
    if len(draft.entities) < len(claims) and encodings[text_path] == "gb18030" != encodings[path]:
        cause = Message(
            "The file was read as {own}, and its text as gb18030. "
            "If both are GBK, choose that encoding (--encoding).",
            own=encodings[path],
        )
        draft.reading.fault(path, None, cause)


def draft_of(reading: Reading, path: Path, name: str) -> tuple[Draft, bool]:
    """A draft of the file's text without a BOM, and whether it had one."""
    text = reading.text(path)
    return Draft(reading, name, text.removeprefix(BOM)), text.startswith(BOM)


def _all_agree(text: str, claims: Sequence[Claim]) -> bool:
    return all(agrees(text, claim.spans, claim.quoted) for claim in claims)


def _recounted(draft: Draft, path: Path, claims: list[Claim], had_bom: bool) -> list[Claim]:
    """Allow for a BOM or line ends that an editor changed after the offsets were counted.

    Another way of counting is taken only on the evidence of the mentions, and is reported.
    """

    def agreeing(candidates: list[Claim]) -> int:
        return sum(agrees(draft.text, claim.spans, claim.quoted) for claim in candidates)

    after_bom = _moved(claims, lambda offset: max(offset - 1, 0))
    if had_bom:
        claims = max(after_bom, claims, key=agreeing)
    if _all_agree(draft.text, claims):
        return claims
    for what, move in _line_end_counts(draft.text):
        moved = _moved(claims, move)
        if _all_agree(draft.text, moved):
            draft.reading.remark(what, path.name)
            return moved
    return claims


def _line_end_counts(text: str) -> list[tuple[Message, Callable[[int], int]]]:
    pairs = [match.start() - index for index, match in enumerate(re.finditer("\r\n", text))]
    singles = [
        match.start() + index for index, match in enumerate(re.finditer("(?<!\r)\n|\r(?!\n)", text))
    ]
    return [
        (
            Message("Offsets that counted a CRLF line end as one character were moved to match"),
            lambda offset: offset + bisect_left(pairs, offset),
        ),
        (
            Message("Offsets that counted each line end as two characters were moved to match"),
            lambda offset: offset - bisect_left(singles, offset),
        ),
    ]


def _moved(claims: list[Claim], move: Callable[[int], int]) -> list[Claim]:
    return [
        claim._replace(spans=[(move(start), move(end)) for start, end in claim.spans])
        for claim in claims
    ]
