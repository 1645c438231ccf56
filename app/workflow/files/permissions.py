"""Keep copies of a project, and their folders, no more readable than the project itself.

Windows has no permission bits: there a new file takes the access list of its folder.
"""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

_FOR_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def create_file(path: Path, like: Path | None) -> None:
    """Create an empty file that admits nobody whom `like` keeps out; without one, its owner."""
    path.touch(0o600 | (_shared_bits(like) & 0o066), exist_ok=False)
    _join_group(path, like)


def create_folders(path: Path, like: Path | None) -> None:
    """Create the folder and its missing parents, as private as the file `like`."""
    for folder in reversed([one for one in (path, *path.parents) if not one.exists()]):
        folder.mkdir(_folder_mode(like), exist_ok=True)
        _join_group(folder, like)


def restrict_folder(folder: Path, like: Path) -> None:
    """Close an existing folder to those who cannot read `like`. Only its owner is able to."""
    with suppress(OSError):
        folder.chmod(stat.S_IMODE(folder.stat().st_mode) & (_folder_mode(like) | ~0o777))


def take_permissions(path: Path, replaced: Path) -> None:
    """Give a file the mode, group and, where that is allowed, owner of the one that it replaces."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(path, replaced.stat().st_uid, -1)
        with suppress(OSError):
            path.chmod(stat.S_IMODE(replaced.stat().st_mode))
        _join_group(path, replaced)


def _shared_bits(like: Path | None) -> int:
    return like.stat().st_mode & _FOR_OTHERS if like else 0


def _folder_mode(like: Path | None) -> int:
    shared = _shared_bits(like) & 0o066
    return stat.S_IRWXU | shared | (shared & 0o044) >> 2


def _join_group(path: Path, like: Path | None) -> None:
    """The group's rights are meant for the group of `like`, so no other group gets them."""
    if sys.platform != "win32" and like and path.stat().st_gid != like.stat().st_gid:
        try:
            os.chown(path, -1, like.stat().st_gid)
        except OSError:
            # A USB stick's file system has neither groups nor modes.
            with suppress(OSError):
                path.chmod(stat.S_IMODE(path.stat().st_mode) & ~stat.S_IRWXG)
