"""Rewrite text into plainer forms for matching, and find the way back to its offsets."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate


class _Table(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, code: int) -> str:
        self[code] = self._convert(chr(code))
        return self[code]


def _narrow(character: str) -> str:
    category = unicodedata.category(character)
    if character in "\r\x0b\x0c\x85\u2028\u2029":
        return "\n"
    if category == "Pd" or character == "−":
        return "-"
    if category == "Cf":
        return " "
    if character in "•・‧∙":
        return "·"
    plain = unicodedata.normalize("NFKC", character)
    return plain if len(plain) == 1 and category not in ("No", "Lo") else character


def _bare(character: str) -> str:
    return unicodedata.normalize("NFD", _narrow(character))[0].lower()[0]


_NARROW, _BARE = _Table(_narrow), _Table(_bare)
_UNUSUAL = re.compile("[^\n -~。、一-鿿]+")
_SPACING = re.compile(r"[\s\-·\u0300-\u036f]+")


def narrow(text: str) -> str:
    """Return text of the same length, with full-width forms, dashes and line ends made plain."""
    # Translating is slow, so it is kept for the few characters that may need it.
    for wide, plain in zip("，：；（）", ",:;()", strict=True):
        text = text.replace(wide, plain)
    return _UNUSUAL.sub(lambda run: run[0].translate(_NARROW), text)


def bare(text: str) -> str:
    """Return narrow text of the same length, without case or accents."""
    return _UNUSUAL.sub(lambda run: run[0].translate(_BARE), narrow(text)).lower()


def value_key(value: str) -> str:
    """Return the form that all the ways of spacing and casing one value share."""
    return _SPACING.sub("", value.translate(_BARE))


class Shortened:
    """A text with the matches of a pattern taken out. By default, those are spaces and hyphens."""

    def __init__(self, text: str, dropped: re.Pattern[str] = _SPACING) -> None:
        gaps = [match.span() for match in dropped.finditer(text)]
        self.text = dropped.sub("", text) if gaps else text
        self._lost = list(accumulate((end - start for start, end in gaps), initial=0))
        self._places = [start - lost for (start, _), lost in zip(gaps, self._lost, strict=False)]

    def original(self, start: int, end: int) -> tuple[int, int]:
        """Return the range of the original text that a range of the shortened one came from."""
        lost, places = self._lost, self._places
        return start + lost[bisect_right(places, start)], end + lost[bisect_right(places, end - 1)]


def with_width_of(model: str, text: str) -> str:
    """Return the text in full-width letters and digits, if the model has any of those."""
    if not re.search("[０-９Ａ-Ｚａ-ｚ]", model):
        return text
    return "".join(chr(ord(one) + 0xFEE0) if "!" <= one <= "~" else one for one in text)
