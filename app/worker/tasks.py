"""The table of tasks: how the worker trains each one's model and updates its predictions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection

from app.worker.job_context import JobContext
from app.worker.jobs.learn_identifiers import (
    IDENTIFIER_TASK,
    is_identifier_retrain_due,
    note_identifier_retrain,
    retrain_identifiers,
)
from app.worker.jobs.refresh import refresh
from app.worker.jobs.train import retrain
from app.worker.jobs.train_layer import retrain_layer
from app.workflow.models.tasks import ENTITY_TASK, LAYER_TASKS
from app.workflow.training.layer_triggers import is_layer_retrain_due, note_layer_retrain
from app.workflow.training.triggers import due_refresh, is_retrain_due, note_retrain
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
    note_retrain: Callable[[Connection, str], None] = note_retrain
    """Restarts the count towards the next retrain, when one begins."""


# These models run in the window, so they have no stored predictions to refresh.
_LAYER_TASK = Task(
    retrain_layer, lambda context: None, is_layer_retrain_due, lambda *_: None, note_layer_retrain
)
TASKS = {
    ENTITY_TASK: Task(retrain, refresh, is_retrain_due, due_refresh),
    **dict.fromkeys(LAYER_TASKS, _LAYER_TASK),
    IDENTIFIER_TASK: Task(
        retrain_identifiers,
        lambda context: None,
        is_identifier_retrain_due,
        lambda *_: None,
        note_identifier_retrain,
    ),
}
"""The tasks by name. If several have a job due, they run in this order."""
