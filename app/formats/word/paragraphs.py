"""Collect one paragraph's text, with its raised type and what its fields show."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from app.formats.core import limits
from app.formats.shared.typography import in_symbol_font, is_symbol_code, shifted
from app.formats.word.equations import eq_field_text, with_fractions_apart
from app.formats.word.package import W, is_on, setting
from app.formats.word.styles import FONTS, RunStyle

_SYMBOL_FIELD = re.compile(r'(\d{1,5}|0x[0-9a-f]{1,4})\b(?:.*\\f *"?([^"\\]+))?', re.I)
_RAISED_HALF_POINTS = 4


@dataclass(slots=True)
class _Field:
    form: Any
    """The `ffData` of a form field, or None."""
    instruction: str = ""
    has_result: bool = False
    """The instruction has ended, and what follows is shown."""
    is_drawn: bool = False
    """What it shows was worked out here, so its stored result is not needed."""


class Paragraph:
    """Collects the text of one paragraph after another, because a field can span several."""

    def __init__(self) -> None:
        self._pieces: list[tuple[str, str]] = []
        self._fields: list[_Field] = []

    def add(self, text: str, run_style: RunStyle | None = None) -> None:
        if run_style:
            text = in_font(text, run_style)
            if is_on(run_style.get("caps")):
                text = re.sub("[a-zà-öø-þ]+", lambda found: found[0].upper(), text)
        if self._fields and not self._fields[-1].has_result:
            self._fields[-1].instruction += text
        elif all(one.has_result and not one.is_drawn for one in self._fields):
            self._pieces.append((_shift(text, run_style or {}), text))

    def instruct(self, text: str, run_style: RunStyle) -> None:
        """Add text to the instruction of the field that is open."""
        if self._fields and not self._fields[-1].has_result:
            shown = (in_font(one, run_style) if is_symbol_code(one) else one for one in text)
            self._fields[-1].instruction += "".join(shown)

    def begin_field(self, form: Any = None, instruction: str = "") -> None:
        if len(self._fields) > limits.NESTING:
            raise limits.too_deep()
        self._fields.append(_Field(form, instruction))

    def begin_result(self) -> None:
        """End the open field's instruction. What follows is the text that the field shows."""
        if self._fields and not self._fields[-1].has_result:
            field = self._fields.pop()
            if drawn := _drawn(field):
                self.add(drawn)
            field.has_result, field.is_drawn = True, bool(drawn)
            self._fields.append(field)

    def end_field(self) -> None:
        self.begin_result()
        del self._fields[-1:]

    def take(self) -> str:
        """Return the text so far, and start afresh."""
        parts = []
        for shift, run in groupby(self._pieces, key=lambda piece: piece[0]):
            text = "".join(text for _, text in run)
            parts.append(shifted(text, shift))
        self._pieces = []
        # An instruction never outlasts its paragraph, unless the field is broken.
        self._fields = [one for one in self._fields if one.has_result and not one.is_drawn]
        return with_fractions_apart("".join(parts))


def in_font(text: str, run_style: RunStyle) -> str:
    """Return what a run's text shows in its fonts, of which Word picks one for each character."""
    if text.isascii():
        return in_symbol_font(text, run_style.get("ascii", ""))

    def shown(found: re.Match[str]) -> str:
        one = found[0]
        scripts = FONTS if is_symbol_code(one[0]) else ["ascii" if one.isascii() else "hAnsi"]
        in_each = (in_symbol_font(one, run_style.get(script, "")) for script in scripts)
        return next((other for other in in_each if other != one), one)

    return re.sub("[!-~]+|[\xa0-\xff\uf020-\uf0ff]", shown, text)


def _shift(text: str, run_style: RunStyle) -> str:
    """Return whether text is `superscript`, `subscript` or neither.

    Some people raise a power by its position, which otherwise only lines text up.
    """
    position = run_style.get("position", "")
    is_raised = position.isdecimal() and int(position) >= _RAISED_HALF_POINTS
    if is_raised and re.fullmatch(r"[-+]?\d{1,2}", text):
        return "superscript"
    return run_style.get("vertAlign", "")


def _drawn(field: _Field) -> str:
    """Return what a field shows, if Word works that out whenever it draws the page."""
    name, rest = re.findall(r"(?s)\s*([A-Za-z]*)\s*(.*)", field.instruction)[0]
    match name.upper():
        case "EQ":
            return eq_field_text(rest)
        case "SYMBOL" if found := _SYMBOL_FIELD.match(rest):
            code = int(found[1], 10 if found[1].isdecimal() else 16)
            return in_symbol_font(chr(code), found[2] or "")
        case "MACROBUTTON":
            return str(rest.partition(" ")[2].strip())
        case "FORMCHECKBOX":
            state = setting(field.form, "checkBox/checked") or setting(
                field.form, "checkBox/default"
            )
            return "☑" if is_on(state) else "☐"
        case "FORMDROPDOWN" if field.form is not None:
            entries = [one.get(f"{W}val", "") for one in field.form.iter(f"{W}listEntry")]
            chosen = setting(field.form, "ddList/result") or setting(field.form, "ddList/default")
            return "".join(entries[int(chosen or 0) :][:1])
    return ""
