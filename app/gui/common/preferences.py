"""The user's preferences, stored on this computer. They contain no record text."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Generic, TypeVar, cast, get_args

from PySide6.QtCore import QByteArray, QSettings

from app.gui.common.i18n import install_language, system_language
from app.gui.theme import ThemeChoice, apply_theme
from app.workflow.annotation.session import AnnotationSession

Value = TypeVar("Value", str, bool, int, QByteArray)


@dataclass(frozen=True, slots=True)
class Preference(Generic[Value]):
    """A typed value in `QSettings`, with a default."""

    key: str
    default: Value

    def get(self) -> Value:
        return cast(Value, QSettings().value(self.key, self.default, type(self.default)))

    def set(self, value: Value) -> None:
        QSettings().setValue(self.key, value)

    def within(self, session: AnnotationSession) -> "Preference[Value]":
        """Return this preference as stored separately for the session's project and annotator."""
        owner = sha256(f"{session.project.location} {session.annotator.id}".encode()).hexdigest()
        return Preference(f"projects/{owner[:16]}/{self.key}", self.default)


THEME = Preference("theme", "system")
LANGUAGE = Preference("language", "system")
ZOOM_PERCENT = Preference("zoom", 100)
SHADES_UNCERTAINTY = Preference("uncertainty", False)
GEOMETRY = Preference("geometry", QByteArray())
PANEL_SIZES = Preference("panel_sizes", QByteArray())
SHOWS_LISTS = Preference("shows_lists", True)
SHOWS_DETAILS = Preference("shows_details", True)
OFFERS_ENCODER = Preference("offers_encoder", True)

RECORD = Preference("record", "")
OFFSET = Preference("offset", 0)
FOLLOWS_QUEUE = Preference("follows_queue", True)
BLIND = Preference("blind", False)


def apply_preferences() -> None:
    """Apply the chosen theme and language. Call it before any window is made."""
    theme, language = THEME.get(), LANGUAGE.get()
    apply_theme(cast(ThemeChoice, theme) if theme in get_args(ThemeChoice) else "system")
    install_language(system_language() if language == "system" else language)
