"""Walk a document's body and give a line for each paragraph, with table cells in reading order."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from app.formats.core import limits
from app.formats.shared.typography import (
    STRUCK_OUT,
    UNKNOWN,
    WithoutStruckOut,
    in_symbol_font,
    is_symbol_code,
)
from app.formats.word.equations import equation_text
from app.formats.word.inserted import inserted_text, unreadable_insert
from app.formats.word.numbering import Numbering
from app.formats.word.package import MATH, Package, R, W, is_on, setting
from app.formats.word.paragraphs import Paragraph, in_font
from app.formats.word.styles import RunStyle, Styles
from cner_model.text import Message

PICTURES = Message("Some documents have pictures or charts, which were not read")
_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_MARKS = {
    f"{W}tab": "\t",
    f"{W}ptab": "\t",
    f"{W}br": "\n",
    f"{W}cr": "\n",
    f"{W}noBreakHyphen": "-",
}
_NOT_SHOWN = {f"{W}{name}" for name in ("del", "moveFrom", "pPr", "rPr", "rt", "sdtPr", "sectPr")}
_DRAWINGS = {f"{W}drawing", f"{W}pict", f"{W}object"}
_NOTES = {f"{W}footnoteReference": "footnote", f"{W}endnoteReference": "endnote"}
_INSERTED_DEPTH = 4


class Body:
    """Turns the body of one Word file into lines of text. `remarks` collects what was left out."""

    def __init__(self, package: Package, remarks: list[Message], depth: int = 0) -> None:
        self._package, self._remarks, self._depth = package, remarks, depth
        self._styles = Styles(package.parts("styles"))
        self._numbering = Numbering(package.parts("numbering"), self._styles)
        self._notes = {
            (note.tag.removeprefix(W), note.get(f"{W}id")): note
            for root in package.parts("footnotes", "endnotes")
            for note in root
        }
        self._cited: list[Any] = []

    def lines(self) -> Iterator[str]:
        """Yield the body's lines, and then those of its footnotes and endnotes."""
        (body,) = self._package.xml(self._package.main).iterchildren(f"{W}body")
        yield from self._story(body, 0)
        for number, note in enumerate(self._cited, 1):
            yield f"[{number}] " + "\n".join(self._story(note, 0)).strip()

    def _story(self, element: Any, tables: int) -> Iterator[str]:
        """Yield the lines of the body, a cell, a text box or a note."""
        if tables > limits.NESTING:
            raise limits.too_deep()
        paragraph = Paragraph()
        yield from self._blocks(element, paragraph, tables)
        if rest := paragraph.take():
            yield rest

    def _blocks(self, element: Any, paragraph: Paragraph, tables: int) -> Iterator[str]:
        for child in _shown_children(element):
            if child.tag == f"{W}p":
                yield from self._paragraph(child, paragraph, tables)
            elif child.tag == f"{W}altChunk":
                yield from self._inserted(child)
            elif child.tag == f"{W}tc":
                if rest := paragraph.take():
                    yield rest
                cell = list(self._story(child, tables + 1))
                yield from cell if any(map(str.strip, cell)) else ()
            elif child.tag in (f"{MATH}oMath", f"{MATH}oMathPara", f"{W}r"):
                self._inline([child], None, paragraph, [])
            elif child.tag != f"{W}tr" or not is_on(setting(child, "trPr/del")):
                yield from self._blocks(child, paragraph, tables)

    def _paragraph(self, element: Any, paragraph: Paragraph, tables: int) -> Iterator[str]:
        style, mark = setting(element, "pPr/pStyle"), element.find(f"{W}pPr/{W}rPr")
        # Without its end mark, a paragraph runs on into the next.
        is_deleted = any(setting(mark, name) for name in ("del", "moveFrom"))
        has_end = not (is_deleted or is_on(self._styles.run_style(style, mark).get("vanish")))
        marker = self._numbering.next_marker(element) if has_end else ""
        boxes: list[Any] = []
        self._inline(_shown_children(element), style, paragraph, boxes)
        if has_end:
            yield marker + paragraph.take()
        # A text box floats beside its paragraph, wherever in a word it happens to be anchored.
        for box in boxes:
            yield from self._story(box, tables + 1)

    def _inline(self, elements: Any, style: str | None, into: Paragraph, boxes: list[Any]) -> None:
        for element in elements:
            if element.tag == f"{W}r":
                self._run(element, style, into, boxes)
            elif element.tag in (f"{MATH}oMath", f"{MATH}oMathPara"):
                into.add(equation_text(element))
            elif element.tag == f"{W}fldSimple":
                into.begin_field(instruction=element.get(f"{W}instr", ""))
                into.begin_result()
                self._inline(_shown_children(element), style, into, boxes)
                into.end_field()
            else:
                self._inline(_shown_children(element), style, into, boxes)

    def _run(self, run: Any, style: str | None, into: Paragraph, boxes: list[Any]) -> None:
        run_style = self._styles.run_style(style, run.find(f"{W}rPr"))
        is_struck = is_on(run_style.get("strike")) or is_on(run_style.get("dstrike"))
        is_shown = not (is_struck or is_on(run_style.get("vanish")))
        if is_struck and run.findtext(f"{W}t", "").strip():
            self._remarks.append(STRUCK_OUT)
        for child in _shown_children(run):
            if child.tag == f"{W}fldChar":
                _mark_field(child, into)
            elif not is_shown:
                continue
            elif child.tag == f"{W}t":
                into.add(child.text or "", run_style)
            elif child.tag == f"{W}instrText":
                into.instruct(child.text or "", run_style)
            elif child.tag in _DRAWINGS:
                into.add(self._drawing(child, boxes))
            elif child.tag == f"{W}ruby":
                self._inline(_shown_children(child), style, into, boxes)
            elif sign := self._sign(child, run_style):
                into.add(sign)

    def _sign(self, element: Any, run_style: RunStyle) -> str:
        if element.tag == f"{W}sym":
            code = chr(int(element.get(f"{W}char"), 16))
            font = element.get(f"{W}font")
            shown = in_symbol_font(code, font) if font else in_font(code, run_style)
            return UNKNOWN if is_symbol_code(shown) else shown
        if element.tag in _NOTES:
            note = self._notes.pop((_NOTES[element.tag], element.get(f"{W}id")), None)
            if note is not None:
                self._cited.append(note)
                return f"[{len(self._cited)}]"
        return _MARKS.get(element.tag, "")

    def _drawing(self, element: Any, boxes: list[Any]) -> str:
        """Set a drawing's text boxes aside, and return what it shows in the line."""
        shown = ""
        for child in _shown_children(element):
            name = child.tag.rpartition("}")[2]
            if name == "txbxContent":
                boxes.append(child)
                continue
            if name in ("pic", "imagedata", "chart", "relIds") and (len(child) or child.attrib):
                self._remarks.append(PICTURES)
            # Only its own program can read an old equation or an ActiveX tick box.
            if name == "control" or child.get("ProgID", "").startswith("Equation"):
                shown += UNKNOWN
            shown += child.get("string", "") if name == "textpath" else self._drawing(child, boxes)
        return shown

    def _inserted(self, element: Any) -> Iterator[str]:
        """Yield the lines of a file that Word merges into the document when it opens it."""
        related = self._package.related.get(element.get(f"{R}id"))
        if related is None or self._depth == _INSERTED_DEPTH:
            raise unreadable_insert()
        content = self._package.content(related.part)
        if content.startswith(b"PK"):
            inner = Package(BytesIO(content), self._package)
            yield from Body(inner, self._remarks, self._depth + 1).lines()
        else:
            text = inserted_text(content, related.part)
            if isinstance(text, WithoutStruckOut):
                self._remarks.append(STRUCK_OUT)
            yield from text.splitlines()


def _shown_children(element: Any) -> Iterator[Any]:
    for child in element:
        if child.tag == f"{_COMPATIBILITY}AlternateContent":
            # The same thing is stored for new programs and for old. An emoji has text only in one.
            versions = [one for one in child if one.find(".//{*}t") is not None] or list(child)
            yield from _shown_children(versions[0]) if versions else ()
        elif child.tag not in _NOT_SHOWN:
            yield child


def _mark_field(mark: Any, paragraph: Paragraph) -> None:
    match mark.get(f"{W}fldCharType"):
        case "begin":
            paragraph.begin_field(mark.find(f"{W}ffData"))
        case "separate":
            paragraph.begin_result()
        case "end":
            paragraph.end_field()
