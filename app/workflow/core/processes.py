"""Name the process that holds a job, and tell whether it still lives."""

import platform
from functools import cache

import psutil

_CLOCK_SLACK_SECONDS = 5.0


@cache
def this_process() -> str:
    """Worked out once: a laptop's name and clock can change while it trains."""
    process = psutil.Process()
    return f"{process.pid} {process.create_time():.0f} {platform.node()}"


def is_alive(owner: str, expired: bool) -> bool:
    """A process on this machine is looked up, so its job is free the moment that it dies."""
    pid, started, machine = owner.split(" ", 2)
    if machine != platform.node():
        return not expired
    try:
        process = psutil.Process(int(pid))
        # The start time tells it from a later process with its number, but moves with the clock.
        is_same = abs(process.create_time() - float(started)) < _CLOCK_SLACK_SECONDS
        return process.status() != psutil.STATUS_ZOMBIE and (is_same or not expired)
    except psutil.NoSuchProcess:
        return False
    except psutil.AccessDenied:
        return not expired
