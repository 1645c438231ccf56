"""Get the text that a browser shows for the HTML inside a workbook or a Word file."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import html

from app.formats.shared.office_files import damaged
from app.formats.shared.typography import WithoutStruckOut, in_symbol_font, subscript, superscript

_UNSEEN = ("head", "title", "script", "style", "xml")
_BLOCKS = re.compile("p|div|li|t[dhr]|h[1-6]|d[dt]|table|caption|blockquote|pre|section|article")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all", re.I)
_LINE_THROUGH = re.compile(r"text-decoration[\w-]*\s*:[^;]*line-through", re.I)
_FONT = re.compile(r"""(?<![\w-])font-family\s*:\s*["']?([^;,"']+)""", re.I)
_SHIFTED = {"sup": superscript, "sub": subscript}
_BLOCK_EDGE, _BREAK = "\x1e", "\x1f"


def parse_page(text: str) -> Any:
    """Parse HTML into an lxml tree, and raise if the parser could not read all of it."""
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    page = html.document_fromstring(as_utf8(text), parser)
    # The parser mends what it can, and at anything else it stops without raising.
    if parser.error_log.filter_from_fatals():
        raise damaged()
    return page


def as_utf8(text: str) -> bytes:
    """Encode decoded markup for a parser, without the declaration of its former encoding."""
    return re.sub(r"^[\ufeff\s]*(<\?xml.*?\?>)?", "", text).encode()


def shown_text(element: Any) -> str:
    """Return an element's text, with a line for each paragraph, cell and line break."""
    spaced = "" if _is_struck(element) else re.sub("[ \t\r\n]+", " ", _inside(element, ""))
    blocks = (one.strip(" ").removesuffix(_BREAK) for one in spaced.split(_BLOCK_EDGE))
    lines = (line.strip(" ") for block in blocks if block for line in block.split(_BREAK))
    text = "\n".join(lines).replace("\xa0", " ")
    return WithoutStruckOut(text) if any(map(_is_struck, element.iter("*"))) else text


def _inside(element: Any, font: str) -> str:
    styled = _FONT.search(element.get("style", ""))
    font = styled[1] if styled else element.get("face", font)
    text = "".join(_pieces(element, font))
    if element.tag == "pre":
        return re.sub("\r?\n", _BREAK, text).replace(" ", "\xa0")
    return _SHIFTED[element.tag](text) if element.tag in _SHIFTED else text


def _pieces(element: Any, font: str) -> Iterator[str]:
    yield in_symbol_font(element.text or "", font)
    items = 0
    for child in element:
        if child.tag == "br":
            yield _BREAK
        elif child.tag == "input" and child.get("type") in ("checkbox", "radio"):
            yield "☑" if "checked" in child.attrib else "☐"
        elif child.tag == "input" and child.get("type", "text") == "text":
            yield child.get("value", "")
        elif _is_shown(child):
            items += child.tag == "li"
            marker = f"{items}. " if (element.tag, child.tag) == ("ol", "li") else ""
            edge = _BLOCK_EDGE if _BLOCKS.fullmatch(child.tag) else ""
            yield edge + marker + _inside(child, font) + edge
        yield in_symbol_font(child.tail or "", font)


def _is_shown(element: Any) -> bool:
    if not isinstance(element.tag, str) or element.tag in _UNSEEN or _is_struck(element):
        return False
    return "hidden" not in element.attrib and not _HIDDEN.search(element.get("style", ""))


def _is_struck(element: Any) -> bool:
    is_styled = _LINE_THROUGH.search(element.get("style", "")) is not None
    return is_styled or element.tag in ("s", "strike", "del")
