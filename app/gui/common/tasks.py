"""Run long work in a thread behind a progress dialog with a Cancel button."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QVBoxLayout, QWidget

from app.gui.common.i18n import tr, translated
from app.gui.theme import plain_label
from app.workflow.annotation.session import AnnotationSession
from cner_model.text import Cancelled, Message, Progress

Result = TypeVar("Result")

_SECONDS_BEFORE_DIALOG = 0.15
_REFRESH_MILLISECONDS = 50
_BAR_STEPS = 1000

_sessions_in_use: list[AnnotationSession | None] = []


def run_task(
    parent: QWidget | None,
    title: str,
    work: Callable[[Progress], Result],
    *,
    session: AnnotationSession | None,
) -> Result | None:
    """Run work in a thread behind a progress dialog, and return its result or raise its error.

    The result is None if the user cancels. Pass the window's `session` if the work uses it or its
    project, and None otherwise. The window's timers leave that session alone until the work ends.
    """
    progress = TaskProgress()
    with _using(session), ThreadPoolExecutor(1) as pool:
        future = pool.submit(work, progress.report)
        if not wait([future], _SECONDS_BEFORE_DIALOG).done:
            dialog = TaskDialog(parent, title, progress, future.done)
            dialog.exec()
            dialog.deleteLater()
    try:
        return future.result()
    except Cancelled:
        return None


def is_in_use(session: AnnotationSession) -> bool:
    """Return whether a task's thread is using the session. Code run by a timer must ask first."""
    return session in _sessions_in_use


@contextmanager
def _using(session: AnnotationSession | None) -> Iterator[None]:
    _sessions_in_use.append(session)
    try:
        yield
    finally:
        _sessions_in_use.remove(session)


class TaskProgress:
    """Passes progress from a working thread to the interface, and a cancellation back."""

    def __init__(self) -> None:
        self.cancelled = Event()
        self.latest: tuple[Message, int, int] | None = None

    def report(self, stage: Message, done: int, total: int) -> None:
        if self.cancelled.is_set():
            raise Cancelled
        self.latest = stage, done, total


class TaskDialog(QDialog):
    """Shows a task's progress, and closes when the task ends."""

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        progress: TaskProgress,
        is_done: Callable[[], bool],
    ) -> None:
        super().__init__(parent)
        self._progress, self._is_done = progress, is_done
        self.setWindowTitle(title)
        self.setMinimumWidth(420)
        self._stage = plain_label(title, wrap=True)
        self._bar = QProgressBar(maximum=0, textVisible=False)
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (self._stage, self._bar, self._buttons):
            layout.addWidget(widget)
        self._timer = QTimer(self, interval=_REFRESH_MILLISECONDS)
        self._timer.timeout.connect(self._refresh)
        self._timer.start()

    def reject(self) -> None:
        """Ask the task to stop. The dialog stays open until it has."""
        self._progress.cancelled.set()
        self._buttons.setEnabled(False)
        self._stage.setText(tr("Stopping…"))

    def _refresh(self) -> None:
        if self._is_done():
            self._timer.stop()
            self.accept()
        elif self._progress.latest and not self._progress.cancelled.is_set():
            stage, done, total = self._progress.latest
            self._stage.setText(translated(stage))
            # An empty bar looks stuck, so it keeps moving until the first step is done.
            self._bar.setMaximum(_BAR_STEPS if done and total else 0)
            self._bar.setValue(_BAR_STEPS * done // total if total else 0)
