"""Parse and format the lines of an `.ann` file."""

import re

from app.formats.shared.standoff import StandoffEntity, parse_spans
from cner_model.text import CnerError, Link
from cner_model.text.records import LinkKind
from cner_model.text.sentences import LINE_BREAKS

ID_PREFIXES: dict[LinkKind, str] = {
    "relation": "R",
    "event": "E",
    "normalisation": "N",
    "attribute": "A",
    "note": "#",
    "equivalence": "*",
}
SENTENCE_NOTE = re.compile(r"[\w-]+ sent:\d+")
"""Matches the type and target of a note on a sentence. That is also its key in the metadata."""
LINE_BREAK = re.compile(f"[{LINE_BREAKS}]")

_PLAIN_ENTITY = re.compile(r"(\S+)\t([^\s;]+) ([0-9]{1,9}) ([0-9]{1,9})\t(.*)", re.S)
"""Matches a contiguous entity as brat itself writes it, which nearly every line is."""
_NO_WIDTH = re.compile(r" (\d{1,12}) \1 ?$")
_KINDS: dict[str, LinkKind] = {prefix: kind for kind, prefix in ID_PREFIXES.items()}
_KINDS["M"] = "attribute"


def parse_entity(number: int, line: str) -> StandoffEntity:
    if plain := _PLAIN_ENTITY.match(line):
        entity_id, label, start, end, quoted = plain.groups()
        return StandoffEntity(number, entity_id, label, [(int(start), int(end))], quoted)
    columns = line.split("\t", 2)
    # An editor strips the tab before the empty text of an annotation that has no width.
    if len(columns) == 2 and _NO_WIDTH.search(columns[1]):
        columns.append("")
    first, semicolon, further = columns[1].partition(";") if len(columns) == 3 else ("", "", "")
    words = first.rsplit(maxsplit=2)
    if len(words) < 3:
        raise CnerError(
            "An entity line must be an id, a tab, a label and offsets, a tab, and the text."
        )
    spans = parse_spans(f"{words[1]} {words[2]}{semicolon}{further}")
    return StandoffEntity(number, columns[0].strip(), words[0].strip(), spans, columns[2])


def parse_link(number: int, line: str) -> Link:
    """Parse any line other than an entity's, such as a relation, an attribute or a note."""
    link_id, _, rest = line.partition("\t")
    body, _, text = rest.partition("\t")
    kind = _KINDS.get(link_id[:1])
    if kind is None or len(body.split()) < (1 if kind == "event" else 2):
        raise CnerError(
            "The line is not a brat annotation: an id such as T1, A1, R1, E1, N1, #1 or *, "
            "a tab, a type and what it refers to."
        )
    link_id = link_id.strip()
    link_type, *words = body.split()
    if kind == "equivalence":
        return Link(f"*{number}", kind, link_type, tuple(("", word) for word in words), text=text)
    if kind == "event":
        link_type, trigger = _role_and_id(link_type)
        return Link(link_id, kind, link_type, (("", trigger), *map(_role_and_id, words)), text=text)
    if kind == "relation":
        return Link(link_id, kind, link_type, tuple(map(_role_and_id, words)), text=text)
    return Link(link_id, kind, link_type, (("", words[0]),), " ".join(words[1:]), text)


def _role_and_id(word: str) -> tuple[str, str]:
    role, _, target = word.rpartition(":")
    if not role or not target:
        raise CnerError("An argument must be written as Role:ID.")
    return role, target


def spell_link(link: Link) -> str:
    """Format a link as a line of an `.ann` file."""
    words = [f"{role}:{target}" if role else target for role, target in link.arguments]
    link_id = "*" if link.kind == "equivalence" else link.id
    if link.kind == "event":
        line = f"{link_id}\t{link.type}:{' '.join(words)}"
    else:
        has_value = link.kind in ("attribute", "normalisation")
        line = f"{link_id}\t{' '.join([link.type, *words, *link.value.split() * has_value])}"
    has_text = link.text.strip() or link.kind in ("note", "normalisation")
    return f"{line}\t{one_line(link.text)}" if has_text else line


def one_line(text: str) -> str:
    """Replace line breaks and tabs with spaces."""
    return LINE_BREAK.sub(" ", text).replace("\t", " ")
