"""Find numbers, phones, e-mail addresses and great ages, in any of the three languages."""

import re
from collections.abc import Iterator

from cner_model.identifiers.kinds import Identifier, Kind
from cner_model.identifiers.scanning import scan
from cner_model.text import Language

_CITIZEN = re.compile(r"\d(?<!\d\d)(?:[\s-]{0,2}\d){16}[\s-]{0,2}[\dXx](?!\d)")
_TO_VALUE = r"[\s:=#|】\]\[(\"“.为是_]{0,8}"

_EMAIL = r"(?<![A-Za-z\d])[A-Za-z\d][A-Za-z\d._%+À-ÿ-]{0,63} ?@ ?[A-Za-z\d-]+(?:\.[A-Za-z\d-]+)+"
_LINK = r"(?:https?://|www\.)[!-~]*[A-Za-z\d/]"

_EXTENSION = r"(?: ?(?:转|分机号?|-|ext\.?|x) ?\d{1,5})?"
_NATIONAL_PHONES = {
    "zh": r"(?:\(?(?:\+|00)?86\)?[ -]?)?1[3-9](?:[\s-]{0,2}[\d*]){8}[\s-]?\d|"
    r"(?:\+86[ -]?0?|\(0|0)[1-9]\d{1,2}[) -]{0,3}[1-9]\d{2,3}[ -]?\d{4}|"
    r"[48]00-?\d{3}-?\d{4}|(?!20|\d\d00)[2-8]\d{3}[ -]\d{4}",
    "en": r"(?:\+?1[ .-]?)?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}|0\d{2,4} \d{3,4} ?\d{3,4}",
    "es": r"(?:\+?34[ -]?)?[6-9]\d"
    r"(?:\d(?:[ .-]\d{3}){2}|\d(?:[ .-]\d\d){3}|[ -]\d{3}(?:[ -]\d\d){2})",
}
_INTERNATIONAL_PHONE = r"\+\d{1,3}(?:[ .()-]{0,2}\d){7,12}"
_PHONES = {
    language: rf"(?<![\d+])(?:{national}|{_INTERNATIONAL_PHONE})(?!\d| ?mm){_EXTENSION}"
    for language, national in _NATIONAL_PHONES.items()
}
_SPOKEN_PHONE = "[幺一][三五七八九][零〇幺一二三四五六七八九]{9}"
_PHONE_FIELD = (
    r"(?:电\s{0,3}话|手\s{0,3}机|座机|传真|联[系络]方式|拨打|致电|热线|分机|短号|(?<![A-Za-z])"
    r"(?i:tel[eé]?(?:f(?:onos?)?|phone)?|tl?fn?o?s?|phone|mobile|m[oó]vil|cell|fax|pager))"
    rf"(?:号码?|\s(?i:number|no))?{_TO_VALUE}(\+?\(?\d(?:[ ().-]{{0,2}}\d){{3,14}}{_EXTENSION})"
)

_CODE = (
    r"(?:[A-Za-z]{1,6}[-_]?|[A-Z]{1,4} |[+加])?\d[A-Za-z\d*]*(?:[-/_.][A-Za-z]{0,3}\d[A-Za-z\d]*)*"
)
_NUMBER_FIELD = (
    r"(?:(?<![信符型批代序括句逗问挂\d一二三四五六七八九十大中小])号码?|编码|条形?码|身份证|护照|"
    r"[保诊疗行]卡|证件|床位|腕带|蜡块|(?:床|病案|标本|病房|房间)(?=:)|"
    r"(?<![A-Za-z])(?:ID|NO|No|MRN)(?![A-Za-z]))"
    rf"{_TO_VALUE}({_CODE}(?: \d{{3,}}(?![\d年./-]))*)"
)
_LATIN_FIELD = (
    r"\b(?:MRN?|SSN|NHS|NHC|NASS|NUSS|CIPA?|DNI|NI[EF]|NPI|CURP|ID|N[º°o] ?Col\w*|"
    r"(?i:episodio|cama|habitaci[oó]n|historia(?: cl[ií]nica)?|expediente|pasaporte|p[oó]liza|"
    r"colegiado|record|account|acct|accession|specimen|bed|room|licen[cs]e|passport|policy|member|"
    r"encounter))\b(?: ?(?i:number|no|n[º°]|n[uú]mero|id)\b)?[ :#.]{1,6}(?:(?i:nhc)[- /]?)?"
    rf"({_CODE}(?: \d{{2,}}(?![\d/]))*)"
)
_ACCOUNT = rf"(?:微信|QQ|qq|[账帐]号|[Ww]e[Cc]hat)号?{_TO_VALUE}([A-Za-z\d][A-Za-z\d_-]{{4,}})"
_BED = (
    r"(?<![\dA-Za-z])((?:[+加]|[A-Z]{1,3}-?)?\d{1,4}(?:[-+]\d{1,3})?) ?"
    r"(?:号?病?床(?![旁边头上])|号?(?:病[房室]|房间))|"
    r"(?<![同另每这那])((?:[二三四五六七八九]?十)[一二三四五六七八九]?|"
    r"[二三四五六七八九])号?床(?!被)"
)
_POSTCODE = rf"(?:邮\s{{0,3}}编|邮政编码){_TO_VALUE}(\d{{6}})"
_PLATE = (
    "[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼]"
    r"[A-Z][· ]?(?=[A-Z]{0,3}\d)[A-Z\d]{5,6}"
)
_LONG_CODE = (
    r"(?<![A-Za-z\d])(?<!\d[.,])(?<!&#)(?<!;#)(?:\d{3}-\d\d-\d{4}|\d{3,6}(?: \d{4,8}){2,4}|"
    r"[A-Za-z]{0,5}\d{2,4}[-/A-Z][A-Za-z]?\d{4,}|(?!nhc)[A-Za-z]{1,5}-?\d{5,}|\d{6,}|"
    r"(?:\(\d{2,4}\)-?)?\d{4,5}(?=号)|\((?P<short>[A-Z]{1,2}\d{4})\))(?:[-/]\d+|"
    r"[A-Za-z]\d+)*[A-Z]?(?!\d|[.,]\d)"
)
_UNIT = re.compile(
    r" ?(?:[万千亿元个次%℃]|单位|毫|拷贝|[×x*] ?10|/ ?[A-Za-zμ]|(?i:[mμµunp]mol|mmhg)|"
    r"(?i:[mμµunpk]?(?:g|l|mol|iu|ui|u)|[mc]m|c?gy|kcal|copi[ea]s|cel+s?|plaquetas|leucocitos)\b)",
    re.ASCII,
)
_NOT_A_CODE = re.compile(r"\d*0-\d+0|[1-9]\d?\d?0{4,}|(?i:rs|nm|bp)_?[\d/]+")
"""A range, a round number, a gene's variant or a blood pressure."""

