"""Write many rows in short transactions, so that an annotator never waits for long."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from sqlalchemy import Connection

from app.workflow.core.project import Project

Item = TypeVar("Item")

_WORK_SECONDS = 0.008
"""The time to spend writing in each transaction. With the commit, one takes about 20 ms."""
_PAUSE_FACTOR = 2.0
_LONGEST_PAUSE_SECONDS = 0.25
_FEWEST_ROWS, _MOST_ROWS = 100, 900


class PacedWriter:
    """Runs write transactions with pauses between them, so that other writers get the lock.

    `check` runs first in each transaction, and raises an error to stop the work.
    """

    def __init__(self, project: Project, check: Callable[[Connection], None] | None = None) -> None:
        self.project = project
        self._check = check
        self._pause_ends_at = 0.0
        self._rows = _FEWEST_ROWS

    @contextmanager
    def write(self) -> Iterator[Connection]:
        # SQLite does not queue waiting writers: they get in only if they find the lock free.
        time.sleep(max(0.0, self._pause_ends_at - time.monotonic()))
        with self.project.write() as connection:
            began = time.monotonic()
            if self._check:
                self._check(connection)
            yield connection
        pause = min(_PAUSE_FACTOR * (time.monotonic() - began), _LONGEST_PAUSE_SECONDS)
        self._pause_ends_at = time.monotonic() + pause

    def write_in_batches(
        self, items: Iterable[Item], write: Callable[[Connection, Sequence[Item]], object]
    ) -> None:
        """Write the items in batches whose size adapts to the speed of this machine.

        They are taken between transactions, so the time to compute them counts towards the pauses.
        """
        remaining = iter(items)
        while chunk := list(islice(remaining, self._rows)):
            with self.write() as connection:
                began = time.perf_counter()
                write(connection, chunk)
                took = time.perf_counter() - began
            if len(chunk) == self._rows:
                factor = min(1.5, _WORK_SECONDS / took)
                self._rows = max(_FEWEST_ROWS, min(_MOST_ROWS, round(self._rows * factor)))
