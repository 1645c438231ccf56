"""Find Chinese personal names.

A surname and one or two characters are a name if the text is likelier read so than as ordinary
words. The words on either side, such as 患者 or 医师, lower the margin that is needed.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from cner_model.identifiers.kinds import Identifier, Kind
from cner_model.identifiers.lists import HAN, costs, cutting_cost, phrase_cost
from cner_model.identifiers.patterns import zh_words as words
from cner_model.identifiers.scanning import lazy, scan
from cner_model.text.radicals import radical

_MARGIN = 5.0
"""How much likelier a name must be without any context, as a natural log."""
_FIELD, _ROLE, _LISTED, _VERB, _EDGE = 10.0, 6.5, 6.0, 2.5, 1.0
"""What each sort of context takes off that margin."""
_SHORT_NAME_COST, _GAP_COST, _RARE_SURNAME_COST, _RARE_GIVEN_COST = 2.0, 2.0, 13.0, 11.5
_BODILY_RADICALS = frozenset({30, 104, 130, 143, 164, 188})
"""Mouth, sickness, flesh, blood, wine and bone, which fill records but are rare in names."""
_NEVER_GIVEN = frozenset(
    "副的了是在于及与或无未不因后时为等对把被将已予诉说称男女岁某术病医院科号床侧部性"
)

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
_TERM_AFTER = lazy(
    r"氏|综合[征症]|[征症](?!状)|病(?![情史人房历程区室案例理])|试验|评分|分[级型期]|手法|"
    r"术式|切口|"
    r"胶囊|注射|颗粒|口服|合剂|糖浆|滴[眼丸]|[片针丸散汤膏液素酸]|静[点滴]|.?.?(?:单抗|替[尼丁]|"
    r"[汀酮胺唑啶嗪肟苷酯碱醇])|\s?[\d.]+\s?(?:[mμu]?g|ml)"
)
_WHOLE_FIELD = lazy(
    rf"(?:[{HAN}]{{1,7}}(?:[·.][{HAN}]{{1,7}})+|[{HAN}](?: {{0,2}}[{HAN}]){{1,2}}|[{HAN}]{{2,6}}|"
    rf"[A-Za-z]{{2,}}(?: [A-Z][A-Za-z]+){{0,2}})"
    rf"(?![{HAN}A-Za-z]| ?:| [{HAN}] ?:)"
)
_CANDIDATE = lazy(rf"([{HAN}])(?:\s{{0,2}}([{HAN}])(?:\s{{0,2}}([{HAN}]))?)?")
_RUN_BEFORE, _RUN_AFTER = lazy(f"[{HAN}]*$"), lazy(f"[{HAN}]{{0,3}}")

_SOUNDS = (
    "阿艾爱安巴白拜班贝本比彼别波伯博布才茨次措达戴丹旦当德登迪蒂丁顿都杜多朵尔恩法菲夫弗佛甫盖"
    "冈格根贡"
    "古哈海罕汗合赫洪胡吉加嘉坚江杰金卡喀凯坎康柯克库拉莱兰朗勒雷里力丽利莉林琳隆卢鲁路伦罗洛玛"
    "马买麦迈"
    "曼毛梅美蒙孟米明莫姆木穆那娜纳乃南尼妮努诺帕培彭皮平普其奇琪乔钦琼曲热仁日茹如萨塞赛桑森沙"
    "莎山什斯"
    "松苏孙索塔泰坦特提铁图吐托娃瓦万汪旺威韦维文沃乌吾西希夏仙肖辛逊雅亚耶叶伊依衣央尤玉约泽则扎珍"
    "珠卓孜兹"
)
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
_SOUNDS_ONLY = lazy(f"[{_SOUNDS}]{{3,6}}")
_NICKNAME = lazy(r"(?:[小阿]|(?=(?P<first>.)(?P=first)).)(?P<last>.)")
_WORD_SURNAMES = "经于向和从由都时应因后当那全常管房门别来总原本该各请随同对谈查诊边党部位解强明成"
_ATTENDS = lazy(rf"(?:{words.STAFF})+(?:查房|会诊|指示)")


def find_names(text: str) -> Iterator[Identifier]:
    """Yield the names in narrow text. They may overlap."""
    before = {}
    for match in scan(_BEFORE, text):
        before[match.end()] = _FIELD if match.lastgroup else _ROLE
        yield from _unusual_name(text, match.end(), match.lastgroup == "heading")
    starts = {match.start() for match in _surname_pattern().finditer(text)}
    last_end = done = 0
    inside: set[int] = set()
    for start in sorted(starts.union(before)):
        if start < done:
            continue
        bonus = before.get(start, 0.0)
        if last_end and _SEPARATOR.fullmatch(text, last_end, start):
            bonus = max(bonus, _VERB if text[start - 1] in ", \n" else _LISTED)
        score, end = _best_name(text, start, bonus)
        if score > 0:
            # 向 and 于 are surnames too, so a better name may start within this one.
            last_end = end
            inside.update(range(start, end))
            done = end if _best_name(text, start + 1, 0.0)[0] < score - bonus else start
            yield Identifier(start if done == end or bonus else start + 1, end, Kind.NAME)
    yield from (one for one in _partial_names(text) if one.start not in inside)
    for match in _TRANSCRIBED.finditer(text) if any(scan(f"·|{_SYLLABLES}", text)) else ():
        if not _TERM_AFTER.match(text, match.end()):
            yield Identifier(*match.span(), Kind.NAME)


def _unusual_name(text: str, start: int, after_heading: bool) -> Iterator[Identifier]:
    """Yield a name without a usual surname: a whole name field, a nickname, or sounds."""
    match = _WHOLE_FIELD.match(text, start) if after_heading else None
    if match and (text[start - 1].isalpha() or text[start - 1] == "\n") and match[0][0] > "z":
        # Without a colon on the line, this may be running prose or the next heading.
        match = match if _name_cost(match[0][:3]) < phrase_cost(match[0][:3]) else None
    if match and not _NOT_NAME.search(match[0].replace(" ", "")):
        yield Identifier(*match.span(), Kind.NAME)
    elif (match := _NICKNAME.match(text, start)) and _given_cost(match["last"]) < 7.5:
        if phrase_cost(match[0]) > 11 and cutting_cost(text, match.end()) < 1:
            yield Identifier(*match.span(), Kind.NAME)
    elif match := _SOUNDS_ONLY.match(text, start):
        is_term = _TERM_AFTER.match(text, match.end())
        if phrase_cost(match[0]) > 7 * len(match[0]) and not is_term:
            yield Identifier(*match.span(), Kind.NAME)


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
        if end > 0 and _gain_alone(name) + bonus + _ROLE + _VERB > _MARGIN:
            best = max(best, (_score(text, start, end, name, bonus), end))
    return best


def _score(text: str, start: int, end: int, name: str, before: float) -> float:
    left = _RUN_BEFORE.search(text, max(0, start - 3), start)[0]  # type: ignore[index]
    right = _RUN_AFTER.match(text, end)[0]  # type: ignore[index]
    if not before:
        is_verb = _VERB_BEFORE.search(text, max(0, start - 3), start)
        before = _VERB if is_verb else 0.0 if left else _EDGE
        before -= _ROLE * bool(_MEDICINE_BEFORE.search(text, max(0, start - 3), start))
    if _TITLE_AFTER.match(text, end):
        after = _ROLE + _EDGE
    elif _TERM_AFTER.match(text, end):
        after = -_ROLE
    elif _is_before_a_name(text, end):
        after = _VERB + _EDGE
    else:
        after = _VERB if _VERB_AFTER.match(text, end) else 0.0 if right else _EDGE
    if not text[max(0, start - 1) : start].strip() and not text[end : end + 1].strip():
        after += _VERB
    context = before + after - _MARGIN - _GAP_COST * (end - start > len(name))
    if _gain_alone(name) + context <= 0 or (len(name) < 4 and _NOT_NAME.fullmatch(name)):
        return 0.0
    apart = phrase_cost(left) + _name_cost(name) + phrase_cost(right)
    return phrase_cost(left + name + right) - apart + context


def _is_before_a_name(text: str, end: int) -> bool:
    following = _NEXT_IN_LIST.match(text, end)
    return bool(following and max(_gain_alone(following[1][:size]) for size in (2, 3)) > _MARGIN)


@lru_cache(maxsize=200_000)
def _gain_alone(name: str) -> float:
    """Return how much likelier these characters are as a name than as words."""
    return phrase_cost(name) - _name_cost(name)


def _name_cost(name: str) -> float:
    surnames = costs("zh-surnames")
    length = 2 if len(name) > 2 and name[:2] in surnames else 1
    cost = surnames.get(name[:length], _RARE_SURNAME_COST) + sum(map(_given_cost, name[length:]))
    return cost + _SHORT_NAME_COST * (len(name) == length + 1)


@cache
def _given_cost(character: str) -> float:
    cost = costs("zh-given").get(character, _RARE_GIVEN_COST)
    if character in _NEVER_GIVEN or (cost > 8.5 and radical(character) in _BODILY_RADICALS):
        return 2 * _RARE_GIVEN_COST
    return cost


@cache
def _surname_pattern() -> re.Pattern[str]:
    return re.compile(f"[{''.join(name[0] for name in costs('zh-surnames'))}]")


@cache
def _partial_pattern() -> str:
    usual = [name for name, cost in costs("zh-surnames").items() if cost < 10 or len(name) > 1]
    return (
        rf"(?:[{''.join(name for name in usual if len(name) == 1)}]|"
        rf"{'|'.join(name for name in usual if len(name) > 1)})"
        rf"(?:(?P<hidden>[某*×Xx]{{1,2}})(?![某*×\dA-Za-z])|{words.TITLES}|(?=姓[^名]))"
    )


def _partial_names(text: str) -> Iterator[Identifier]:
    """Yield a surname with its title (王主任), a half-hidden name (王某), and 老王 or 小王."""
    surnames = costs("zh-surnames")
    for match in scan(_partial_pattern(), text):
        start, end = match.span()
        if text[start] in _WORD_SURNAMES and not _ATTENDS.match(text, start + 1):
            continue
        if cutting_cost(text, start) > 3 or (match["hidden"] and surnames.get(text[start], 0) > 8):
            continue
        if match["hidden"] and end - start == 2 and _given_cost(text[end : end + 1] or "的") < 7.5:
            end += cutting_cost(text, end + 1) < 1
        yield Identifier(start, end, Kind.NAME)
    for match in re.finditer("[老小姓][王李张刘陈杨赵吴徐孙郭郑宋韩冯邓曹彭董袁蒋蔡]", text):
        if cutting_cost(text, match.start()) < 1 and cutting_cost(text, match.end()) < 1:
            yield Identifier(match.start() + (match[0][0] == "姓"), match.end(), Kind.NAME)
