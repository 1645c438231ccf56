"""Write a file or a folder so that it appears whole, and replaces only an earlier export."""

import os
import platform
import secrets
import shutil
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from app.formats.written_files import (
    SCRATCH_PREFIX,
    files_in,
    foreign_file,
    is_system_file,
    remember,
)
from cner_model.text import CnerError

_THIS_MACHINE = f"{SCRATCH_PREFIX}{zlib.crc32(platform.node().encode()):08x}-"
_scratch_in_use: set[Path] = set()


class OutputExistsError(CnerError):
    """Writing would replace an earlier export, and that was not asked for."""


@dataclass(frozen=True, slots=True)
class Output:
    path: Path
    """Where to write: an empty folder, or a file that is not there yet."""
    leftovers: list[Path] = field(default_factory=list)
    """Afterwards, the scratch folders that may hold text and could not be removed."""


@contextmanager
def replacing(out: Path, *, is_file: bool, overwrite: bool) -> Iterator[Output]:
    """Give a place to write to, which takes the name OUT when the block ends without an error."""
    try:
        target = Path(os.path.realpath(out))
        check_output(target, is_file=is_file, overwrite=overwrite)
        # On OUT's own disk, so that publishing is a rename.
        home = target if _stays_in_place(target) else next(filter(Path.exists, target.parents))
        scratch = home / f"{_THIS_MACHINE}{os.getpid()}-{secrets.token_hex(4)}"
        output = Output(scratch / "new")
        _scratch_in_use.add(scratch)
        try:
            _remove_leftovers(home)
            scratch.mkdir(stat.S_IRWXU)
            if not is_file:
                output.path.mkdir()
            yield output
            check_output(target, is_file=is_file, overwrite=overwrite)
            _keep_permissions(output.path, target)
            _publish(output.path, target, scratch / "old")
            remember(target)
        finally:
            _scratch_in_use.discard(scratch)
            output.leftovers.extend(_remove_leftovers(home))
    except OSError as error:
        raise CnerError(
            "{out} cannot be written: {reason}. Nothing was exported. Check the free space and "
            "your permissions, and close the file in other programs.",
            out=out,
            reason=error.strerror or error,
        ) from error


def check_output(out: Path, *, is_file: bool, overwrite: bool) -> None:
    """Refuse an OUT that holds anything but an unchanged earlier export."""
    out = Path(os.path.realpath(out))
    if not out.exists():
        return
    if is_file and not out.is_file():
        raise CnerError("{out} is a folder, and this format is one file. Name a file.", out=out)
    if not is_file and not out.is_dir():
        raise CnerError("{out} is a file, and this format needs a folder. Name a folder.", out=out)
    if not (out.stat().st_size if is_file else any(files_in(out))):
        return
    if (foreign := foreign_file(out)) and is_file:
        raise CnerError(
            "{out} is not an earlier export, or has been changed since, so it was not replaced. "
            "Choose another name.",
            out=out,
        )
    if foreign:
        raise CnerError(
            "{out} holds {name}, which no export wrote there or which has been changed since, so "
            "nothing was replaced. Choose a new or empty folder.",
            out=out,
            name=foreign.relative_to(out),
        )
    if not overwrite:
        raise OutputExistsError(
            "{out} already exists. Choose another name, or replace it (--overwrite).", out=out
        )


def _stays_in_place(out: Path) -> bool:
    """Tell whether OUT is a drive or the terminal's folder, which cannot be swapped for another."""
    return out.is_dir() and (
        out.parent == out or out.stat().st_dev != out.parent.stat().st_dev or out == Path.cwd()
    )


def _remove_leftovers(home: Path) -> list[Path]:
    """Delete the scratch folders whose export has ended, and give those that remain."""
    remaining = []
    for folder in sorted(home.glob(f"{SCRATCH_PREFIX}*")):
        process_id = folder.name.removeprefix(_THIS_MACHINE).partition("-")[0]
        if not (folder.name.startswith(_THIS_MACHINE) and process_id.isdecimal()):
            # Another machine's export may still be running.
            remaining.append(folder)
        elif not _is_running(folder, int(process_id)):
            shutil.rmtree(folder, ignore_errors=True)
            remaining += [folder] * folder.exists()
    return remaining


def _is_running(scratch: Path, process_id: int) -> bool:
    if process_id == os.getpid():
        return scratch in _scratch_in_use
    with suppress(psutil.Error, OSError):
        # A process that began after the folder was made has only inherited the number.
        return psutil.Process(process_id).create_time() < scratch.stat().st_mtime + 3
    return False


def _keep_permissions(new: Path, out: Path) -> None:
    """Keep private what someone has made private. A USB stick has no permissions to keep."""
    if not out.exists():
        return
    with suppress(OSError):
        shutil.copymode(out, new)
        if not out.is_dir():
            return
        closed = 0
        for path in files_in(out):
            closed |= ~path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
        for path in new.rglob("*"):
            old = out / path.relative_to(new)
            if path.is_dir() and old.is_dir():
                shutil.copymode(old, path)
            elif path.is_file() and (mode := path.stat().st_mode) & closed:
                path.chmod(mode & ~closed)


def _publish(new: Path, out: Path, old: Path) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    if not out.is_dir():
        new.replace(out)
        return
    if _stays_in_place(out):
        old.mkdir()
        moves = [(one, old / one.name) for one in out.iterdir() if not is_system_file(one)]
        moves += [(one, out / one.name) for one in new.iterdir()]
    else:
        moves = [(out, old), (new, out)]
    done = []
    try:
        for source, destination in moves:
            source.rename(destination)
            done.append((source, destination))
    except BaseException:
        for source, destination in reversed(done):
            destination.rename(source)
        raise
