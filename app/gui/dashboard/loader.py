"""Keep the lead's figures current, reading in threads so that no window waits."""

import time
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from app.gui.common.background import Background
from app.workflow.core.people import Annotator
from app.workflow.core.project import Project
from app.workflow.jobs.queue import JobKind, unfinished_jobs
from app.workflow.jobs.status import TrainingStatus, training_status
from app.workflow.reports.dashboard_data import (
    LabellingFigures,
    ModelFigures,
    labelling_stamp,
    read_labelling_figures,
    read_model_figures,
)
from cner_model.text import Cancelled, CnerError, Message

_POLL_MILLISECONDS = 500
_REST_PER_READING = 4
"""After a reading, this many times its length passes before others' work starts another."""


class WorkerStatus(NamedTuple):
    training: TrainingStatus
    is_checking: bool
    """A model's check of the labels runs, or waits its turn."""
    stamp: object

    @classmethod
    def of(cls, project: Project) -> "WorkerStatus":
        with project.read() as connection:
            is_checking = any(job.kind == JobKind.REVIEW for job in unfinished_jobs(connection))
        return cls(training_status(project), is_checking, labelling_stamp(project))


class LoadTask:
    """One pass over the project, which the window's thread may watch and abandon."""

    def __init__(self, stamp: object) -> None:
        self.stamp = stamp
        self.latest = Message("Reading the labels"), 0, 0
        self.seconds = 0.0
        self.is_abandoned = False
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
        if self.is_abandoned:
            raise Cancelled
        self.latest = stage, done, total


class DashboardLoader(QObject):
    polled = Signal(object)
    """With the `WorkerStatus`."""
    models_read = Signal()
    labelling_read = Signal()

    def __init__(self, parent: QObject, project: Project, viewer: Annotator) -> None:
        super().__init__(parent)
        self.models: ModelFigures | None = None
        self.labelling: LabellingFigures | None = None
        self.stamp: object = None
        """The state of the project that `labelling` shows."""
        self.reading: LoadTask | None = None
        self.is_watched = True
        """While the lead is annotating, a long reading would only slow their keys."""
        self.background = Background(self)
        self._project, self._viewer = project, viewer
        self._models_stamp: object = None
        self._rested_at = 0.0
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    def start(self) -> None:
        self._rested_at = 0.0
        self._timer.start()
        self._poll()

    def stop(self) -> None:
        self._timer.stop()
        self._abandon()

    def renew(self) -> None:
        """After the lead's own action, which a reading that has begun would not show."""
        self._abandon()
        if self._timer.isActive():
            self.start()

    def close(self) -> None:
        self.stop()
        self.background.close()

    def _abandon(self) -> None:
        if self.reading:
            self.reading.is_abandoned = True
        self.reading = None

    def _poll(self) -> None:
        self.background.ask("poll", lambda: WorkerStatus.of(self._project), self._compare)

    def _compare(self, poll: WorkerStatus) -> None:
        status, stamp = poll.training, poll.stamp
        if not self._timer.isActive():
            return
        is_due = self.reading is None and time.monotonic() >= self._rested_at
        is_wanted = self.is_watched or self.labelling is None
        reads_labelling = stamp != self.stamp and is_due and is_wanted
        models_stamp = status.model and status.model.id, status.last and status.last.number
        if reads_labelling or models_stamp != self._models_stamp:
            take = partial(self._take_models, models_stamp)
            self.background.ask("models", lambda: read_model_figures(self._project), take)
        if reads_labelling:
            self._read_labelling(stamp)
        self.polled.emit(poll)

    def _take_models(self, stamp: object, models: ModelFigures) -> None:
        self.models, self._models_stamp = models, stamp
        self.models_read.emit()

    def _read_labelling(self, stamp: object) -> None:
        reading = self.reading = LoadTask(stamp)
        self.background.ask(
            "labelling", lambda: reading.run(self._project, self._viewer), self._take
        )

    def _take(self, reading: LoadTask) -> None:
        if reading is not self.reading:
            return
        self.reading = None
        self._rested_at = time.monotonic() + _REST_PER_READING * reading.seconds
        self.labelling, self.stamp = reading.result(), reading.stamp
        self.labelling_read.emit()
