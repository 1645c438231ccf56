"""The job that brings suggestions and the queue up to date with the current model."""

from sqlalchemy import select

from app.worker.job_context import Shift
from app.worker.jobs.pool_tagging import HEAD_SENTENCES, Rescoring
from app.workflow.jobs.queue import State, unfinished_jobs
from app.workflow.models.active import publication, publish
from app.workflow.models.blobs import sweep_blobs
from app.workflow.models.cache import cache_owners
from app.workflow.models.registry import ModelVersion, current_version, model_versions
from app.workflow.queue.pool import read_pool
from app.workflow.queue.ranking import sweep_rankings
from app.workflow.training.triggers import is_retrain_due
from cner_model.storage import DamagedModelError
from cner_model.tagger import Tagger
from cner_model.text import CnerError, Message
from db.tables.training import models


def refresh(shift: Shift) -> Message | None:
    """It gives way to other work, and a later one carries on from there."""
    return _refresh(shift, gives_way=True)


def refresh_fully(shift: Shift) -> Message | None:
    return _refresh(shift, gives_way=False)


def sweep(shift: Shift) -> None:
    """Delete what thinning and unfinished jobs have left."""
    with shift.project.read() as connection:
        owners = [*connection.scalars(select(models.c.id).where(models.c.kept))]
        owners += cache_owners(connection)
    sweep_blobs(shift.writer, owners)
    sweep_rankings(shift.writer)


def _refresh(shift: Shift, gives_way: bool) -> Message | None:
    with shift.project.read() as connection:
        version, ranked_for = current_version(connection), publication(connection).ranked_for
    model_id = version.id if version else ""
    pool = read_pool(shift.project, shift.progress)
    rescoring = Rescoring(shift, pool, model_id)
    wanted = pool.basis.for_ranking(model_id)
    if version and rescoring.stale_count:
        try:
            tagger = _loaded(shift, version)
        except DamagedModelError:
            _switch(shift, ranking_id=rescoring.ranking(), ranked_for=wanted)
            return _fall_back(shift, version, gives_way)
        if rescoring.stale_count > 2 * HEAD_SENTENCES and ranked_for != wanted:
            _switch(shift, ranking_id=rescoring.head(tagger), ranked_for=wanted)
        for _ in rescoring.rest(tagger):
            if gives_way and rescoring.stale_count and _is_overtaken(shift, model_id):
                return None
    tagged_for = pool.basis.for_tagging(model_id)
    _switch(shift, ranking_id=rescoring.ranking(), ranked_for=wanted, tagged_for=tagged_for)
    sweep(shift)
    return None


def _loaded(shift: Shift, version: ModelVersion) -> Tagger:
    shift.progress(Message("Loading the model"), 0, 0)
    return shift.shelf.serving(version)


def _switch(shift: Shift, **changes: str) -> None:
    with shift.writer.write() as connection:
        publish(connection, **changes)


def _fall_back(shift: Shift, damaged: ModelVersion, gives_way: bool) -> Message:
    with shift.project.read() as connection:
        others = model_versions(connection, models.c.kept, models.c.promoted)
    for version in reversed(others):
        try:
            _loaded(shift, version)
        except DamagedModelError:
            continue
        _switch(shift, model_id=version.id)
        _refresh(shift, gives_way)
        return Message(
            "Model {damaged} is damaged, so model {number} serves in its place. Retrain to make a "
            "new one.",
            damaged=damaged.number,
            number=version.number,
        )
    raise CnerError(
        "Model {damaged} is damaged, so new sentences get no suggestions from it. Retrain to make "
        "a new one.",
        damaged=damaged.number,
    )


def _is_overtaken(shift: Shift, model_id: str) -> bool:
    with shift.project.read() as connection:
        return (
            any(job.state == State.WAITING for job in unfinished_jobs(connection))
            or publication(connection).model_id != model_id
            or is_retrain_due(connection)
        )
