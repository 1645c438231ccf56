"""The queue of jobs for the worker.

One job runs at a time. It has one owner, a process, and is never taken over while it runs.
"""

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
    """What a job does. The values are stored in the project."""

    TRAIN = "train"
    REFRESH = "refresh"
    """Bring suggestions and the queue up to date with the current model."""
    REVIEW = "review"
    """Look for likely labelling mistakes."""
    READ_AHEAD = "read_ahead"
    """Give the sentences that people reach next the strong model's suggestions."""


class JobState(StrEnum):
    """How far a job has got. The values are stored in the project."""

    WAITING = "waiting"
    RUNNING = "running"
    STOPPING = "stopping"
    """The job was cancelled, and its owner has not stopped it yet."""
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


CLAIMED = (JobState.RUNNING, JobState.STOPPING)
UNFINISHED = (JobState.WAITING, *CLAIMED)


@dataclass(frozen=True, slots=True)
class Job:
    """One job in the queue, with its state and progress."""

    number: int
    kind: JobKind
    task: str
    state: JobState
    request: Mapping[str, Any]
    message: Message | None
    """The stage while it runs; afterwards the outcome, or why it failed."""
    done: int
    total: int
    """The number of steps, or 0 if it is unknown."""
    at: float
    """When its state last changed."""


def request_retrain(project: Project, task: str = ENTITY_TASK, *, afresh: bool = False) -> None:
    """Queue a retrain. With `afresh`, the new model does not continue from the current one."""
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
    """Cancel the waiting and running jobs of these kinds, or of every kind if none is given."""
    chosen = jobs.c.kind.in_(kinds or list(JobKind))
    with project.write() as connection:
        _set_state(
            connection, JobState.CANCELLED, _cancelled(), chosen, jobs.c.state == JobState.WAITING
        )
        stop_running(connection, chosen)


def stop_running(connection: Connection, *where: ColumnElement[bool]) -> None:
    """Ask the running job to stop, if it matches the conditions."""
    connection.execute(
        jobs.update()
        .where(jobs.c.state == JobState.RUNNING, *where)
        .values(state=JobState.STOPPING)
    )


def find_jobs(connection: Connection, *where: ColumnElement[bool], limit: int = 50) -> list[Job]:
    """Return the matching jobs, newest first. One whose owner has died is shown as failed."""
    query = select(jobs).where(*where).order_by(jobs.c.number.desc()).limit(limit)
    return [_job_from(connection, row) for row in connection.execute(query).all()]


def latest_job(connection: Connection, kind: JobKind, task: str = ENTITY_TASK) -> Job | None:
    return next(
        iter(find_jobs(connection, jobs.c.kind == kind, jobs.c.task == task, limit=1)), None
    )


def unfinished_jobs(connection: Connection) -> list[Job]:
    """Return the running job, if there is one, and then the waiting jobs in order."""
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
    """Mark the job as running for this owner, and tidy up dead and old jobs.

    Call it in the same write transaction that found no job running.
    """
    for dead in find_jobs(connection, jobs.c.state.in_(CLAIMED)):
        _set_state(connection, dead.state, dead.message, jobs.c.number == dead.number)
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
    """Return False if the job was cancelled, or its owner was judged to have died."""
    is_running = exists().where(*_owned(job, owner), jobs.c.state == JobState.RUNNING)
    return bool(connection.scalar(select(is_running)))


def report(
    connection: Connection, job: Job, owner: str, stage: Message, done: int, total: int
) -> None:
    """Store the job's progress, and renew the owner's claim."""
    expires_at = shared_time(connection) + CLAIM_SECONDS
    connection.execute(
        jobs.update()
        .where(*_owned(job, owner))
        .values(message=message_json(stage), done=done, total=total, expires_at=expires_at)
    )


def finish(
    connection: Connection, job: Job, owner: str, state: JobState, outcome: Message | None
) -> None:
    """Store how the job ended, unless this owner has lost it."""
    message = _cancelled() if state == JobState.CANCELLED else outcome
    _set_state(connection, state, message, *_owned(job, owner))


def release(connection: Connection, owner: str) -> None:
    """Put the owner's running job back in the queue, for when a worker shuts down."""
    mine = jobs.c.holder == owner
    _set_state(
        connection, JobState.CANCELLED, _cancelled(), mine, jobs.c.state == JobState.STOPPING
    )
    _set_state(connection, JobState.WAITING, None, mine, jobs.c.state == JobState.RUNNING)


def _owned(job: Job, owner: str) -> tuple[ColumnElement[bool], ...]:
    return jobs.c.number == job.number, jobs.c.holder == owner, jobs.c.state.in_(CLAIMED)


def _set_state(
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
    return Message("Cancelled. The current model stays in use.")


def _died() -> Message:
    return Message(
        "The training process was stopped from outside, perhaps for lack of memory. The current "
        "model stays in use. Close other programs and retrain."
    )
