"""Write records so that the output appears whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from app.formats.catalogue import WRITABLE, format_named
from app.formats.writing import Loss, Losses, WriteOptions, Writing
from cner_model.schemes import SCHEMES
from cner_model.text import CnerError, Label, Message, Record

_EXPORTED_SUFFIXES = (".txt", ".ann", ".conf", ".cner.json", ".icrc", ".conll")
_SYSTEM_FILES = (".DS_Store", "Thumbs.db", "desktop.ini", ".stats_cache")


class OutputExistsError(CnerError):
    """Writing would replace something, and that was not asked for."""


@dataclass(frozen=True, slots=True)
class Written:
    out: Path
    records: int
    entities: int
    splits: dict[str, int]
    losses: tuple[Loss, ...]
    caveats: tuple[Message, ...]

    def named(self, loss: Loss) -> list[str]:
        """The instances worth listing: none when they are simply all of the records."""
        return [] if loss.of_written and loss.count == self.records > 1 else loss.instances


def write_corpus(
    records: Iterable[Record],
    labels: Iterable[Label],
    out: Path,
    options: WriteOptions,
    losses: Losses | None = None,
) -> Written:
    """OUT is checked before the first record is asked for. `losses` may be added to meanwhile."""
    row = format_named(options.format)
    if row.write is None:
        raise CnerError(
            "{name} can be read but not written. Choose from: {names}.",
            name=row.name,
            names=", ".join(WRITABLE),
        )
    if options.scheme not in SCHEMES:
        raise CnerError(
            "There is no scheme “{name}”. Choose from: {names}.",
            name=options.scheme,
            names=", ".join(SCHEMES),
        )
    writing = Writing(options, labels, losses or Losses())
    try:
        target = Path(os.path.realpath(out))
        is_file = bool(row.suffix)
        _check(target, is_file, options.overwrite)
        with _staging(target) as staging:
            new = staging / "new"
            if not is_file:
                new.mkdir()
            row.write(records, new, writing)
            _check(target, is_file, options.overwrite)
            _publish(new, target, staging / "old")
    except OSError as error:
        raise CnerError(
            "{out} cannot be written: {reason}. Nothing was exported. Check the free space and "
            "your permissions, and close the file in other programs.",
            out=out,
            reason=error.strerror or error,
        ) from error
    return Written(
        out,
        writing.records,
        writing.entities,
        dict(writing.splits),
        tuple(writing.losses),
        tuple(writing.caveats),
    )


def _check(out: Path, is_file: bool, overwrite: bool) -> None:
    if not out.exists():
        return
    if is_file and not out.is_file():
        raise CnerError("{out} is a folder, and this format is one file. Name a file.", out=out)
    if not is_file and not out.is_dir():
        raise CnerError("{out} is a file, and this format needs a folder. Name a folder.", out=out)
    held = [out] if is_file else [one for one in out.iterdir() if not _is_system_file(one)]
    if not held or (is_file and not out.stat().st_size):
        return
    foreign = _foreign(out) if not is_file else None
    if foreign is not None:
        raise CnerError(
            "{out} holds {name}, which is no part of an export, so it is not replaced. "
            "Choose a new or empty folder.",
            out=out,
            name=foreign.name,
        )
    if not overwrite:
        raise OutputExistsError(
            "{out} already exists. Choose another name, or replace it (--overwrite).", out=out
        )


def _is_system_file(path: Path) -> bool:
    return path.name in _SYSTEM_FILES or path.name.startswith(".cner-export-")


def _foreign(folder: Path) -> Path | None:
    for path in folder.iterdir():
        if path.name in ("train", "dev", "test") and path.is_dir() and not path.is_symlink():
            if inner := _foreign(path):
                return inner
        elif not (
            _is_system_file(path) or (path.name.endswith(_EXPORTED_SUFFIXES) and path.is_file())
        ):
            return path
    return None


def _stays_in_place(out: Path) -> bool:
    """A drive, and the folder that a terminal is in, cannot be swapped for another."""
    return out.is_dir() and (
        out.parent == out or out.stat().st_dev != out.parent.stat().st_dev or out == Path.cwd()
    )


@contextmanager
def _staging(out: Path) -> Iterator[Path]:
    """A scratch folder on OUT's own disk, so that publishing is a rename."""
    home = out if _stays_in_place(out) else next(one for one in out.parents if one.exists())
    staging = home / f".cner-export-{secrets.token_hex(4)}"
    staging.mkdir()
    try:
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _publish(new: Path, out: Path, old: Path) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    if not out.is_dir():
        new.replace(out)
        return
    if _stays_in_place(out):
        old.mkdir()
        moves = [(one, old / one.name) for one in out.iterdir() if not _is_system_file(one)]
        moves += [(one, out / one.name) for one in new.iterdir()]
    else:
        # A folder that was made private for the export must stay so.
        shutil.copymode(out, new)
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
