"""Put a PDF's characters together as lines, and join the lines that the page's width broke."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from app.formats.shared.typography import subscript, superscript

_MARGIN = 0.1
"""The share of a page's height, at its top and its bottom, that holds headers and footers."""
_PAGE_NUMBER = re.compile(
    r"(?:[-–—/,， ]|第|页|頁|共|page|of|p[aá]gina|de)*+\d{1,4}"
    r"(?:(?:[-–—/,， ]|第|页|頁|共|of|de)++\d{0,4}){0,2}",
    re.I,
)
_ITEM = re.compile(
    r"[•●■◆▪☐☑☒□①-⑳]|- |[(（]?(\d{1,2}|[一二三四五六七八九十]{1,3})([)）、]|[.．](?!\d))|"
    r"[\u4e00-\u9fff ]{2,7}[:：]|[A-Z][\w ]{1,30}:"
)
"""The start of a list item or of a headed paragraph."""
_WORD = re.compile(r"[!-~\u00a1-\u024f]*.?[，。；：、）]?")
_COLUMN_EMS = 15
_OPEN_FIELDS = 200


@dataclass(frozen=True, slots=True)
class Character:
    """A character and its place, in points from the page's lower left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    after_gap: bool
    """Whether PDFium takes the distance from the last character for a space or a new line."""
    page_width: float
    page_height: float

    @property
    def in_margin(self) -> bool:
        return not _MARGIN * self.page_height < self.baseline < (1 - _MARGIN) * self.page_height


@dataclass(frozen=True, slots=True)
class TextLine:
    """The characters that stand on one baseline, joined into text."""

    text: str
    first: Character
    right: float
    has_columns: bool
    """There is a wide gap in it, as in a row of a table."""

    @property
    def width(self) -> float:
        return self.right - self.first.left


def lines_of(characters: Iterable[Character]) -> list[TextLine]:
    """Make a page's lines in the order drawn, which keeps columns and table cells together."""
    lines: list[list[Character]] = []
    fields: list[list[Character]] = []
    for piece in _pieces(characters):
        # A form draws all of its captions first, and their values afterwards.
        beside = [one for one in fields[-_OPEN_FIELDS:] if _is_caption_of(one, piece)]
        if beside:
            line = max(beside, key=lambda one: one[0].left)
            line += piece
            line.sort(key=lambda one: one.left)
        else:
            lines.append(piece)
            if any(one.text in ":：" for one in piece):
                fields.append(piece)
    return list(map(_line, lines))


def text_of(pages: Sequence[Sequence[TextLine]]) -> str:
    """Join the pages' lines, leaving out page numbers and repeated headers and footers."""
    seen: set[tuple[str, int]] = set()
    lines = []
    for line in (line for page in pages for line in page):
        if line.first.in_margin:
            place = (line.text, round(line.first.baseline))
            if place in seen or _PAGE_NUMBER.fullmatch(line.text):
                continue
            seen.add(place)
        lines.append(line)
    return "\n".join(text for block in _blocks(lines) for text in _paragraphs(block))


def _pieces(characters: Iterable[Character]) -> Iterator[list[Character]]:
    """Yield the runs of characters that follow one another along a baseline."""
    piece: list[Character] = []
    for one in characters:
        if piece and _is_drawn_again(piece[-1], one):
            continue
        if piece and not (_is_level(piece[0], one) and one.left > piece[-1].left - one.size):
            yield piece
            piece = []
        if piece or one.text.strip():
            piece.append(one)
    if piece:
        yield piece


def _is_drawn_again(last: Character, one: Character) -> bool:
    """Tell whether a character is repeated on the spot, which is how bold type is imitated."""
    distance = abs(one.left - last.left) + abs(one.baseline - last.baseline)
    return one.text == last.text and 0 < distance < one.size / 10


def _is_level(one: Character, other: Character) -> bool:
    return abs(one.baseline - other.baseline) < 0.6 * max(one.size, other.size)


def _is_caption_of(line: list[Character], piece: list[Character]) -> bool:
    if not _is_level(line[0], piece[0]):
        return False
    before = [one for one in line if one.left < piece[0].left and one.text.strip(" _")]
    return (
        bool(before)
        and before[-1].text in ":："
        and piece[0].left - before[-1].right < 10 * piece[0].size
    )


