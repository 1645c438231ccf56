"""Run reads in background threads, and deliver their results to the interface's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from cner_model.text import CnerError

Result = TypeVar("Result")
_Job = tuple[Callable[[], Any], Callable[[Any], None]]


class BackgroundRunner(QObject):
    """Runs named jobs in threads, without a dialog.

    While a job runs, only the latest further request with the same name is kept.
    """

    failed = Signal(object)
    _finished = Signal(str, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(2)
        self._waiting: dict[str, _Job | None] = {}
        self._is_open = True
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    def submit(self, name: str, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        """Run `work` in a thread, then call `then` with its result in the interface's thread."""
        if name in self._waiting:
            self._waiting[name] = work, then
        elif self._is_open:
            self._waiting[name] = None
            future = self._pool.submit(work)
            future.add_done_callback(lambda done: self._finished.emit(name, done, then))

    def close(self) -> None:
        self._is_open = False
        self._pool.shutdown(cancel_futures=True)

    def _deliver(self, name: str, future: Future[Any], then: Callable[[Any], None]) -> None:
        following = self._waiting.pop(name)
        if not self._is_open:
            return
        if following:
            self.submit(name, *following)
        try:
            then(future.result())
        except CnerError as error:
            self.failed.emit(error)
