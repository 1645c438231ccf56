"""Find Chinese personal names.

A surname and one or two characters are a name if the text is likelier read so than as ordinary
words. The words on either side, such as 患者 or 医师, lower the margin that is needed.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from math import inf

from cner_model.identifiers.kinds import Identifier, Kind
from cner_model.identifiers.lists import HAN, NOT_GIVEN, costs, name_cost, phrase_cost
from cner_model.identifiers.patterns import zh_words as words
from cner_model.identifiers.patterns.zh_unusual_names import (
    TERM_AFTER,
    partial_names,
    transcribed_names,
    unusual_name,
)
from cner_model.identifiers.scanning import lazy, scan

_MARGIN = 4.0
"""How much likelier a name must be without any context, as a natural log."""
_FIELD, _ROLE, _LISTED, _VERB, _EDGE = 10.0, 6.5, 6.0, 2.5, 1.0
"""What each sort of context takes off that margin."""
_GAP_COST, _TERM_COST = 2.0, 4.5
"""What a space inside a name adds to it, and the words that go with a medicine or an eponym."""

_LONGEST_SEPARATOR = 16
_COLON = r"\s{0,3}(?:\([^()\n]{1,8}\)\s?)?[:=|】\]]+[\s_\"“'【\[]{0,8}"
_BEFORE = (
    rf"(?P<heading>{words.NAME_HEADINGS})(?:{_COLON}|[\s_\"“]{{0,8}})|"
    rf"(?:{words.ROLES}|(?:{words.SHORT_HEADINGS})(?= ?:))"
    rf"(?:(?P<field>{_COLON})|[\s(\"“]{{1,4}}|[为是系叫])?"
)
_VERB_BEFORE = lazy(rf"(?:{words.VERBS_BEFORE})\s?$")
_TITLE_AFTER = lazy(
    rf"[ (]?(?:{words.TITLES})|[\s,(、]{{0,4}}(?:性\s*别|(?:[中青老]{{1,2}}年)?[男女](?:性|"
    rf"(?![{HAN}]))|\d+岁)|"
    rf" ?\((?:{words.RELATIVE}|签|\d{{7}})"
)
_VERB_AFTER = lazy(rf" ?(?:{words.VERBS_AFTER})")
_SEPARATOR = lazy(rf" ?(?:\(?(?:{words.STAFF})\)?)* ?(?:[、/,;与和及\\]\s?|\s{{1,4}})")
_NEXT_IN_LIST = lazy(rf"[、/,与和及 ] ?([{HAN}]{{2,3}})")
_NOT_NAME = lazy(words.NOT_NAMES)
_MEDICINE_BEFORE = lazy('(?:[服用滴注射]|给予|予以|复方)["“]?$')
_LAST_CHARACTER = lazy(
    rf"(?![{NOT_GIVEN}女到来去签记查看示嘱])(?!{words.TITLES})[{HAN}](?![{HAN}\dA-Za-z])"
)
_CANDIDATE = lazy(
    rf"([{HAN}])(?:\s{{0,2}}([{HAN}])(?:(?:\n{{1,2}}|"
    rf"(?<=\s.) {{1,2}})?([{HAN}])(?! {{1,4}}[{HAN}]:))?)?"
)
_RUN_BEFORE, _RUN_AFTER = lazy(f"[{HAN}]*$"), lazy(f"[{HAN}]{{0,3}}")


def find_names(text: str) -> Iterator[Identifier]:
    """Yield the names in narrow text. They may overlap."""
    before = {}
    for match in scan(_BEFORE, text):
        before[match.end()] = _FIELD if match.lastgroup else _ROLE
        yield from unusual_name(text, match.end(), match.lastgroup == "heading")
    starts = {match.start() for match in _surname_pattern().finditer(text)}
    last_end = done = 0
    inside: set[int] = set()
    for start in sorted(starts.union(before)):
        if start < done:
            continue
        bonus = before.get(start, 0.0)
        if (
            last_end
            and start - last_end < _LONGEST_SEPARATOR
            and _SEPARATOR.fullmatch(text, last_end, start)
        ):
            bonus = max(bonus, _VERB if text[start - 1] in ", \n" else _LISTED)
        if not bonus and not _is_worth_a_look(text[start : start + 3]):
            continue
        score, end = _best_name(text, start, bonus)
        if score > 0:
            # 向 and 于 are surnames too, so a better name may start within this one.
            last_end = end
            inside.update(range(start, end))
            is_best = start + 1 not in starts or _best_name(text, start + 1, 0)[0] < score - bonus
            done = end if is_best and "\n" not in text[start:end] else start
            yield Identifier(start if is_best or bonus else start + 1, end, Kind.NAME)
    yield from (one for one in partial_names(text) if one.start not in inside)
    yield from transcribed_names(text)


@lru_cache(maxsize=200_000)
def _is_worth_a_look(opening: str) -> bool:
    """Tell whether any context could make a name of what starts with these three characters."""
    if opening[:2] in costs("zh-surnames") or opening[1:2].isspace():
        return True
    return max(_gain_alone(opening[:2]), _gain_alone(opening)) + _ROLE + _VERB > _MARGIN


def _best_name(text: str, start: int, bonus: float) -> tuple[float, int]:
    """Return the score and end of the best name that starts here. Above 0, it is one."""
    best = 0.0, start
    prefix = text[start] if text[start : start + 2] in costs("zh-surnames") else ""
    match = _CANDIDATE.match(text, start + len(prefix))
    if not match or not match[2]:
        return best
    short = prefix + match[1] + match[2]
    for name, end in (short, match.end(2)), (short + (match[3] or ""), match.end(3)):
        # Context can only add so much, and most candidates need no closer look.
        lacking = _MARGIN - _gain_alone(name) - max(bonus, _VERB) if end > 0 else inf
        if lacking < _VERB + _EDGE or (lacking < _ROLE + _EDGE and _TITLE_AFTER.match(text, end)):
            score = _score(text, start, end, name, bonus)
            # In doubt the longer name wins, since the shorter may leave a character behind.
            if score > max(0, best[0] - _VERB):
                best = max(score, best[0]), end
    if best[1] == match.end(2) and _LAST_CHARACTER.match(text, best[1]):
        return best[0], best[1] + 1
    return best


def _score(text: str, start: int, end: int, name: str, before: float) -> float:
    left = _RUN_BEFORE.search(text, max(0, start - 3), start)[0]  # type: ignore[index]
    right = _RUN_AFTER.match(text, end)[0]  # type: ignore[index]
    if not before:
        is_verb = _VERB_BEFORE.search(text, max(0, start - 3), start)
        before = _VERB if is_verb else 0.0 if left else _EDGE
        before -= _TERM_COST * bool(_MEDICINE_BEFORE.search(text, max(0, start - 3), start))
    if _TITLE_AFTER.match(text, end):
        after = _ROLE + _EDGE
    elif TERM_AFTER.match(text, end):
        after = -_TERM_COST * (before < _ROLE)
    elif _is_before_a_name(text, end):
        after = _VERB + _EDGE
    else:
        after = _VERB if _VERB_AFTER.match(text, end) else 0.0 if right else _EDGE
    if not text[max(0, start - 1) : start].strip() and not text[end : end + 1].strip():
        after += _VERB
    context = before + after - _MARGIN - _GAP_COST * (end - start > len(name))
    if _gain_alone(name) + context <= 0 or _NOT_NAME.match(name):
        return 0.0
    apart = phrase_cost(left) + name_cost(name) + phrase_cost(right)
    return phrase_cost(left + name + right) - apart + context


def _is_before_a_name(text: str, end: int) -> bool:
    following = _NEXT_IN_LIST.match(text, end)
    return bool(following and max(_gain_alone(following[1][:size]) for size in (2, 3)) > _MARGIN)


@lru_cache(maxsize=200_000)
def _gain_alone(name: str) -> float:
    """Return how much likelier these characters are as a name than as words."""
    return phrase_cost(name) - name_cost(name)


@cache
def _surname_pattern() -> re.Pattern[str]:
    firsts = "".join(name[0] for name in costs("zh-surnames"))
    return re.compile(rf"[{firsts}](?![{NOT_GIVEN}!-~。、])")
