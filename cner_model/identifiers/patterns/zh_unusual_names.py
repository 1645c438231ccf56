"""Find the Chinese names that are not a surname and a given name."""

import re
from collections.abc import Iterator
from functools import cache

from cner_model.identifiers.kinds import Identifier, Kind
from cner_model.identifiers.lists import (
    HAN,
    costs,
    cutting_cost,
    given_cost,
    name_cost,
    phrase_cost,
)
from cner_model.identifiers.patterns import zh_words as words
from cner_model.identifiers.scanning import lazy, scan

TERM_AFTER = lazy(
    r"氏|综合[征症]|[征症](?!状)|病(?![情史人房历程区室案例理故逝重危])|试验|评分|分[级型期]|手法|"
    r"术式|胶囊|注射[液用]|颗粒|口服液|合剂|糖浆|滴[眼丸]|[片针丸散汤膏液素酸]|"
    r".?.?(?:单抗|替[尼丁]|[汀酮胺唑啶嗪肟苷酯碱醇])|\s?[\d.]+\s?(?:[mμu]?g|ml)"
)
"""What shows that the word before it is an eponym or a medicine."""
_NOT_NAME = lazy(words.NOT_NAMES)
_WHOLE_FIELD = lazy(
    rf"(?:[{HAN}]{{1,7}}(?:[·.][{HAN}]{{1,7}})+|[{HAN}](?: {{0,2}}[{HAN}]){{1,2}}|[{HAN}]{{2,6}}|"
    rf"[A-Za-z]{{2,}}(?: [A-Z][A-Za-z]+){{0,2}})"
    rf"(?![{HAN}A-Za-z]| ?:| [{HAN}] ?:)"
)
_SOUNDS = (
    "阿艾爱安巴白拜班贝本比彼别波伯博布才茨次措达戴丹旦当德登迪蒂丁顿都杜多朵尔恩法菲夫弗佛甫盖冈"
    "格根贡古哈海罕汗合赫洪胡吉加嘉坚江杰金卡喀凯坎康柯克库拉莱兰朗勒雷里力丽利莉林琳隆卢鲁路伦罗"
    "洛玛马买麦迈曼毛梅美蒙孟米明莫姆木穆那娜纳乃南尼妮努诺帕培彭皮平普其奇琪乔钦琼曲热仁日茹如萨"
    "塞赛桑森沙莎山什斯松苏孙索塔泰坦特提铁图吐托娃瓦万汪旺威韦维文沃乌吾西希夏仙肖辛逊雅亚耶叶伊"
    "依衣央尤玉约泽则扎珍珠卓孜兹"
)
"""The characters with which names in other languages are transcribed."""
_SYLLABLES = (
    "[买麦][买麦合]提|古丽|阿[不卜布][都杜]|[吐图]尔[逊洪]|艾[合买]{1,2}提|努尔|扎西|次仁|卓[玛嘎]|"
    "多吉|格桑|洛桑|旦增|尼玛|达瓦|德吉|央宗|拉姆|索朗|旺堆|才让|巴特尔|其其格|巴图|朝鲁|斯琴|"
    "娜仁|格日勒"
)
"""Common parts of Uyghur, Tibetan and Mongolian names."""
_SOUND = f"(?:[{_SOUNDS}]|[不卜](?=[都杜力来拉]))"
_TRANSCRIBED = lazy(
    rf"{_SOUND}{{1,6}}(?:·{_SOUND}{{1,7}})+|{_SOUND}{{0,3}}(?:{_SYLLABLES}){_SOUND}{{0,4}}"
)
_SYLLABLE = (
    "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])(?:[iu]?(?:[ae]ng?|a[io]?|e[i]?|ong|ou?)|ing?|u[in]?|iu?)"
)
_PINYIN = (
    rf"(?<![A-Za-z])(?=[A-Z][A-Za-z]+,? [A-Z][A-Za-z])(?!Na |Ca )(?i:{_SYLLABLE},? {_SYLLABLE}"
    rf"(?:[ -]?{_SYLLABLE})?)(?![A-Za-z\d])(?! ?[\d:])"
)
_SOUNDS_ONLY = lazy(f"[{_SOUNDS}]{{3,6}}")
_NICKNAME = lazy(r"(?:[小阿]|(?=(?P<first>.)(?P=first)).)(?P<last>.)")
_WORD_SURNAMES = "经于向和从由都时应因后当那全常管房门别来总原本该各请随同对谈查诊边党部位解强明成"
"""Surnames that are more often a word before a title, as in 经医生同意."""
_ATTENDS = lazy(rf"(?:{words.STAFF})+(?:查房|会诊|指示)")


