"""One job while it runs: its progress, its claim, and how it ends."""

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

_LISTEN_SECONDS = 0.25
_REPORT_SECONDS = 1.0
_SILENCE_SECONDS = queue.CLAIM_SECONDS / 4
_ALLOCATION_FAILURES = ("out of memory", "not enough memory", "can't allocate memory", "bad_alloc")


class JobResult(NamedTuple):
    state: JobState
    message: Message | None


class JobContext:
    """Every write goes through `writer`, which stops a job that is no longer this owner's."""

    def __init__(
        self, job: Job, model_cache: ModelCache, watcher: Progress, *, in_foreground: bool = False
    ) -> None:
        self.in_foreground = in_foreground
        """Someone waits for the job, so it does not give way to others."""
        self.job = job
        self.model_cache = model_cache
        self.project = model_cache.project
        self.writer = PacedWriter(self.project, self._check)
        self._owner = this_process()
        self._watcher = watcher
        self._step = (Message("Starting"), 0, 0)
        self._reported = self._step
        self._listened_at = self._reported_at = time.monotonic()
        self._is_over = threading.Event()

    def progress(self, stage: Message, done: int, total: int) -> None:
        """Never call it inside a transaction.

        It reports from the working thread, because another would hold the project's lock for
        as long as native code kept it from running.
        """
        self._step = stage, done, total
        self._watcher(stage, done, total)
        if time.monotonic() < self._listened_at + _LISTEN_SECONDS:
            return
        # The work itself meets a lasting fault, and a passing one must not end it.
        with suppress(StoreError):
            with self.project.read() as connection:
                self._check(connection)
            is_news = stage.template != self._reported[0].template
            if is_news or time.monotonic() > self._reported_at + _REPORT_SECONDS:
                self._report()
        self._listened_at = time.monotonic()

    def perform(self, work: Callable[["JobContext"], Message | None]) -> JobResult:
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
        while not self._is_over.wait(_SILENCE_SECONDS):
            if time.monotonic() > self._reported_at + _SILENCE_SECONDS:
                with suppress(StoreError):
                    self._report()


def _explained(error: Exception) -> Message:
    """Never an unexpected error's own words, which may quote a record."""
    if isinstance(error, CnerError):
        return error.message
    if _is_out_of_memory(error):
        return Message(
            "The model ran out of memory, and the current one keeps serving. Close other programs "
            "and retrain, or choose the smaller model “crf”."
        )
    return Message(
        "The worker met an unexpected error ({kind}), and the current model keeps serving. "
        "Details, without record text, are in {log}.",
        kind=type(error).__name__,
        log=log_failure(error),
    )


def _is_out_of_memory(error: BaseException) -> bool:
    # Torch reports a failed allocation as a RuntimeError.
    words = str(error).lower() if isinstance(error, RuntimeError) else ""
    return isinstance(error, MemoryError) or any(sign in words for sign in _ALLOCATION_FAILURES)
