"""Find Chinese addresses, places and institutions."""

import re
from collections.abc import Iterator
from functools import cache

from ahocorasick_rs import AhoCorasick, MatchKind

from cner_model.identifiers.kinds import Identifier, Kind
from cner_model.identifiers.lists import HAN, cutting_cost, divisions, short_name, word_costs
from cner_model.identifiers.patterns import zh_words as words
from cner_model.identifiers.scanning import lazy, scan

_NUMBER = r"(?:[A-Za-z]?\d+[A-Za-z]?|[一二三四五六七八九十]{1,3}|[A-Z])"
_HOUSE = (
    rf" ?[东西南北甲乙丙附第]?{_NUMBER}(?:-\d+)* ?"
    r"(?:号[楼院]?|单元|[栋幢座楼层室房户组队社弄巷排门段期区里])"
)
_LAST_NUMBER = r"(?: ?[A-Z]?\d+(?:[-#]\d+)*(?![\d.]*[年月日岁天次余a-zA-Z个小分]))?"
_SETTLEMENT = (
    "街道(?:办事处|办)?|大[道街]|胡同|小区|社区|花园|[家公庄]园|公寓|大[厦楼院]|广场|新[村城区]|"
    "[开工][发业]园?区|家属[院楼区]|宿舍|别墅|[农林牧]场|[村居]委会|嘎查|大队|[镇乡村屯苑]"
)
_ANY_PART = f"{_SETTLEMENT}|苏木|[省市县区旗盟州路街巷弄庄寨沟湾堡坊园城里府庭岭坪桥营店]"
_STOP = lazy(
    rf"[-./:]\d\d?(?!\d)|[^{HAN}\dA-Za-z]|{words.PATIENT}|{words.RELATIVE}|[就求初复转会]诊|"
    r"住院|入住|"
    r"[转收送][入往至到诊]|"
    "前往|来[自源]|咨询|联系|建议|考虑|要求|提示|携?带|(?<!医)结合|曾经?|遂|随[后即]|"
    "[先此之然其]后|"
    "当时|今日|近[日期]|目前|再次|多次|[既以]往|附近|治疗|检查|复查|手术|[出入]院|退休|工作|"
    "就[职读]|"
    "任职|离开|位于|呼叫?(?![和伦兰图玛])|[在至到往赴去请被将把给予是系的了或因按据见查嘱住该此即"
    "又再]|"
    "[并但与及送约伴无未均入]|示(?!范)|来(?![宾安凤水])|现(?!代)|转(?!塘)|于(?![都田洪家])|"
    "(?<!族)自(?![治贡由强然])|从(?![化江])|经(?![济开贸纬一二三四五六七八九十])|回(?![族民龙])|"
    "(?<![自理])由|(?<![无有华])为(?!民)|(?<![方志])向(?![阳东])|(?<=[院所心])和|"
    "[天年月周时][前后]|"
    r"(?<=[\d月])[日号]|(?<=\d)[年月时岁床点分]|\d{5,}|(?<=[,。])后"
)
"""What a proper name cannot reach across. Exceptions are for names such as 从化 and 自贡."""
_CONTINUATION = lazy(rf"(?:{_HOUSE})+{_LAST_NUMBER}| ?([{HAN}\d]{{1,8}}?)(?:{_ANY_PART})")
_LOCAL = (
    rf"{_SETTLEMENT}|[县市省]|[路街巷弄](?={_HOUSE}|口)|[园庭府城湾庄里](?=\d+(?:号|[栋幢座]|-\d))|"
    "(?P<road>[路街巷])"
)
_GENERAL = lazy(
    "(?:当地|本地|外地|[上下]级|社区|基层|附近|就近|其[他它]|[专综][科合]|正规|三甲|[一二三]级|"
    "[公私][立人]|个体|民营|相关|定点|有条件|儿童|精神病?|传染病|结核病?|肿瘤|口腔|眼科|骨科|康复|"
    "门诊|急诊|所在|居住|保险|医药|卫生|生活|生产|养老|"
    "[本我贵省市县区乡镇村级一多两几各家个所某另外原大小中医农城后出同工高初厂上读念里内等老])*"
)
"""What may stand before 医院 or 村 without naming one."""
_INSTITUTION = (
    "(?:医院|卫生[院所室站]|诊所|门诊部|[保疗休敬][健养老]院|保健[所站]|养老院|福利院|护理院|"
    "医务室|"
    "(?:卫生服务|医[疗学]|疾控|控制|急救|体检|康复|检验|诊[疗断]|防治|保健|透析|卫生|肿瘤)中心|"
    "卫生服务站|防治[院所]|防疫站|研究[院所]|医学[院部]|检验所|药[房店]|"
    "附[一二三](?![项次院])|妇幼|"
    "(?:附属?[一二三四五六七八九]?|[一二三四五六七八九十总分]|中医)院|公司|集团|大学|学[院校]|"
    "[中小]学(?![生文毕])|幼儿园|[煤铁]矿|银行|派出所|[安育务政电通路业生利]局(?![部麻限灶])|厂)"
    rf"(?:[{HAN}]{{1,3}}(?:院区|分院))?"
)
_FAMOUS = lazy(
    "(?<=[于在至到往经去转赴])(?:协和|华西|湘雅|同济|瑞金|阜外|天坛|积水潭|宣武|安贞|301)"
)
_HEADINGS = (
    r"(?P<address>[住地]\s{0,4}址|住所|居住地|户[籍口](?:所在)?地?|籍\s{0,4}贯|出生地点?|[原祖]籍|"
    r"通[讯信]处|老家)|(?P<hospital>工作单位|单位名称|(?<![\d万])单位(?=\s?:\s?[^!-~])|就读学校|"
    r"(?:医疗)?机构名称)"
)
_FIELD = (
    rf"(?:{_HEADINGS})(?:及[地住]址)?(?:[\s:|】\]]+|[为是在])?|家[住在]|暂住|现[住居]于?|"
    r"[居定]居?住?[于在]|"
    r"出?生长?于"
)
_FIELD_VALUE = lazy(rf"[{HAN}\dA-Za-z#\-]+(?:\([{HAN}]+\)[{HAN}\d]+)?")
_FIELD_END = lazy(
    rf"{words.NAME_HEADINGS}|{words.DUTY}|联系|电话|手机|邮[编政箱]|身份证|证件|工作单位|职业|民族|"
    r"婚[姻否]|性别|年龄|[入出]院|病史|主[诉因]|现?住址|户[籍口]|籍贯|出生|家庭|否认|[无未不]详|"
    r"未到|生长|长期"
)
_NO_PLACE = lazy(r"不详|同上|无(?![锡为棣极])|未|原籍|[本当外]地|[本家农城]|某|\d{4}")
_PRODUCT_AFTER = lazy(
    r"白药|降压|西[汀丁]|新碱|瑞滨|地辛|[0零]号|血吸虫|贫血|[牌产]|分[型级类]|标准|共识|评分|"
    r"[热病]毒?株"
)
_WORDS = (
    "朝阳 日照 开封 大同 来宾 安康 白银 长治 四平 通化 中卫 海口 白山 三明 东营 普洱 "
    "阿里 山南 北海 海东 海西 海北 中山 大理 红河 丽水 新余 泰安 吉安 平凉 安顺"
)
"""Short names of cities that are also words or given names."""


