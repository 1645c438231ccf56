"""Write an export so that it replaces nothing but an unchanged earlier one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.disk.atomic import atomic_file, atomic_folder
from app.formats.core.written_files import (
    ExportOrigin,
    files_in,
    foreign_file,
    origin_of,
    remember,
)
from cner_model.text import CnerError

_NO_PROJECT = ExportOrigin()


class OutputExistsError(CnerError):
    """Raised when an export would replace an earlier one without being told to."""


@contextmanager
def replacing(
    out: Path, *, is_file: bool, overwrite: bool, origin: ExportOrigin = _NO_PROJECT
) -> Iterator[Path]:
    """Yield an empty file or folder, which is renamed to `out` if the block ends without error."""
    target = Path(os.path.realpath(out))
    check_output(target, is_file=is_file, overwrite=overwrite, origin=origin)
    with atomic_file(target, "usual") if is_file else atomic_folder(target) as partial:
        yield partial
        check_output(target, is_file=is_file, overwrite=overwrite, origin=origin)
    remember(target, origin)


def check_output(
    out: Path, *, is_file: bool, overwrite: bool, origin: ExportOrigin = _NO_PROJECT
) -> None:
    """Raise if `out` holds anything but an unchanged earlier export."""
    out = Path(os.path.realpath(out))
    try:
        if out.exists():
            _check_existing(out, is_file, overwrite, origin)
    except OSError as error:
        raise CnerError(
            "{out} cannot be read, so it was not replaced: {cause}. Close it in other programs, "
            "or choose another name.",
            out=out,
            cause=error.strerror or error,
        ) from error


def _check_existing(out: Path, is_file: bool, overwrite: bool, origin: ExportOrigin) -> None:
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
    if origin_of(out).project_id not in ("", origin.project_id):
        raise CnerError(
            "{out} holds people's labels, which only a new export of the same project may replace. "
            "Choose another name.",
            out=out,
        )
    if not overwrite:
        raise OutputExistsError(
            "{out} already exists. Choose another name, or replace it (--overwrite).", out=out
        )
