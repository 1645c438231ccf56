"""The light and dark themes, and functions that style and paint with them."""

from app.gui.theme.application import ThemeChoice, apply_theme, current_theme
from app.gui.theme.roles import Role, plain_label, plain_tip, styled, swatch
from app.gui.theme.tokens import DARK, LIGHT, Theme, blend, contrast

__all__ = [
    "DARK",
    "LIGHT",
    "Role",
    "Theme",
    "ThemeChoice",
    "apply_theme",
    "blend",
    "contrast",
    "current_theme",
    "plain_label",
    "plain_tip",
    "styled",
    "swatch",
]
