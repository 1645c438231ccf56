"""What the worker is doing, in one cheap read."""

from dataclasses import dataclass

from app.workflow.core.pack_identity import is_pack
from app.workflow.core.project import Project
from app.workflow.jobs.queue import UNFINISHED, Job, JobKind, JobState, find_jobs, unfinished_jobs
from app.workflow.models.active import active_revision
from app.workflow.models.registry import ModelVersion, current_version

_LOOKED_BACK = 10


@dataclass(frozen=True, slots=True)
class TrainingStatus:
    active: Job | None
    """The job that runs, else the first that waits."""
    last: Job | None
    """The latest finished job that has something to say."""
    model: ModelVersion | None
    revision: int
    """Changes whenever suggestions or the queue do."""
    in_pack: bool = False

    @property
    def is_training(self) -> bool:
        return self.active is not None and self.active.kind == JobKind.TRAIN

    @property
    def has_failed(self) -> bool:
        return self.last is not None and self.last.state == JobState.FAILED


def training_status(project: Project) -> TrainingStatus:
    with project.read() as connection:
        recent = find_jobs(connection, limit=_LOOKED_BACK)
        return TrainingStatus(
            next(iter(unfinished_jobs(connection)), None),
            next((job for job in recent if job.state not in UNFINISHED and job.message), None),
            current_version(connection),
            active_revision(connection),
            is_pack(connection),
        )
