"""Read the lists of names, places and words, and measure how ordinary a Chinese phrase is."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from cner_model.text import Language
from cner_model.text.radicals import radical

HAN = "\u3400-\u9fff\U00020000-\U0003134f"
"""The Chinese characters, as ranges for a regular expression."""
NOT_GIVEN = "副的了是在于及与或无未不因后等对把被将已诉说称岁某术病医院号床侧部性"
"""Characters that often stand beside a name, and hardly ever in one."""
_UNLISTED_COST, _CLINICAL_COST = 15.0, 7.0
_SHORT_NAME_COST, _RARE_SURNAME_COST, _RARE_GIVEN_COST = 2.0, 13.0, 11.5
_BODILY_RADICALS = frozenset({30, 104, 130, 143, 164, 188})
"""Mouth, sickness, flesh, blood, wine and bone, which fill records but are rare in names."""
_LONGEST_WORD = 5
_DIVISION = re.compile(
    "(?<=..)((.族|[壮回]族|维吾尔|[土朝蒙哈柯布傈]..?.?族)*自治[区州县]|特别行政区|地区|"
    "[省市县区盟])$"
)


@cache
def lines(name: str) -> list[str]:
    path = files("cner_model") / "data" / "identifiers" / f"{name}.txt"
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]


@cache
def costs(name: str) -> dict[str, float]:
    """Return each item's cost, which is minus the log of its probability."""
    table: dict[str, float] = {}
    for cost, *items in map(str.split, lines(name)):
        table |= dict.fromkeys(items, float(cost))
    return table


@cache
def word_costs() -> dict[str, float]:
    """Return the costs of general Chinese words, and of words that are common in records."""
    table = dict(costs("zh-words"))
    for word in " ".join(lines("zh-clinical")).split():
        table[word] = min(table.get(word, _CLINICAL_COST), _CLINICAL_COST)
    return table


@lru_cache(maxsize=200_000)
def phrase_cost(phrase: str) -> float:
    """Return the cost of the likeliest way to read a phrase as ordinary words."""
    if not phrase:
        return 0.0
    words = word_costs()
    best = words.get(phrase[0], _UNLISTED_COST) + phrase_cost(phrase[1:])
    for end in range(2, min(len(phrase), _LONGEST_WORD) + 1):
        if (cost := words.get(phrase[:end])) is not None:
            best = min(best, cost + phrase_cost(phrase[end:]))
    return best


def cutting_cost(text: str, offset: int) -> float:
    """Return how much less likely the text is if a word must end at the offset."""
    before, after = text[max(0, offset - 3) : offset], text[offset : offset + 3]
    return phrase_cost(before) + phrase_cost(after) - phrase_cost(before + after)


def name_cost(name: str) -> float:
    """Return the cost of reading two to four characters as a surname and a given name."""
    surnames = costs("zh-surnames")
    length = 2 if len(name) > 2 and name[:2] in surnames else 1
    cost = surnames.get(name[:length], _RARE_SURNAME_COST) + sum(map(given_cost, name[length:]))
    return cost + _SHORT_NAME_COST * (len(name) == length + 1)


@cache
def given_cost(character: str) -> float:
    """Return the cost of a character in a given name."""
    cost = costs("zh-given").get(character, _RARE_GIVEN_COST)
    if character in NOT_GIVEN or (cost > 8.5 and radical(character) in _BODILY_RADICALS):
        return 2 * _RARE_GIVEN_COST
    return max(cost, 9.5) if character in "时为予男女科" else cost


def split_name(name: str) -> tuple[str, str]:
    """Return a Chinese name's surname and given name. A name without a surname is all given."""
    surnames = costs("zh-surnames")
    length = next((size for size in (2, 1) if name[:size] in surnames), 0)
    return name[:length], name[length:]


@cache
def divisions() -> dict[str, str]:
    """Return the name of each Chinese province, city and county by its six-digit code."""
    rows = map(str.split, lines("zh-places"))
    return {code: name for code, name in rows if not re.fullmatch(".*辖.*|.区|县", name)}


def short_name(division: str) -> str:
    """Return a division's name as people say it: 河北 for 河北省."""
    return _DIVISION.sub("", division, 1)


@cache
def given_names(language: Language) -> list[str]:
    return [name for name in lines(f"{language}-given") if name.isalpha() and len(name) > 2]
