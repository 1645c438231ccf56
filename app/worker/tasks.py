"""The table of tasks: how the worker trains each one's model and updates its predictions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection

from app.worker.job_context import JobContext
from app.worker.jobs.refresh import refresh
from app.worker.jobs.train import retrain
from app.workflow.models.tasks import ENTITY_TASK
from app.workflow.training.triggers import due_refresh, is_retrain_due
from cner_model.tagger import TrainConfig
from cner_model.text import Message


@dataclass(frozen=True, slots=True)
class Task:
    """The functions that run one task's jobs, and that decide when they are due.

    The job functions find the task's name in `context.job.task`. The others are passed it.
    """

    train: Callable[[JobContext, TrainConfig | None], Message]
    """Trains a model. Without a config it uses the lead's settings."""
    refresh: Callable[[JobContext], Message | None]
    is_retrain_due: Callable[[Connection, str], bool]
    due_refresh: Callable[[Connection, str], Mapping[str, object] | None]
    """Returns the request for a refresh job, or None while the predictions are up to date."""


TASKS = {ENTITY_TASK: Task(retrain, refresh, is_retrain_due, due_refresh)}
"""The tasks by name. If several have a job due, they run in this order."""
