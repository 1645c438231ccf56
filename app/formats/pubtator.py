"""Read PubTator: `ID|t|title` and `ID|a|abstract`, then a line for each mention and relation."""

import re
from collections.abc import Iterator

from app.formats.core import limits
from app.formats.core.format import SourceFile
from app.formats.core.problems import excerpt, failing_at
from app.formats.core.reading import ReadContext
from app.formats.shared.features import codes_in
from app.formats.shared.passages import PlacedPassage
from app.formats.shared.standoff import whole_number
from app.formats.shared.tool_document import ToolAnnotation, ToolDocument, ToolRelation
from cner_model.text import CnerError, Record

_TEXT = re.compile(r"([^|\t\n]{1,500})\|([a-z])\|(.*)", re.S)
_OPENING = re.compile(
    r"\A\s*+[^|\s]{1,500}\|t\||^([^|\t\n]{1,500})\|[ta]\|.*\n\1(\|a\||\t\d+\t\d+\t)", re.M
)
_SECTIONS = {"t": "title", "a": "abstract"}


def looks_like(opening: str) -> bool:
    return _OPENING.search(opening) is not None


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    document, length = None, 0
    for number, line in enumerate(context.lines(source.path), 1):
        # Tabs at the end of a line come from a spreadsheet.
        line = line.rstrip("\r\n\t")
        if text := _TEXT.fullmatch(line):
            name = text[1].strip()
            if document is None or name != document.name or text[2] == "t":
                yield from _records(document)
                document = ToolDocument(context, source.path, number, name)
                length = 0
            length += len(text[3]) + 1
            with failing_at(source.path, number):
                limits.check_length(length - 1)
            if text[3].strip() or not document.passages:
                document.passages.append(PlacedPassage(None, text[3], _SECTIONS.get(text[2], "")))
        elif line.strip():
            with document.at(number) if document else context.at(source.path, number):
                _add_labels(document, number, line)
    yield from _records(document)


def _records(document: ToolDocument | None) -> Iterator[Record]:
    return document.records("characters", "utf-8", "utf-16") if document else iter(())


def _add_labels(document: ToolDocument | None, number: int, line: str) -> None:
    name, *columns = (column.strip() for column in line.split("\t"))
    if document is None or not columns:
        raise _no_pubtator_line()
    if document.context.options.text_only:
        return
    if name != document.name:
        raise CnerError(
            "The line belongs to {found}, but comes after the text of {name}.",
            found=excerpt(name),
            name=excerpt(document.name),
        )
    if len(columns) in (3, 4) and re.search(r"[^\W\d]", columns[0]):
        kind, first, second, novelty = [*columns, ""][:4]
        codes = (("", first), ("", second))
        relation = ToolRelation(number, "", kind, codes, {"novel": novelty}, of_codes=True)
        document.relations.append(relation)
    elif len(columns) >= 4:
        start, end, words, label, identifier, *further = [*columns, ""]
        spans = [(whole_number(start), whole_number(end))]
        rest = " ".join(further).strip()
        # After several codes, the next column names the mention that each stands for.
        names, note = (rest, "") if "|" in identifier and "|" in rest else ("", rest)
        document.annotations.append(
            ToolAnnotation(
                number, "", label, spans, words, {"note": note}, None, codes_in(identifier, names)
            )
        )
    else:
        raise _no_pubtator_line()


def _no_pubtator_line() -> CnerError:
    return CnerError(
        "A PubTator line must be ID|t|title, ID|a|abstract, or follow them with tabs between its "
        "columns: ID, start, end, mention and type, or ID, relation and two codes."
    )
