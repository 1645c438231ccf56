"""Write a file or a folder under a hidden name and then rename it, so that it appears whole."""

import os
import platform
import secrets
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from app.disk.permissions import Access, create_file, create_folders, take_permissions
from cner_model.text import CnerError

SCRATCH_PREFIX = ".cner-"
_THIS_MACHINE = f"{SCRATCH_PREFIX}part-{zlib.crc32(platform.node().encode()):08x}-"
_SYSTEM_FILES = (".DS_Store", "Thumbs.db", "desktop.ini", ".stats_cache")
_CLOCK_SLACK_SECONDS = 3.0
"""A USB stick keeps file times to two seconds."""

_in_use: set[Path] = set()


@contextmanager
def atomic_file(target: Path, access: Access = "private") -> Iterator[Path]:
    """Yield an empty file that takes the target's place once it is written and on the disk.

    A target that exists keeps its permissions. `access` decides those of a new one.
    """
    with scratch_folder(target, access) as scratch:
        temporary = scratch / f"new{target.suffix}"
        create_file(temporary, access)
        yield temporary
        with temporary.open("r+b") as file:
            os.fsync(file.fileno())
        take_permissions(temporary, target)
        temporary.replace(target)


@contextmanager
def atomic_folder(target: Path) -> Iterator[Path]:
    """Yield an empty folder that takes the target's place and permissions once it is filled."""
    with scratch_folder(target) as scratch:
        temporary, old = scratch / "new", scratch / "old"
        temporary.mkdir()
        yield temporary
        take_permissions(temporary, target)
        if _stays_in_place(target):
            old.mkdir()
            moves = [(one, old / one.name) for one in target.iterdir() if not is_system_file(one)]
            _rename_all(moves + [(one, target / one.name) for one in temporary.iterdir()])
        else:
            _rename_all([(target, old)] * target.exists() + [(temporary, target)])


@contextmanager
def scratch_folder(target: Path, access: Access = "usual") -> Iterator[Path]:
    """Yield a hidden folder beside the target, and delete it afterwards.

    It may hold record text, so those that killed processes have left there are deleted too.
    """
    scratch = _scratch_parent(target) / f"{_THIS_MACHINE}{os.getpid()}-{secrets.token_hex(4)}"
    _in_use.add(scratch)
    try:
        missing = [folder for folder in target.parents if not folder.exists()]
        try:
            create_folders(target.parent, access)
            remove_leftovers(target)
            # On Windows, files would keep a private folder's access list after they have left it.
            scratch.mkdir(0o777 if sys.platform == "win32" else 0o700)
            yield scratch
        finally:
            _in_use.discard(scratch)
            shutil.rmtree(scratch, ignore_errors=True)
            for folder in missing:
                # It is empty only if the writing failed.
                with suppress(OSError):
                    folder.rmdir()
    except OSError as error:
        raise CnerError(
            "{file} cannot be written: {cause}. Nothing was changed. Check the free space and "
            "your permissions, and close the file in other programs.",
            file=target,
            cause=error.strerror or error,
        ) from error


def remove_leftovers(target: Path) -> list[Path]:
    """Delete the abandoned scratch folders beside the target, and return those that remain."""
    remaining = []
    for folder in sorted(_scratch_parent(target).glob(f"{SCRATCH_PREFIX}*")):
        process_id = folder.name.removeprefix(_THIS_MACHINE).partition("-")[0]
        if not process_id.isdecimal():
            # Another machine may still be writing it.
            remaining.append(folder)
        elif not _is_in_use(folder, int(process_id)):
            shutil.rmtree(folder, ignore_errors=True)
            remaining += [folder] * folder.exists()
    return remaining


def is_system_file(path: Path) -> bool:
    """Return whether a file manager, brat or this module made the file for its own use."""
    return path.name in _SYSTEM_FILES or path.name.startswith(SCRATCH_PREFIX)


def _scratch_parent(target: Path) -> Path:
    return target if _stays_in_place(target) else target.parent


def _stays_in_place(target: Path) -> bool:
    """Return whether the folder is a mount point or the working directory, so cannot be renamed."""
    # `Path.is_mount` raises an error on Windows before Python 3.12.
    return target.is_dir() and (os.path.ismount(target) or target == Path.cwd())


def _is_in_use(scratch: Path, process_id: int) -> bool:
    if process_id == os.getpid():
        return scratch in _in_use
    try:
        process = psutil.Process(process_id)
        # A process that began after the folder was made has only reused the process id.
        is_older = process.create_time() < scratch.stat().st_mtime + _CLOCK_SLACK_SECONDS
        return is_older and process.status() != psutil.STATUS_ZOMBIE
    except (psutil.Error, OSError) as error:
        return isinstance(error, psutil.AccessDenied)


def _rename_all(moves: list[tuple[Path, Path]]) -> None:
    """Rename every pair of paths. If one rename fails, undo the earlier ones."""
    done = []
    try:
        for source, destination in moves:
            source.rename(destination)
            done.append((source, destination))
    except BaseException:
        for source, destination in reversed(done):
            destination.rename(source)
        raise
