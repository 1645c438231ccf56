"""Identify the process that owns a job or an import, and check whether it is still running."""

import platform
from functools import cache

import psutil

_CLOCK_SLACK_SECONDS = 5.0


@cache
def this_process() -> str:
    """Return this process's number, start time and machine name as one string.

    It is cached, because a laptop's name and clock can change during training.
    """
    process = psutil.Process()
    return f"{process.pid} {process.create_time():.0f} {platform.node()}"


def is_alive(owner: str, expired: bool) -> bool:
    """Return whether the process that `this_process` called `owner` is still running.

    A process on this machine is looked up, so its job is free as soon as it dies. One on another
    machine counts as running until its claim has expired.
    """
    pid, started, machine = owner.split(" ", 2)
    if machine != platform.node():
        return not expired
    try:
        process = psutil.Process(int(pid))
        # The start time detects a reused process number, but it moves when the clock is set.
        is_same = abs(process.create_time() - float(started)) < _CLOCK_SLACK_SECONDS
        return process.status() != psutil.STATUS_ZOMBIE and (is_same or not expired)
    except psutil.NoSuchProcess:
        return False
    except psutil.AccessDenied:
        return not expired
