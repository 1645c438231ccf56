"""Read BioC XML: a collection of documents whose passages and sentences have stated offsets."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from app.formats.core.format import SourceFile
from app.formats.core.problems import failing_at
from app.formats.core.reading import ReadContext
from app.formats.shared.passages import PlacedPassage
from app.formats.shared.standoff import whole_number
from app.formats.shared.tool_document import ToolAnnotation, ToolDocument, ToolRelation
from app.formats.shared.xml_files import line_of, top_elements
from cner_model.text import CnerError, Message, Record

_OPENING = re.compile(r"<collection[\s>].*?<(source|document)[\s/>]", re.S)
_TYPE_KEYS = ("type", "relation", "relation type", "relation_type", "entity_type", "label", "class")
_SECTION_KEYS = ("section_type", "section", "type")
# The infons that hold the two codes of a relation, in BioRED, PubTator 3 and BC5CDR.
_CODE_KEYS = (("entity1", "entity2"), ("role1", "role2"), ("Chemical", "Disease"))
_OF_A_CODE = re.compile(r"^[A-Za-z]+\|(?=[^|]{2})")


def looks_like(opening: str) -> bool:
    return opening.lstrip().startswith("<") and _OPENING.search(opening[:8192]) is not None


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    count = 0
    for element in top_elements(source.path, context):
        if element.tag != "document":
            continue
        count += 1
        name = element.findtext("id", "").strip() or f"{source.path.stem}-{count}"
        document = ToolDocument(context, source.path, line_of(element), name)
        document.metadata = _infons(element)
        for passage in element.iterfind("passage"):
            _add_passage(document, passage)
        _add_labels(document, element, None)
        yield from document.records("characters", "utf-8", "utf-16")
    if not count:
        raise CnerError("The XML holds no BioC document.")


def _add_passage(document: ToolDocument, passage: Element) -> None:
    infons = _infons(passage)
    section = _pop_first(infons, _SECTION_KEYS)
    sentences = passage.findall("sentence")
    # Some tools write a passage's text as well as its sentences.
    has_text = bool(passage.findtext("text", "").strip())
    first = len(document.passages)
    for part in [passage] if has_text else sentences:
        with failing_at(document.path, line_of(part)):
            offset = whole_number(part.findtext("offset", ""))
        text = part.find("text")
        document.passages.append(
            PlacedPassage(offset, "" if text is None else "".join(text.itertext()), section)
        )
    _add_labels(document, passage, first if len(document.passages) > first else None)
    for index, sentence in enumerate(sentences):
        _add_labels(document, sentence, first if has_text else first + index)
        infons |= _infons(sentence)
    if not document.context.options.text_only:
        for key in infons.keys() - _SECTION_KEYS:
            document.context.remark(
                Message("The infons of BioC passages and sentences were left out"), key
            )


def _add_labels(document: ToolDocument, parent: Element, passage_index: int | None) -> None:
    if document.context.options.text_only:
        return
    for element in parent:
        if element.tag == "annotation":
            with document.at(line_of(element)):
                _add_annotation(document, element, passage_index)
        elif element.tag == "relation":
            with document.at(line_of(element)):
                document.relations.append(_relation(element, passage_index))


def _add_annotation(document: ToolDocument, element: Element, passage_index: int | None) -> None:
    infons = _infons(element)
    label = _pop_first(infons, _TYPE_KEYS)
    if not label:
        raise CnerError("The annotation has no infon with the key “type”, so its label is unknown.")
    spans = []
    for location in element.iterfind("location"):
        start = whole_number(location.get("offset", ""))
        spans.append((start, start + whole_number(location.get("length", ""))))
    words = element.findtext("text") or None
    if not spans:
        document.tag(label, {**infons, "text": words or ""})
        return
    if words and len(spans) > 1:
        words = re.sub(r"\.\.\.|…", "", words, count=len(spans) - 1)
    given_id = element.get("id", "")
    document.annotations.append(
        ToolAnnotation(line_of(element), given_id, label, spans, words, infons, passage_index)
    )


def _relation(element: Element, passage_index: int | None) -> ToolRelation:
    infons = _infons(element)
    kind = _pop_first(infons, _TYPE_KEYS) or "Relation"
    keys = next((pair for pair in _CODE_KEYS if all(key in infons for key in pair)), ())
    codes = [("", _OF_A_CODE.sub("", infons.pop(key))) for key in keys]
    nodes = [(node.get("role", ""), node.get("refid", "")) for node in element.iterfind("node")]
    # Beside its codes, PubTator 3 writes one node that refers to nothing.
    of_codes = bool(codes) and len(nodes) < 2
    arguments = codes if of_codes else nodes
    return ToolRelation(
        line_of(element), element.get("id", ""), kind, arguments, infons, passage_index, of_codes
    )


def _infons(element: Element) -> dict[str, str]:
    pairs = ((one.get("key", ""), (one.text or "").strip()) for one in element.iterfind("infon"))
    return {key: value for key, value in pairs if value}


def _pop_first(infons: dict[str, str], keys: tuple[str, ...]) -> str:
    """Remove the first of the keys that is there, in any case, and return its value."""
    spellings = {key.lower(): key for key in infons}
    return next((infons.pop(spellings[key]) for key in keys if key in spellings), "")
