"""Entities listed in a file beside their text, each with offsets and the words it covers."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from app.formats.draft import Draft, Spans, agrees
from app.formats.problems import excerpt
from app.formats.reading import BOM, Reading
from cner_model.text import CnerError, Message, Record


class Claim(NamedTuple):
    line: int
    id: str
    label: str
    spans: Spans
    quoted: str | None
    attributes: Mapping[str, str] | None = None
    note: str = ""


Parser = Callable[[int, str], Claim]

_SPAN = re.compile(r"\s*(\d{1,12})\s+(\d{1,12})\s*")


def whole_number(written: str) -> int:
    """Parse one offset or length."""
    if not (written.strip().isdecimal() and len(written.strip()) <= 12):
        raise CnerError("“{value}” stands where an offset is due.", value=excerpt(written))
    return int(written)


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
) -> set[str]:
    """Parse the lines and pass them to `add_claims`."""
    claims: list[Claim] = []
    draft.each(path, lines, lambda number, line: claims.append(parse(number, line)))
    problems = len(draft.reading.problems)
    textless = add_claims(draft, path, claims, had_bom)
    encodings = draft.reading.encodings
    refused = len(draft.reading.problems) > problems
    if refused and encodings[text_path] == "gb18030" != encodings[path]:
        cause = Message(
            "The file was read as {own}, and its text as gb18030. "
            "If both are GBK, choose that encoding (--encoding).",
            own=encodings[path],
        )
        draft.reading.fault(path, None, cause)
    return textless


def add_claims(draft: Draft, path: Path, claims: list[Claim], had_bom: bool = False) -> set[str]:
    """Add the entities to the draft. `had_bom` tells that the text's file began with a BOM.

    An annotation of no width marks a place and can be no entity. Their ids are returned.
    """
    textless = set()

    def add(line: int, claim: Claim) -> None:
        wide = [(start, end) for start, end in claim.spans if start != end]
        if wide or (claim.quoted or "").strip():
            draft.add(
                claim.label,
                wide or claim.spans,
                claim.quoted,
                entity_id=claim.id,
                attributes=claim.attributes,
                note=claim.note,
            )
        else:
            textless.add(claim.id)
            what = Message(
                "Annotations that cover no text were left out, with whatever refers to them"
            )
            draft.reading.warn(what, f"{path.name}:{line}")

    sound = not had_bom and _all_agree(draft.text, claims)
    counted = claims if sound else _recounted(draft, path, claims, had_bom)
    draft.each(path, ((claim.line, claim) for claim in counted), add)
    return textless


def labelled_record(draft: Draft, confirmed: Spans | None = None) -> Record:
    """Make the record of a tool that saves an unread text just as one without entities.

    `confirmed` is given where a file of ours says which ranges are.
    """
    record = draft.record(confirmed)
    has_labels = draft.entities or not record.wholly_confirmed
    if has_labels or confirmed is not None or draft.reading.options.empty_ann == "confirmed":
        return record
    what = Message("Records without any entity were taken as unread")
    draft.reading.warn(
        what,
        draft.name,
        Message(
            "If someone has read them and found none, import them again as having no "
            "entities (--empty-ann confirmed)."
        ),
    )
    return draft.record(confirmed=())


def draft_of(reading: Reading, path: Path, name: str) -> tuple[Draft, bool]:
    """A draft of the file's text without a BOM, and whether it had one."""
    text = reading.text(path)
    return Draft(reading, name, text.removeprefix(BOM)), text.startswith(BOM)


def agreeing(text: str, claims: Sequence[Claim]) -> int:
    """Count the claims whose words are at their offsets."""
    return sum(one.quoted is None or agrees(text, one.spans, one.quoted) for one in claims)


def _all_agree(text: str, claims: Sequence[Claim]) -> bool:
    return agreeing(text, claims) == len(claims)


def _recounted(draft: Draft, path: Path, claims: list[Claim], had_bom: bool) -> list[Claim]:
    """Allow for a BOM or line ends that an editor changed after the offsets were counted.

    Another way of counting is taken only on the evidence of the mentions, and is reported.
    """
    after_bom = _moved(claims, lambda offset: max(offset - 1, 0))
    if had_bom:
        claims = max(after_bom, claims, key=lambda counted: agreeing(draft.text, counted))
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
