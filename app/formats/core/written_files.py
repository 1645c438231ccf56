"""Remember what each export wrote, so that replacing it never deletes anything else.

The list is kept in the user's data folder and holds only digests and ids. An export therefore
contains nothing extra, and one that was moved or copied counts as someone's own files.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from app.disk.atomic import is_system_file
from cner_model.user_folder import data_folder


class ExportOrigin(NamedTuple):
    """Whose labels an export holds. Both fields are empty for predictions and reports."""

    project_id: str = ""
    event_id: str = ""
    """The project's latest event when the export began."""


def files_in(root: Path) -> Iterator[Path]:
    """Yield the file itself, or the files in the folder at any depth. Links are not followed."""
    if root.is_dir() and not root.is_symlink():
        for path in sorted(root.iterdir()):
            if not is_system_file(path):
                yield from files_in(path)
    else:
        yield root


def remember(out: Path, origin: ExportOrigin) -> None:
    """Note the files that an export has just put at OUT. If that fails, they are never replaced."""
    with suppress(OSError):
        lines = [*origin, *(_digest(path, out) for path in files_in(out))]
        _list_for(out).parent.mkdir(parents=True, exist_ok=True)
        _list_for(out).write_text("\n".join(lines), encoding="utf-8")


def foreign_file(out: Path) -> Path | None:
    """Return a file at OUT that no export wrote there, or that has been changed since."""
    known = set(_lines(out)[2:])
    for path in files_in(out):
        if not (known and path.is_file() and _digest(path, out) in known):
            return path
    return None


def origin_of(out: Path) -> ExportOrigin:
    """Return where the last export to OUT came from."""
    return ExportOrigin(*_lines(out)[:2])


def _lines(out: Path) -> list[str]:
    with suppress(OSError):
        return _list_for(out).read_text(encoding="utf-8", errors="replace").split("\n")
    return []


def _list_for(out: Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.normcase(out))).hexdigest()
    return data_folder() / "exports" / name


def _digest(path: Path, root: Path) -> str:
    named = hashlib.sha256(os.fsencode(path.relative_to(root)) + b"\0")
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, lambda: named).hexdigest()[:32]
