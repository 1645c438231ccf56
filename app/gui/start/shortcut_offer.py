"""The Windows folder's offer to add a shortcut and to open projects on a double click."""

import sys
from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton

from app.disk.portable import SHORTCUT_NAME, portable_program
from app.gui.common.i18n import tr
from app.gui.theme import plain_label, styled


def shortcut_offer() -> QFrame | None:
    """Return the offer, unless this is no Windows folder or the offer has been accepted for it."""
    if sys.platform == "win32" and (program := portable_program()):
        from app.disk.windows_shell import opens_projects

        return None if opens_projects(program) else ShortcutOffer(program)
    return None


class ShortcutOffer(QFrame):
    """A line on the welcome screen with a button that accepts the offer."""

    def __init__(self, program: Path) -> None:
        super().__init__()
        styled(self, "card")
        self._program = program
        offer = tr("Put a shortcut on the desktop, and open .cner files with a double click?")
        self._text = plain_label(offer, wrap=True)
        self._button = QPushButton(tr("Add shortcut"))
        self._button.clicked.connect(self._accept)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(24, 10, 12, 10)
        layout.addWidget(self._text, 1)
        layout.addWidget(self._button)

    def _accept(self) -> None:
        if sys.platform == "win32":
            from app.disk.windows_shell import add_shortcut, open_projects_with

            shortcut = platformdirs.user_desktop_path() / SHORTCUT_NAME
            add_shortcut(shortcut, self._program, icon=self._program)
            open_projects_with(self._program)
        self._text.setText(
            tr(
                "The shortcut is on the desktop. Do not move or delete {folder}.",
                folder=self._program.parent,
            )
        )
        self._button.hide()
