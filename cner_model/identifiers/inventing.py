"""Make up names, numbers, addresses and institutions that look like the ones they replace."""

import re
import string
from datetime import date, timedelta
from functools import cache
from math import exp
from random import Random

from cner_model.identifiers.folding import narrow, with_width_of
from cner_model.identifiers.kinds import Kind
from cner_model.identifiers.lists import HAN, costs, divisions, given_names, lines, split_name
from cner_model.identifiers.patterns.numbers import citizen_check_digit, is_citizen_number
from cner_model.identifiers.scanning import lazy
from cner_model.text import Language

_GIVEN = (
    "文华国德明轩云佳俊元光军平建志思春晓林永玉英金雨靖东丹丽亚仁伟兰凤君嘉宇安宝庆彤忠怡慧成敏新昊"
    "昌昕晨月杰梅欣"
)
_PLACE = "青云松竹梅兰桂枫荷杏桃柳溪泉湖山岭峰霞虹锦瑞祥福泰丰华荣昌盛"
_SORT = lazy("卫生院|卫生服务中心|诊所|保健院|公司|集团|厂|大学$|学院$|[中小]学")
_CHINESE = lazy(f"[{HAN}]")


def invent(value: str, kind: Kind, language: Language, random: Random) -> str:
    """Return a made-up value for a name, number, phone, e-mail address, address or hospital."""
    plain = narrow(value)
    is_chinese = bool(_CHINESE.search(plain))
    language = "zh" if is_chinese else "en" if language == "zh" else language
    if kind == Kind.EMAIL:
        return f"{''.join(random.choices(string.ascii_lowercase, k=8))}@example.org"
    if kind in (Kind.NUMBER, Kind.PHONE) or not any(map(str.isalpha, plain)):
        return with_width_of(value, _number(plain, kind, random))
    if kind == Kind.NAME:
        return _chinese_name(plain, random) if is_chinese else latin_word(plain, language, random)
    if is_chinese:
        return _chinese_place(plain, kind, random)
    name = random.choice(_surnames(language))
    if kind == Kind.HOSPITAL:
        return f"Hospital {name}" if language == "es" else f"{name} Hospital"
    if not any(map(str.isdigit, plain)):
        return f"Villa {name}" if language == "es" else f"{name}ville"
    number = random.randrange(1, 200)
    return f"Calle {name}, {number}" if language == "es" else f"{number} {name} Street"


def latin_word(word: str, language: Language, random: Random) -> str:
    """Return a given name for a given name, an initial for an initial, and else a surname."""
    if len(word) == 1:
        return random.choice(string.ascii_uppercase)
    is_given = word.title() in given_names(language)
    name = random.choice(given_names(language) if is_given else _surnames(language))
    return name.upper() if word.isupper() else name


@cache
def _surnames(language: Language) -> list[str]:
    return [name for name in lines(f"{language}-surnames") if name.isalpha()]


def _chinese_name(name: str, random: Random) -> str:
    surnames = {one: exp(-cost / 2) for one, cost in costs("zh-surnames").items() if cost <= 7}
    surnames.pop(name[0], None)
    surname = random.choices(list(surnames), list(surnames.values()))[0]
    given = split_name("".join(name.split()))[1]
    return surname + "".join(random.sample(_GIVEN, min(len(given), 2)))


def _chinese_place(value: str, kind: Kind, random: Random) -> str:
    one, two = ("".join(random.sample(_PLACE, 2)) for _ in range(2))
    if kind == Kind.HOSPITAL:
        return f"{one}市{two}{sort[0] if (sort := _SORT.search(value)) else '医院'}"
    if len(value) < 5:
        return one + (value[-1] if value[-1] in "省县区镇乡村" else "市")
    return f"{one}市{two}" + (f"路{random.randrange(1, 300)}号" if len(value) > 7 else "区")


def _number(value: str, kind: Kind, random: Random) -> str:
    """Return a number of the same form. An ID number has a valid checksum, a mobile its 1."""
    if is_citizen_number(value):
        born = date(1930, 1, 1) + timedelta(random.randrange(32_000))
        body = f"{random.choice(list(divisions()))}{born:%Y%m%d}{random.randrange(1000):03}"
        digits = iter(body + citizen_check_digit(body))
        return re.sub(r"[\dXx]", lambda _: next(digits), value)
    start = re.match(r"(?:\+\d\d[ -]?)?\(?[01]?", value) if kind == Kind.PHONE else None
    kept = start[0] if start else ""
    if kept.endswith("1") and len(value) > 10:
        kept += random.choice("358")
    return kept + "".join(_like(one, random) for one in value[len(kept) :])


def _like(character: str, random: Random) -> str:
    for alphabet in (string.digits, string.ascii_uppercase, "一二三四五六七八九"):
        if character in alphabet:
            return random.choice(alphabet)
    if _CHINESE.match(character):
        return character if character in "床号转加" else random.choice(_PLACE)
    return random.choice(string.ascii_lowercase) if character.isalnum() else character
