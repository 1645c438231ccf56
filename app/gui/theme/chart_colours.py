"""The colours of charts. Each is a function of the theme, called at paint time."""

from collections.abc import Callable

from app.gui.theme import Theme, blend, contrast

ThemeColour = Callable[[Theme], str]

_VISIBLE = 1.8


def fixed(colour: str) -> ThemeColour:
    """Use a colour as it is, or a darker or lighter shade if the theme would hide it."""
    return lambda theme: (
        colour if contrast(colour, theme.surface) >= _VISIBLE else theme.text_colour(colour)
    )


def faded(colour_of: ThemeColour, strength: float = 0.45) -> ThemeColour:
    return lambda theme: blend(theme.surface, colour_of(theme), strength)


def accent(theme: Theme) -> str:
    return theme.accent


def track(theme: Theme) -> str:
    return theme.border


# These are from Okabe and Ito's palette, which suits the common kinds of colour blindness.
AMBER, GREEN, PINK, RUST = map(fixed, ("#e69f00", "#009e73", "#cc79a7", "#d55e00"))
GREY = fixed("#8a93a3")
