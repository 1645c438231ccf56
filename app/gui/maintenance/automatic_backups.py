"""Back up the open project in the background, when it is opened and at intervals."""

from pathlib import Path
from threading import Event, Thread

from PySide6.QtCore import QObject, QTimer, Signal

from app.workflow.files.backups import back_up_if_due
from cner.store.faults import BusyError
from cner_model.text import Cancelled, CnerError, Message

# The first waits until the window has settled.
FIRST_MILLISECONDS = 5_000
LATER_MILLISECONDS = 300_000


class AutomaticBackups(QObject):
    failed = Signal(CnerError)
    """Once for each spell of failures."""

    def __init__(self, project: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._project = project
        self._thread: Thread | None = None
        self._stopping = Event()
        self._is_failing = False
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._begin)
        self._timer.start(FIRST_MILLISECONDS)

    def stop(self) -> None:
        self._timer.stop()
        self._stopping.set()
        if self._thread:
            self._thread.join()

    def _begin(self) -> None:
        self._timer.setInterval(LATER_MILLISECONDS)
        if not (self._thread and self._thread.is_alive()):
            self._thread = Thread(target=self._back_up)
            self._thread.start()

    def _back_up(self) -> None:
        try:
            back_up_if_due(self._project, self._check_cancelled)
            self._is_failing = False
        except (Cancelled, BusyError):
            pass
        except CnerError as error:
            if not self._is_failing:
                self.failed.emit(error)
            self._is_failing = True

    def _check_cancelled(self, _stage: Message, _done: int, _total: int) -> None:
        if self._stopping.is_set():
            raise Cancelled
