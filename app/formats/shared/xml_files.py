"""Parse XML piece by piece, with line numbers. No entity is expanded and nothing is fetched."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat

from app.formats.core import limits
from app.formats.core.problems import FileError, excerpt, failing_at
from app.formats.core.reading import ReadContext
from cner_model.text import CnerError, Message


class Element(ElementTree.Element):
    """An XML element that knows the line on which it starts."""

    line: int


def line_of(element: ElementTree.Element) -> int:
    return element.line if isinstance(element, Element) else 1


def top_elements(path: Path, context: ReadContext) -> Iterator[ElementTree.Element]:
    """Yield each child of the root element once it is complete. Only that child is in memory."""
    parser = _XmlParser()
    for chunk in _chunks(context.lines(path)):
        try:
            parser.feed(chunk)
        except expat.ExpatError as error:
            cause = Message(
                "The XML is damaged at column {column} ({reason}). Export the file again.",
                column=error.offset + 1,
                reason=expat.ErrorString(error.code),
            )
            raise FileError(path, error.lineno, cause) from error
        except CnerError:
            with failing_at(path, parser.line):
                raise
        yield from parser.complete
        parser.complete.clear()


def _chunks(lines: Iterable[str]) -> Iterator[str]:
    """Join lines into large chunks, and end with an empty one.

    expat reads an unfinished tag again at each call, so small chunks can be very slow.
    """
    pending: list[str] = []
    size = 0
    for line in lines:
        pending.append(line)
        size += len(line)
        if size >= limits.MEGABYTE:
            yield "".join(pending)
            pending, size = [], 0
    if size:
        yield "".join(pending)
    yield ""


class _XmlParser:
    def __init__(self) -> None:
        self.complete: list[ElementTree.Element] = []
        self._depth = 0
        self._characters = 0
        self._builder = ElementTree.TreeBuilder()
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = self._expat.specified_attributes = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = self._data
        self._expat.EntityDeclHandler = self._expat.SkippedEntityHandler = _refuse_entity

    @property
    def line(self) -> int:
        return self._expat.CurrentLineNumber

    def feed(self, chunk: str) -> None:
        if self._characters > limits.WHOLE_FILE_BYTES:
            raise CnerError(
                "One XML element is larger than the limit of {limit} MB. Divide the document.",
                limit=limits.WHOLE_FILE_BYTES // limits.MEGABYTE,
            )
        self._characters += len(chunk)
        self._expat.Parse(chunk, not chunk)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise limits.too_deep()
        if self._depth == 2:
            self._builder = ElementTree.TreeBuilder(self._element)
        if self._depth >= 2:
            self._builder.start(tag, attributes)

    def _element(self, tag: str, attributes: dict[str, str]) -> Element:
        element = Element(tag, attributes)
        element.line = self.line
        return element

    def _data(self, text: str) -> None:
        if self._depth >= 2:
            self._builder.data(text)

    def _end(self, tag: str) -> None:
        if self._depth >= 2:
            self._builder.end(tag)
        if self._depth == 2:
            self.complete.append(self._builder.close())
            self._characters = 0
        self._depth -= 1


def _refuse_entity(name: str, *_: object) -> None:
    raise CnerError(
        "The XML uses an entity of its own, &{name};, which is not read for safety. "
        "Replace it with its text.",
        name=excerpt(name),
    )
