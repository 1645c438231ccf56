"""One job while it runs: its progress, its heartbeat, and how it ends."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from app.worker.shelf import Shelf
from app.workflow.safety.error_log import log_failure
from app.workflow.training import jobs
from app.workflow.training.holders import this_process
from app.workflow.training.jobs import Job, State
from app.workflow.training.pacing import PacedWriter
from cner_model.text import Cancelled, CnerError, Message, Progress
from db.faults import StoreError

_LISTEN_SECONDS = 0.25
_REPORT_SECONDS = 1.0
_ALLOCATION_FAILURES = ("out of memory", "not enough memory", "can't allocate memory", "bad_alloc")


class Ending(NamedTuple):
    state: State
    message: Message | None


class Shift:
    """Every write goes through `writer`, which stops a job that is no longer this holder's."""

    def __init__(self, job: Job, shelf: Shelf, watcher: Progress) -> None:
        self.job = job
        self.shelf = shelf
        self.project = shelf.project
        self.writer = PacedWriter(self.project, self._check)
        self._holder = this_process()
        self._watcher = watcher
        self._step = (Message("Starting"), 0, 0)
        self._is_stopped = False
        self._is_over = threading.Event()

    def progress(self, stage: Message, done: int, total: int) -> None:
        if self._is_stopped:
            raise Cancelled
        self._step = stage, done, total
        self._watcher(stage, done, total)

    def perform(self, work: Callable[["Shift"], Message | None]) -> Ending:
        heart = threading.Thread(target=self._beat, daemon=True)
        heart.start()
        try:
            return Ending(State.DONE, work(self))
        except Cancelled:
            return Ending(State.CANCELLED, None)
        except Exception as error:
            return Ending(State.FAILED, _explained(error))
        finally:
            self._is_over.set()

    def _check(self, connection: Connection) -> None:
        if not jobs.may_go_on(connection, self.job, self._holder):
            self._is_stopped = True
            raise Cancelled

    def _beat(self) -> None:
        reported, reported_at = None, -_REPORT_SECONDS
        while not self._is_over.wait(_LISTEN_SECONDS):
            # The work itself meets a lasting fault, and a passing one must not end it.
            with suppress(StoreError, Cancelled):
                with self.project.read() as connection:
                    self._check(connection)
                step = self._step
                pause = jobs.CLAIM_SECONDS / 4 if step is reported else _REPORT_SECONDS
                if time.monotonic() >= reported_at + pause:
                    with self.project.write() as connection:
                        jobs.report(connection, self.job, self._holder, *step)
                    reported, reported_at = step, time.monotonic()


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
