"""Find where a list ends, so that a cue before it applies to all of its items.

Writers use the same comma between items (无发热，咳嗽) and between statements (无发热，咳嗽加重).
A clause after a comma is an item if it holds only entities and joining words. Other short clauses
are items only in a list that ends as lists do, with 等, "or" or "ni".
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cner_model.text import Fragment, Language

# A comma or point between digits is no clause boundary.
CLAUSE_END = re.compile(r"[，。；;！!\n\r]|(?<=[？?])|(?<!\d)[,.]|[,.](?!\d)")

_ENTITY = "\ufffc"
"""The character that replaces each labelled character before patterns are matched."""
_NO_MATCH = "(?!)"


class _Grammar(NamedTuple):
    """The patterns that tell the items of a list from separate statements, in one language."""

    joining: re.Pattern[str]
    """Matches what may come between the entities of a list."""
    statement: re.Pattern[str]
    """Matches words, outside entities, that make a clause a statement of its own."""
    state: re.Pattern[str]
    """Matches such words even inside an entity: 精神差 is a finding and a whole statement."""
    subject: re.Pattern[str]
    """Matches the start of a clause that is more often a new finding than a second item."""
    site: re.Pattern[str]
    """Matches a body part. In an examination each clause has its own: 眼睑无水肿，结膜苍白."""
    last_item: re.Pattern[str]
    """Matches a word that ends a list."""
    shared_ending: re.Pattern[str]
    """Matches an ending that belongs to every item before it, as 病史 does."""
    too_long: re.Pattern[str]
    """Matches more unlabelled text than one item would have."""


def _grammar(**patterns: str) -> _Grammar:
    return _Grammar(*(re.compile(patterns.get(name, _NO_MATCH), re.I) for name in _Grammar._fields))


def _western(joining: str, statement: str, last_item: str) -> _Grammar:
    return _grammar(
        joining=rf"\b(?:{joining}|{last_item})\b|[\s/&()\"“”]",
        statement=rf"\b(?:{statement})\b|:",
        last_item=rf"\b(?:{last_item})\b",
        too_long=r"(?:\w+\W+){2}\w",
    )


_GRAMMARS: dict[Language, _Grammar] = {
    "zh": _grammar(
        joining=r"以及|或者|病史|症状|明显(?=\ufffc)|[、及和与或病症史/\s“”\"‘’'()（）]",
        statement=r"\d(?!型)|[多数半][年月天日]|[：:有伴但仍偶稍略较予行因遂于为呈示见诉感无未]"
        r"|不(?!适)|患(?!史)|出现|既往|现在|目前|考虑|诊断|给|服|使用|持续|存在",
        state=r"加重|加剧|好转|缓解|减轻|改善|消失|同前|如前"
        r"|(?:[差可好佳软清齐]|正常|如常|一般|对称|明显|阳性|[(（]\++[)）])\s*$",
        subject=r"(?:[双左右两]|四肢|全身|皮肤|巩膜|口唇|面色|心[律音界]|呼吸音|肠鸣音|扁桃体"
        r"|[肝脾咽舌]脏?[部肿大充]|\w部|精神|神志|食欲|睡眠|体重|[大小二]便(?!失禁|小便失禁))",
        site="[头额面眼结巩角瞳鼻耳口唇舌咽颈胸乳心肺腹腰背肩肛肝脾肾耻椎脊皮淋甲肢双左右两]|[闻触扪]及",
        last_item="等",
        shared_ending=r"史$",
        too_long=r"\w{9}",
    ),
    "en": _western(
        "and|a|an|any|other",
        "is|are|was|were|has|have|had|reports?|reported|complains?|endorses?|admits?|presents?"
        "|shows?|takes?|given|with|but|only|just|still|now|if|when|positive|he|she|patient",
        "or|nor|etc",
    ),
    "es": _western(
        "y|e|de|una?|otr[oa]s",
        "es|era|está|hay|tiene|tenía|presenta|presentaba|presentó|refiere|refería|persiste|muestra"
        "|se|con|pero|aunque|s[oó]lo|s[ií]|cuando|paciente",
        "ni|o|u|etc",
    ),
}


class ListFinder:
    """Finds how far a cue reaches in one sentence, given the fragments that are labelled in it."""

    def __init__(
        self, text: str, sentence: Fragment, labelled: Sequence[Fragment], language: Language
    ) -> None:
        self._grammar = _GRAMMARS[language]
        self._start = sentence.start
        self._text = sentence.of(text)
        masked = list(self._text)
        for start, end in labelled:
            for offset in range(max(start, sentence.start), min(end, sentence.end)):
                masked[offset - sentence.start] = _ENTITY
        self._masked = "".join(masked)

    def reach(self, cue_end: int) -> int:
        """Return the end of the cue's clause, or of the list that begins in that clause."""
        grammar, (first, *others) = self._grammar, self._clauses(cue_end - self._start)
        is_examination = grammar.site.search(CLAUSE_END.split(self._text[: first.start])[-1])
        reach, opening = first.end, first.of(self._masked)
        is_certain = grammar.joining.sub("", opening).endswith(_ENTITY)
        if grammar.last_item.search(opening) or not (is_certain or self._may_be_item(first)):
            return self._start + reach
        for number, clause in enumerate(others):
            words, plain = clause.of(self._masked), clause.of(self._text).strip()
            if not self._may_be_item(clause) or (is_examination and grammar.site.match(plain)):
                break
            is_last = bool(grammar.last_item.search(words))
            is_bare = set(grammar.joining.sub("", words)) == {_ENTITY}
            has_subject = number == 0 and grammar.subject.match(plain)
            is_certain = is_certain and is_bare and not has_subject
            if is_certain or is_last or grammar.shared_ending.search(plain):
                reach, is_certain = clause.end, True
            if is_last:
                break
        return self._start + reach

    def _clauses(self, start: int) -> list[Fragment]:
        """Return the clauses from the offset on, for as long as commas join them."""
        clauses = []
        for boundary in CLAUSE_END.finditer(self._masked, start):
            clauses.append(Fragment(start, boundary.start()))
            if boundary[0] not in ("，", ","):
                return clauses
            start = boundary.end()
        return [*clauses, Fragment(start, len(self._masked))]

    def _may_be_item(self, clause: Fragment) -> bool:
        grammar = self._grammar
        # What follows "or" is about the whole list: "no fever, cough or pain was reported".
        items = grammar.last_item.split(clause.of(self._masked))[0]
        return not (
            grammar.statement.search(items)
            or grammar.state.search(clause.of(self._text))
            or grammar.too_long.search(grammar.joining.sub(" ", items))
        )
