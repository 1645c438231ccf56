"""Poll the project in the background for the worker's results and colleagues' changes."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from app.gui.common.background import BackgroundRunner
from app.gui.common.tasks import is_in_use
from app.gui.editor.navigation import Navigator
from app.workflow.annotation.browse import progress_counts
from app.workflow.annotation.bulk import count_repeats
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change, Changed
from app.workflow.core.rows import Sentence
from app.workflow.encoder.read_ahead import QUEUE_HEAD, request_read_ahead
from app.workflow.jobs.status import TrainingStatus, training_status
from app.workflow.jobs.worker_process import WorkerProcess
from app.workflow.queue.serving import QueueItem
from cner_model.text import CnerError

POLL_MILLISECONDS = 700
_QUEUE_LENGTH = 20
_QUEUE_DELAY_MILLISECONDS = 150
# In SQLite a long read delays the next commit, so counting waits until the user pauses.
_IDLE_MILLISECONDS = 1200
_SHARE_FOR_REPEATS = 0.02


class ProjectPoller(QObject):
    """Reads the training status, queue and counts in threads, and emits them as signals.

    It also keeps the worker running, and renews the lease on the current sentence.
    """

    training_read = Signal(object)
    queue_read = Signal(object)
    progress_read = Signal(int, int)
    repeats_read = Signal(int)
    colleagues_worked = Signal()
    reconnected = Signal()
    colleague_on_sentence = Signal(str)

    def __init__(self, navigator: Navigator, parent: QObject) -> None:
        super().__init__(parent)
        self._navigator = navigator
        self._session = navigator.editor_state.session
        self._session.waits_for_models = False
        self._status_session: AnnotationSession | None = None
        self._status: TrainingStatus | None = None
        self._queue_head: list[Sentence] = []
        self._read_ahead_for: object = None
        self._leased: Sentence | None = None
        self._colleagues_changed_project = False
        self._has_new_models = False
        self._repeats_due = 0.0
        self._is_disconnected = False
        self.is_stopped = False
        self.background = BackgroundRunner(self)
        self.background.failed.connect(self._note_failure)
        self.worker = WorkerProcess(self._session.project.location)
        self._poll_timer = self._timer(POLL_MILLISECONDS, self.poll, once=False)
        self._queue_delay = self._timer(_QUEUE_DELAY_MILLISECONDS, self._read_queue)
        self._idle_timer = self._timer(_IDLE_MILLISECONDS, self._count)
        navigator.editor_state.project_changed.connect(self._note_change)

    @property
    def is_idle(self) -> bool:
        """True when the lists show the last change."""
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
        for timer in (self._poll_timer, self._queue_delay, self._idle_timer):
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

    def _note_change(self, change: Change) -> None:
        moves_queue = change.affects(~Changed.ANNOTATIONS)
        if moves_queue:
            self._queue_delay.start()
        if moves_queue or self._idle_timer.isActive():
            self._idle_timer.start(_IDLE_MILLISECONDS)

    def recount_repeats(self) -> None:
        """Count the repeats at the next idle moment, however long the last count took."""
        self._repeats_due = 0.0

    def poll(self) -> None:
        self.worker.keep_running()
        self.background.submit("status", self._read_status, self._apply_status)
        self.background.submit("models", self._session.layer_models.update, self._show_new_models)

    def _show_new_models(self, has_changed: bool) -> None:
        self._has_new_models |= has_changed
        if not self._has_new_models or is_in_use(self._session):
            return
        self._has_new_models = False
        loaded = self._session.layer_models.models.terminologies
        coded = {label for one in loaded for label in one.labels}
        if coded != self._session.layer_settings.coded_labels:
            # A command has changed the terminologies while the window was open.
            self._navigator.editor_state.apply(Change(changed=Changed.LABELS))
        self._navigator.editor_state.refresh()

    def _read_status(self) -> tuple[TrainingStatus, bool]:
        project = self._session.project
        self._status_session = self._status_session or AnnotationSession(
            project, self._session.annotator
        )
        return training_status(project), self._status_session.others_have_worked()

    def _apply_status(self, news: tuple[TrainingStatus, bool]) -> None:
        status, others_worked = news
        self.training_read.emit(status)
        self._colleagues_changed_project = others_worked or self._colleagues_changed_project
        if is_in_use(self._session):
            return
        editor_state = self._navigator.editor_state
        if self._is_disconnected or (editor_state.page and editor_state.page.read_error):
            self._is_disconnected = False
            self.reconnected.emit()
            editor_state.reload()
        if self._colleagues_changed_project:
            self._colleagues_changed_project = False
            self._read_colleagues_changes()
        before, self._status = self._status, status
        if before and status.revision != before.revision:
            editor_state.has_newer_model |= _model_id(status) != _model_id(before)
            editor_state.refresh()
            self._read_queue()
        self._lease_sentence()
        if status.encoder:
            self._read_ahead(status)

    def _read_ahead(self, status: TrainingStatus) -> None:
        """Ask for the strong model's suggestions in the head of the queue and the open record."""
        wanted = self._queue_head, self._navigator.editor_state.sentence
        if (wanted, status.revision) != self._read_ahead_for:
            self._read_ahead_for = wanted, status.revision
            request = partial(request_read_ahead, self._session.project, *wanted)
            self.background.submit("read ahead", request, lambda _: None)

    def _read_colleagues_changes(self) -> None:
        self._session.others_have_worked()
        if self._navigator.editor_state.has_new_definitions:
            self._navigator.editor_state.reload()
        self.colleagues_worked.emit()
        self._read_queue()
        if not self._idle_timer.isActive():
            self._idle_timer.start(10 * _IDLE_MILLISECONDS)

    def _lease_sentence(self) -> None:
        queue, view = self._navigator.queue, self._navigator.editor_state.view
        if view is None or view.finished or view.sentence == self._leased:
            queue.renew()
            return
        self._leased = view.sentence
        if colleague := queue.hold(view.sentence):
            self.colleague_on_sentence.emit(colleague)

    def _note_failure(self) -> None:
        self._is_disconnected = True

    def _read_queue(self) -> None:
        upcoming = partial(self._navigator.queue.upcoming, _QUEUE_LENGTH)
        self.background.submit("queue", upcoming, self._show_queue)

    def _show_queue(self, items: list[QueueItem]) -> None:
        self._queue_head = [item.sentence for item in items[:QUEUE_HEAD]]
        self.queue_read.emit(items)

    def _count(self) -> None:
        progress = partial(progress_counts, self._session)
        self.background.submit(
            "progress", progress, lambda counts: self.progress_read.emit(*counts)
        )
        if time.monotonic() >= self._repeats_due:
            self.background.submit("repeats", self._count_repeats, self.repeats_read.emit)
        else:
            self._idle_timer.start(round(1000 * (self._repeats_due - time.monotonic())) + 1)

    def _count_repeats(self) -> int:
        """Count the repeats, and delay the next count so that counting takes little of the time."""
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
