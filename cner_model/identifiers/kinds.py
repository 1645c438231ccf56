"""The kinds of identifier, and which kind a corpus's label or a table's heading stands for."""

import re
import unicodedata
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """A kind of identifier. Each is replaced in its own way."""

    NAME = "name"
    """Of a patient, a relative or a member of staff."""
    NUMBER = "number"
    """An ID, record, bed, specimen, insurance or account number."""
    PHONE = "phone"
    EMAIL = "email"
    ADDRESS = "address"
    """A whole address, or a place or postcode alone."""
    HOSPITAL = "hospital"
    """Also an employer, a school or another institution."""
    DATE = "date"
    AGE = "age"
    OTHER = "other"


class Identifier(NamedTuple):
    """A range of a text that identifies someone."""

    start: int
    end: int
    kind: Kind


class Known(NamedTuple):
    """A value that is known to be an identifier, such as a cell of a personal column."""

    value: str
    kind: Kind
    patient: str = ""
    """Whose records to look for it in. If empty, everyone's."""


# The first row that matches decides, so "hospital number" is a number and "hospital name" is not
# a person's name.
_LABELS = (
    (Kind.EMAIL, r"mail|correo|邮箱|邮件|电邮"),
    (Kind.OTHER, r"sex|gender|profes|occupation|familiares|\burl\b|\bip ?addr|性别|职业"),
    (Kind.PHONE, r"phone|\btel|fax|movil|celular|mobile|电话|手机|传真|座机|联[系络]方式|dh\b|sjh"),
    (Kind.ADDRESS, r"zip|post(al)? ?code|postal|邮编|邮政编码|门牌|place|lugar|出生地|工作地|址"),
    (Kind.DATE, r"date|fecha|\bdob\b|birth|nacim|\btime\b|日期|时间|生日|年月|csrq|csny"),
    (Kind.AGE, r"\bage\b|\bedad|年龄"),
    (
        Kind.NUMBER,
        r"\bid|id\b|num|\bno\b|record|\bmrn|ssn|account|licen[cs]e|passport|pasaporte|plan|device|"
        r"\bbed\b|specimen|\b(dni|ni[ef]|nhc|nass|cipa?|qq)\b|wechat|card|号|证|卡|护照|微信|车牌|"
        r"sfz|zjhm|ybkh",
    ),
    (
        Kind.HOSPITAL,
        r"hospital|institu|centro|clinic\b|\borg|employer|company|facility|医院|机构|单位|雇主|"
        r"gzdw",
    ),
    (
        Kind.ADDRESS,
        r"addr|street|city|state|countr|\bloc|\bgpe\b|calle|territorio|pais|domicilio|direcc|"
        r"ciudad|住所|地[点名区]|居住|户[籍口]|籍贯|通讯处|[dz]z\b",
    ),
    (
        Kind.NAME,
        r"name|nombre|apellido|\bper(son)?\b|patient|paciente|doctor|physician|surgeon|nurse|medic|"
        r"staff|relative|author|sign|firma|guardian|spouse|kin\b|contact|"
        r"[姓名]|患者|病人|医[师生]|大夫|护[士师]|家属|配偶|[父母]亲|签字|[人者员]$|xm\b|xingming",
    ),
)


def kind_of_label(label: str) -> Kind:
    """Return the kind that a label or heading stands for, such as NOMBRE_PACIENTE or 联系电话."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", label.strip())
    words = "".join(
        one for one in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(one)
    ).lower()
    return next((kind for kind, pattern in _LABELS if re.search(pattern, words)), Kind.OTHER)
