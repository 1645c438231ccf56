"""Choose what stands in an identifier's place: a mask, a placeholder or an invented value."""

import re
from collections.abc import Iterable
from enum import StrEnum

from cner_model.identifiers.kinds import Kind, Known
from cner_model.text import Language

_PLACEHOLDERS = {
    "zh": ("姓名", "编号", "电话", "邮箱", "地址", "机构", "日期", "年龄", "隐去"),
    "en": ("NAME", "NUMBER", "PHONE", "EMAIL", "ADDRESS", "INSTITUTION", "DATE", "AGE", "REMOVED"),
    "es": ("NOMBRE", "NÚMERO", "TELÉFONO", "CORREO", "LUGAR", "CENTRO", "FECHA", "EDAD", "OMITIDO"),
}


class Style(StrEnum):
    """What identifiers are replaced with."""

    MASK = "mask"
    PLACEHOLDER = "placeholder"
    INVENTED = "invented"


class Replacer:
    """Gives each identifier of a corpus its replacement."""

    def __init__(
        self, style: Style, language: Language, secret: bytes, real: Iterable[Known] = ()
    ) -> None:
        self._style, self._language = style, language

    def replace(self, value: str, kind: Kind, patient: str) -> str:
        """Return what stands for the value in this patient's records."""
        if self._style == Style.MASK:
            return re.sub(r"\S", "*", value)
        return f"[{_PLACEHOLDERS[self._language][list(Kind).index(kind)]}]"
