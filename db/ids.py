"""Make ids that stay unique when rows are copied between project files."""

import itertools
import secrets
import time

_PROCESS = secrets.token_hex(7)
_counter = itertools.count()


def new_id_prefix() -> str:
    """Return a prefix for the ids of many rows. Seven more hexadecimal digits complete each id."""
    return f"{time.time_ns() // 1_000_000:011x}{secrets.token_hex(7)}"


def new_id() -> str:
    """Return a new id. Ids are ordered by time, so that bulk inserts append to an index."""
    return f"{time.time_ns() // 1_000_000:011x}{_PROCESS}{next(_counter) % 16**7:07x}"
