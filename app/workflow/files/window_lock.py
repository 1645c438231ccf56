"""Allow only one window for each project file.

A second window would show stale labels, and share the first one's undo history.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Self

from cner.store.faults import read_only
from cner.store.location import Location
from cner_model.text import CnerError


class AlreadyOpenError(CnerError):
    """The project is open in another window."""


class WindowLock:
    """An exclusive SQLite lock on an empty file beside the project.

    It works on every platform, and the system releases it if its process dies.
    """

    def __init__(self, project: Path) -> None:
        self._path = project.with_name(f"{project.name}.lock")
        try:
            self._connection = sqlite3.connect(self._path, timeout=0, check_same_thread=False)
        except sqlite3.OperationalError:
            raise read_only(Location.parse(project)) from None
        try:
            self._connection.execute("PRAGMA journal_mode = OFF")
            self._connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            self._connection.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise read_only(Location.parse(project)) from None
            raise AlreadyOpenError(
                "{project} is open in another window. Use that window, or close it first. "
                "For several people at once, use packs or a shared server.",
                project=project,
            ) from None

    def release(self) -> None:
        self._connection.close()
        with suppress(OSError):
            self._path.unlink()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()
