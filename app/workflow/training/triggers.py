"""Decide when a retrain or a refresh is due."""

from sqlalchemy import Connection, exists, func, select

from app.workflow.core.annotator_versions import is_waiting
from app.workflow.core.pack_identity import is_pack
from app.workflow.jobs.queue import JobKind, JobState, latest_job
from app.workflow.models.active import active_model
from app.workflow.models.tasks import for_task
from app.workflow.queue.fingerprint import ProjectFingerprint
from app.workflow.training.preferences import RETRAIN_EVERY
from cner.store.settings import Setting
from db.tables.corpus import sentences
from db.tables.labelling import confirmed_sentences

_CONFIRMED_AT_LAST_RETRAIN = Setting("confirmed_at_last_retrain", 0)
_HAS_TRAINING_DATA = select(
    exists().where(
        confirmed_sentences.c.sentence_id == sentences.c.id,
        sentences.c.split == "train",
        ~is_waiting(sentences.c.record_id),
    )
)


def is_retrain_due(connection: Connection, task: str) -> bool:
    """Return whether enough has been confirmed since the last retrain. It is False in a pack."""
    every = RETRAIN_EVERY.get(connection)
    if not every or is_pack(connection):
        return False
    at_last_retrain = for_task(_CONFIRMED_AT_LAST_RETRAIN, task).get(connection)
    change = _count_new_confirmations(connection) - at_last_retrain
    return abs(change) >= every and bool(connection.scalar(_HAS_TRAINING_DATA))


def note_retrain(connection: Connection, task: str) -> None:
    """Restart the count towards the next retrain.

    It is called when a retrain begins, so that one that fails is not repeated endlessly.
    """
    for_task(_CONFIRMED_AT_LAST_RETRAIN, task).set(connection, _count_new_confirmations(connection))


def due_refresh(connection: Connection, task: str) -> dict[str, object] | None:
    """Return the request for a refresh job, or None if none is needed or the same one failed."""
    active, fingerprint = active_model(connection, task), ProjectFingerprint.read(connection)
    if is_pack(connection) and not active.model_id:
        # A pack comes with its suggestions, and its queue follows the order of its records.
        return None
    wanted = (
        fingerprint.for_tagging(active.model_id),
        fingerprint.for_ranking(active.model_id),
    )
    if wanted == (active.tagged_for, active.ranked_for):
        return None
    request: dict[str, object] = {"for": wanted[1]}
    last = latest_job(connection, JobKind.REFRESH, task)
    has_failed = (
        last and last.state in (JobState.FAILED, JobState.CANCELLED) and last.request == request
    )
    return None if has_failed else request


def _count_new_confirmations(connection: Connection) -> int:
    """Count the confirmations that can change the training data.

    Repeats of a text count once. Every further version of a sentence counts, because a second
    annotator or an adjudication may make it gold.
    """
    done = confirmed_sentences.c
    texts, versions, places = (
        connection.execute(select(count).select_from(confirmed_sentences)).scalar_one()
        for count in (
            func.count(done.text_key.distinct()),
            func.count(),
            func.count(done.sentence_id.distinct()),
        )
    )
    return texts + versions - places