_GREAT = r"(?:9\d|1[01]\d)"
_AGE = (
    rf"(?<![\d.])(?:{_GREAT}(?:\.\d)? ?[多余+]?[周虚]?岁|"
    r"(?:九十|一?百零?|一百一十)[一二三四五六七八九多余]?(?:[周虚]?岁|(?=高龄))|九旬|"
    rf"{_GREAT}(?:[ -]?(?:years?|yrs?)[ -](?:old|of age)|[ -]?y/?\.?o\b|[Yy]\b| años|(?=高龄)))"
)
_AGE_FIELD = (
    r"(?:年\s{0,4}龄|享年|终年|现年|[男女]性?[,/ ]|\b(?i:aged?|edad))"
    rf"[\s:|】\]]{{0,4}}({_GREAT})(?!\.?\d| ?(?i:kg|cm|天|公斤))"
)


def citizen_check_digit(first_17: str) -> str:
    """Return the last character of a Chinese citizen's ID number (GB 11643)."""
    return "10X98765432"[sum(int(one) << (17 - at) for at, one in enumerate(first_17)) % 11]


def is_citizen_number(value: str) -> bool:
    plain = re.sub(r"[\s-]", "", value).upper()
    return bool(re.fullmatch(r"\d{17}.", plain)) and citizen_check_digit(plain[:17]) == plain[17]


def find_contacts(text: str, language: Language) -> Iterator[Identifier]:
    """Yield what its form or heading shows to be a number, phone, e-mail address or age."""
    is_chinese = language == "zh"
    for match in _CITIZEN.finditer(text):
        # The checksum, or a birth date, tells a spaced ID number from a row of figures.
        digits = re.sub(r"\D", "", match[0])
        if is_citizen_number(match[0]) or re.match(r"\d{6}(19|20)\d\d(0\d|1[012])[0-3]", digits):
            yield Identifier(*match.span(), Kind.NUMBER)
    for kind, pattern, is_wanted in (
        (Kind.EMAIL, _EMAIL, "@" in text),
        (Kind.OTHER, _LINK, "http" in text or "www." in text),
        (Kind.PHONE, _PHONE_FIELD, True),
        (Kind.PHONE, _PHONES[language], True),
        (Kind.PHONE, _SPOKEN_PHONE, is_chinese),
        (Kind.ADDRESS, _POSTCODE, is_chinese),
        (Kind.NUMBER, _ACCOUNT, is_chinese),
        (Kind.NUMBER, _BED, is_chinese),
        (Kind.NUMBER, _PLATE, is_chinese),
        (Kind.AGE, _AGE, True),
        (Kind.AGE, _AGE_FIELD, True),
    ):
        for match in scan(pattern, text) if is_wanted else ():
            yield Identifier(*match.span(match.lastindex or 0), kind)
    for match in scan(_NUMBER_FIELD if is_chinese else _LATIN_FIELD, text):
        is_diagnosis = re.fullmatch(r"[A-Z]\d\d\.[x\d]+", match[1])
        if not is_diagnosis and (len(match[1]) > 4 or not _UNIT.match(text, match.end())):
            yield Identifier(*match.span(1), Kind.NUMBER)


def find_long_numbers(text: str) -> Iterator[Identifier]:
    """Yield the long numbers and codes that no unit shows to be measurements."""
    for match in scan(_LONG_CODE, text):
        end = match.end() - match[0].endswith(("U", "L"))
        if not (_UNIT.match(text, end) or _NOT_A_CODE.fullmatch(match[0])):
            yield Identifier(*match.span(match.lastindex or 0), Kind.NUMBER)
