"""Back up and restore on request, for a project in a file or on a server."""

from datetime import datetime
from pathlib import Path

from app.workflow.core.project import open_project
from app.workflow.files.backups import back_up_to, next_backup_path
from app.workflow.maintenance.copying import copy_project
from app.workflow.maintenance.restoring import restore
from cner.store.location import Location
from cner_model.text import CnerError, Message, Progress, no_progress


def take_backup(
    where: str | Path | Location, out: Path | None = None, progress: Progress = no_progress
) -> Path:
    """Back a project up to `out`, or to its backup folder, and return the backup's path."""
    with open_project(where) as project:
        target = _target(project.location, out)
        if project.location.path:
            back_up_to(project.location.path, target, progress)
        else:
            copy_project(project, target, progress)
    return target


def restore_backup(
    where: str | Path | Location, backup: Path | None = None, progress: Progress = no_progress
) -> Message:
    """Restore a project, and return a message that says what was done."""
    location = Location.parse(where)
    if location.path is None:
        return _restore_to_server(location, backup, progress)
    restored = restore(location.path, backup, progress)
    done = _restored(location, restored.backup)
    if restored.purged:
        done = Message(
            "{done}\nRecords left out, because they were purged: {count}",
            done=done,
            count=restored.purged,
        )
    if restored.set_aside is None:
        return done
    return Message(
        "{done}\nWhat it held before is kept in {kept}", done=done, kept=restored.set_aside
    )


def _restore_to_server(location: Location, backup: Path | None, progress: Progress) -> Message:
    """Restore into an empty database. One that a team is using is never overwritten."""
    if backup is None:
        raise _no_backup_folder()
    with open_project(backup) as source:
        copy_project(source, location, progress)
    return _restored(location, backup)


def _restored(location: Location, backup: Path) -> Message:
    return Message("Restored {project} from {backup}", project=location, backup=backup)


def _no_backup_folder() -> CnerError:
    return CnerError("A project on a server has no backup folder. Name the backup file.")


def _target(location: Location, out: Path | None) -> Path:
    if out is None:
        if location.path is None:
            raise _no_backup_folder()
        return next_backup_path(location.path, "manual")
    target = out / f"{location.name}-{datetime.now():%Y%m%d-%H%M%S}.cner" if out.is_dir() else out
    if target.exists():
        raise CnerError("{file} already exists. Choose a new name for the backup.", file=target)
    return target