def unusual_name(text: str, start: int, after_heading: bool) -> Iterator[Identifier]:
    """Yield a name without a usual surname: a whole name field, a nickname, or sounds."""
    match = _WHOLE_FIELD.match(text, start) if after_heading else None
    if match and (text[start - 1].isalpha() or text[start - 1] == "\n") and match[0][0] > "z":
        # Without a colon on the line, this may be running prose or the next heading.
        match = match if name_cost(match[0][:3]) < phrase_cost(match[0][:3]) else None
    if match and not _NOT_NAME.search(match[0].replace(" ", "")):
        yield Identifier(*match.span(), Kind.NAME)
    elif (match := _NICKNAME.match(text, start)) and given_cost(match["last"]) < 7.5:
        if phrase_cost(match[0]) > 11 and cutting_cost(text, match.end()) < 1:
            yield Identifier(*match.span(), Kind.NAME)
    elif match := _SOUNDS_ONLY.match(text, start):
        is_term = TERM_AFTER.match(text, match.end())
        if phrase_cost(match[0]) > 7 * len(match[0]) and not is_term:
            yield Identifier(*match.span(), Kind.NAME)


def transcribed_names(text: str) -> Iterator[Identifier]:
    """Yield names such as 艾力·买买提, 扎西顿珠 and Zhang Wei."""
    yield from (Identifier(*match.span(), Kind.NAME) for match in scan(_PINYIN, text))
    for match in _TRANSCRIBED.finditer(text) if any(scan(f"·|{_SYLLABLES}", text)) else ():
        if not TERM_AFTER.match(text, match.end()):
            yield Identifier(*match.span(), Kind.NAME)


@cache
def _partial_pattern() -> str:
    usual = [name for name, cost in costs("zh-surnames").items() if cost < 10 or len(name) > 1]
    return (
        rf"(?:[{''.join(name for name in usual if len(name) == 1)}]|"
        rf"{'|'.join(name for name in usual if len(name) > 1)})"
        rf"(?:(?P<hidden>[某*×Xx]{{1,2}})(?![某*×\dA-Za-z])|{words.TITLES}|(?=姓[^名]))"
    )


def partial_names(text: str) -> Iterator[Identifier]:
    """Yield a surname with its title (王主任), a half-hidden name (王某), and 老王 or 小王."""
    surnames = costs("zh-surnames")
    for match in scan(_partial_pattern(), text):
        start, end = match.span()
        if text[start] in _WORD_SURNAMES and not _ATTENDS.match(text, start + 1):
            continue
        if cutting_cost(text, start) > 3 or (match["hidden"] and surnames.get(text[start], 0) > 8):
            continue
        if match["hidden"] and end - start == 2 and given_cost(text[end : end + 1] or "的") < 7.5:
            end += cutting_cost(text, end + 1) < 1
        yield Identifier(start, end, Kind.NAME)
    for match in re.finditer(f"[老小姓][{words.PLAIN_SURNAMES}]", text):
        if cutting_cost(text, match.start()) < 1 and cutting_cost(text, match.end()) < 1:
            yield Identifier(match.start() + (match[0][0] == "姓"), match.end(), Kind.NAME)
