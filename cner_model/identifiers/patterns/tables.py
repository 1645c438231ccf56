"""Find the cells that stand under a personal heading, in a table inside a text."""

import re
from collections.abc import Iterator

from cner_model.identifiers.kinds import Identifier, Kind, kind_of_label

_HEADING = re.compile(
    r"(?i)\w{0,4}(?:姓名|签名|医[师生]|护士|联系人|[院案历诊床理本证卡]号|电话|[住地]址|籍贯)|"
    r"(?:patient )?name|mrn|phone|address|nombre|apellidos|nhc|tel[eé]fono|domicilio"
)
_ANY_HEADING = re.compile(r"姓名|签名|院号|案号|历号|床号|Name|NAME|MRN|Nombre|NOMBRE|NHC")
_EMPTY = re.compile(r"[\W_]*|无|不详|同上")


def find_cells(text: str) -> Iterator[Identifier]:
    """Yield the cells of columns such as 姓名, where a line of headings has rows under it."""
    if "\n" not in text or not _ANY_HEADING.search(text):
        return
    kinds: list[Kind | None] = []
    for line in re.finditer(r"[^\n]+", text):
        separator = next((one for one in "\t|," if one in line[0]), " ")
        form = r"\S+" if separator == " " else rf"(?:^|(?<=[{separator}]))[^{separator}]*"
        cells = list(re.finditer(form, line[0]))
        values = [cell[0].strip() for cell in cells]
        if re.search(r":[^\d-]|。\s*$", line[0]):
            kinds = []
        elif any(map(_HEADING.fullmatch, values)):
            is_heading = len(cells) > 1 and not any(map(str.isdigit, "".join(values[1:])))
            kinds = [kind_of_label(one) if _HEADING.fullmatch(one) else None for one in values]
            kinds = kinds if is_heading and (len(cells) > 2 or all(kinds)) else []
        elif len(cells) != len(kinds):
            kinds = []
        else:
            for kind, cell, value in zip(kinds, cells, values, strict=True):
                is_number = kind in (Kind.NUMBER, Kind.PHONE)
                if kind and not _EMPTY.fullmatch(value) and is_number <= (not value.isalpha()):
                    start = line.start() + cell.start() + cell[0].index(value)
                    yield Identifier(start, start + len(value), kind)
