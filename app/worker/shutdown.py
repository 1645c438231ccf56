"""End a worker's process from a side thread, whatever its working thread is in the middle of."""

import os
import signal
import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue

_CLEANUP_SECONDS = 10.0


def exit_after(wait: Callable[[], object], cleanups: Sequence[Callable[[], None]]) -> None:
    """Returns at once. Farewells may still be added while it waits."""

    def leave() -> None:
        wait()
        threading.Timer(_CLEANUP_SECONDS, os._exit, [0]).start()
        for cleanup in cleanups:
            cleanup()
        os._exit(0)

    threading.Thread(target=leave, daemon=True).start()


def exit_on_signal(cleanup: Callable[[], None]) -> None:
    """Raising from the handler will not do: a driver mangles the error, a finaliser drops it."""
    received: SimpleQueue[int] = SimpleQueue()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda caught, _frame: received.put(caught))
    exit_after(received.get, [cleanup])
