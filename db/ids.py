"""Ids that stay unique when rows travel between project files."""

import itertools
import secrets
import time

_PROCESS = secrets.token_hex(7)
_counter = itertools.count()


def new_id_prefix() -> str:
    """Make a start for the ids of many rows. Seven more hexadecimal digits complete each."""
    return f"{time.time_ns() // 1_000_000:011x}{secrets.token_hex(7)}"


def new_id() -> str:
    """Ordered by time, so that bulk inserts append to an index instead of scattering over it."""
    return f"{time.time_ns() // 1_000_000:011x}{_PROCESS}{next(_counter) % 16**7:07x}"
