"""Load the dashboard's figures in background threads, and again when the project changes."""

import time
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from app.gui.common.background import BackgroundRunner
from app.workflow.core.people import Annotator
from app.workflow.core.project import Project
from app.workflow.jobs.queue import JobKind, unfinished_jobs
from app.workflow.jobs.status import TrainingStatus, training_status
from app.workflow.reports.dashboard_data import (
    LabellingFigures,
    ModelFigures,
    labelling_revision,
    read_labelling_figures,
    read_model_figures,
)
from cner_model.text import Cancelled, CnerError, Message

_POLL_MILLISECONDS = 500
_PAUSE_PER_LOAD = 4
"""After a load, colleagues' changes start the next only after this many times its duration."""


class WorkerStatus(NamedTuple):
    """The result of one poll: the state of the worker, and the project's revision."""

    training: TrainingStatus
    is_checking: bool
    """True while a model's check of the labels is running or queued."""
    revision: object

    @classmethod
    def of(cls, project: Project) -> "WorkerStatus":
        with project.read() as connection:
            is_checking = any(job.kind == JobKind.REVIEW for job in unfinished_jobs(connection))
        return cls(training_status(project), is_checking, labelling_revision(project))


class LoadTask:
    """One load of the labelling figures. The interface's thread can watch or cancel it."""

    def __init__(self, revision: object) -> None:
        self.revision = revision
        self.latest = Message("Reading the labels"), 0, 0
        self.seconds = 0.0
        self.is_cancelled = False
        self._outcome: Future[LabellingFigures] = Future()

    def run(self, project: Project, viewer: Annotator) -> "LoadTask":
        began = time.monotonic()
        try:
            self._outcome.set_result(read_labelling_figures(project, viewer, self._report))
        except (Cancelled, CnerError) as error:
            self._outcome.set_exception(error)
        self.seconds = time.monotonic() - began
        return self

    def result(self) -> LabellingFigures:
        return self._outcome.result()

    def _report(self, stage: Message, done: int, total: int) -> None:
        if self.is_cancelled:
            raise Cancelled
        self.latest = stage, done, total


class DashboardLoader(QObject):
    """Polls the project, and loads the figures when they are out of date."""

    polled = Signal(object)
    """Carries the `WorkerStatus`."""
    models_read = Signal()
    labelling_read = Signal()

    def __init__(self, parent: QObject, project: Project, viewer: Annotator) -> None:
        super().__init__(parent)
        self.models: ModelFigures | None = None
        self.labelling: LabellingFigures | None = None
        self.revision: object = None
        """The revision of the project that `labelling` was loaded from."""
        self.load_task: LoadTask | None = None
        self.is_active_window = True
        """False while another window is active. A long load would then slow down labelling."""
        self.background = BackgroundRunner(self)
        self._project, self._viewer = project, viewer
        self._models_revision: object = None
        self._next_load_at = 0.0
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    def start(self) -> None:
        self._next_load_at = 0.0
        self._timer.start()
        self._poll()

    def stop(self) -> None:
        self._timer.stop()
        self._cancel_load()

    def reload(self) -> None:
        """Cancel any running load and start again, to show the lead's latest action."""
        self._cancel_load()
        if self._timer.isActive():
            self.start()

    def close(self) -> None:
        self.stop()
        self.background.close()

    def _cancel_load(self) -> None:
        if self.load_task:
            self.load_task.is_cancelled = True
        self.load_task = None

    def _poll(self) -> None:
        self.background.submit("poll", lambda: WorkerStatus.of(self._project), self._compare)

    def _compare(self, poll: WorkerStatus) -> None:
        status, revision = poll.training, poll.revision
        if not self._timer.isActive():
            return
        is_due = self.load_task is None and time.monotonic() >= self._next_load_at
        is_wanted = self.is_active_window or self.labelling is None
        reads_labelling = revision != self.revision and is_due and is_wanted
        models_revision = status.revision, status.last and status.last.number
        if reads_labelling or models_revision != self._models_revision:
            take = partial(self._store_models, models_revision)
            self.background.submit("models", lambda: read_model_figures(self._project), take)
        if reads_labelling:
            self._read_labelling(revision)
        self.polled.emit(poll)

    def _store_models(self, revision: object, models: ModelFigures) -> None:
        self.models, self._models_revision = models, revision
        self.models_read.emit()

    def _read_labelling(self, revision: object) -> None:
        load_task = self.load_task = LoadTask(revision)
        self.background.submit(
            "labelling", lambda: load_task.run(self._project, self._viewer), self._store_labelling
        )

    def _store_labelling(self, load_task: LoadTask) -> None:
        if load_task is not self.load_task:
            return
        self.load_task = None
        self._next_load_at = time.monotonic() + _PAUSE_PER_LOAD * load_task.seconds
        self.labelling, self.revision = load_task.result(), load_task.revision
        self.labelling_read.emit()
