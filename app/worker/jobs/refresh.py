"""The job that brings suggestions and the queue up to date with the current model."""

from sqlalchemy import select

from app.worker.job_context import JobContext
from app.worker.jobs.pool_tagging import HEAD_SENTENCES, PoolTagging
from app.workflow.jobs.queue import JobState, unfinished_jobs
from app.workflow.models.active import active_model, set_active_model
from app.workflow.models.blobs import delete_unused_blobs
from app.workflow.models.cache import cache_owners
from app.workflow.models.registry import ModelVersion, current_version, model_versions
from app.workflow.queue.pool import read_pool
from app.workflow.queue.ranking import delete_unused_rankings
from app.workflow.training.triggers import is_retrain_due
from cner_model.tagger import Tagger
from cner_model.text import CnerError, Message
from cner_model.text.errors import DamagedModelError
from db.tables.training import models


def delete_leftovers(context: JobContext) -> None:
    """Delete the blobs and rankings that pruned versions and unfinished jobs have left behind."""
    with context.project.read() as connection:
        owners = [*connection.scalars(select(models.c.id).where(models.c.kept))]
        owners += cache_owners(connection)
    delete_unused_blobs(context.writer, owners)
    delete_unused_rankings(context.writer)


def refresh(context: JobContext) -> Message | None:
    """Tag the open sentences and rank the queue.

    In the background it stops when another job is due, and a later refresh continues the work.
    """
    task = context.job.task
    with context.project.read() as connection:
        version, ranked_for = (
            current_version(connection, task),
            active_model(connection, task).ranked_for,
        )
    model_id = version.id if version else ""
    pool = read_pool(context.project, context.progress)
    tagging_run = PoolTagging(context, pool, model_id)
    wanted = pool.fingerprint.for_ranking(model_id)
    if version and tagging_run.stale_count:
        try:
            tagger = _loaded(context, version)
        except DamagedModelError:
            _switch(context, ranking_id=tagging_run.ranking(), ranked_for=wanted)
            return _fall_back(context, version)
        if tagging_run.stale_count > 2 * HEAD_SENTENCES and ranked_for != wanted:
            _switch(context, ranking_id=tagging_run.head(tagger), ranked_for=wanted)
        for _ in tagging_run.rest(tagger):
            if tagging_run.stale_count and _should_yield(context, model_id):
                return None
    tagged_for = pool.fingerprint.for_tagging(model_id)
    _switch(context, ranking_id=tagging_run.ranking(), ranked_for=wanted, tagged_for=tagged_for)
    delete_leftovers(context)
    return None


def _loaded(context: JobContext, version: ModelVersion) -> Tagger:
    context.progress(Message("Loading the model"), 0, 0)
    return context.model_cache.tagger(version)


def _switch(context: JobContext, **changes: str) -> None:
    with context.writer.write() as connection:
        set_active_model(connection, context.job.task, **changes)


def _fall_back(context: JobContext, damaged: ModelVersion) -> Message:
    """Switch to the newest promoted version that loads, or raise if there is none."""
    with context.project.read() as connection:
        others = model_versions(connection, models.c.kept, models.c.promoted, task=damaged.task)
    for version in reversed(others):
        try:
            _loaded(context, version)
        except DamagedModelError:
            continue
        _switch(context, model_id=version.id)
        refresh(context)
        return Message(
            "Model {damaged} is damaged, so model {number} is used instead. Retrain to make a "
            "new one.",
            damaged=damaged.number,
            number=version.number,
        )
    raise CnerError(
        "Model {damaged} is damaged, so new sentences get no suggestions from it. Retrain to make "
        "a new one.",
        damaged=damaged.number,
    )


def _should_yield(context: JobContext, model_id: str) -> bool:
    if context.in_foreground:
        return False
    with context.project.read() as connection:
        return (
            any(job.state == JobState.WAITING for job in unfinished_jobs(connection))
            or active_model(connection, context.job.task).model_id != model_id
            or is_retrain_due(connection, context.job.task)
        )
