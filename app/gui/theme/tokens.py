"""The colours of the two themes, and functions that keep a label's colour readable."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QColor

READABLE = 4.5
"""The contrast that WCAG asks of small text."""


@dataclass(frozen=True, slots=True)
class Theme:
    """The interface's colours, each as `#rrggbb`."""

    is_dark: bool
    window: str
    surface: str
    hover: str
    border: str
    outline: str
    text: str
    muted: str
    disabled: str
    accent: str
    on_accent: str
    accent_soft: str
    success: str
    warning: str
    warning_soft: str
    danger: str

    def tint(self, colour: str, strength: float = 0.22) -> str:
        """Return a faint version of a colour, for the background of text."""
        return blend(self.surface, colour, strength)

    def text_colour(self, colour: str) -> str:
        """Return the nearest shade of a colour that is readable on the surface and on its tint."""
        return _legible(_legible(colour, self.tint(colour), self.text), self.surface, self.text)

    def fill_colours(self, colour: str) -> tuple[str, str]:
        """Return a fill that is close to a colour, and the colour for text on that fill."""
        if contrast(colour, "#ffffff") >= 3.2 and not self.is_dark:
            return _legible(colour, "#ffffff", "#000000"), "#ffffff"
        return _legible(colour, "#101318", "#ffffff", 7), "#101318"


LIGHT = Theme(
    is_dark=False,
    window="#f4f5f7",
    surface="#ffffff",
    hover="#e9ebef",
    border="#dfe2e8",
    outline="#c3c8d2",
    text="#1b2130",
    muted="#5b6476",
    disabled="#a0a7b4",
    accent="#2559d6",
    on_accent="#ffffff",
    accent_soft="#e2eafc",
    success="#147a52",
    warning="#945800",
    warning_soft="#fdf1d8",
    danger="#c22f2f",
)

DARK = Theme(
    is_dark=True,
    window="#16191f",
    surface="#20242c",
    hover="#2b303a",
    border="#303540",
    outline="#48505f",
    text="#e7eaf0",
    muted="#a0a8b8",
    disabled="#636b7a",
    accent="#7ca6ff",
    on_accent="#0e1730",
    accent_soft="#263553",
    success="#5cc99a",
    warning="#f0b95c",
    warning_soft="#3b3019",
    danger="#ff8d85",
)


@lru_cache(maxsize=1024)
def blend(base: str, other: str, share: float) -> str:
    """Mix a share of another colour into a base colour."""
    pairs = zip(_channels(base), _channels(other), strict=True)
    red, green, blue = (one + (two - one) * share for one, two in pairs)
    return QColor.fromRgbF(red, green, blue).name()


@lru_cache(maxsize=1024)
def contrast(first: str, second: str) -> float:
    """Return the WCAG contrast ratio of two colours, from 1 to 21."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=1024)
def _legible(colour: str, background: str, towards: str, least: float = READABLE) -> str:
    shades = (blend(colour, towards, step / 20) for step in range(20))
    return next((shade for shade in shades if contrast(shade, background) >= least), towards)


def _channels(colour: str) -> tuple[float, float, float]:
    parsed = QColor(colour)
    return parsed.redF(), parsed.greenF(), parsed.blueF()


def _luminance(colour: str) -> float:
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else float(((value + 0.055) / 1.055) ** 2.4)
        for value in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
