"""Keep up with the worker and with colleagues, without making a key wait."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from app.gui.common.background import Background
from app.gui.editor.navigation import Navigator
from app.workflow.annotation.browse import progress_counts
from app.workflow.annotation.bulk import count_repeats
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change
from app.workflow.core.rows import Sentence
from app.workflow.jobs.status import TrainingStatus, training_status
from app.workflow.jobs.worker_process import WorkerProcess
from cner_model.text import CnerError

POLL_MILLISECONDS = 700
_QUEUE_LENGTH = 20
_QUEUE_DELAY_MILLISECONDS = 150
# On a project file a long read holds up the next commit, so counting waits for a lull.
_LULL_MILLISECONDS = 1200
_SHARE_FOR_REPEATS = 0.02


class ProjectPoller(QObject):
    training_read = Signal(object)
    queue_read = Signal(object)
    progress_read = Signal(int, int)
    repeats_read = Signal(int)
    colleagues_worked = Signal()
    reconnected = Signal()
    colleague_holds = Signal(str)

    def __init__(self, navigator: Navigator, parent: QObject) -> None:
        super().__init__(parent)
        self._navigator = navigator
        self._session = navigator.editor_state.session
        self._watcher: AnnotationSession | None = None
        self._status: TrainingStatus | None = None
        self._held: Sentence | None = None
        self._has_news = False
        self._repeats_due = 0.0
        self._is_cut_off = False
        self.is_stopped = False
        self.background = Background(self)
        self.background.refused.connect(self._note_refusal)
        self.worker = WorkerProcess(self._session.project.location)
        self._poll_timer = self._timer(POLL_MILLISECONDS, self.poll, once=False)
        self._queue_delay = self._timer(_QUEUE_DELAY_MILLISECONDS, self._read_queue)
        self._lull = self._timer(_LULL_MILLISECONDS, self._count)

    @property
    def is_idle(self) -> bool:
        """Whether the lists have caught up with the last change."""
        return (
            self._poll_timer.isActive()
            and self.background.is_idle
            and not self._queue_delay.isActive()
        )

    def start(self, *, with_worker: bool) -> None:
        if with_worker:
            self.worker.start()
        self._poll_timer.start()
        self.read_everything()

    def stop(self) -> None:
        self.is_stopped = True
        for timer in (self._poll_timer, self._queue_delay, self._lull):
            timer.stop()
        self.background.close()
        self.worker.stop()
        # A lease that cannot be given back expires by itself.
        with suppress(CnerError):
            self._navigator.queue.release()

    def read_everything(self) -> None:
        self._repeats_due = 0.0
        self.poll()
        self._read_queue()
        self._count()

    def note_change(self, change: Change) -> None:
        moves_queue = bool(change.tables - {"entities", "decisions", "muted_terms"})
        if change.operation in ("confirm_repeats", "undo", "redo"):
            self._repeats_due = 0.0
        if moves_queue:
            self._queue_delay.start()
        if moves_queue or self._lull.isActive():
            self._lull.start(_LULL_MILLISECONDS)

    def poll(self) -> None:
        self.worker.keep_running()
        self.background.ask("beat", self._read_status, self._apply_status)

    def _read_status(self) -> tuple[TrainingStatus, bool]:
        project = self._session.project
        self._watcher = self._watcher or AnnotationSession(project, self._session.annotator)
        return training_status(project), self._watcher.others_have_worked()

    def _apply_status(self, news: tuple[TrainingStatus, bool]) -> None:
        status, others_worked = news
        self.training_read.emit(status)
        self._has_news = others_worked or self._has_news
        # A task behind a dialog may be using the session.
        if QApplication.activeModalWidget():
            return
        editor_state = self._navigator.editor_state
        if self._is_cut_off or (editor_state.page and editor_state.page.trouble):
            self._is_cut_off = False
            self.reconnected.emit()
            editor_state.reload()
        if self._has_news:
            self._has_news = False
            self._follow_colleagues()
        before, self._status = self._status, status
        if before and status.edition != before.edition:
            editor_state.has_newer_model |= _model_id(status) != _model_id(before)
            editor_state.refresh()
            self._read_queue()
        self._hold_sentence()

    def _follow_colleagues(self) -> None:
        labels = self._session.labels
        self._session.others_have_worked()
        if labels != self._session.labels:
            self._navigator.editor_state.reload()
        self.colleagues_worked.emit()
        self._read_queue()
        if not self._lull.isActive():
            self._lull.start(10 * _LULL_MILLISECONDS)

    def _hold_sentence(self) -> None:
        queue, view = self._navigator.queue, self._navigator.editor_state.view
        if view is None or view.confirmed or view.sentence == self._held:
            queue.renew()
            return
        self._held = view.sentence
        if colleague := queue.hold(view.sentence):
            self.colleague_holds.emit(colleague)

    def _note_refusal(self) -> None:
        self._is_cut_off = True

    def _read_queue(self) -> None:
        upcoming = partial(self._navigator.queue.upcoming, _QUEUE_LENGTH)
        self.background.ask("queue", upcoming, self.queue_read.emit)

    def _count(self) -> None:
        progress = partial(progress_counts, self._session)
        self.background.ask("progress", progress, lambda counts: self.progress_read.emit(*counts))
        if time.monotonic() >= self._repeats_due:
            self.background.ask("repeats", self._count_repeats, self.repeats_read.emit)
        else:
            self._lull.start(round(1000 * (self._repeats_due - time.monotonic())) + 1)

    def _count_repeats(self) -> int:
        """On a large project the count is slow, and is given only a small share of the time."""
        began = time.monotonic()
        count = count_repeats(self._session)
        self._repeats_due = began + (time.monotonic() - began) / _SHARE_FOR_REPEATS
        return count

    def _timer(self, milliseconds: int, act: Callable[[], None], *, once: bool = True) -> QTimer:
        timer = QTimer(self, interval=milliseconds, singleShot=once)
        timer.timeout.connect(act)
        return timer


def _model_id(status: TrainingStatus) -> str | None:
    return status.model.id if status.model else None