def find_places(text: str) -> Iterator[Identifier]:
    """Yield the addresses and institutions in narrow text. They may overlap."""
    names, automaton = _gazetteer()
    for index, start, end in automaton.find_matches_as_indexes(text):
        name, is_sure = names[index]
        reach = _address_end(text, end)
        is_whole = cutting_cost(text, start) < 2 and cutting_cost(text, end) < 2
        if (len(name) > 2 or is_whole) and not _PRODUCT_AFTER.match(text, end):
            is_led = text[start - 1 : start] in ("于", "在", "自", "到", "回", "籍")
            if is_sure or reach > end or _is_after_place(text, start) or (is_whole and is_led):
                yield Identifier(start, reach, Kind.ADDRESS)
    yield from _unlisted_places(text)
    yield from _institutions(text)
    yield from _fields(text)


def _unlisted_places(text: str) -> Iterator[Identifier]:
    """Yield the places that only a word such as 村 or 小区 shows."""
    for match in scan(_LOCAL, text):
        at, end = match.span()
        start = _name_start(text, at, 20)
        if at - start < 2 or _GENERAL.fullmatch(text, start, at) or cutting_cost(text, end) > 2:
            continue
        # 路 and 市 also end ordinary words, such as 通路 and 超市.
        is_doubtful = match["road"] or match[0] in "市省"
        if is_doubtful and (at - start > 6 or word_costs().get(text[at - 1 : end], 99) < 13):
            continue
        if not match["road"] or text[start - 1 : start] in ("于", "在", "住", "至", "到"):
            yield Identifier(start, _address_end(text, end), Kind.ADDRESS)


