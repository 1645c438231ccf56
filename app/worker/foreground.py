"""Run a job in this process while someone waits for it, as the commands do."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress

from sqlalchemy import Connection

from app.worker.job_context import JobContext, JobResult
from app.worker.model_cache import ModelCache
from app.worker.service import POLL_SECONDS, WORKER_LOCK_WAIT_SECONDS, start
from app.worker.tasks import TASKS
from app.workflow.core.processes import this_process
from app.workflow.core.project import Project, open_project
from app.workflow.jobs import queue
from app.workflow.jobs.queue import Job, JobKind, JobState
from app.workflow.models.registry import model_versions
from app.workflow.models.tasks import ENTITY_TASK, LAYER_TASKS, of_layer
from app.workflow.training.layer_triggers import trainable_layers
from cner.store.faults import StoreError
from cner_model.tagger import TrainConfig
from cner_model.text import CnerError, Message, Progress, no_progress


def train_now(
    project: Project,
    config: TrainConfig | None = None,
    progress: Progress = no_progress,
    task: str = ENTITY_TASK,
) -> Message:
    """Train a model, update every suggestion from it, and return the outcome.

    If another job is running, it waits for that one first.
    """

    def work(context: JobContext) -> Message:
        outcome = TASKS[task].train(context, config)
        TASKS[task].refresh(context)
        return outcome

    while (job := _start_if_free(project, JobKind.TRAIN, {}, task)) is None:
        progress(Message("Waiting for another job to finish"), 0, 0)
        time.sleep(POLL_SECONDS / 5)
    state, message = _perform(project, job, work, progress)
    if state != JobState.DONE or message is None:
        raise CnerError(message or Message("Cancelled. The current model stays in use."))
    return message


def train_layers_now(
    project: Project,
    config: TrainConfig | None = None,
    tasks: Collection[str] = (),
    progress: Progress = no_progress,
) -> Iterator[Message]:
    """Train these tasks, or else all that have confirmed work, and yield what there is to tell."""
    known = [ENTITY_TASK, *LAYER_TASKS]
    if unknown := sorted(set(tasks) - set(known)):
        raise CnerError(
            "There is no layer “{name}”. Choose one of: {known}.",
            name=unknown[0],
            known=", ".join(known),
        )
    with project.read() as connection:
        tasks = tasks or [ENTITY_TASK, *trainable_layers(connection)]
    for task in filter(tasks.__contains__, known):
        yield train_now(project, config, progress, task)
        with project.read() as connection:
            on_test = model_versions(connection, task=task)[-1].evaluations.get("test")
        if on_test and task == ENTITY_TASK:
            yield Message("Test: {score}.", score=on_test.summary)
        elif on_test:
            yield of_layer(
                LAYER_TASKS[task], Message("Test: {score}.", score=on_test.layer_summary)
            )
    if warning := refresh_now(project, progress):
        yield warning


def refresh_now(project: Project, progress: Progress = no_progress) -> Message | None:
    """Update the suggestions and the queue, if that is due and no other job is running.

    An error is returned as a message rather than raised.
    """
    try:
        with project.read() as connection:
            request = TASKS[ENTITY_TASK].due_refresh(connection, ENTITY_TASK)
        job = _start_if_free(project, JobKind.REFRESH, request, ENTITY_TASK) if request else None
    except StoreError as error:
        return error.message
    return _perform(project, job, TASKS[job.task].refresh, progress).message if job else None


def _start_if_free(
    project: Project, kind: JobKind, request: Mapping[str, object], task: str
) -> Job | None:
    with project.read() as connection:
        if _is_busy(connection):
            return None
    with project.write() as connection:
        if _is_busy(connection):
            return None
        return start(connection, queue.add_job(connection, kind, request, task))


def _is_busy(connection: Connection) -> bool:
    return any(job.state != JobState.WAITING for job in queue.unfinished_jobs(connection))


def _perform(
    project: Project, job: Job, work: Callable[[JobContext], Message | None], progress: Progress
) -> JobResult:
    result = JobResult(JobState.CANCELLED, None)
    try:
        with open_project(project.location, WORKER_LOCK_WAIT_SECONDS) as for_job:
            result = JobContext(job, ModelCache(for_job), progress, in_foreground=True).perform(
                work
            )
    finally:
        # If the result cannot be stored, the job counts as failed once this process exits.
        with suppress(StoreError), project.write() as connection:
            queue.finish(connection, job, this_process(), *result)
    return result
