"""What the main window offers to the dialogs and views that open over it."""

from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QWidget

from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change
from app.workflow.core.rows import Sentence


class WindowContext(Protocol):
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
        """Bring the sentence at that offset into focus."""

    def request_restore(self, project: Path) -> None:
        """Let the user choose a backup, then close the project, restore it and open it again."""

    def show_message(self, text: str) -> None:
        """Show a passing message that needs no answer."""
