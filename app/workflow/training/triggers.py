"""When the worker has something to do without being asked."""

from sqlalchemy import Connection, exists, func, select

from app.workflow.core.annotator_versions import is_waiting
from app.workflow.core.pack_identity import is_pack
from app.workflow.jobs.queue import JobKind, JobState, latest_job
from app.workflow.models.active import active_model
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


def is_retrain_due(connection: Connection) -> bool:
    """A pack keeps the suggestions of the team's model."""
    every = RETRAIN_EVERY.get(connection)
    if not every or is_pack(connection):
        return False
    change = _confirmations_that_teach(connection) - _CONFIRMED_AT_LAST_RETRAIN.get(connection)
    return abs(change) >= every and bool(connection.scalar(_HAS_TRAINING_DATA))


def note_retrain(connection: Connection) -> None:
    """As it begins, so that one that fails is not tried again and again."""
    _CONFIRMED_AT_LAST_RETRAIN.set(connection, _confirmations_that_teach(connection))


def due_refresh(connection: Connection) -> dict[str, object] | None:
    """The request for a refresh, unless none is needed or the same one has come to grief."""
    published, fingerprint = active_model(connection), ProjectFingerprint.read(connection)
    if is_pack(connection) and not published.model_id:
        # Its suggestions came with it, and it serves its records in order.
        return None
    wanted = (
        fingerprint.for_tagging(published.model_id),
        fingerprint.for_ranking(published.model_id),
    )
    if wanted == (published.tagged_for, published.ranked_for):
        return None
    request: dict[str, object] = {"for": wanted[1]}
    last = latest_job(connection, JobKind.REFRESH)
    is_hopeless = (
        last and last.state in (JobState.FAILED, JobState.CANCELLED) and last.request == request
    )
    return None if is_hopeless else request


def _confirmations_that_teach(connection: Connection) -> int:
    """A repeat teaches nothing, while a second opinion or a ruling may settle its sentence."""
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
