"""Find a table's header, and decide what each column is for."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from app.formats.checks.personal_details import is_patient_id, is_personal
from app.formats.core.headings import (
    ID_HEADING,
    PATIENT_HEADING,
    PATIENT_ID_HEADING,
    TEXT_HEADING,
    heading_key,
)
from app.formats.core.problems import listed
from app.formats.core.reading import TableOptions
from app.formats.tables.grid import Row
from cner_model.text import CnerError

Role = Literal["id", "patient", "text", "spans", "metadata", "dropped"]

_ROW_NUMBER = re.compile("序号|no|number|numero")
_SECTION = re.compile(
    "主诉|(现病|既往|个人|家族|婚育|过敏|手术)史|(体格|专科|辅助)检查|查体|病史特点|一般项目|(诊疗|手术|治疗)经过|"
    "(入院|出院)(情况|记录|小结|诊断|医嘱)|(首次)?病程记录|(检查|影像)(所见|结论)|(初步)?诊断(意见)?|"
    "chiefcomplaint|history(ofpresentillness)?|hpi|findings|impression|assessment|dischargesummary|"
    "anamnesis|antecedentes|exploracion|evolucion"
)
_MAYBE_TEXT = re.compile("notes?|report|body|narrative|sentence|nota|informe|病历|记录|句子")
_SPANS = re.compile("labels?|entities|spans|annotations|实体|标注|标签|entidades")
_SPAN_LIST = re.compile(r"""\[\s*(\]$|[\[(]\s*\d+,\s*\d+,|\{[^{}]*["']start(_offset)?["'])""")
_KNOWN = (
    ID_HEADING,
    _ROW_NUMBER,
    PATIENT_ID_HEADING,
    PATIENT_HEADING,
    TEXT_HEADING,
    _SECTION,
    _MAYBE_TEXT,
)
_PROSE_CHARACTERS = 20
_LONGEST_HEADING = 60


@dataclass(frozen=True, slots=True)
class Layout:
    """Says where a table's header is, and what each column is used for."""

    header: int
    """The header's row number."""
    columns: tuple[str, ...]
    roles: tuple[Role, ...]
    named: bool
    """The text columns were chosen by the person or by their headings, and not guessed."""

    def having(self, role: Role) -> list[int]:
        """Return the positions of the columns with this role."""
        return [index for index, own in enumerate(self.roles) if own == role]

    def names(self, role: Role) -> list[str]:
        return [self.columns[index] for index in self.having(role)]

    def positions(self, names: Sequence[str]) -> set[int]:
        """Return the positions of the columns that a person has named."""
        return {_index(self.columns, name) for name in names if name}


def lay_out(opening: Sequence[Row], options: TableOptions) -> Layout:
    """Decide a table's layout from its first rows. An unclear text column is left unchosen."""
    at = _header_index(opening, options)
    number, headings = opening[at]
    body = [cells for _, cells in opening[at + 1 :]]
    columns = _column_names(headings, max(len(cells) for cells in (headings, *body)))
    keys = [heading_key(column) for column in columns]
    roles: list[Role] = ["dropped" if is_personal(one) else "metadata" for one in columns]
    chosen = _chosen_roles(columns, options)
    free = {index: key for index, key in enumerate(keys) if index not in chosen}
    if spans := _span_columns(free, body):
        chosen[spans[0]] = "spans"
        del free[spans[0]]
    named = True
    if not options.text_columns:
        texts, named = _text_columns(free, body)
        named = named and bool(texts)
        if named or all(len(heading) <= _PROSE_CHARACTERS for heading in headings):
            chosen |= dict.fromkeys(texts, "text")
    if options.patient_column is None:
        chosen |= dict.fromkeys(_first_match(free, PATIENT_ID_HEADING), "patient")
    if options.id_column is None:
        chosen |= dict.fromkeys(_first_match(free, ID_HEADING, _ROW_NUMBER), "id")
    for index, key in free.items():
        if PATIENT_HEADING.fullmatch(key) and index not in chosen:
            coded = all(map(is_patient_id, _cells(body, index)))
            free_role = options.patient_column is None and "patient" not in chosen.values()
            chosen[index] = "dropped" if not coded else "patient" if free_role else "metadata"
    final = tuple(chosen.get(index, role) for index, role in enumerate(roles))
    return Layout(number, columns, final, named)


def is_lone_text_heading(lines: Sequence[str]) -> bool:
    """Tell whether a file is a single text column, in which commas are part of the text."""
    first, second, *_ = [*filter(str.strip, lines), "", ""]
    below = [heading_key(word) for word in re.split("[\t,;|]", second)]
    is_title = len(below) > 1 and any(map(_is_known, below))
    return not (is_title or re.search("[\t,;|]", first)) and bool(
        TEXT_HEADING.fullmatch(heading_key(first))
    )


def no_text_column(layout: Layout) -> CnerError:
    return CnerError(
        "It is not clear which column holds the text. The first row must name the columns; "
        "choose among them (--text-column): {columns}.",
        columns=listed(layout.columns, 30),
    )


def _is_known(key: str) -> bool:
    return is_personal(key) or any(pattern.fullmatch(key) for pattern in _KNOWN)


def _header_index(opening: Sequence[Row], options: TableOptions) -> int:
    """Find the first row with the most known headings, or else the first as wide as the data."""
    asked = {heading_key(name) for name in (*options.text_columns, options.id_column or "") if name}

    def known(cells: list[str]) -> int:
        keys = {heading_key(cell) for cell in cells if 0 < len(cell) <= _LONGEST_HEADING}
        return sum(100 if key in asked else _is_known(key) for key in keys)

    widths = [sum(map(bool, map(str.strip, cells))) for _, cells in opening]
    usual = Counter(reversed(widths)).most_common(1)[0][0]
    wide = [index for index, width in enumerate(widths) if width >= min(usual, 2)]
    best = max(wide[:20], key=lambda index: known(opening[index][1]))
    if known(opening[best][1]):
        return best
    return next(index for index, width in enumerate(widths) if width >= usual)


def _column_names(headings: list[str], width: int) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for index in range(width):
        name = " ".join(headings[index].split()) if index < len(headings) else ""
        while not name or name in names:
            name = f"{name} #{index + 1}".strip()
        names[name] = None
    return tuple(names)


def _chosen_roles(columns: tuple[str, ...], options: TableOptions) -> dict[int, Role]:
    requested: list[tuple[Role, Sequence[str | None]]] = [
        ("metadata", options.kept_columns),
        ("dropped", options.dropped_columns),
        ("patient", [options.patient_column]),
        ("id", [options.id_column]),
        ("text", options.text_columns),
    ]
    return {_index(columns, name): role for role, names in requested for name in names if name}


def _index(columns: tuple[str, ...], name: str) -> int:
    if name in columns:
        return columns.index(name)
    alike = [
        index for index, column in enumerate(columns) if heading_key(column) == heading_key(name)
    ]
    if len(alike) != 1:
        raise CnerError(
            "There is no column “{name}”. The columns are: {columns}.",
            name=name,
            columns=listed(columns, 30),
        )
    return alike[0]


def _text_columns(keys: dict[int, str], body: list[list[str]]) -> tuple[list[int], bool]:
    """Return the text columns, and whether they were recognised by their headings."""

    def headed(pattern: re.Pattern[str]) -> list[int]:
        return [index for index, key in keys.items() if pattern.fullmatch(key)]

    def is_prose(index: int) -> bool:
        cells = _cells(body, index)
        wordy = [cell for cell in cells if re.search(r"[\s，。；、]", cell.strip())]
        return sum(map(len, wordy)) > _PROSE_CHARACTERS * len(cells)

    if plain := headed(TEXT_HEADING):
        return (plain if len(plain) == 1 else []), True
    prose = [index for index, key in keys.items() if is_prose(index) and not is_personal(key)]
    if sections := headed(_SECTION):
        return sorted({*sections, *prose}), True
    likely = headed(_MAYBE_TEXT)
    if len(likely) == 1 and set(prose) <= set(likely):
        return likely, False
    return (prose if len(prose) == 1 else []), False


def _span_columns(keys: dict[int, str], body: list[list[str]]) -> list[int]:
    """Find the columns that list entities with their offsets, under a heading that says so."""
    return [
        index
        for index, key in keys.items()
        if _SPANS.fullmatch(key)
        and (cells := _cells(body, index))
        and all(_SPAN_LIST.match(cell.strip()) for cell in cells)
    ]


def _cells(body: list[list[str]], index: int) -> list[str]:
    return [cells[index] for cells in body if index < len(cells) and cells[index].strip()]


def _first_match(keys: dict[int, str], *patterns: re.Pattern[str]) -> list[int]:
    return [index for pattern in patterns for index, key in keys.items() if pattern.fullmatch(key)][
        :1
    ]
