"""Read what the worker is doing, cheaply enough to poll."""

from dataclasses import dataclass, replace

from app.workflow.core.pack_identity import is_pack
from app.workflow.core.project import Project
from app.workflow.jobs.queue import UNFINISHED, Job, JobKind, JobState, find_jobs, unfinished_jobs
from app.workflow.models.active import active_revision
from app.workflow.models.registry import ModelVersion, current_version
from cner.store.models import encoder_of
from cner_model.encoders.installed import PretrainedEncoder
from db.tables.training import jobs

_RECENT_JOBS = 10


@dataclass(frozen=True, slots=True)
class TrainingStatus:
    """The state of the jobs and the model, as the window shows it."""

    active: Job | None
    """The running job, or else the first waiting one."""
    last: Job | None
    """The latest finished job that left a message, unless another task's latest one failed."""
    model: ModelVersion | None
    revision: int
    """A number that changes whenever the suggestions or the ranking change."""
    in_pack: bool = False
    encoder: PretrainedEncoder | None = None
    """The encoder that the model was trained with, which this PC may lack."""

    @property
    def is_training(self) -> bool:
        return self.active is not None and self.active.kind == JobKind.TRAIN

    @property
    def has_failed(self) -> bool:
        return self.last is not None and self.last.state == JobState.FAILED


def training_status(project: Project) -> TrainingStatus:
    with project.read() as connection:
        # Reading ahead ends with every sentence, and would push out the jobs that left a message.
        matters = (jobs.c.kind != JobKind.READ_AHEAD) | (jobs.c.state == JobState.FAILED)
        recent = find_jobs(connection, matters, limit=_RECENT_JOBS)
        ended = [job for job in recent if job.state not in UNFINISHED and job.message]
        # One task's success must not hide another's failure.
        of_task = {job.task: job for job in reversed(ended)}
        failed = (job for job in ended if job.state == JobState.FAILED and job is of_task[job.task])
        status = TrainingStatus(
            next(
                (job for job in unfinished_jobs(connection) if job.kind != JobKind.READ_AHEAD), None
            ),
            next(failed, next(iter(ended), None)),
            current_version(connection),
            active_revision(connection),
            is_pack(connection),
        )
    return replace(status, encoder=encoder_of(project, status.model.id)) if status.model else status
