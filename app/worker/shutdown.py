"""End the worker's process from a second thread, whatever the working thread is doing."""

import os
import signal
import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue

_CLEANUP_SECONDS = 10.0


def exit_after(wait: Callable[[], object], cleanups: Sequence[Callable[[], None]]) -> None:
    """Start a thread that calls `wait`, runs the cleanups and ends the process.

    Cleanups may still be added to the sequence while the thread waits.
    """

    def leave() -> None:
        wait()
        threading.Timer(_CLEANUP_SECONDS, os._exit, [0]).start()
        for cleanup in cleanups:
            cleanup()
        os._exit(0)

    threading.Thread(target=leave, daemon=True).start()


def exit_on_signal(cleanup: Callable[[], None]) -> None:
    """Run the cleanup and end the process on SIGINT or SIGTERM.

    Raising from the handler is unreliable: a database driver may wrap the exception, and a
    finaliser ignores it.
    """
    received: SimpleQueue[int] = SimpleQueue()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda caught, _frame: received.put(caught))
    exit_after(received.get, [cleanup])