def _line(characters: list[Character]) -> TextLine:
    printed = [one for one in characters if one.text.strip()]
    usual = sorted(printed, key=lambda one: one.size)[len(printed) * 3 // 4]

    def shift(one: Character) -> int:
        rise = (one.baseline - usual.baseline) / usual.size
        if one.size > 0.85 * usual.size or -0.04 < rise < 0.2:
            return 0
        return 1 if rise > 0 else -1

    spaces = ["", *(_space(*pair) for pair in pairwise(characters))]
    parts = []
    for level, run in groupby(zip(spaces, characters, strict=True), lambda pair: shift(pair[1])):
        text = "".join(space + one.text for space, one in run)
        parts.append(superscript(text) if level > 0 else subscript(text) if level else text)
    has_columns = any(two.left - one.right > 2 * usual.size for one, two in pairwise(printed))
    return TextLine("".join(parts).strip(), printed[0], printed[-1].right, has_columns)


def _space(last: Character, one: Character) -> str:
    """Return the space that a reader sees between two characters, where none is stored."""
    if last.text.isspace() or one.text.isspace():
        return ""
    ems = (one.left - last.right) / max(one.size, last.size)
    # Justified Chinese is spread out, and is set a little apart from digits and Latin letters.
    if _is_wide(last.text) or _is_wide(one.text):
        return " " if ems > 0.8 else ""
    return " " if ems > (0.1 if one.after_gap else 0.5) else ""


def _is_wide(text: str) -> bool:
    return unicodedata.east_asian_width(text[0]) in "WF"


def _blocks(lines: Iterable[TextLine]) -> Iterator[list[TextLine]]:
    """Yield the runs of lines that stand under one another in the same type."""
    block: list[TextLine] = []
    for line in lines:
        if block and not _is_under(block[-1], line):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _is_under(above: TextLine, line: TextLine) -> bool:
    one, two = above.first, line.first
    drop = one.baseline - two.baseline
    is_next_page = drop < -one.page_height / 2
    return (
        abs(one.size - two.size) < 0.15 * one.size
        and two.left < above.right
        and one.left < line.right + 10 * one.size
        and (0 < drop < 3 * one.size or is_next_page)
    )


def _paragraphs(block: list[TextLine]) -> Iterator[str]:
    edge = _right_edge(block)
    parts = [block[0].text]
    for above, line in pairwise(block):
        if edge is not None and _is_wrapped(above, line, edge):
            is_unspaced = _is_wide(above.text[-1]) or _is_wide(line.text) or above.text[-1] in "-/"
            parts += ["" if is_unspaced else " ", line.text]
        else:
            yield "".join(parts)
            parts = [line.text]
    yield "".join(parts)


def _right_edge(block: list[TextLine]) -> float | None:
    """Return where the lines wrap, or None if the longest of them may simply have ended there."""
    longest = max(block, key=lambda line: line.right)
    size = longest.first.size
    full = sum(line.right > longest.right - 2 * size for line in block)
    fills_page = longest.right > 0.75 * longest.first.page_width
    is_edge = longest.width > _COLUMN_EMS * size and (fills_page or full > 1)
    return longest.right if is_edge else None


def _is_wrapped(above: TextLine, line: TextLine, edge: float) -> bool:
    """Tell whether a sentence goes on in the next line only because its next word did not fit."""
    if above.has_columns or above.text[-1] in "。！？!?" or _ITEM.match(line.text):
        return False
    if above.text[-1] == "." and not line.text[0].islower():
        return False
    size = above.first.size
    if line.first.left > above.first.left + size and not _ITEM.match(above.text):
        return False
    word = _WORD.findall(line.text[:40])[0]
    needed = sum(size if _is_wide(one) else 0.55 * size for one in word)
    # A Chinese comma may hang out past the edge of another line.
    slack = 1.5 * size if _is_wide(above.text[-1]) else size / 2
    return above.right + needed + slack > edge and above.width > _COLUMN_EMS * size / 2
