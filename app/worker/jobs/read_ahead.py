"""The job that gives the sentences that people reach next the strong model's suggestions."""

from collections.abc import Sequence

from app.worker.job_context import JobContext
from app.workflow.core.people import default_annotator
from app.workflow.encoder.read_ahead import QUEUE_HEAD, unread_passages
from app.workflow.jobs.queue import JobState, unfinished_jobs
from app.workflow.models.active import active_model, set_active_model
from app.workflow.models.predictions import prediction_values, write_predictions
from app.workflow.models.registry import current_version
from app.workflow.queue.serving import Queue
from cner.store.models import encoder_of
from cner_model.active_learning import measure
from cner_model.text import Message
from db.bulk import batches

_SENTENCES_AT_ONCE = 10


def read_ahead(context: JobContext) -> None:
    """Read the sentences that the job's request names."""
    _read(context, context.job.request["sentences"])


def read_queue_head(context: JobContext) -> None:
    """Read the head of the lead's queue, which no window may be open to ask for."""
    if _has_encoder(context):
        with context.project.read() as connection:
            queue = Queue(context.project, default_annotator(connection))
        _read(context, [item.sentence.id for item in queue.upcoming(QUEUE_HEAD)])


def _has_encoder(context: JobContext) -> bool:
    with context.project.read() as connection:
        model_id = active_model(connection).model_id
    encoder = encoder_of(context.project, model_id)
    return encoder is not None and encoder.is_installed


def _read(context: JobContext, sentence_ids: Sequence[str]) -> None:
    """Replace the sentences' predictions, a few at a time, until another job is waiting."""
    with context.project.read() as connection:
        version, published = current_version(connection), active_model(connection).round
        passages = unread_passages(connection, sentence_ids)
    if not (version and passages and _has_encoder(context)):
        return
    tagger = context.model_cache.tagger(version)
    for keys in batches(passages, _SENTENCES_AT_ONCE):
        context.progress(Message("Reading with the encoder"), 0, 0)
        some = [passages[key] for key in keys]
        rows = [
            # The queue compares sentences with each other, so it keeps the fast model's doubt.
            prediction_values(
                key, published, version.id, strong, measure(one.text, fast).to_bytes()
            )
            | {"with_encoder": True}
            for key, one, strong, fast in zip(
                keys, some, tagger.tag(some), tagger.fast().tag(some), strict=True
            )
        ]
        with context.writer.write() as connection:
            if active_model(connection).model_id != version.id:
                return
            write_predictions(connection, rows)
            # A new revision makes the windows read their suggestions again.
            set_active_model(connection)
            jobs = unfinished_jobs(connection)
        if not context.in_foreground and any(job.state == JobState.WAITING for job in jobs):
            return
