"""Ask PDFium which characters a page shows and where, and whether the page is a picture."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from pypdfium2 import raw

from app.formats.core import limits
from app.formats.pdf.lines import Character
from app.formats.shared.typography import UNKNOWN, in_symbol_font, is_symbol_code

_Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in points."""

_BLACKED_OUT = "█"
_LOOK_ALIKES = re.compile("[\u2f00-\u2fdf\uf900-\ufaff\ufb00-\ufb06]")
"""Radicals, duplicate ideographs and ligatures, which fonts give for the ordinary characters."""
_SIMPLIFIED_RADICALS = str.maketrans(
    "⺟⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
    "母民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
)
_WATERMARK_DEGREES = 10
_BODY_CHARACTERS = 20
"""A scanner's stamp or a page number has fewer than this, away from the top and the bottom."""
_PICTURE_SHARE = 0.3
_OUTLINE_SEGMENTS = 300
_DARK = 64
_RENDERED_PIXELS = 1600


@dataclass(frozen=True, slots=True)
class PdfPage:
    """The visible characters of one page, and whether the page is a picture."""

    characters: list[Character]
    is_scan: bool
    is_recognised: bool
    """The page is a picture, with the invisible text that OCR lays over it."""


@dataclass(frozen=True, slots=True)
class _Drawn:
    character: Character
    box: _Box
    is_invisible: bool


def read_page(document: Any, index: int) -> PdfPage:
    """Read a page, with what has been typed into its form fields."""
    with closing(document[index]) as page:
        if raw.FPDFPage_GetAnnotCount(page):
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    with closing(document[index]) as page, closing(page.get_textpage()) as text:
        limits.check_length(text.count_chars())
        drawn = list(_characters(text, page.get_bbox()))
        pictured, segments, has_dark_shape = _artwork(page)
        if has_dark_shape:
            drawn = _blacked_out(page, drawn)
    is_recognised = pictured > 0.1 and any(one.is_invisible for one in drawn)
    characters = [one.character for one in drawn if is_recognised or not one.is_invisible]
    body = sum(not one.in_margin for one in characters if one.text.strip())
    is_scan = not is_recognised and (
        (pictured > _PICTURE_SHARE and body < _BODY_CHARACTERS)
        # Some printer drivers draw every letter as an outline.
        or (not body and (pictured > 0.1 or segments > _OUTLINE_SEGMENTS))
        or (not characters and pictured > 0)
    )
    return PdfPage(characters, is_scan, is_recognised)


def _characters(text: Any, page: _Box) -> Iterator[_Drawn]:
    handle, matrix, rectangle = text.raw, raw.FS_MATRIX(), raw.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    pages = [_turned(page, turns) for turns in range(4)]
    after_gap = False
    for index, shown in _decoded(handle):
        if raw.FPDFText_IsGenerated(handle, index) == 1:
            after_gap = True
            continue
        raw.FPDFText_GetMatrix(handle, index, matrix)
        raw.FPDFText_GetLooseCharBox(handle, index, rectangle)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        box = (rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
        degrees = math.degrees(math.atan2(matrix.b, matrix.a))
        if not (_overlap(box, page) and math.isfinite(degrees + size)):
            continue
        turns = round(degrees / 90)
        if abs(degrees - 90 * turns) > _WATERMARK_DEGREES:
            continue
        turns %= 4
        left, _, right, _ = _turned(box, turns)
        baseline = _turned((x.value, y.value, x.value, y.value), turns)[1]
        edge, bottom, far_edge, top = pages[turns]
        character = Character(
            shown,
            left - edge,
            right - edge,
            baseline - bottom,
            size or 1,
            after_gap,
            far_edge - edge,
            top - bottom,
        )
        mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, index))
        yield _Drawn(character, box, mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE)
        after_gap = False


def _decoded(handle: Any) -> Iterator[tuple[int, str]]:
    """Yield each character with its index. PDFium may give one as two UTF-16 halves."""
    half = ""
    for index in range(raw.FPDFText_CountChars(handle)):
        code = raw.FPDFText_GetUnicode(handle, index)
        if 0xD800 <= code < 0xDC00:
            half = chr(code)
        elif 0xDC00 <= code < 0xE000:
            pair = (half + chr(code)).encode("utf-16", "surrogatepass")
            yield index, pair.decode("utf-16", "replace")
            half = ""
        else:
            yield index, _identified(handle, index, code)


def _identified(handle: Any, index: int, code: int) -> str:
    if raw.FPDFText_IsHyphen(handle, index) == 1:
        return "-"
    if code > 0x10FFFF or raw.FPDFText_HasUnicodeMapError(handle, index) == 1:
        return UNKNOWN
    shown = chr(code)
    if shown.isspace():
        return shown if shown == "\u3000" else " "
    if is_symbol_code(shown):
        name = ctypes.create_string_buffer(256)
        raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
        return in_symbol_font(shown, name.value.decode("latin-1"))
    if unicodedata.category(shown) == "Cc":
        return UNKNOWN
    if _LOOK_ALIKES.match(shown):
        return unicodedata.normalize("NFKC", shown)
    return shown.translate(_SIMPLIFIED_RADICALS)


def _artwork(page: Any) -> tuple[float, int, bool]:
    """Return the share of the page under pictures, its count of strokes, and if one is black."""
    pictured, segments, has_dark_shape = 0.0, 0, False
    for shape in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
        left, bottom, right, top = _bounds(shape)
        if shape.type == raw.FPDF_PAGEOBJ_IMAGE:
            pictured += (right - left) * (top - bottom)
            continue
        segments += raw.FPDFPath_CountSegments(shape)
        if not has_dark_shape and min(right - left, top - bottom) > 5:
            red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
            raw.FPDFPageObj_GetFillColor(shape, red, green, blue, alpha)
            has_dark_shape = max(red.value, green.value, blue.value) < _DARK
    return pictured / max(math.prod(page.get_size()), 1), segments, has_dark_shape


def _bounds(shape: Any) -> _Box:
    """Return where an object lies on the page, though it may be inside a scaled group."""
    box: _Box = shape.get_bounds()
    while (shape := shape.container) is not None:
        box = shape.get_matrix().on_rect(*box)
    return box


def _blacked_out(page: Any, drawn: list[_Drawn]) -> list[_Drawn]:
    """Replace the characters under a black bar, which someone drew in order to hide them."""
    page.set_rotation(0)
    left, _, _, top = page.get_bbox()
    scale = _RENDERED_PIXELS / max(*page.get_size(), 1)
    with closing(page.render(scale, grayscale=True)) as bitmap:
        pixels = bitmap.to_numpy().copy()

    def is_black(box: _Box) -> bool:
        inset = (box[3] - box[1]) / 4
        rows, columns = (
            slice(max(int(start * scale), 0) + 1, max(int(end * scale), 0))
            for start, end in (
                (top - box[3] + inset, top - box[1] - inset),
                (box[0] - left, box[2] - left),
            )
        )
        area = pixels[rows, columns]
        return min(area.shape[:2]) > 3 and bool(area.max() < _DARK)

    return [
        replace(one, character=replace(one.character, text=_BLACKED_OUT))
        if one.character.text.strip() and is_black(one.box)
        else one
        for one in drawn
    ]


def _turned(box: _Box, turns: int) -> _Box:
    """Turn a box clockwise by right angles, so that text at that angle reads from the left."""
    for _ in range(turns):
        box = (box[1], -box[2], box[3], -box[0])
    return box


def _overlap(one: _Box, other: _Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]
