"""Work for the worker. One job runs at a time, and goes to another owner only by failing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, select

from app.workflow.core.clock import shared_time
from app.workflow.core.processes import is_alive
from app.workflow.core.project import Project
from app.workflow.core.rows import AnyRow
from app.workflow.core.stored_messages import message_from, message_json
from app.workflow.models.tasks import ENTITY_TASK
from cner_model.text import Message
from db.tables.training import jobs

CLAIM_SECONDS = 60.0
_FINISHED_JOBS_KEPT = 50


class JobKind(StrEnum):
    TRAIN = "train"
    REFRESH = "refresh"
    """Bring suggestions and the queue up to date with the current model."""
    REVIEW = "review"


class JobState(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    STOPPING = "stopping"
    """Cancelled, and its owner has yet to notice."""
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


CLAIMED = (JobState.RUNNING, JobState.STOPPING)
UNFINISHED = (JobState.WAITING, *CLAIMED)


@dataclass(frozen=True, slots=True)
class Job:
    number: int
    kind: JobKind
    task: str
    state: JobState
    request: Mapping[str, Any]
    message: Message | None
    """The stage while it runs; afterwards the outcome, or why it failed."""
    done: int
    total: int
    """0 if unknown."""
    at: float
    """When its state last changed."""


def request_retrain(project: Project, task: str = ENTITY_TASK, *, afresh: bool = False) -> None:
    """With `afresh`, the new model does not continue from the current one."""
    request_job(project, JobKind.TRAIN, {"afresh": afresh}, task)


def request_job(
    project: Project,
    kind: JobKind,
    request: Mapping[str, Any] | None = None,
    task: str = ENTITY_TASK,
) -> None:
    with project.write() as connection:
        add_job(connection, kind, request or {}, task)


def cancel_jobs(project: Project, *kinds: JobKind) -> None:
    """Those of every kind, unless some are named."""
    chosen = jobs.c.kind.in_(kinds or list(JobKind))
    with project.write() as connection:
        _move(
            connection, JobState.CANCELLED, _cancelled(), chosen, jobs.c.state == JobState.WAITING
        )
        stop_running(connection, chosen)


def stop_running(connection: Connection, *where: ColumnElement[bool]) -> None:
    connection.execute(
        jobs.update()
        .where(jobs.c.state == JobState.RUNNING, *where)
        .values(state=JobState.STOPPING)
    )


def find_jobs(connection: Connection, *where: ColumnElement[bool], limit: int = 50) -> list[Job]:
    """Newest first. A job whose owner has died reads as failed."""
    query = select(jobs).where(*where).order_by(jobs.c.number.desc()).limit(limit)
    return [_job_from(connection, row) for row in connection.execute(query).all()]


def latest_job(connection: Connection, kind: JobKind, task: str = ENTITY_TASK) -> Job | None:
    return next(
        iter(find_jobs(connection, jobs.c.kind == kind, jobs.c.task == task, limit=1)), None
    )


def unfinished_jobs(connection: Connection) -> list[Job]:
    """The one that runs, if any does, and then those that wait, in their turn."""
    found = find_jobs(connection, jobs.c.state.in_(UNFINISHED))
    living = [job for job in found if job.state in UNFINISHED]
    return sorted(living, key=lambda job: (job.state == JobState.WAITING, job.number))


def add_job(
    connection: Connection, kind: JobKind, request: Mapping[str, Any], task: str = ENTITY_TASK
) -> Job:
    """Queue a job, in place of one of the same kind and task that is still waiting."""
    same = jobs.c.kind == kind, jobs.c.task == task
    connection.execute(jobs.delete().where(*same, jobs.c.state == JobState.WAITING))
    now = shared_time(connection)
    values = {
        "kind": kind,
        "task": task,
        "state": JobState.WAITING,
        "request": dict(request),
        "at": now,
    }
    number = connection.execute(jobs.insert().values(values).returning(jobs.c.number)).scalar_one()
    return Job(number, kind, task, JobState.WAITING, request, None, 0, 0, now)


def claim(connection: Connection, job: Job, owner: str) -> Job:
    """Call it in the write transaction that found no job running."""
    for dead in find_jobs(connection, jobs.c.state.in_(CLAIMED)):
        _move(connection, dead.state, dead.message, jobs.c.number == dead.number)
    connection.execute(
        jobs.delete().where(
            jobs.c.state.not_in(UNFINISHED), jobs.c.number < job.number - _FINISHED_JOBS_KEPT
        )
    )
    now = shared_time(connection)
    connection.execute(
        jobs.update()
        .where(jobs.c.number == job.number)
        .values(state=JobState.RUNNING, holder=owner, expires_at=now + CLAIM_SECONDS, at=now)
    )
    return replace(job, state=JobState.RUNNING, at=now)


def may_continue(connection: Connection, job: Job, owner: str) -> bool:
    """False once the job is cancelled, or has been given up for dead."""
    is_running = exists().where(*_owned(job, owner), jobs.c.state == JobState.RUNNING)
    return bool(connection.scalar(select(is_running)))


def report(
    connection: Connection, job: Job, owner: str, stage: Message, done: int, total: int
) -> None:
    """Note the progress, and renew the claim."""
    expires_at = shared_time(connection) + CLAIM_SECONDS
    connection.execute(
        jobs.update()
        .where(*_owned(job, owner))
        .values(message=message_json(stage), done=done, total=total, expires_at=expires_at)
    )


def finish(
    connection: Connection, job: Job, owner: str, state: JobState, outcome: Message | None
) -> None:
    message = _cancelled() if state == JobState.CANCELLED else outcome
    _move(connection, state, message, *_owned(job, owner))


def release(connection: Connection, owner: str) -> None:
    """A worker that is told to leave puts its job back for the next one."""
    mine = jobs.c.holder == owner
    _move(connection, JobState.CANCELLED, _cancelled(), mine, jobs.c.state == JobState.STOPPING)
    _move(connection, JobState.WAITING, None, mine, jobs.c.state == JobState.RUNNING)


def _owned(job: Job, owner: str) -> tuple[ColumnElement[bool], ...]:
    return jobs.c.number == job.number, jobs.c.holder == owner, jobs.c.state.in_(CLAIMED)


def _move(
    connection: Connection, state: JobState, message: Message | None, *where: ColumnElement[bool]
) -> None:
    stored = message and message_json(message)
    connection.execute(
        jobs.update()
        .where(*where)
        .values(state=state, message=stored, done=0, total=0, at=shared_time(connection))
    )


def _job_from(connection: Connection, row: AnyRow) -> Job:
    state, message = JobState(row.state), row.message and message_from(row.message)
    if state in CLAIMED and not is_alive(row.holder, row.expires_at < shared_time(connection)):
        was_cancelled = state == JobState.STOPPING
        state, message = (
            (JobState.CANCELLED, _cancelled()) if was_cancelled else (JobState.FAILED, _died())
        )
    return Job(
        row.number,
        JobKind(row.kind),
        row.task,
        state,
        row.request,
        message,
        row.done,
        row.total,
        row.at,
    )


def _cancelled() -> Message:
    return Message("Cancelled. The current model keeps serving.")


def _died() -> Message:
    return Message(
        "The training process was stopped from outside, perhaps for lack of memory. The current "
        "model keeps serving. Close other programs and retrain."
    )
