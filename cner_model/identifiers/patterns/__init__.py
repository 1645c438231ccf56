"""Find identifiers by their form and context, with nothing learnt."""

from collections.abc import Iterable, Iterator

from cner_model.identifiers.folding import Shortened, narrow
from cner_model.identifiers.kinds import Identifier, Kind
from cner_model.identifiers.lists import HAN
from cner_model.identifiers.patterns.dates import find_dates
from cner_model.identifiers.patterns.latin import find_proper_names
from cner_model.identifiers.patterns.numbers import find_contacts, find_long_numbers
from cner_model.identifiers.patterns.tables import find_cells
from cner_model.identifiers.patterns.zh_names import find_names
from cner_model.identifiers.patterns.zh_places import find_places
from cner_model.identifiers.scanning import lazy
from cner_model.text import Language

# Only the characters of the patterns' own words, so that they work on traditional text too.
_SIMPLIFIED = str.maketrans(
    "醫師護號碼電話機聯絡繫縣區鄉鎮歲齡別簽記錄歷證診門親屬貫衛樓棟單員婦兒報審檢術長郵編東廣灣臺"
    "張陳劉黃楊趙吳孫馬羅鄭謝許韓馮鄧蕭葉蘇呂盧鍾譚陸賴華國偉麗軍強傑龍鳳",
    "医师护号码电话机联络系县区乡镇岁龄别签记录历证诊门亲属贯卫楼栋单员妇儿报审检术长邮编东广湾台"
    "张陈刘黄杨赵吴孙马罗郑谢许韩冯邓萧叶苏吕卢钟谭陆赖华国伟丽军强杰龙凤",
)
_TRADITIONAL = lazy(f"[{''.join(map(chr, _SIMPLIFIED))}]")
_WRAP = lazy(rf"\n(?<=[^\n]{{19}}[\w@.-]\n)\n?(?=[\w@.-])(?![{HAN} ]{{1,8}}:|\d+[.、][^\d])")
"""A line end that a page's width may have put in the middle of a value."""
_ROUND_A_WRAP = 30
_LINE_ENDS = lazy("\n+")
_IN_A_DATE = lazy(r"[\d〇一二三四五六七八九十年月日号.-]+")
_IN_A_PLACE = lazy("[省市县区镇乡村屯路街道巷弄号楼栋幢室园苑院所站心司厂学元组]")


def find_by_patterns(text: str, language: Language) -> list[Identifier]:
    """Return a text's identifiers, in reading order and without overlaps."""
    plain = narrow(text)
    if language == "zh":
        plain = _TRADITIONAL.sub(lambda one: one[0].translate(_SIMPLIFIED), plain)
    found = [*_matches(plain, language), *find_cells(plain)]
    if language == "zh":
        found += _wrapped(plain)
    return joined(found)


def joined(found: Iterable[Identifier]) -> list[Identifier]:
    """Join the identifiers that overlap. The longest gives the kind, or the first among equals."""
    groups: list[Identifier] = []
    longest = 0
    for one in sorted(found, key=lambda one: (one.start, -one.end)):
        length = one.end - one.start
        last = groups[-1] if groups else one._replace(end=-1, kind=Kind.OTHER)
        if one.start < last.end or (
            one.start == last.end and one.kind == last.kind == Kind.ADDRESS
        ):
            kind = one.kind if length > longest else last.kind
            groups[-1] = Identifier(last.start, max(last.end, one.end), kind)
            longest = max(longest, length)
        else:
            groups.append(one)
            longest = length
    return groups


def _matches(text: str, language: Language) -> Iterator[Identifier]:
    yield from find_contacts(text, language)
    yield from find_dates(text, language)
    yield from find_long_numbers(text)
    if language == "zh":
        yield from sorted(find_places(text), key=lambda one: one.kind != Kind.HOSPITAL)
        yield from find_names(text)
    else:
        yield from find_proper_names(text, language)


def _wrapped(text: str) -> Iterator[Identifier]:
    """Yield the identifiers that run over a line end. Names and phones do so by themselves."""
    for wrap in _WRAP.finditer(text):
        offset = max(0, wrap.start() - _ROUND_A_WRAP)
        piece = Shortened(text[offset : wrap.end() + _ROUND_A_WRAP], _LINE_ENDS)
        sides = text[wrap.start() - 1] + text[wrap.end()]
        found = [*find_dates(piece.text, "zh")] if _IN_A_DATE.fullmatch(sides) else []
        if sides.isascii():
            found += [*find_contacts(piece.text, "zh"), *find_long_numbers(piece.text)]
        elif _IN_A_PLACE.search(text, wrap.start() - 1, wrap.end() + 12):
            found += find_places(piece.text)
        for one in found:
            start, end = (offset + edge for edge in piece.original(one.start, one.end))
            if start < wrap.start() < end:
                yield Identifier(start, end, one.kind)
