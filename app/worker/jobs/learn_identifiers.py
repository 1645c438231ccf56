"""The job that learns from the review of identifiers, and then scans the records again."""

from sqlalchemy import Connection

from app.worker.job_context import JobContext
from app.workflow.core.pack_identity import is_pack
from app.workflow.identifiers.learning import Work, is_learning_due, learn
from app.workflow.identifiers.scanning import scan
from app.workflow.training.preferences import RETRAIN_EVERY
from cner.store.settings import Setting
from cner_model.identifiers.training import train
from cner_model.tagger import TrainConfig
from cner_model.text import Message

IDENTIFIER_TASK = "identifiers"

_AT_LAST_TRY: Setting[list[float]] = Setting("identifiers_at_last_retrain", [])


def retrain_identifiers(context: JobContext, config: TrainConfig | None = None) -> Message:
    count = learn(context.writer, train, context.progress)
    scan(context.writer, context.progress)
    return Message("The search for identifiers has learnt from {n:,} records.", n=count)


def is_identifier_retrain_due(connection: Connection, task: str) -> bool:
    if not RETRAIN_EVERY.get(connection) or is_pack(connection):
        return False
    is_new = list(Work.read(connection)) != _AT_LAST_TRY.get(connection)
    return is_new and is_learning_due(connection, when_quiet=True)


def note_identifier_retrain(connection: Connection, task: str) -> None:
    """Note the state of the work, so that a job that fails is not repeated until it changes."""
    _AT_LAST_TRY.set(connection, list(Work.read(connection)))
