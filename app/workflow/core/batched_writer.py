"""Write much in many short transactions, so that an annotator never waits for long."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy import Connection

from app.workflow.core.project import Project

Item = TypeVar("Item")

_WORK_SECONDS = 0.008
"""With the commit, which takes about as long however little it holds, a turn is some 20 ms."""
_REST_PER_TURN = 2.0
_LONGEST_REST_SECONDS = 0.25
_FEWEST_ROWS, _MOST_ROWS = 100, 900


class PacedWriter:
    """`check` runs first in each transaction, and raises to stop the work."""

    def __init__(self, project: Project, check: Callable[[Connection], None] | None = None) -> None:
        self.project = project
        self._check = check
        self._rested_at = 0.0
        self._rows = _FEWEST_ROWS

    @contextmanager
    def write(self) -> Iterator[Connection]:
        # SQLite has no line of waiting writers: they only get in if they find the lock free.
        time.sleep(max(0.0, self._rested_at - time.monotonic()))
        with self.project.write() as connection:
            began = time.monotonic()
            if self._check:
                self._check(connection)
            yield connection
        rest = min(_REST_PER_TURN * (time.monotonic() - began), _LONGEST_REST_SECONDS)
        self._rested_at = time.monotonic() + rest

    def write_in_batches(
        self, items: Sequence[Item], write: Callable[[Connection, Sequence[Item]], object]
    ) -> None:
        """Write the items, as many in each transaction as this machine manages in a turn."""
        done = 0
        while done < len(items):
            chunk = items[done : done + self._rows]
            with self.write() as connection:
                began = time.perf_counter()
                write(connection, chunk)
                took = time.perf_counter() - began
            done += len(chunk)
            if len(chunk) == self._rows:
                factor = min(1.5, _WORK_SECONDS / took)
                self._rows = max(_FEWEST_ROWS, min(_MOST_ROWS, round(self._rows * factor)))
