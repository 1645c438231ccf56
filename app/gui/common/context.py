"""The interface through which dialogs use the main window."""

from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QWidget

from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change
from app.workflow.core.rows import Sentence


class WindowContext(Protocol):
    """What a dialog or a feature's command may ask of the main window."""

    @property
    def session(self) -> AnnotationSession: ...

    @property
    def widget(self) -> QWidget:
        """The parent for dialogs."""

    @property
    def current_sentence(self) -> Sentence | None: ...

    @property
    def selected_text(self) -> str: ...

    def apply_change(self, change: Change) -> None:
        """Refresh the session and every view after an operation."""

    def go_to(self, record_id: str, offset: int) -> None:
        """Make the sentence at this offset the current one."""

    def request_restore(self, project: Path) -> None:
        """Let the user choose a backup, then close the project, restore it and open it again."""

    def show_message(self, text: str) -> None:
        """Show a message in the status bar for a few seconds."""
