"""Tell what a mention says about the patient, from its attributes and its place in the note."""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache

from cner_model.text import Entity, Fragment, Record
from cner_model.text.labels import FLAG_VALUE


class Status(StrEnum):
    """What a mention says. Of several that apply to one mention, the first counts."""

    FAMILY = "family"
    CONDITIONAL = "conditional"
    ABSENT = "absent"
    POSSIBLE = "possible"
    PRESENT = "present"


def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(words, re.IGNORECASE)


# Other teams' corpora name the attribute and its values in their own words.
_STATES_IT = _pattern(
    r"assert|negat|polar|certain|modal|experienc|subject|aserci|negaci"
    r"|断言|否定|确定|肯定|发生状态|主体|存在"
)
# These are assertions whatever their attribute is called.
_PLAIN_WORDS = {"absent", "negated", "possible", "conditional", "否定", "否认"}
_MEANINGS = {
    Status.FAMILY: _pattern(r"famil|relative|other|someone|家族|家属|亲属|他人|非患者|非本人"),
    Status.CONDITIONAL: _pattern(r"condi[ct]ional|hypothe|hipot|条件|假设"),
    Status.POSSIBLE: _pattern(r"poss|posib|probab|uncertain|suspect|specul|可能|不确定|疑|待"),
    Status.ABSENT: _pattern(r"absent|ausente|neg|denied|否|无|阴性|不存在|未"),
    Status.PRESENT: _pattern(
        r"presen|posit|^pos$|affirm|certain|actual|histor|occasion|patient|self"
        r"|肯定|确定|存在|有|阳性|当前|既往|偶|患者|本人"
    ),
}
_ANSWERS = {FLAG_VALUE: True, "yes": True, "是": True, "false": False, "no": False, "否": False}
_FAMILY_HISTORY = _pattern(r"\W*(家族病?史|family history|antecedentes familiares)")
_RELATIVE = _pattern(
    r"父母|[父母]亲|其[父母兄弟姐妹子女夫妻]|祖[父母]|爷爷|奶奶|外[公婆]|哥哥?|姐姐?|弟弟?|妹妹?|兄"
    r"|儿子|女儿|子女|叔叔|舅舅|姑[姑母]|姨[妈母]|丈夫|妻子|配偶|家族(?!性)"
    r"|\b(?:(?:grand)?(?:mother|father|parent)|brother|sister|sibling|aunt|uncle|family history"
    r"|madre|padre|herman[oa]|abuel[oa])s?\b"
)
_ABOUT_THE_PATIENT = _pattern(
    r"患[者儿]|本人|代诉|发现|陪同|送|[其他她](?![父母兄弟姐妹他])|\b(?:patient|he|she|paciente)\b"
)
_CLAUSE_END = re.compile(r"[，,；;。\n]")


@lru_cache(maxsize=256)
def states_assertion(attribute: str, value: str) -> bool:
    """Return whether this value of an attribute says if the patient has the entity."""
    is_plain = not _PLAIN_WORDS.isdisjoint((attribute.lower(), value.lower()))
    return is_plain or bool(_STATES_IT.search(attribute))


def status_of(attributes: Mapping[str, str]) -> Status | None:
    """Return what the attribute values say, or None if one of them is not understood."""
    found = {Status.PRESENT}
    for name, value in attributes.items():
        if not value or not states_assertion(name, value):
            continue
        answer = _ANSWERS.get(value.lower())
        # A yes or no answers the attribute's name, as in Negated or 是否存在.
        meaning = _meaning(value if answer is None else name.replace("是否", ""))
        if answer is False and meaning:
            meaning = Status.ABSENT if meaning is Status.PRESENT else Status.PRESENT
        if meaning is None:
            return None
        found.add(meaning)
    return next(status for status in Status if status in found)


@lru_cache(maxsize=256)
def _meaning(word: str) -> Status | None:
    return next((status for status, words in _MEANINGS.items() if words.search(word)), None)


def is_about_a_relative(record: Record, sentence: Fragment, entity: Entity) -> bool:
    """Return whether the entity is in a family history, or follows a relative in its clause."""
    before = record.text[sentence.start : entity.start]
    if _FAMILY_HISTORY.match(record.section_at(entity.start)) or _FAMILY_HISTORY.match(before):
        return True
    *others, after = _RELATIVE.split(_CLAUSE_END.split(before)[-1])
    # In 其母发现患儿发热, the relative only reports it.
    return bool(others) and not _ABOUT_THE_PATIENT.search(after)


def is_reported_by_a_relative(record: Record, sentence: Fragment, entity: Entity) -> bool:
    """Return whether the text turns to the patient between a relative and the entity."""
    *others, after = _RELATIVE.split(record.text[sentence.start : entity.start])
    return bool(others and re.search("患[者儿]|代诉", after))
