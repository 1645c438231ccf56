"""Apply a theme to the whole application."""

from dataclasses import asdict
from pathlib import Path
from string import Template
from typing import Literal

from PySide6.QtCore import QDir, Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from app.gui.theme.tokens import DARK, LIGHT, Theme, blend

ThemeChoice = Literal["system", "light", "dark"]

_FOLDER = Path(__file__).parent
# These are named explicitly, because a fallback font may draw Japanese forms of the characters.
_FAMILIES = ["Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC"]
# Windows gives these classes fonts of their own, which the application's font does not replace.
_WITH_A_SYSTEM_FONT = (
    *("QMenu", "QMenuBar", "QMessageBox", "QStatusBar", "QTipLabel"),
    *("QAbstractItemView", "QHeaderView", "QListView"),
)
_SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}


def current_theme() -> Theme:
    """Return the active theme. Custom widgets call this at each paint, to follow a change."""
    return DARK if QApplication.palette().window().color().name() == DARK.window else LIGHT


def apply_theme(choice: ThemeChoice = "system") -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    hints = application.styleHints()
    hints.setColorScheme(_SCHEMES[choice])
    follows_dark = choice == "system" and hints.colorScheme() == Qt.ColorScheme.Dark
    theme = DARK if choice == "dark" or follows_dark else LIGHT
    if not application.styleSheet():
        QDir.addSearchPath("theme", str(_FOLDER))
        application.setStyle("Fusion")
        application.setFont(_interface_font(application.font()))
    elif theme is current_theme():
        return
    application.setPalette(_palette(theme))
    application.setStyleSheet(_style_sheet(theme))
    for widget_class in _WITH_A_SYSTEM_FONT:
        application.setFont(application.font(), widget_class)  # type: ignore[arg-type]


def _interface_font(system: QFont) -> QFont:
    font = QFont(system)
    font.setFamilies([*_FAMILIES, system.family()])
    font.setPointSizeF(max(system.pointSizeF(), 10))
    return font


def _style_sheet(theme: Theme) -> str:
    return Template((_FOLDER / "style.qss").read_text(encoding="utf-8")).substitute(
        asdict(theme),
        accent_hover=blend(theme.accent, theme.text, 0.18),
        progress=blend(theme.surface, theme.accent, 0.55),
        stripe=_stripe(theme),
        tick="tick-dark" if theme.is_dark else "tick-light",
    )


def _stripe(theme: Theme) -> str:
    return blend(theme.surface, theme.window, 0.6)


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.surface), QColor(theme.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    colours = dict.fromkeys(texts, theme.text) | {
        role.Window: theme.window,
        role.Base: theme.surface,
        role.AlternateBase: _stripe(theme),
        role.ToolTipBase: theme.surface,
        role.PlaceholderText: theme.muted,
        role.Highlight: theme.accent,
        role.HighlightedText: theme.on_accent,
        role.Accent: theme.accent,
        role.Link: theme.accent,
        role.Mid: theme.outline,
    }
    for painted, colour in colours.items():
        palette.setColor(painted, QColor(colour))
    for painted in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, painted, QColor(theme.disabled))
    return palette
