"""Run a job in this process while someone waits for it, as the commands do."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from sqlalchemy import Connection

from app.worker.job_context import Ending, Shift
from app.worker.jobs.refresh import refresh_fully
from app.worker.jobs.train import retrain
from app.worker.model_cache import Shelf
from app.worker.service import PATIENT_LOCK_SECONDS, POLL_SECONDS, start
from app.workflow.core.processes import this_process
from app.workflow.core.project import Project, open_project
from app.workflow.jobs import queue
from app.workflow.jobs.queue import Job, Kind, State
from app.workflow.training.triggers import due_refresh
from cner_model.tagger import Recipe
from cner_model.text import CnerError, Message, Progress, unwatched
from db.faults import StoreError


def train_now(
    project: Project, recipe: Recipe | None = None, progress: Progress = unwatched
) -> Message:
    """Returns once every suggestion is the new model's. A job that is running finishes first."""

    def work(shift: Shift) -> Message:
        outcome = retrain(shift, recipe)
        refresh_fully(shift)
        return outcome

    while (job := _start_if_free(project, Kind.TRAIN, {})) is None:
        progress(Message("Waiting for another job to finish"), 0, 0)
        time.sleep(POLL_SECONDS / 5)
    state, message = _perform(project, job, work, progress)
    if state != State.DONE or message is None:
        raise CnerError(message or Message("Cancelled. The current model keeps serving."))
    return message


def refresh_now(project: Project, progress: Progress = unwatched) -> Message | None:
    """If it is due and no worker is at it. What goes wrong is returned: the queue still serves."""
    try:
        with project.read() as connection:
            request = due_refresh(connection)
        job = _start_if_free(project, Kind.REFRESH, request) if request else None
    except StoreError as error:
        return error.message
    return _perform(project, job, refresh_fully, progress).message if job else None


def _start_if_free(project: Project, kind: Kind, request: Mapping[str, object]) -> Job | None:
    with project.read() as connection:
        if _is_busy(connection):
            return None
    with project.write() as connection:
        if _is_busy(connection):
            return None
        queue.drop_waiting(connection, kind)
        return start(connection, queue.add_job(connection, kind, request))


def _is_busy(connection: Connection) -> bool:
    return any(job.state != State.WAITING for job in queue.unfinished_jobs(connection))


def _perform(
    project: Project, job: Job, work: Callable[[Shift], Message | None], progress: Progress
) -> Ending:
    ending = Ending(State.CANCELLED, None)
    try:
        with open_project(project.location, PATIENT_LOCK_SECONDS) as patient:
            ending = Shift(job, Shelf(patient), progress).perform(work)
    finally:
        # A job that cannot be closed ends with this process.
        with suppress(StoreError), project.write() as connection:
            queue.finish(connection, job, this_process(), *ending)
    return ending
