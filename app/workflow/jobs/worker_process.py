"""Start and stop the worker process."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from cner.store.location import Location

_EXIT_WAIT_SECONDS = 3.0
_RESTART_SECONDS = 10.0
THREAD_LIMITS = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS")


class WorkerProcess:
    """The window's handle on its worker process.

    The worker reads the project's address from its standard input, and exits when that closes. So
    no password shows in a process list, and a window that is killed leaves no worker behind.
    """

    def __init__(self, location: Location) -> None:
        self._location = location
        self._process: subprocess.Popen[bytes] | None = None
        self._started_at = 0.0

    @property
    def pid(self) -> int | None:
        """The worker's process id, or None if it is not running."""
        return self._process.pid if self._process and self._process.poll() is None else None

    def start(self) -> None:
        """Start the worker unless it is running, without waiting for it."""
        if self.pid:
            return
        self.stop()
        self._started_at = time.monotonic()
        self._process = subprocess.Popen(
            # -P keeps a stray app.py in the working directory from running.
            [sys.executable, "-P", "-m", "app.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            env=dict.fromkeys(THREAD_LIMITS, str(_spare_cores())) | dict(os.environ),
            # Ctrl+C in the window's terminal must not look like a crash of the worker.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.write(os.fsencode(self._location.with_password()) + b"\0")

    def keep_running(self) -> None:
        """Restart the worker if it has died, at most every ten seconds. Call it regularly."""
        if self._process and time.monotonic() > self._started_at + _RESTART_SECONDS:
            self.start()

    def stop(self) -> None:
        """Stop the worker. A job that it was running goes back to the queue."""
        process, self._process = self._process, None
        if process is None:
            return
        assert process.stdin
        process.stdin.close()
        try:
            process.wait(_EXIT_WAIT_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _spare_cores() -> int:
    """Return how many cores the worker may use, leaving one for the window."""
    return max(1, (psutil.cpu_count(logical=False) or 1) - 1)
