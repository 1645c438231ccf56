"""Copy a project file while others may be writing to it."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
from sqlalchemy.exc import DBAPIError

from app.workflow.files.permissions import create_file, create_folders, take_permissions
from cner.store.database import LOCK_WAIT_SECONDS
from cner.store.faults import explain
from cner.store.location import Location, sqlite_uri
from cner_model.text import CnerError, Message, Progress

# Writers wait for one step at most: 4 MB.
_PAGES_A_STEP = 1024
# Each write by another starts the copy again. After this many it is taken in one step.
_RESTARTS = 3
_AT_ONCE = -1

_DRAFT = re.compile(r"\.(?P<target>.+)\.(?P<process>[0-9]{1,9})\.part(-journal)?")
# A USB stick keeps file times to two seconds.
_CLOCK_SLACK_SECONDS = 3.0


class _Overtaken(Exception):
    """Writers keep restarting the copy."""


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    """A bare connection to a file that exists, whatever its schema."""
    address = f"{sqlite_uri(path.resolve())}?mode=rw"
    try:
        with closing(sqlite3.connect(address, LOCK_WAIT_SECONDS, uri=True)) as connection:
            yield connection
    except sqlite3.Error as error:
        raise explain(DBAPIError(None, None, error), Location.parse(path)) or error from None


def is_sound(connection: sqlite3.Connection) -> bool:
    try:
        return bool(connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return False
        raise


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection, progress: Progress) -> None:
    """The target becomes the source as it was at one moment, in one transaction."""
    restarts, left = 0, float("inf")

    def watch(status: int, remaining: int, total: int) -> None:
        nonlocal restarts, left
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            # Python would wait for ever.
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = status
            raise error
        if status != sqlite3.SQLITE_OK:
            return
        restarts += remaining >= left
        left = remaining
        if restarts > _RESTARTS:
            raise _Overtaken
        progress(Message("Copying the project"), total - remaining, total)

    try:
        source.backup(target, pages=_PAGES_A_STEP, progress=watch)
    except _Overtaken:
        source.backup(target, pages=_AT_ONCE, progress=watch)


@contextmanager
def appearing_whole(target: Path, like: Path | None = None) -> Iterator[Path]:
    """Give an empty file that takes the target's place once it is written and on the disk.

    A target that exists keeps its permissions. A new one, and any new folder, is no more readable
    than the file `like`; without one, it is for its owner alone.
    """
    with scratch_file(target, None if target.exists() else like, folder_like=like) as draft:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            take_permissions(draft, target)
        draft.replace(target)


@contextmanager
def scratch_file(
    target: Path, like: Path | None, folder_like: Path | None = None
) -> Iterator[Path]:
    """Give an empty hidden file beside the target, and delete it afterwards."""
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        create_folders(target.parent, folder_like or like)
        _remove_abandoned_drafts(target)
        draft.unlink(missing_ok=True)
        create_file(draft, like)
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CnerError(
            "{file} cannot be written: {cause}. Nothing was changed. Check that the folder can be "
            "written to and that its disk has room.",
            file=target,
            cause=error.strerror,
        ) from None


def _remove_abandoned_drafts(target: Path) -> None:
    """Delete what killed runs have left in the target's folder, since it holds record text."""
    for path in target.parent.glob(".*.part*"):
        named = _DRAFT.fullmatch(path.name)
        if named and (named["target"] == target.name or named["target"].endswith(".cner")):
            # Windows refuses while another program has the file open; the next run tries again.
            with suppress(OSError):
                if not _has_run_since(int(named["process"]), path.stat().st_mtime):
                    path.unlink()


def _has_run_since(process_id: int, written_at: float) -> bool:
    """A process that began after the file was written has only inherited its author's number."""
    try:
        process = psutil.Process(process_id)
        return process.status() != psutil.STATUS_ZOMBIE and (
            process.create_time() < written_at + _CLOCK_SLACK_SECONDS
        )
    except psutil.Error as error:
        return isinstance(error, psutil.AccessDenied)
