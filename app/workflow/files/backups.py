"""Backups of a project file. Each is a project itself, in a folder beside the original."""

import re
import shutil
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, cast, get_args

from app.disk.atomic import atomic_file
from app.disk.permissions import restrict_folder
from app.workflow.files.copies import connected, copy_pages, is_sound
from cner.store.faults import DamagedError
from cner_model.text import CnerError, Progress, unwatched

Reason = Literal["automatic", "manual", "migration", "replaced", "damaged"]
"""The last two hold what a restore took away."""

INTERVAL = timedelta(minutes=30)
# Of the automatic backups, the newest in each of the latest so many periods that have one.
KEPT_BY_PERIOD = {"%F %H:%M": 3, "%F %H": 4, "%F": 7, "%G-%V": 4, "%Y-%m": 12}

_SPARE_BYTES = 50_000_000
_STAMP = "%Y%m%d-%H%M%S"
_NAME = re.compile(rf"(\d{{8}}-\d{{6}})-({'|'.join(get_args(Reason))})\.cner")


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    taken: datetime
    """In local time."""
    reason: Reason


def backup_folder(project: Path) -> Path:
    return project.with_name(f"{project.name}.backups")


def list_backups(project: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in sorted(backup_folder(project).glob("*.cner"), reverse=True):
        if named := _NAME.fullmatch(path.name):
            taken = datetime.strptime(named[1], _STAMP)
            found.append(Backup(path, taken, cast(Reason, named[2])))
    return found


def next_backup_path(project: Path, reason: Reason) -> Path:
    taken = datetime.now().replace(microsecond=0)
    used = {backup.taken for backup in list_backups(project)}
    while taken in used:
        taken += timedelta(seconds=1)
    return backup_folder(project) / f"{taken:{_STAMP}}-{reason}.cner"


def back_up(project: Path, reason: Reason, progress: Progress = unwatched) -> Path:
    return back_up_to(project, next_backup_path(project, reason), progress)


def back_up_to(project: Path, target: Path, progress: Progress = unwatched) -> Path:
    """A damaged project is refused, so that its copies never push out the good ones."""
    with atomic_file(target, project) as draft:
        # A backup must not take the last of the room that the project needs.
        if shutil.disk_usage(draft.parent).free < project.stat().st_size + _SPARE_BYTES:
            raise CnerError(
                "The disk that holds {folder} is too full for a backup. Free some space.",
                folder=target.parent,
            )
        with connected(project) as source, closing(sqlite3.connect(draft)) as copy:
            # No journal file is left by a kill, and yet a copy that is begun again rolls back.
            copy.execute("PRAGMA journal_mode = MEMORY")
            copy_pages(source, copy, progress)
            if not is_sound(copy):
                raise DamagedError(
                    "{project} is damaged, so it was not backed up. Restore an earlier backup in "
                    "the window, or with `cner restore`.",
                    project=project,
                )
    # The project may have been made private since its folder of backups was created.
    restrict_folder(backup_folder(project), like=project)
    return target


def back_up_if_due(
    project: Path, progress: Progress = unwatched, interval: timedelta = INTERVAL
) -> Path | None:
    """Take an automatic backup if the project has changed and the last one is old enough."""
    now = time.time()
    # A backup from the future, left by a wrong clock, must not put off the next one.
    times = [backup.taken.timestamp() for backup in list_backups(project)]
    last = max((taken for taken in times if taken < now + 60), default=0)
    if (interval and now - last < interval.total_seconds()) or (
        project.exists() and project.stat().st_mtime < last
    ):
        return None
    made = back_up(project, "automatic", progress)
    _thin(project)
    return made


def outdated(backups: Sequence[Backup]) -> list[Backup]:
    """Of backups listed newest first, the automatic ones that are no longer worth keeping."""
    automatic = [backup for backup in backups if backup.reason == "automatic"]
    kept: set[Backup] = set()
    for period, count in KEPT_BY_PERIOD.items():
        newest: dict[str, Backup] = {}
        for backup in automatic:
            newest.setdefault(f"{backup.taken:{period}}", backup)
        kept.update(list(newest.values())[:count])
    return [backup for backup in automatic if backup not in kept]


def _thin(project: Path) -> None:
    for backup in outdated(list_backups(project)):
        # Windows refuses while another program has the file open; the next round tries again.
        with suppress(OSError):
            if not _has_been_worked_in(backup):
                backup.path.unlink()


def _has_been_worked_in(backup: Backup) -> bool:
    """Someone opened it in the window, so it may hold work that is nowhere else."""
    return backup_folder(backup.path).exists()
