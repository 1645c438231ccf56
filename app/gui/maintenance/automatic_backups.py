"""Back up the open project automatically."""

from pathlib import Path
from threading import Event, Thread

from PySide6.QtCore import QObject, QTimer, Signal

from app.workflow.files.backups import back_up_if_due
from cner.store.faults import BusyError
from cner_model.text import Cancelled, CnerError, Message

# The first backup waits until the window has finished opening.
FIRST_MILLISECONDS = 5_000
LATER_MILLISECONDS = 300_000


class AutomaticBackups(QObject):
    """Makes a backup in a thread when one is due, soon after opening and at intervals."""

    failed = Signal(CnerError)
    """Emitted for the first of a series of failures."""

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
