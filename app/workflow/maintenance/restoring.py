"""Replace a project with a backup, and keep a copy of what is replaced."""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from app.disk.atomic import atomic_file, scratch_folder
from app.disk.permissions import create_file
from app.workflow.core.pack_identity import PACK_OWNER
from app.workflow.core.project import PROJECT_ID
from app.workflow.core.purged import Fingerprint, PurgedTexts
from app.workflow.files.backups import back_up, backup_folder, list_backups, next_backup_path
from app.workflow.files.copies import connected, copy_pages, is_sound
from app.workflow.files.window_lock import WindowLock
from app.workflow.identifiers.deidentifier import SECRET
from app.workflow.maintenance.purging import purge_copy
from cner.store.database import Database
from cner.store.location import Location
from cner.store.revisions import check_revision
from cner_model.text import CnerError, Progress, no_progress
from db import schema


@dataclass(frozen=True, slots=True)
class Restored:
    """The result of a restore."""

    backup: Path
    set_aside: Path | None
    """A copy of the project as it was, or None if there was no such file."""
    purged: int
    """How many of the backup's records were left out, having been purged since."""


class _Origin(NamedTuple):
    """Which project a file is a copy of. A pack has its project's id, and an owner."""

    project_id: str
    pack_owner: str


def restore(
    project: Path, backup: Path | None = None, progress: Progress = no_progress
) -> Restored:
    """Restore a backup, by default the newest undamaged one. Purged records stay purged."""
    own = [one.path for one in list_backups(project) if one.reason != "damaged"]
    origin = next(filter(None, map(_origin, [project, *own])), None) if project.exists() else None
    backup = backup or _newest_sound_backup(project, origin)
    _refuse_unusable(backup)
    if project.exists() and project.samefile(backup):
        raise CnerError("{file} is the project itself. Choose one of its backups.", file=backup)
    if origin not in (None, _origin(backup)):
        raise CnerError(
            "{file} is not a backup of {project}: it comes from another project or a pack. "
            "Nothing was restored. To use it, open it or restore it under a new name.",
            file=backup,
            project=project,
        )
    with WindowLock(project), _prepared(project, backup, own, progress) as (ready, purged):
        if project.exists() and _is_sound_file(project):
            set_aside = back_up(project, "replaced", progress)
            # Through SQLite rather than over the file, so that a running command stays safe.
            with connected(ready) as source, connected(project) as target:
                copy_pages(source, target, progress)
            return Restored(backup, set_aside, purged)
        return Restored(backup, _replace_damaged(project, ready), purged)


@contextmanager
def _prepared(
    project: Path, backup: Path, own_backups: Sequence[Path], progress: Progress
) -> Iterator[tuple[Path, int]]:
    """Yield a copy of the backup without the purged records, and the number removed."""
    purged, spared = PurgedTexts(), set()
    # If the project is too damaged to say what was purged, its newest backup is read instead.
    for path in (project, *own_backups):
        if _origin(path) == _origin(backup):
            with suppress(CnerError, sqlite3.Error), connected(path) as connection:
                rows = connection.execute("SELECT text_digest, patient_digest FROM purged_texts")
                purged = PurgedTexts(map(Fingerprint._make, rows))
                spared = {row[0] for row in connection.execute("SELECT id FROM records")}
                break
    with scratch_folder(project) as scratch:
        ready = scratch / project.name
        create_file(ready, backup)
        with connected(backup) as source, connected(ready) as target:
            copy_pages(source, target, progress)
        removed = purge_copy(ready, purged, spared)
        if _origin(project) == _origin(backup):
            _carry_keys(project, ready)
        yield ready, removed


def _carry_keys(project: Path, ready: Path) -> None:
    """Keep the secret and the pack keys, without which later de-identified packs cannot merge."""
    with suppress(CnerError, sqlite3.Error), connected(project) as old, connected(ready) as new:
        new.execute("BEGIN")
        keys = old.execute("SELECT * FROM pack_keys")
        new.executemany("INSERT OR REPLACE INTO pack_keys VALUES (?, ?, ?, ?)", keys)
        secret = old.execute("SELECT id, value FROM settings WHERE id = ?", [SECRET.key])
        new.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", secret)
        new.commit()


def _origin(path: Path) -> _Origin | None:
    """Return which project a file belongs to, or None if it is missing or too damaged to tell."""
    with suppress(CnerError, sqlite3.Error), connected(path) as connection:
        query = "SELECT id, value FROM settings WHERE id IN (?, ?)"
        found = dict(connection.execute(query, (PROJECT_ID.key, PACK_OWNER.key)))
        return _Origin(found.get(PROJECT_ID.key, ""), found.get(PACK_OWNER.key, ""))
    return None


def _replace_damaged(project: Path, backup: Path) -> Path | None:
    set_aside = None
    if project.exists():
        set_aside = next_backup_path(project, "damaged")
        with atomic_file(set_aside) as temporary:
            shutil.copy(project, temporary)
    with atomic_file(project) as temporary:
        shutil.copyfile(backup, temporary)
        shutil.copymode(set_aside or backup, temporary)
        # SQLite would roll the old file's journal back into the new one.
        project.with_name(f"{project.name}-journal").unlink(missing_ok=True)
    return set_aside


def _newest_sound_backup(project: Path, origin: _Origin | None) -> Path:
    for backup in list_backups(project):
        is_own = origin in (None, _origin(backup.path))
        if is_own and backup.reason not in ("replaced", "damaged") and _is_sound_file(backup.path):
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
        check_revision(database, schema.known_revisions())


def _is_sound_file(path: Path) -> bool:
    with connected(path) as connection:
        return is_sound(connection)
