"""Put a backup in a project's place, keeping what it replaces."""

import shutil
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from app.workflow.project import known_revision
from app.workflow.safety.backups import back_up, backup_folder, list_backups, next_backup_path
from app.workflow.safety.snapshot import appearing_whole, connected, copy_pages, is_sound
from app.workflow.safety.window_lock import WindowLock
from cner_model.text import CnerError, Progress, unwatched
from db.database import Database
from db.location import Location


@dataclass(frozen=True, slots=True)
class Restored:
    backup: Path
    set_aside: Path | None
    """The project as it was; None if there was no such file."""


def restore(project: Path, backup: Path | None = None, progress: Progress = unwatched) -> Restored:
    """Without a backup named, the newest one that is sound."""
    backup = backup or _newest_sound_backup(project)
    _refuse_unusable(backup)
    if project.exists() and project.samefile(backup):
        raise CnerError("{file} is the project itself. Choose one of its backups.", file=backup)
    with WindowLock(project):
        if project.exists() and _is_sound_file(project):
            set_aside = back_up(project, "replaced", progress)
            # Through SQLite rather than over the file, so that a running command stays safe.
            with connected(backup) as source, connected(project) as target:
                copy_pages(source, target, progress)
            return Restored(backup, set_aside)
        return Restored(backup, _replace_damaged(project, backup))


def _replace_damaged(project: Path, backup: Path) -> Path | None:
    set_aside = None
    if project.exists():
        set_aside = next_backup_path(project, "damaged")
        with appearing_whole(set_aside) as draft:
            shutil.copy(project, draft)
    with appearing_whole(project) as draft:
        shutil.copyfile(backup, draft)
        shutil.copymode(set_aside or backup, draft)
        # SQLite would roll the old file's journal back into the new one.
        project.with_name(f"{project.name}-journal").unlink(missing_ok=True)
    return set_aside


def _newest_sound_backup(project: Path) -> Path:
    for backup in list_backups(project):
        if backup.reason not in ("replaced", "damaged") and _is_sound_file(backup.path):
            return backup.path
    raise CnerError(
        "{folder} holds no usable backup. Name the backup file to restore.",
        folder=backup_folder(project),
    )


def _refuse_unusable(backup: Path) -> None:
    if not backup.is_file():
        raise CnerError("There is no backup at {file}. Check the name.", file=backup)
    if not _is_sound_file(backup):
        raise CnerError(
            "{file} is damaged or is no backup, so nothing was restored. Choose another backup.",
            file=backup,
        )
    with closing(Database(Location.parse(backup))) as database:
        known_revision(database)


def _is_sound_file(path: Path) -> bool:
    with connected(path) as connection:
        return is_sound(connection)
