"""Take, list and prune the backups of a project file.

Each backup is itself a project file, in a folder beside the original.
"""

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
from cner_model.text import CnerError, Progress, no_progress

Reason = Literal["automatic", "manual", "migration", "replaced", "damaged"]
"""Why a backup was taken. `replaced` and `damaged` hold the project as it was before a restore."""

INTERVAL = timedelta(minutes=30)
# The newest automatic backup of a minute, hour, day, week or month is kept. The numbers say for
# how many of the latest such periods, counting only those that have a backup.
KEPT_BY_PERIOD = {"%F %H:%M": 3, "%F %H": 4, "%F": 7, "%G-%V": 4, "%Y-%m": 12}

_SPARE_BYTES = 50_000_000
_TIME_FORMAT = "%Y%m%d-%H%M%S"
_NAME = re.compile(rf"(\d{{8}}-\d{{6}})-({'|'.join(get_args(Reason))})\.cner")


@dataclass(frozen=True, slots=True)
class Backup:
    """A backup file, with the time and reason that its name gives."""

    path: Path
    taken: datetime
    """When it was taken, in local time."""
    reason: Reason


def backup_folder(project: Path) -> Path:
    return project.with_name(f"{project.name}.backups")


def list_backups(project: Path) -> list[Backup]:
    """Return the project's backups, newest first."""
    found = []
    for path in sorted(backup_folder(project).glob("*.cner"), reverse=True):
        if named := _NAME.fullmatch(path.name):
            taken = datetime.strptime(named[1], _TIME_FORMAT)
            found.append(Backup(path, taken, cast(Reason, named[2])))
    return found


def next_backup_path(project: Path, reason: Reason) -> Path:
    taken = datetime.now().replace(microsecond=0)
    used = {backup.taken for backup in list_backups(project)}
    while taken in used:
        taken += timedelta(seconds=1)
    return backup_folder(project) / f"{taken:{_TIME_FORMAT}}-{reason}.cner"


def back_up(project: Path, reason: Reason, progress: Progress = no_progress) -> Path:
    """Back up the project into its backup folder, and return the new file."""
    return back_up_to(project, next_backup_path(project, reason), progress)


def back_up_to(project: Path, target: Path, progress: Progress = no_progress) -> Path:
    """Copy the project to `target`, and check the copy.

    A damaged project is refused, so that its copies never replace the good backups.
    """
    with atomic_file(target, project) as new_file:
        # A backup must not take the last of the room that the project needs.
        if shutil.disk_usage(new_file.parent).free < project.stat().st_size + _SPARE_BYTES:
            raise CnerError(
                "The disk that holds {folder} is too full for a backup. Free some space.",
                folder=target.parent,
            )
        with connected(project) as source, closing(sqlite3.connect(new_file)) as copy:
            # A journal in memory lets a restarted copy roll back, and leaves no file after a kill.
            copy.execute("PRAGMA journal_mode = MEMORY")
            copy_pages(source, copy, progress)
            if not is_sound(copy):
                raise DamagedError(
                    "{project} is damaged, so it was not backed up. Restore an earlier backup in "
                    "the window, or with `cner restore`.",
                    project=project,
                )
            _drop_encoder_states(copy)
    # The project may have been made private since its folder of backups was created.
    restrict_folder(backup_folder(project), like=project)
    return target


def _drop_encoder_states(copy: sqlite3.Connection) -> None:
    """Delete the cache of the encoder's states, which can be most of a project's size."""
    has_table = copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'encoder_states'").fetchone()
    if has_table and copy.execute("SELECT 1 FROM encoder_states").fetchone():
        # VACUUM would otherwise copy the records to the system's temporary folder.
        copy.executescript("PRAGMA temp_store = MEMORY; PRAGMA journal_mode = OFF")
        copy.executescript("DELETE FROM encoder_states; VACUUM")


def back_up_if_due(
    project: Path, progress: Progress = no_progress, interval: timedelta = INTERVAL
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
    _prune(project)
    return made


def outdated(backups: Sequence[Backup]) -> list[Backup]:
    """Return the automatic backups that are no longer kept. `backups` must be newest first."""
    automatic = [backup for backup in backups if backup.reason == "automatic"]
    kept: set[Backup] = set()
    for period, count in KEPT_BY_PERIOD.items():
        newest: dict[str, Backup] = {}
        for backup in automatic:
            newest.setdefault(f"{backup.taken:{period}}", backup)
        kept.update(list(newest.values())[:count])
    return [backup for backup in automatic if backup not in kept]


def _prune(project: Path) -> None:
    for backup in outdated(list_backups(project)):
        # Windows refuses while another program has the file open; the next round tries again.
        with suppress(OSError):
            if not _has_been_worked_in(backup):
                backup.path.unlink()


def _has_been_worked_in(backup: Backup) -> bool:
    """Return whether the backup was opened in the window, and so may hold work of its own."""
    return backup_folder(backup.path).exists()
