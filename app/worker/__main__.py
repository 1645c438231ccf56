"""The entry point of the window's worker, which `app.workflow.jobs.worker_process` starts."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from app.worker.shutdown import exit_after

COLLECTION_THRESHOLD = 100_000
"""The pool has hundreds of thousands of small objects, so frequent collections would be slow."""
_NICENESS = 10


def main() -> None:
    _lower_priority()
    gc.set_threshold(COLLECTION_THRESHOLD)
    # On Windows, loading a library stalls while a thread is reading standard input itself.
    parent_pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    address = _read_address(parent_pipe)
    cleanups: list[Callable[[], None]] = []
    exit_after(lambda: _wait_for_closing(parent_pipe), cleanups)

    from app.worker.service import WORKER_LOCK_WAIT_SECONDS, Service
    from app.workflow.core.project import open_project
    from app.workflow.files.error_log import log_failure
    from cner_model.text import CnerError

    try:
        service = Service(open_project(address, WORKER_LOCK_WAIT_SECONDS))
        cleanups.append(service.stop)
        service.run()
    except CnerError:
        # The window gets the same error, shows it, and starts another worker.
        sys.exit(1)
    except Exception as error:
        log_failure(error)
        sys.exit(1)


def _lower_priority() -> None:
    """Lower this process's priority, and have it killed before the window if memory runs out."""
    with suppress(psutil.Error):
        process = psutil.Process()
        process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(_NICENESS, process.nice())))
    if sys.platform == "linux":
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("500")


def _read_address(parent_pipe: int) -> str:
    received = b""
    while not received.endswith(b"\0"):
        received += os.read(parent_pipe, 4096) or sys.exit(0)
    return os.fsdecode(received[:-1])


def _wait_for_closing(parent_pipe: int) -> None:
    """Block until the parent closes the pipe or is killed."""
    with suppress(OSError):
        os.read(parent_pipe, 1)


if __name__ == "__main__":
    main()
