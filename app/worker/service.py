"""The worker's main loop, which claims jobs and runs them."""

import time
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Connection, func, select

from app.worker.job_context import JobContext, JobResult
from app.worker.jobs.find_label_errors import find_disagreements
from app.worker.jobs.read_ahead import read_ahead
from app.worker.model_cache import ModelCache
from app.worker.tasks import TASKS
from app.workflow.core.clock import shared_time
from app.workflow.core.processes import this_process
from app.workflow.core.project import Project
from app.workflow.core.running_import import RunningImport
from app.workflow.import_export.staging import discard_interrupted_import
from app.workflow.jobs import queue
from app.workflow.jobs.queue import Job, JobKind, JobState
from app.workflow.models.active import active_model, active_revision
from app.workflow.models.tasks import ENTITY_TASK
from app.workflow.training.preferences import RETRAIN_EVERY
from cner.store.faults import StoreError
from cner.store.settings import Setting
from cner_model.text import Message, no_progress
from db.tables.history import events

WORKER_LOCK_WAIT_SECONDS = 600.0
"""How long the worker waits for a lock. A long import must not make it lose a trained model."""
POLL_SECONDS = 0.5
_FULL_CHECK_SECONDS = 30.0
_RETRY_SECONDS = 2.0
_SLEEP_PER_CHECK_TIME = 100

_DEDICATED_UNTIL = Setting("dedicated_worker_until", 0.0)


class Service:
    """Claims and runs a project's jobs, one at a time.

    While a `dedicated` service is running, the windows' own workers leave all jobs to it.
    """

    def __init__(
        self,
        project: Project,
        *,
        dedicated: bool = False,
        notify: Callable[[Message], object] = lambda message: None,
    ) -> None:
        self._project = project
        self._dedicated = dedicated
        self._notify = notify
        self._model_cache = ModelCache(project)
        self._unrecorded: tuple[Job, JobResult] | None = None
        self._last_idle_state: object = None
        self._is_stopping = False

    def run(self) -> None:
        """Run jobs for ever, retrying after a lost connection, a full disk or a locked file."""
        last_fault = ""
        while True:
            try:
                if last_fault:
                    self.recover()
                began = time.monotonic()
                if not self.step():
                    # In a large project, looking for work holds up commits for a moment.
                    pause = _SLEEP_PER_CHECK_TIME * (time.monotonic() - began)
                    time.sleep(min(max(POLL_SECONDS, pause), _RETRY_SECONDS))
                last_fault = ""
            except StoreError as error:
                if error.message.template != last_fault:
                    self._notify(error.message)
                last_fault = error.message.template
                time.sleep(_RETRY_SECONDS)

    def recover(self) -> None:
        """Store the last job's result, and release any job that this process still owns.

        After a database error, a claim may have been stored although it seemed to fail.
        """
        self._record_result()
        with self._project.write() as connection:
            queue.release(connection, this_process())

    def step(self) -> bool:
        """Run one job if there is one, and return whether there was."""
        discard_interrupted_import(self._project)
        job = self._claim()
        if job:
            result = JobContext(job, self._model_cache, no_progress).perform(_run_job)
            self._unrecorded, self._last_idle_state = (job, result), None
            if result.message:
                self._notify(result.message)
            self._record_result()
        return job is not None

    def stop(self) -> None:
        """Stop claiming jobs, and put the running one back. Call it from another thread."""
        self._is_stopping = True
        with suppress(StoreError):
            self.recover()
            if self._dedicated:
                with self._project.write() as connection:
                    _DEDICATED_UNTIL.set(connection, 0.0)

    def _record_result(self) -> None:
        if unrecorded := self._unrecorded:
            job, result = unrecorded
            with self._project.write() as connection:
                queue.finish(connection, job, this_process(), *result)
                self._renew_presence(connection)
            self._unrecorded = None

    def _claim(self) -> Job | None:
        with self._project.read() as connection:
            left = _DEDICATED_UNTIL.get(connection) - shared_time(connection)
            is_needed = self._dedicated or left < 0
            is_wanted = is_needed and self._has_work(connection)
        if not is_wanted and not (self._dedicated and left < queue.CLAIM_SECONDS / 2):
            return None
        with self._project.write() as connection:
            self._renew_presence(connection)
            job = None if self._is_stopping else _next_job(connection)
            return job and start(connection, job)

    def _has_work(self, connection: Connection) -> bool:
        if unfinished := queue.unfinished_jobs(connection):
            self._last_idle_state = None
            return unfinished[0].state == JobState.WAITING
        # Counting past an import's hidden rows would keep annotators waiting for a second or more.
        if RunningImport.read(connection):
            return False
        # Counting sentences is slow, so it is done only when one of these has changed.
        signs = (
            connection.scalar(select(func.max(events.c.number))),
            active_revision(connection),
            RETRAIN_EVERY.get(connection),
            time.monotonic() // _FULL_CHECK_SECONDS,
        )
        if signs == self._last_idle_state:
            return False
        is_due = any(
            task.is_retrain_due(connection, name) or task.due_refresh(connection, name)
            for name, task in TASKS.items()
        )
        self._last_idle_state = None if is_due else signs
        return is_due

    def _renew_presence(self, connection: Connection) -> None:
        if self._dedicated and not self._is_stopping:
            _DEDICATED_UNTIL.set(connection, shared_time(connection) + queue.CLAIM_SECONDS)


def start(connection: Connection, job: Job) -> Job:
    """Claim the job for this process. A retrain also restarts the count towards the next one."""
    if job.kind == JobKind.TRAIN:
        TASKS[job.task].note_retrain(connection, job.task)
    return queue.claim(connection, job, this_process())


def _run_job(context: JobContext) -> Message | None:
    match context.job.kind:
        case JobKind.TRAIN:
            return TASKS[context.job.task].train(context, None)
        case JobKind.REFRESH:
            return TASKS[context.job.task].refresh(context)
        case JobKind.REVIEW:
            find_disagreements(context.project, context.progress)
        case JobKind.READ_AHEAD:
            read_ahead(context)
    return None


def _next_job(connection: Connection) -> Job | None:
    """Return the job to run next, and add a retrain or a refresh if one is due."""
    unfinished = queue.unfinished_jobs(connection)
    if unfinished and unfinished[0].state != JobState.WAITING:
        return None
    if RunningImport.read(connection):
        return next(iter(unfinished), None)
    # Without a model a refresh is quick, and the first training would leave the queue unranked.
    if not active_model(connection).model_id and (job := _add_refresh(connection, ENTITY_TASK)):
        return job
    if unfinished:
        return unfinished[0]
    for name, task in TASKS.items():
        if task.is_retrain_due(connection, name):
            return queue.add_job(connection, JobKind.TRAIN, {}, name)
    return next(filter(None, (_add_refresh(connection, name) for name in TASKS)), None)


def _add_refresh(connection: Connection, task: str) -> Job | None:
    request = TASKS[task].due_refresh(connection, task)
    return queue.add_job(connection, JobKind.REFRESH, request, task) if request else None
