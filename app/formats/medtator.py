"""Read MedTator and MAE XML: the note in `TEXT`, and an element for each annotation in `TAGS`."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from app.formats.core import limits
from app.formats.core.format import SourceFile
from app.formats.core.reading import ReadContext
from app.formats.core.record_builder import Spans
from app.formats.shared.passages import PlacedPassage
from app.formats.shared.standoff import whole_number
from app.formats.shared.tool_document import ToolAnnotation, ToolDocument, ToolRelation
from app.formats.shared.xml_files import line_of, top_elements
from cner_model.text import CnerError, Message, Record

_OPENING = re.compile(r"<TEXT>\s*<!\[CDATA\[|</TEXT>\s*<TAGS\s*/?>")
_NO_PLACE = ("", "~", "-1~-1")


def looks_like(opening: str) -> bool:
    return opening.lstrip().startswith("<") and _OPENING.search(opening) is not None


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    limits.check_size(source.path, limits.WHOLE_FILE_BYTES)
    parts = list(top_elements(source.path, context))
    texts = [part for part in parts if part.tag == "TEXT"]
    if len(texts) != 1 or len(texts[0]):
        raise CnerError("A MedTator or MAE file has one TEXT element, which holds only text.")
    document = ToolDocument(context, source.path, None, source.path.stem.removesuffix(".txt"))
    document.passages.append(PlacedPassage(0, texts[0].text or ""))
    if not context.options.text_only:
        _add_tags(
            document, [tag for part in parts if part.tag == "TAGS" for tag in part.iterfind(".//*")]
        )
        for part in parts:
            if part.tag == "META":
                for mark in part:
                    document.tag(mark.tag, mark.attrib)
            elif part.tag not in ("TEXT", "TAGS"):
                context.warn(
                    Message("XML elements that MedTator does not write were left out"),
                    part.tag,
                    Message("Check that they hold nothing that you need."),
                )
    yield from document.records("utf-16", "characters")


def _add_tags(document: ToolDocument, tags: list[Element]) -> None:
    ids = {tag.get("id") for tag in tags} - {None, ""}
    of_the_document = {tag.get("id") for tag in tags if _place(tag) in _NO_PLACE}
    for tag in tags:
        line, place = line_of(tag), _place(tag)
        features = dict(tag.attrib)
        given_id, words = features.pop("id", ""), features.pop("text", None)
        for key in ("spans",) if "spans" in features else ("start", "end"):
            features.pop(key, None)
        with document.at(line):
            if place is not None and place not in _NO_PLACE:
                spans = _spans(place)
                quoted = words.replace("...", "", len(spans) - 1) if words else None
                document.annotations.append(
                    ToolAnnotation(line, given_id, tag.tag, spans, quoted, features)
                )
                continue
            arguments = _pop_arguments(features, ids) if place is None else []
            if not arguments:
                document.tag(tag.tag, features)
            elif of_the_document.intersection(target for _, target in arguments):
                what = Message("Relations to a tag of the whole document were left out")
                document.context.warn(what, f"{document.path.name}:{line}")
            else:
                document.relations.append(
                    ToolRelation(line, given_id, tag.tag, arguments, features)
                )


def _place(tag: Element) -> str | None:
    """Return the spans as written, or None for a relation. Early MAE wrote a start and an end."""
    if "spans" not in tag.attrib and "start" in tag.attrib:
        return f"{tag.get('start')}~{tag.get('end', '')}"
    return tag.get("spans")


def _spans(place: str) -> Spans:
    pairs = (span.partition("~") for span in re.split("[,;]", place))
    return [(whole_number(start), whole_number(end)) for start, _, end in pairs]


def _pop_arguments(features: dict[str, str], ids: set[str | None]) -> list[tuple[str, str]]:
    """Remove each `roleID` and its `roleText` from the features, and return the roles and ids."""
    arguments = []
    for key in sorted(features):
        role = key.removesuffix("ID")
        if role != key and (f"{role}Text" in features or features[key] in ids):
            features.pop(f"{role}Text", None)
            arguments.append((role, features.pop(key)))
    return [(role, target) for role, target in arguments if target]
