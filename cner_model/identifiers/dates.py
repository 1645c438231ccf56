"""The ways in which dates are written, and how to move one while keeping its format."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from cner_model.identifiers.folding import narrow, with_width_of
from cner_model.identifiers.scanning import lazy
from cner_model.text import Language

_MONTH_NAMES = {
    "en": "january february march april may june july august september october november december",
    "es": (
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
    ),
}
_MONTHS = {
    form: number
    for names in _MONTH_NAMES.values()
    for number, name in enumerate(names.split(), 1)
    for form in (name, name[:3])
} | {"sept": 9, "setiembre": 9}
_NUMERALS = "〇一二三四五六七八九"

_YEAR = r"(?P<y>(?:19|20)\d\d)"
_ANY_YEAR = r"(?P<y>(?:19|20)?\d\d)"
_MONTH = r"(?P<m>1[0-2]|0?[1-9])"
_DAY = r"(?P<d>3[01]|[12]\d|0?[1-9])"
_NO_MONTH = r"(?:1[3-9]|[23]\d)"
_EITHER = (
    rf"(?!{_NO_MONTH}[-/.]+{_NO_MONTH})(?P<a>3[01]|[12]\d|0?[1-9])(?P<s>[-/.]+)(?P<b>3[01]|[12]\d|"
    r"0?[1-9])"
)
_ZH_LONG_YEAR = "(?:19|20)\\d\\d|[一二][九〇零○Oo0][〇零○Oo0一二三四五六七八九]{2}"
_ZH_YEAR = rf"(?P<y>{_ZH_LONG_YEAR}|\d\d|[〇零一二九][〇零一二三四五六七八九])\s?年\s?"
_ZH_MONTH = r"(?P<m>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九元正腊])\s?月"
_ZH_DAY = r"(?P<d>3[01]|[12]\d|0?[1-9]|[二三]?十[一二三四五六七八九]?|廿?[一二三四五六七八九])"
_NAMED = rf"(?P<m>{'|'.join(sorted(_MONTHS, key=len, reverse=True))})\b"
_ORDINAL = "(?P<th>st|nd|rd|th)?"
_OF = r"(?:,? (?:del? |of )?(?:año )?|[-/]|\. ?)"

_NUMERIC = (
    rf"{_YEAR} ?[-/.、]{{1,2}}\s?{_MONTH} ?[-/.、]{{1,2}}\s?{_DAY}(?:(?=\d\d:\d\d)|(?!\d))",
    rf"{_YEAR}(?P<m>0[1-9]|1[0-2])(?P<d>0[1-9]|[12]\d|3[01])(?!\d)",
    rf"{_YEAR} (?P<m>0[1-9]|1[0-2]) (?P<d>0[1-9]|[12]\d|3[01])(?!\d)",
    rf"{_EITHER}[-/.]+{_YEAR}(?!\d)",
)
_YEAR_AND_MONTH = (rf"{_YEAR}[-/.]{_MONTH}(?![\d])", rf"{_MONTH}/{_YEAR}(?!\d)")
_CHINESE = (
    rf"(?:{_ZH_YEAR})?{_ZH_MONTH}\s?初?{_ZH_DAY}(?:\s?[日号]|"
    r"(?![\d次天周个年月余.一二三四五六七八九十]))",
    rf"{_YEAR}年{_MONTH}[-./]{_DAY}(?!\d)日?",
    rf"{_ZH_YEAR}{_ZH_MONTH}",
    *_NUMERIC,
    rf"(?P<y>[0-29]\d)(?P<s>[-/.]){_MONTH}(?P=s){_DAY}(?!\d)",
    *_YEAR_AND_MONTH,
    rf"(?P<y>{_ZH_LONG_YEAR})\s?年",
)
_LATIN = (
    *_NUMERIC,
    rf"{_EITHER}(?P=s)(?P<y>\d\d)(?!\d)",
    rf"{_DAY}{_ORDINAL}{_OF}?{_NAMED}(?:{_OF}(?P<y>(?:19|20)\d\d|(?<=[-/])\d\d)(?!\d))?",
    rf"{_NAMED}\.? {_DAY}{_ORDINAL}\b(?:,? {_YEAR})?",
    rf"{_NAMED}{_OF}{_YEAR}(?!\d)",
    *_YEAR_AND_MONTH,
)
_PARTIAL = {
    "zh": (rf"{_MONTH}[-./]{_DAY}(?!\d)", _ZH_MONTH, _ZH_YEAR, rf"{_ZH_DAY}\s?[日号]", _YEAR),
    "en": (rf"{_EITHER}(?!\d)", _NAMED, _YEAR),
}


def _compiled(forms: tuple[str, ...]) -> list[re.Pattern[str]]:
    return [lazy(rf"(?<!\d){form}", re.IGNORECASE) for form in forms]


FORMS = {"zh": _compiled(_CHINESE), "en": _compiled(_LATIN), "es": _compiled(_LATIN)}
"""The forms that are dates without any context, the fullest first."""
_ALL_FORMS = dict.fromkeys(FORMS, FORMS["en"] + _compiled(_PARTIAL["en"])) | {
    "zh": FORMS["zh"] + FORMS["en"] + _compiled(_PARTIAL["zh"] + _PARTIAL["en"])
}
"""The forms that a value is read by, once it is known to be a date."""
TIME = r"(?:[01]?\d|2[0-4]) ?(?::[0-5]\d(?::[0-5]\d)?|[时点](?:[0-5]?\d分)?)"
_HARMLESS = lazy(
    rf"{TIME}|[\W_T]|[至到份初底末日号年分起]|[上中下][旬午]|凌晨|晚上?|\b(?:del?|al?|el|y|año|of|"
    r"to|at|"
    r"[ap]m)\b",
    re.I,
)


class DateShifter:
    """Moves the dates of one corpus, in which numeric dates share an order of day and month."""

    def __init__(self, language: Language, values: list[str]) -> None:
        self._language = language
        pairs = [
            one for value in values for one in self._matches(value) if "a" in one.re.groupindex
        ]
        votes = sum((int(one["a"]) > 12) - (int(one["b"]) > 12) for one in pairs)
        self._is_day_first = votes > 0 if votes else language == "es"

    def day_of(self, value: str) -> date | None:
        """Return the day that a value names, if it has a year, a month and a day."""
        for match in self._matches(value):
            year, month, day = (self._fields(match).get(name) for name in "ymd")
            if year and month and day:
                return _day(_number(match, year), _number(match, month), _number(match, day))
        return None

    def shifted(self, value: str, days: int, near: date | None = None) -> str | None:
        """Return the value moved by some days, or None if a part of it is not understood.

        A date without a year is taken to be the one closest to `near`.
        """
        matches, plain = self._matches(value), narrow(value)
        edits: list[tuple[tuple[int, int], str]] = []
        previous = None
        for match in matches:
            fields = self._fields(match)
            old = {name: _number(match, group) for name, group in fields.items()}
            if "d" in old:
                previous = _whole_date(old, previous, near)
                if not previous:
                    return None
                moved = previous + timedelta(days)
                new = {"y": moved.year, "m": moved.month, "d": moved.day}
            elif "m" in old:
                year, month = divmod(old.get("y", 0) * 12 + old["m"] - 1 + round(days / 30.44), 12)
                new = {"y": year, "m": month + 1}
            else:
                new = {"y": old["y"] + round(days / 365.25)}
            edits += self._edits(match, fields, new)
            plain = plain[: match.start()] + " " * len(match[0]) + plain[match.end() :]
        if not matches or _HARMLESS.sub("", plain):
            return None
        for (start, end), written in sorted(edits, reverse=True):
            value = value[:start] + with_width_of(value[start:end], written) + value[end:]
        return value

    def _matches(self, value: str) -> list[re.Match[str]]:
        text, found = narrow(value), []
        for form in _ALL_FORMS[self._language]:
            for match in form.finditer(text):
                found.append(match)
                text = text[: match.start()] + "\0" * len(match[0]) + text[match.end() :]
            if not any(map(str.isalnum, text)):
                break
        return sorted(found, key=re.Match.start)

    def _fields(self, match: re.Match[str]) -> dict[str, str]:
        """Return the name of the group that holds each of the year, month and day."""
        groups = match.groupdict()
        fields = {name: name for name in "ymd" if groups.get(name)}
        if "a" in groups:
            is_day_first = int(match["a"]) > 12 or (self._is_day_first and int(match["b"]) <= 12)
            fields |= {"d": "a", "m": "b"} if is_day_first else {"m": "a", "d": "b"}
        return fields

    def _edits(
        self, match: re.Match[str], fields: dict[str, str], new: dict[str, int]
    ) -> Iterator[tuple[tuple[int, int], str]]:
        small = [match[group] for name, group in fields.items() if name != "y"]
        is_padded = any(one.startswith("0") for one in small) or (
            all(len(one) == 2 for one in small) and not any(map(str.isalpha, match[0]))
        )
        for name, group in fields.items():
            old, number = match[group], new[name]
            if name == "y":
                written = f"{number:04}"[-len(old) :]
                written = (
                    written if old.isdecimal() else "".join(_NUMERALS[int(d)] for d in written)
                )
            elif old.isdecimal():
                written = f"{number:0{1 + is_padded}}"
            else:
                written = self._month_name(old, number) if old.isascii() else _numeral(number)
            yield match.span(group), written
        if match.groupdict().get("th"):
            last = 0 if new["d"] // 10 == 1 else new["d"] % 10
            yield match.span("th"), {1: "st", 2: "nd", 3: "rd"}.get(last, "th")

    def _month_name(self, old: str, month: int) -> str:
        names = _MONTH_NAMES.get(self._language, _MONTH_NAMES["en"]).split()
        name = names[month - 1] if old.lower() in names or len(old) > 4 else names[month - 1][:3]
        return name.upper() if old.isupper() else name.title() if old.istitle() else name


def _whole_date(old: dict[str, int], previous: date | None, near: date | None) -> date | None:
    if "m" not in old:
        return previous and _day(previous.year, previous.month, old["d"])
    if "y" in old:
        return _day(old["y"], old["m"], old["d"])
    near = previous or near or date(2020, 7, 1)
    days = (_day(near.year + step, old["m"], old["d"]) for step in (-1, 0, 1))
    return min(days, key=lambda day: abs(day - near))


def _day(year: int, month: int, day: int) -> date:
    """Return a date. A day that its month lacks, such as 30 February, runs into the next."""
    return date(year, month, 1) + timedelta(day - 1)


def _number(match: re.Match[str], group: str) -> int:
    text = match[group].lower()
    if group == "y":
        year = int(
            "".join(one if one.isdecimal() else str(max(_NUMERALS.find(one), 0)) for one in text)
        )
        return year if year > 99 else year + (1900 if year > 40 else 2000)
    if text.isdecimal():
        return int(text)
    spelt = {_numeral(number): number for number in range(1, 40)} | {"元": 1, "正": 1, "腊": 12}
    return _MONTHS.get(text) or spelt[text.replace("廿", "二十")]


def _numeral(number: int) -> str:
    tens, ones = divmod(number, 10)
    return (_NUMERALS[tens] * (tens > 1) + "十") * (tens > 0) + _NUMERALS[ones] * (ones > 0)
