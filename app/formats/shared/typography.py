"""Write in Unicode what a page shows with a symbol font or with raised and lowered type."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from cner_model.text import Message

UNKNOWN = "\ufffd"
"""Stands for a character that is seen on the page but cannot be identified."""
UNKNOWN_SYMBOLS = Message(
    "Some documents have a symbol or formula that could not be read and is shown as �"
)
STRUCK_OUT = Message("The struck-out text of some documents was left out")


class WithoutStruckOut(str):
    """A text from which struck-out words were removed."""


class Font(NamedTuple):
    """The settings that change what a run of text in a workbook reads as."""

    name: str = ""
    shift: str = ""
    """`superscript` or `subscript`. Anything else stays on the line."""
    is_struck: bool = False


Run = tuple[str, Font]


def _from(code: int, characters: str) -> dict[int, str]:
    return dict(enumerate(characters, code))


_SYMBOL = {
    **_from(0x20, " !∀#∃%&∋()*+,-./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"),
    **_from(0x61, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~"),
    **_from(0xA0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"),
    **_from(0xF1, "〉∫"),
}
_CIRCLED = "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"
# Of the picture fonts, only the boxes, ticks, arrows, bullets and numbers are known.
_FONTS = {
    "symbol": _SYMBOL,
    "wingdings": {
        **_from(0x4A, "☺😐☹"),
        **_from(0x6C, "●○■☐☐☐☐◆◆◆❖◆☒"),
        **_from(0x80, _CIRCLED),
        **_from(0x9E, "·•▪○○○◉◎○▪☐"),
        0x28: "☎",
        0xAB: "★",
        0xB2: "✧",
        0xD8: "➢",
        **_from(0xDF, "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩"),
        **_from(0xFB, "✗✓☒☑"),
    },
    "wingdings2": {
        **_from(0x4F, "✗✓☒☑☒☒"),
        **_from(0x69, _CIRCLED),
        **_from(0x95, "•••●○"),
        **_from(0xA1, "■■☐"),
        0x2A: "☐",
    },
    "wingdings3": {**_from(0x21, "←→↑↓"), **_from(0x66, "←→↑↓"), **_from(0x70, "▲▼△▽◀▶")},
    "webdings": {0x61: "✓", 0x63: "☐", 0x72: "✗"},
}
# A PDF writes ABCDEF+SymbolMT or Wingdings-Regular.
_FONT_NAME = re.compile(r"(?:[a-z]{6}\+)?(symbol|wingdings[23]?|webdings)(?:mt)?(?:[-,].*)?")
_PRIVATE_BLOCK = 0xF000

_SHIFTABLE = "0123456789+-−＋－=() "
_RAISED = str.maketrans(f"{_SHIFTABLE}n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁺⁻⁼⁽⁾ ⁿ")
_LOWERED = str.maketrans(_SHIFTABLE, "₀₁₂₃₄₅₆₇₈₉₊₋₋₊₋₌₍₎ ")


def in_symbol_font(text: str, font: str) -> str:
    """Return what the text shows in this font. Text in an ordinary font is returned as it is."""
    found = _FONT_NAME.fullmatch(font.replace(" ", "").lower())
    if not found:
        return text
    shown = _FONTS[found[1]]

    def character(stored: str) -> str:
        code = ord(stored) - _PRIVATE_BLOCK if is_symbol_code(stored) else ord(stored)
        if code > 0xFF:
            return stored
        return chr(code) if code <= 0x20 else shown.get(code, UNKNOWN)

    return "".join(map(character, text))


def is_symbol_code(character: str) -> bool:
    """Tell whether this is one of the private codes under which Windows files a symbol font."""
    return _PRIVATE_BLOCK <= ord(character) <= _PRIVATE_BLOCK + 0xFF


def superscript(text: str) -> str:
    """Write 9 as ⁹. A number that Unicode cannot raise gets a caret, as in ^2.5."""
    if all(ord(character) in _RAISED for character in text):
        return text.translate(_RAISED)
    return f"^{text}" if re.match(r"[-+]?[0-9]", text) else text


def subscript(text: str) -> str:
    """Write 2 as ₂. What Unicode cannot lower, such as the 1c of HbA1c, stays on the line."""
    return text.translate(_LOWERED) if set(text) <= set(_SHIFTABLE) else text


def shifted(text: str, shift: str) -> str:
    """Raise or lower the text, if the shift is `superscript` or `subscript`."""
    return {"superscript": superscript, "subscript": subscript}.get(shift, str)(text)


def text_of_runs(runs: Iterable[Run]) -> str:
    """Return what the runs show, without what is struck out."""
    filled = [(text, font) for text, font in runs if text]
    kept = [run for run in filled if not run[1].is_struck]
    text = "".join(
        shifted("".join(in_symbol_font(text, font.name) for text, font in alike), shift)
        for shift, alike in groupby(kept, key=lambda run: run[1].shift)
    )
    return text if len(kept) == len(filled) else WithoutStruckOut(text)
