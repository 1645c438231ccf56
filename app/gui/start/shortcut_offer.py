"""The Windows folder's offer to add a shortcut and to open projects on a double click."""

from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton

from app.disk.portable import SHORTCUT_NAME, add_shortcut, open_projects_with
from app.gui.common.i18n import tr
from app.gui.theme import plain_label, styled


class ShortcutOffer(QFrame):
    """A line on the welcome screen, which is there until it is accepted or the folder moves."""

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
        shortcut = platformdirs.user_desktop_path() / SHORTCUT_NAME
        add_shortcut(shortcut, self._program, icon=self._program)
        open_projects_with(self._program)
        self._text.setText(tr("The shortcut is on the desktop. Keep this folder where it is."))
        self._button.hide()
