"""Decode references such as `&nbsp;`, which hospital systems leave in their notes."""

import html
import re
from dataclasses import replace
from html.entities import html5

from cner_model.text import Record, Section

# A text that was escaped twice has `&amp;nbsp;`.
_REFERENCE = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")


def has_references(text: str) -> bool:
    return _decoded(text) != text


def with_references_decoded(record: Record) -> Record:
    """Decode the text of a record without labels. Its sections move with the text."""

    def moved(offset: int) -> int:
        return len(_decoded(record.text[:offset]))

    sections = (Section(name, moved(start), moved(end)) for name, start, end in record.sections)
    return replace(record, text=_decoded(record.text), sections=tuple(sections))


def _decoded(text: str) -> str:
    return _REFERENCE.sub(_character, text)


def _character(found: re.Match[str]) -> str:
    name = found[1]
    return html.unescape(f"&{name};") if name[0] == "#" else html5.get(f"{name};", found[0])
