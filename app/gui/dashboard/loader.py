"""Load the dashboard's figures in background threads, and again when the project changes."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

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
    read_corpus_figures,
    read_labelling_figures,
    read_model_figures,
    read_review,
)
from cner_model.text import Cancelled, CnerError, Message, Progress

_POLL_MILLISECONDS = 500
_PAUSE_PER_LOAD = 4
"""After a load, colleagues' changes start the next only after this many times its duration."""
SMALL_PROJECT = 5000
"""With at most this many confirmed sentences, every tab is loaded without being opened."""


class SlowTab(Enum):
    """A tab whose contents take a load of their own, after the labelling figures."""

    CORPUS = auto()
    REVIEW = auto()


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
    """One load of the labelling figures or a slow tab. The interface can watch or cancel it."""

    def __init__(self, read: Callable[[Progress], object], tab: SlowTab | None) -> None:
        self.tab = tab
        self.latest = Message("Reading the labels"), 0, 0
        self.seconds = 0.0
        self.is_cancelled = False
        self._read = read
        self._outcome: Future[object] = Future()

    def run(self) -> "LoadTask":
        began = time.monotonic()
        try:
            self._outcome.set_result(self._read(self._report))
        except (Cancelled, CnerError) as error:
            self._outcome.set_exception(error)
        self.seconds = time.monotonic() - began
        return self

    def result(self) -> object:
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
    corpus_read = Signal(object)
    """Carries the `CorpusFigures`."""
    review_read = Signal(object)
    """Carries the `Review`."""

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
        self._open_tab: SlowTab | None = None
        self._loaded_tabs: set[SlowTab] = set()
        self._next_load_at = 0.0
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    @property
    def wanted_tabs(self) -> list[SlowTab]:
        """The slow tabs to keep up to date: the open one, and in a small project all."""
        is_small = self.labelling is not None and self.labelling.stats.confirmed <= SMALL_PROJECT
        return [*filter(None, [self._open_tab]), *(SlowTab if is_small else ())]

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

    def open_tab(self, tab: SlowTab | None) -> None:
        """Note which slow tab is open, if any, and load it now if it is out of date."""
        self._open_tab = tab
        if tab is None or tab in self._loaded_tabs or not self._timer.isActive():
            return
        if self.load_task and self.load_task.tab not in (None, tab):
            self._cancel_load()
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
            read = partial(read_labelling_figures, self._project, self._viewer)
            self._load(LoadTask(read, None), partial(self._store_labelling, revision))
        elif is_due:
            self._load_next_tab()
        self.polled.emit(poll)

    def _store_models(self, revision: object, models: ModelFigures) -> None:
        self.models, self._models_revision = models, revision
        self.models_read.emit()

    def _store_labelling(self, revision: object, labelling: LabellingFigures) -> None:
        self.labelling, self.revision = labelling, revision
        self._loaded_tabs.clear()
        self.labelling_read.emit()

    def _load_next_tab(self) -> None:
        if self.labelling is None:
            return
        wanted = (one for one in self.wanted_tabs if one not in self._loaded_tabs)
        match tab := next(wanted, None):
            case SlowTab.CORPUS:
                read_corpus = partial(read_corpus_figures, self._project, self.labelling)
                self._load(LoadTask(read_corpus, tab), self.corpus_read.emit)
            case SlowTab.REVIEW:
                read_list = partial(read_review, self._project, self._viewer)
                self._load(LoadTask(read_list, tab), self.review_read.emit)

    def _load(self, load_task: LoadTask, store: Callable[[Any], None]) -> None:
        self.load_task = load_task
        self.background.submit("load", load_task.run, partial(self._finish_load, store))

    def _finish_load(self, store: Callable[[Any], None], load_task: LoadTask) -> None:
        if load_task is not self.load_task:
            return
        self.load_task = None
        pause = _PAUSE_PER_LOAD * load_task.seconds
        self._next_load_at = max(self._next_load_at, time.monotonic() + pause)
        store(load_task.result())
        if load_task.tab:
            self._loaded_tabs.add(load_task.tab)
        self._load_next_tab()