@cache
def _gazetteer() -> tuple[list[tuple[str, bool]], AhoCorasick]:
    """Return each name and whether it is a place even without context, and their matcher."""
    names: dict[str, bool] = {}
    for code, name in divisions().items():
        short = short_name(name)
        if code.endswith("00") or word_costs().get(short, 99) > 11.5:
            is_sure = code.endswith("00") and short not in _WORDS
            names[short] = names.get(short, False) or is_sure
    names |= dict.fromkeys(divisions().values(), True)
    return list(names.items()), AhoCorasick(names, MatchKind.LeftmostLongest)


def _is_after_place(text: str, start: int) -> bool:
    before = text[max(0, start - 4) : start]
    return any(end == len(before) for *_, end in _gazetteer()[1].find_matches_as_indexes(before))


def _address_end(text: str, end: int) -> int:
    """Return where an address stops that has got as far as `end`."""
    start = end
    while match := _CONTINUATION.match(text, end):
        if match[1] and (_STOP.search(match[1]) or cutting_cost(text, match.end()) > 4):
            break
        end = match.end()
        end += text[end : end + 1] in ("村", "镇", "乡", "道", "区", "路", "街")
    if end > start or text[end - 1] not in "省市县":
        end += (
            len(match[0]) if (match := re.match(r"\d+(?:-\d+){1,3}", text[end : end + 14])) else 0
        )
    return end


def _name_start(text: str, end: int, longest: int) -> int:
    """Return where a proper name starts, going back from the word that says what it names."""
    start = max(0, end - longest)
    stops = _STOP.finditer(text, start, end + 1)
    return max((stop.end() for stop in stops if stop.end() <= end), default=start)


def _institutions(text: str) -> Iterator[Identifier]:
    for match in scan(_INSTITUTION, text):
        at = match.start()
        if text[at - 1 : at] == ")" and (bracket := text.rfind("(", max(0, at - 8), at)) > 0:
            at = bracket
        start = _name_start(text, at, 24)
        name = text[start:at]
        if match[0] == "厂" and (len(name) < 2 or cutting_cost(text, match.end()) > 1):
            continue
        # 市二院 and 省肿瘤医院 each name one hospital, though all their words are general.
        is_one = re.match("[省市县区](?![级里内外])", name) or match[0].startswith("附")
        if is_one or not _GENERAL.fullmatch(name):
            yield Identifier(start, match.end(), Kind.HOSPITAL)
    yield from (Identifier(*match.span(), Kind.HOSPITAL) for match in _FAMOUS.finditer(text))


def _fields(text: str) -> Iterator[Identifier]:
    """Yield whatever follows a heading such as 住址, up to the next heading or punctuation."""
    for match in scan(_FIELD, text):
        value = _FIELD_VALUE.match(text, match.end())
        if not value or _NO_PLACE.match(value[0]):
            continue
        start, end = value.span()
        if match.lastgroup and not match[0][-1].isalpha():
            end = stop.start() if (stop := _FIELD_END.search(text, start, end)) else end
        else:
            end = _address_end(text, start)
        if end > start + 1 and text[end : end + 1] != ":":
            yield Identifier(start, end, Kind(match.lastgroup or "address"))
