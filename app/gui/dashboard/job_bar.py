"""The bar at the bottom of the dashboard."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QSizePolicy

from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.dashboard.loader import LoadTask
from app.gui.theme import Role, plain_label, styled
from app.gui.widgets.controls import button
from app.workflow.core.project import Project
from app.workflow.jobs.queue import Job, JobKind, JobState, cancel_jobs
from app.workflow.jobs.status import TrainingStatus
from app.workflow.training.layer_triggers import request_full_retrain

_REQUESTED_JOBS = (JobKind.TRAIN, JobKind.REVIEW)
_BAR_STEPS = 1000


class JobBar(QFrame):
    """Shows what is being loaded or trained, with Retrain and Cancel buttons."""

    changed = Signal()

    def __init__(self, project: Project) -> None:
        super().__init__()
        styled(self, "bar")
        self._project = project
        self.text = plain_label(wrap=True)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedSize(160, 8)
        self.cancel = button(tr("Cancel"), lambda: self._request(cancel=True))
        self.retrain = button(tr("Retrain"), lambda: self._request(cancel=False), "primary")
        self.bar.hide()
        self.cancel.hide()
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(14, 7, 14, 7)
        self.row.addWidget(self.bar)
        self.row.addWidget(self.text, 1)
        self.row.addWidget(self.cancel)
        self.row.addWidget(self.retrain)

    def show_status(self, status: TrainingStatus, load_task: LoadTask | None) -> None:
        job = status.active if status.active and status.active.kind in _REQUESTED_JOBS else None
        self.cancel.setVisible(job is not None)
        self.cancel.setEnabled(job is not None and job.state != JobState.STOPPING)
        self.retrain.setEnabled(not status.is_training)
        if job:
            self._show_stage(_stage_of(job), job.done, job.total)
        elif load_task:
            stage, done, total = load_task.latest
            self._show_stage(translated(stage), done, total)
        elif status.last and status.last.message and status.last.state != JobState.DONE:
            self.show_message(
                translated(status.last.message), "danger" if status.has_failed else "muted"
            )
        elif model := status.model:
            self.show_message(
                tr(
                    "Version {number} ({model}) is in use.",
                    number=model.number,
                    model=model.config.model,
                )
            )
        else:
            self.show_message(tr("No model yet"))

    def show_message(self, text: str, role: Role = "muted") -> None:
        self.bar.hide()
        styled(self.text, role).setText(text)

    def _show_stage(self, stage: str, done: int, total: int) -> None:
        styled(self.text, "").setText(stage)
        self.bar.setMaximum(_BAR_STEPS if total else 0)
        self.bar.setValue(_BAR_STEPS * done // total if total else 0)
        self.bar.show()

    def _request(self, *, cancel: bool) -> None:
        with showing_errors(self):
            if cancel:
                cancel_jobs(self._project, *_REQUESTED_JOBS)
            else:
                request_full_retrain(self._project)
        self.changed.emit()


def _stage_of(job: Job) -> str:
    if job.state == JobState.STOPPING:
        return tr("Stopping…")
    return translated(job.message) if job.message else tr("Waiting for the training process")
