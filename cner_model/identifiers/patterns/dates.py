"""Find dates, and tell the short ones from doses, ranges and lengths of time."""

import re
from collections.abc import Iterator

from cner_model.identifiers.dates import FORMS, TIME
from cner_model.identifiers.kinds import Identifier, Kind
from cner_model.identifiers.scanning import lazy, scan
from cner_model.text import Language
from cner_model.text.spans import merged

# The forms are tried only round what may be a date, which is many times quicker.
_ZH_PIECE = r"\d〇零○一二三四五六七八九十元正腊"
_ZH_RUN = lazy(rf"[{_ZH_PIECE}][{_ZH_PIECE}Oo廿初年月日号\s./、-]{{2,}}")
_ZH_SIGN = lazy(r"月|\d{4}|\d[-./]\d+[-./]\d|[〇零○一二九]...\s?年")
_LATIN_SIGN = (
    r"(?:19|20)\d\d|\d[-/.]+\d\d?[-/.]|(?<![^\W\d])"
    "(?i:jan|ene|feb|ma[ry]|a[pb]r|ju[nl]|aug|ago|se[pt]|oct|nov|d[ei]c)"
)
_ENGLISH_MONTH = lazy("Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec")
_TAIL = lazy(
    rf"日?(?:[-~至到、]\d\d?[日号](?![\d]))?(?:[ T]{{0,3}}(?:[上下中]午|凌晨|"
    rf"晚上?)?{TIME}(?!\d)分?)?"
)
_QUANTITY = lazy(
    r"[-./:~×x*+]\d| ?(?:[%℃°×*天次周月年个岁级度分秒米克斤万片粒支袋肋椎节倍点枚根组期型指颗]|"
    r"小时|毫|厘|公[斤分]|单位|余|左右|之间|/ ?[A-Za-zμ]|(?i:[mμµunp]mol|mmhg)|"
    r"(?i:[mμµunpkcd]?(?:[glmush]|mol|iu|ui)|min|cc|kcal|days?|weeks?|times|días|"
    r"veces)(?![A-Za-z]))"
)
_SHORT = (
    r"(?<![\dA-Za-z.:/])"
    r"(?:(?:1[0-2]|0?[1-9])[-./](?:3[01]|[12]\d|0?[1-9])|(?:3[01]|[12]\d)/(?:1[0-2]|0?[1-9]))(?!\d)"
)
_LEADS = lazy(
    r"(?:(?<![大小高低等位动少多持定当介次])于|自|从|(?<![升降增减加高低调整量复落])[至到]|"
    r"日期:?|时间:?|[今去]年)\s?$"
)
_FOLLOWS = lazy(rf"日(?![一二三\d]次)|号|[上下中]午|[早晚夜]|凌?晨| {TIME}")
_EVENT = lazy(
    r"[ :)]?(?:[行查予因在起转]|复[查诊]|[入出]院|手术|再次|开始|出现|患者|[我外]院|[门急]诊|"
    r"血常规|生化|[胸腹头][部片颅]|CT|MR|B超|彩超|心电图|病理)"
)
_ZH_PARTIAL = (
    r"(?:今年|去年|前年|同年|当年|次年|明年|于|自)((?:1[0-2]|0?[1-9]|十[一二]?|"
    r"[一二三四五六七八九])月)(?![前余后内])|"
    r"(?<![\d个])((?:1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])月)(?=份|[初底末]|[上中下]旬)|"
    r"(?:[同本当上下次]月|于)(\d\d?[日号])(?![前后内])|(?:于|自)([089]\d年)(?![前余后内])|"
    r"(?<![\d.])(0\d年)"
)
_LATIN_PARTIAL = (
    r"\b(?:(?i:in|since|from|until|during|en|desde|hasta|de|del|entre|y|el)) ((?:año )?(?:19|"
    r"20)\d\d)\b|"
    r"\b(?:(?i:in|since|until|last|early|late)) "
    r"(January|February|March|April|May|June|July|August|September|October|November|December)\b|"
    r"\b(enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|"
    r"diciembre)\b|"
    r"\b(?i:on|el) (\d\d?/\d\d?)\b"
)


def find_dates(text: str, language: Language) -> Iterator[Identifier]:
    """Yield the dates in narrow text, each with its time of day. They may overlap."""
    is_chinese = language == "zh"
    if is_chinese:
        runs = merged(run.span() for run in _ZH_RUN.finditer(text) if _ZH_SIGN.search(run[0]))
    else:
        runs = merged((one.start() - 14, one.end() + 24) for one in scan(_LATIN_SIGN, text))
    for start, end in runs:
        taken: set[int] = set()
        for form in FORMS[language]:
            if taken and len(taken) >= len(text[start:end].rstrip()):
                break
            for match in form.finditer(text, max(start, 0), end + 3):
                if taken.isdisjoint(range(*match.span())) and _is_date(text, match):
                    taken.update(range(*match.span()))
                    tail = _TAIL.match(text, match.end()) if is_chinese else None
                    yield Identifier(match.start(), (tail or match).end(), Kind.DATE)
    for match in scan(_ZH_PARTIAL if is_chinese else _LATIN_PARTIAL, text):
        if is_chinese or not _QUANTITY.match(text, match.end()):
            yield Identifier(*match.span(match.lastindex or 0), Kind.DATE)
    if is_chinese:
        yield from _short_dates(text)
        if _ENGLISH_MONTH.search(text):
            yield from find_dates(text, "en")


def _is_date(text: str, match: re.Match[str]) -> bool:
    groups, start = match.groupdict(), match.start()
    if "年" in match[0] or "月" in match[0]:
        return True
    if text[start - 1 : start].isascii() and text[start - 1 : start].isalpha():
        return False
    if not groups.get("y"):
        # "2 may" and "mar 3" are seldom dates.
        return groups["m"] not in ("may", "mar", "march", "ago", "dec", "sep")
    is_full = len(groups["y"]) == 4 and bool(groups.get("d") or groups.get("a"))
    is_in_figures = re.search(r"\d[-./]$", text[max(0, start - 2) : start])
    return is_full or not (is_in_figures or _QUANTITY.match(text, match.end()))


def _short_dates(text: str) -> Iterator[Identifier]:
    """Yield dates such as 8.31 and 8-31, which only the words round them show to be dates."""
    for match in scan(_SHORT, text):
        start, end = match.span()
        before = text[max(0, start - 4) : start]
        if _QUANTITY.match(text, end):
            continue
        opens_clause = not before or before[-1] in ",。;(\n、"
        is_padded = match[0][0] == "0" and len(match[0]) == 5
        follows = _FOLLOWS.match(text, end) and not re.match(r"\d-\d[日号]", text[start : end + 1])
        if (
            is_padded
            or follows
            or _LEADS.search(before)
            or (opens_clause and _EVENT.match(text, end))
        ):
            yield Identifier(start, end, Kind.DATE)
