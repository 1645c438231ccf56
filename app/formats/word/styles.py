"""Work out how a run of text looks, from its own settings and from the styles that it has."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from app.formats.core import limits
from app.formats.word.package import W, is_on, setting

RunStyle = dict[str, str]
"""The settings that change what a run reads as, by Word's names for them."""

_TOGGLES = ("vanish", "caps", "strike")
_SETTINGS = {f"{W}{name}": name for name in (*_TOGGLES, "dstrike", "vertAlign", "position")}
FONTS = ("ascii", "hAnsi", "eastAsia", "cs")


class Styles:
    """Looks up a document's styles and what they inherit."""

    def __init__(self, parts: Iterable[Any]) -> None:
        self._styles: dict[str | None, Any] = {}
        self._defaults: RunStyle = {}
        for root in parts:
            self._defaults = _run_style(root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
            for style in root.iterchildren(f"{W}style"):
                self._styles[style.get(f"{W}styleId", "")] = style
                if style.get(f"{W}type") == "paragraph" and is_on(style.get(f"{W}default")):
                    self._styles[None] = style
        self._inherited = cache(self._inherit)

    def run_style(self, paragraph_style: str | None, properties: Any) -> RunStyle:
        """Combine a run's `rPr`, which may be None, with its styles."""
        inherited = self._inherited(paragraph_style, setting(properties, "rStyle"))
        return inherited | _run_style(properties)

    def chain(self, name: str | None) -> list[Any]:
        """Return a style and then those that it is based on. None names the default style."""
        chain: list[Any] = []
        while name in self._styles and len(chain) < limits.NESTING:
            chain.append(self._styles[name])
            name = setting(chain[-1], "basedOn") or "\0"
        return chain

    def _inherit(self, paragraph_style: str | None, character_style: str | None) -> RunStyle:
        outer, inner = self._of(paragraph_style), self._of(character_style or "\0")
        run_style = self._defaults | outer | inner
        # Where a paragraph's style and a character style both set one of these, they cancel out.
        for name in _TOGGLES:
            if name in inner:
                run_style[name] = str(int(is_on(outer.get(name)) != is_on(inner[name])))
        return run_style

    def _of(self, name: str | None) -> RunStyle:
        run_styles = (_run_style(style.find(f"{W}rPr")) for style in reversed(self.chain(name)))
        return {key: value for run_style in run_styles for key, value in run_style.items()}


def _run_style(properties: Any) -> RunStyle:
    run_style = {}
    for one in () if properties is None else properties:
        if one.tag in _SETTINGS:
            run_style[_SETTINGS[one.tag]] = one.get(f"{W}val", "1")
        elif one.tag == f"{W}rFonts":
            for script in FONTS:
                if font := one.get(f"{W}{script}Theme") or one.get(f"{W}{script}"):
                    run_style[script] = font
    return run_style
