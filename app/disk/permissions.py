"""Keep copies of a project no more readable than the project, and private files private.

Windows has no permission bits: there a new file takes the access list of its folder.
"""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

Access = Path | Literal["private", "usual"]
"""Who may read a new file: the readers of another file, only its owner, or as the umask allows."""

_FOR_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def create_file(path: Path, access: Access) -> None:
    """Create an empty file with the given access. It must not exist yet."""
    path.touch(0o600 | _shared_bits(access), exist_ok=False)
    _join_group(path, access)


def create_folders(path: Path, access: Access) -> None:
    """Create the folder and its missing parents."""
    for folder in reversed([one for one in (path, *path.parents) if not one.exists()]):
        folder.mkdir(_folder_mode(access), exist_ok=True)
        _join_group(folder, access)


def restrict_folder(folder: Path, like: Path) -> None:
    """Remove access to a folder from those who cannot read `like`. It works only for the owner."""
    with suppress(OSError):
        folder.chmod(stat.S_IMODE(folder.stat().st_mode) & (_folder_mode(like) | ~0o777))


def take_permissions(path: Path, replaced: Path) -> None:
    """Give a file or a folder the mode, group and owner of the one that it replaces, if any.

    The files in a folder become as private as the most private file that it replaces.
    """
    if sys.platform == "win32" or not replaced.exists():
        return
    with suppress(OSError):
        os.chown(path, replaced.stat().st_uid, -1)
    # A USB stick's file system has neither owners nor modes.
    with suppress(OSError):
        path.chmod(stat.S_IMODE(replaced.stat().st_mode))
        _join_group(path, replaced)
        closed = 0
        for old in filter(Path.is_file, replaced.glob("*")):
            closed |= ~old.stat().st_mode & _FOR_OTHERS
        for new in path.glob("*"):
            if new.is_dir():
                take_permissions(new, replaced / new.name)
            elif (mode := new.stat().st_mode) & closed:
                new.chmod(mode & ~closed)


def _shared_bits(access: Access) -> int:
    if isinstance(access, Path):
        return access.stat().st_mode & 0o066
    return 0o066 if access == "usual" else 0


def _folder_mode(access: Access) -> int:
    shared = _shared_bits(access)
    return stat.S_IRWXU | shared | (shared & 0o044) >> 2


def _join_group(path: Path, like: Access) -> None:
    """Put the file in the group of `like`, or else give its own group no rights."""
    if (
        sys.platform != "win32"
        and isinstance(like, Path)
        and path.stat().st_gid != like.stat().st_gid
    ):
        try:
            os.chown(path, -1, like.stat().st_gid)
        except OSError:
            with suppress(OSError):
                path.chmod(stat.S_IMODE(path.stat().st_mode) & ~stat.S_IRWXG)
