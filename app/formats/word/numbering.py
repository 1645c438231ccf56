"""Count the paragraphs of automatic lists, and write their numbers and bullets."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from app.formats.shared.typography import UNKNOWN, in_symbol_font, is_symbol_code
from app.formats.word.package import W, is_on, setting
from app.formats.word.styles import Styles

_ROMAN_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")


def _roman(number: int) -> str:
    return _ROMAN_TENS[number // 10] + _ROMAN_ONES[number % 10]


def _letters(number: int) -> str:
    return chr(ord("A") + (number - 1) % 26) * ((number - 1) // 26 + 1)


def _counting(digits: str) -> Callable[[int], str]:
    def written(number: int) -> str:
        tens, ones = divmod(number, 10)
        return (
            digits[tens - 1] * (tens > 1) + digits[9] * (tens > 0) + digits[ones - 1] * (ones > 0)
        )

    return written


def _series(signs: Iterable[str]) -> Callable[[int], str]:
    by_number = dict(enumerate(signs, 1))
    return lambda number: by_number.get(number, str(number))


_FORMATS: dict[str, Callable[[int], str]] = {
    "upperRoman": _roman,
    "lowerRoman": lambda number: _roman(number).lower(),
    "upperLetter": _letters,
    "lowerLetter": lambda number: _letters(number).lower(),
    "decimalZero": lambda number: f"{number:02}",
    "decimalEnclosedCircle": _series(map(chr, range(0x2460, 0x2474))),
    "decimalEnclosedFullstop": _series(map(chr, range(0x2488, 0x249C))),
    "decimalEnclosedParen": _series(map(chr, range(0x2474, 0x2488))),
    "ideographEnclosedCircle": _series(map(chr, range(0x3220, 0x322A))),
    "ideographTraditional": _series("甲乙丙丁戊己庚辛壬癸"),
    "ideographZodiac": _series("子丑寅卯辰巳午未申酉戌亥"),
    "chineseLegalSimplified": _counting("壹贰叁肆伍陆柒捌玖拾"),
    "ideographLegalTraditional": _counting("壹貳參肆伍陸柒捌玖拾"),
    **dict.fromkeys(
        ("chineseCounting", "japaneseCounting", "taiwaneseCounting", "ideographDigital"),
        _counting("一二三四五六七八九十"),
    ),
    "none": lambda _: "",
}


class Numbering:
    """Keeps the counters of a document's automatic lists."""

    def __init__(self, parts: Iterable[Any], styles: Styles) -> None:
        self._styles = styles
        self._lists: dict[str | None, Any] = {}
        self._definitions: dict[str | None, Any] = {}
        for root in parts:
            self._lists |= {one.get(f"{W}numId"): one for one in root.iterchildren(f"{W}num")}
            for one in root.iterchildren(f"{W}abstractNum"):
                self._definitions[one.get(f"{W}abstractNumId")] = one
        self._counts: dict[Any, dict[int, int]] = defaultdict(dict)
        self._restarted: set[tuple[str | None, int]] = set()

    def next_marker(self, paragraph: Any) -> str:
        """Count a paragraph, and return what stands before its text."""
        holders = [paragraph, *self._styles.chain(setting(paragraph, "pPr/pStyle"))]
        list_id, depth = (
            next(filter(None, (setting(one, f"pPr/numPr/{name}") for one in holders)), "0")
            for name in ("numId", "ilvl")
        )
        level = self._level(list_id, int(depth))
        if level is None:
            return ""
        counts = self._count(list_id, int(depth))

        def number(found: re.Match[str]) -> str:
            own = int(found[1]) - 1
            form = setting(self._level(list_id, own), "numFmt") or "decimal"
            count = counts.get(own, self._start(list_id, own))
            return _written(count, "decimal" if is_on(setting(level, "isLgl")) else form)

        marker = (setting(level, "lvlText") or "")[:100]
        if setting(level, "numFmt") == "bullet":
            font = self._styles.run_style(None, level.find(f"{W}rPr")).get("ascii", "")
            shown = in_symbol_font(marker, font)
            marker = "".join("•" if one == UNKNOWN or is_symbol_code(one) else one for one in shown)
        marker = re.sub("%([1-9])", number, marker)
        return marker if setting(level, "suff") == "nothing" or not marker else f"{marker} "

    def _count(self, list_id: str, depth: int) -> dict[int, int]:
        """Advance a list's counter, and return the counters of all its levels.

        Lists with one definition count on from one another, unless one says where it starts.
        """
        counts = self._counts[self._definition(list_id)]
        restarts = setting(self._override(list_id, depth), "startOverride") is not None
        if restarts and (list_id, depth) not in self._restarted:
            self._restarted.add((list_id, depth))
            counts.pop(depth, None)
        counts[depth] = counts[depth] + 1 if depth in counts else self._start(list_id, depth)
        for outer in range(depth):
            counts.setdefault(outer, self._start(list_id, outer))
        for deeper in [one for one in counts if one > depth]:
            if setting(self._level(list_id, deeper), "lvlRestart") != "0":
                del counts[deeper]
        return counts

    def _start(self, list_id: str, depth: int) -> int:
        start = setting(self._override(list_id, depth), "startOverride")
        return int(start or setting(self._level(list_id, depth), "start") or 0)

    def _level(self, list_id: str, depth: int) -> Any:
        level = _at_depth(self._override(list_id, depth), "lvl", depth)
        return _at_depth(self._definition(list_id), "lvl", depth) if level is None else level

    def _override(self, list_id: str, depth: int) -> Any:
        return _at_depth(self._lists.get(list_id), "lvlOverride", depth)

    def _definition(self, list_id: str | None) -> Any:
        definition = self._definitions.get(setting(self._lists.get(list_id), "abstractNumId"))
        for style in self._styles.chain(setting(definition, "numStyleLink") or "\0")[:1]:
            linked = self._lists.get(setting(style, "pPr/numPr/numId"))
            definition = self._definitions.get(setting(linked, "abstractNumId"))
        return definition


def _at_depth(element: Any, tag: str, depth: int) -> Any:
    is_possible = element is not None and 0 <= depth < 9
    return element.find(f"{W}{tag}[@{W}ilvl='{depth}']") if is_possible else None


def _written(number: int, form: str) -> str:
    write = _FORMATS.get(form.removesuffix("Thousand").removesuffix("Chinese"), str)
    return write(number) if 0 < number < 100 else str(number)
