"""Find known values in a text, however they are spaced, wrapped or cased."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from ahocorasick_rs import AhoCorasick, Implementation

from cner_model.identifiers.folding import Shortened, bare, value_key
from cner_model.identifiers.kinds import Identifier, Kind, Known
from cner_model.identifiers.lists import HAN, split_name, word_costs
from cner_model.identifiers.patterns.zh_words import TITLES
from cner_model.identifiers.scanning import lazy

_SHORTEST_INSIDE_A_WORD = 6
"""A shorter value in Latin letters or digits is found only on its own: Li, but not Liver."""
_CHINESE = lazy(f"[{HAN}]+")
_AFTER_SURNAME = lazy(rf"{TITLES}|某|姓")


class _Rule(Enum):
    ANYWHERE = auto()
    CAPITALISED = auto()
    """For the parts of a name in Latin letters, since May and Long are also words."""
    SURNAME = auto()
    """For one Chinese character, which must stand alone or before a title: 张先生, not 扩张."""


class ValueMatcher:
    """Finds every occurrence of a fixed set of values, and of the parts of names among them."""

    def __init__(self, values: Iterable[Known]) -> None:
        whole, parts = {}, {}
        for value, kind, _ in values:
            key = value_key(value)
            if len(key) > 1:
                whole[key] = kind, _Rule.ANYWHERE
            elif _CHINESE.fullmatch(key):
                whole[key] = kind, _Rule.SURNAME
            if kind == Kind.NAME:
                for word in re.findall(r"[^\W\d_]{3,}", value):
                    if word[0].isupper():
                        parts[value_key(word)] = kind, _Rule.CAPITALISED
                for part in given_parts(value):
                    if part not in word_costs():
                        parts[part] = kind, _Rule.ANYWHERE
        rules = parts | whole
        self._rules = list(rules.values())
        # The quickest kind to build, since every patient has a matcher.
        self._automaton = AhoCorasick(rules, implementation=Implementation.NoncontiguousNFA)

    def find(self, text: str) -> list[Identifier]:
        """Return the occurrences, which may overlap."""
        if not self._rules:
            return []
        short, found = Shortened(bare(text)), []
        for index, first, after in self._automaton.find_matches_as_indexes(short.text, True):
            (kind, rule), (start, end) = self._rules[index], short.original(first, after)
            is_inside = _continues(text, start) or _continues(text, end)
            if rule == _Rule.CAPITALISED:
                is_found = text[start].isupper() and not is_inside
            elif rule == _Rule.SURNAME:
                is_alone = not (text[start - 1 : start].isalpha() or text[end : end + 1].isalpha())
                is_found = is_alone or bool(_AFTER_SURNAME.match(text, end))
            else:
                is_found = after - first >= _SHORTEST_INSIDE_A_WORD or not is_inside
            if is_found:
                found.append(Identifier(start, end, kind))
        return found


def given_parts(name: str) -> list[str]:
    """Return what a Chinese name's bearer may be called: 建国 for 王建国, 艾力 for 艾力·买买提."""
    if name.isascii():
        return []
    if len(parts := re.split("[·•・.]", name)) > 1:
        return [part for part in parts if len(part) > 1 and _CHINESE.fullmatch(part)]
    surname, given = split_name(key) if _CHINESE.fullmatch(key := value_key(name)) else ("", "")
    return [given] if surname and len(given) == 2 and not _AFTER_SURNAME.search(given) else []


def _continues(text: str, offset: int) -> bool:
    """Return whether a Latin word or a number goes on across the offset. LiWei is two words."""
    if not 0 < offset < len(text):
        return False
    before, after = text[offset - 1], text[offset]
    pair = bare(before + after)
    is_word = pair.isascii() and pair.isalpha() and not (before.islower() and after.isupper())
    return is_word or pair.isdigit()
