"""Run one job: report its progress, renew its claim, and turn errors into its result."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from app.worker.model_cache import ModelCache
from app.workflow.core.batched_writer import PacedWriter
from app.workflow.core.processes import this_process
from app.workflow.files.error_log import log_failure
from app.workflow.jobs import queue
from app.workflow.jobs.queue import Job, JobState
from cner.store.faults import StoreError
from cner_model.text import Cancelled, CnerError, Message, Progress

_CHECK_SECONDS = 0.25
_REPORT_SECONDS = 1.0
_HEARTBEAT_SECONDS = queue.CLAIM_SECONDS / 4
_ALLOCATION_FAILURES = ("out of memory", "not enough memory", "can't allocate memory", "bad_alloc")


class JobResult(NamedTuple):
    """The state in which a job ended, and its outcome or error."""

    state: JobState
    message: Message | None


class JobContext:
    """What a running job uses to read, write and report progress.

    Every write goes through `writer`, which raises `Cancelled` once the job is cancelled or lost.
    """

    def __init__(
        self, job: Job, model_cache: ModelCache, watcher: Progress, *, in_foreground: bool = False
    ) -> None:
        self.in_foreground = in_foreground
        """True if someone is waiting for the job, so that it does not stop for other jobs."""
        self.job = job
        self.model_cache = model_cache
        self.project = model_cache.project
        self.writer = PacedWriter(self.project, self._check)
        self._owner = this_process()
        self._watcher = watcher
        self._step = (Message("Starting"), 0, 0)
        self._reported = self._step
        self._checked_at = self._reported_at = time.monotonic()
        self._is_over = threading.Event()

    def progress(self, stage: Message, done: int, total: int) -> None:
        """Report progress, and raise `Cancelled` if the job should stop.

        Never call it inside a transaction. It writes from the working thread, because a second
        thread could be stalled by native code while it holds the project's lock.
        """
        self._step = stage, done, total
        self._watcher(stage, done, total)
        if time.monotonic() < self._checked_at + _CHECK_SECONDS:
            return
        # A brief database error must not end the job. A lasting one will fail its next write.
        with suppress(StoreError):
            with self.project.read() as connection:
                self._check(connection)
            is_new_stage = stage.template != self._reported[0].template
            if is_new_stage or time.monotonic() > self._reported_at + _REPORT_SECONDS:
                self._report()
        self._checked_at = time.monotonic()

    def perform(self, work: Callable[["JobContext"], Message | None]) -> JobResult:
        """Call `work` and return how it ended. An exception becomes a failed result."""
        threading.Thread(target=self._keep_claim, daemon=True).start()
        try:
            return JobResult(JobState.DONE, work(self))
        except Cancelled:
            return JobResult(JobState.CANCELLED, None)
        except Exception as error:
            return JobResult(JobState.FAILED, _explained(error))
        finally:
            self._is_over.set()

    def _check(self, connection: Connection) -> None:
        if not queue.may_continue(connection, self.job, self._owner):
            raise Cancelled

    def _report(self) -> None:
        step = self._step
        with self.project.write() as connection:
            queue.report(connection, self.job, self._owner, *step)
        self._reported, self._reported_at = step, time.monotonic()

    def _keep_claim(self) -> None:
        """Keep the claim through a long step that reports no progress."""
        while not self._is_over.wait(_HEARTBEAT_SECONDS):
            if time.monotonic() > self._reported_at + _HEARTBEAT_SECONDS:
                with suppress(StoreError):
                    self._report()


def _explained(error: Exception) -> Message:
    """Return the message for a failed job.

    The text of an unexpected error is never included, because it may quote a record.
    """
    if isinstance(error, CnerError):
        return error.message
    if _is_out_of_memory(error):
        return Message(
            "The model ran out of memory, and the current one stays in use. Close other programs "
            "and retrain, or choose the smaller model “crf”."
        )
    return Message(
        "The worker met an unexpected error ({kind}), and the current model stays in use. "
        "Details, without record text, are in {log}.",
        kind=type(error).__name__,
        log=log_failure(error),
    )


def _is_out_of_memory(error: BaseException) -> bool:
    # Torch reports a failed allocation as a RuntimeError.
    words = str(error).lower() if isinstance(error, RuntimeError) else ""
    return isinstance(error, MemoryError) or any(sign in words for sign in _ALLOCATION_FAILURES)
