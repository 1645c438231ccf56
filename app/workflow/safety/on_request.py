"""Backing up and restoring when a person asks, for a file or a server."""

from datetime import datetime
from pathlib import Path

from app.workflow.project import open_project
from app.workflow.safety.backups import back_up_to, next_backup_path
from app.workflow.safety.restoring import restore
from cner_model.text import CnerError, Message, Progress, unwatched
from db.location import Location


def take_backup(
    where: str | Path | Location, out: Path | None = None, progress: Progress = unwatched
) -> Path:
    with open_project(where) as project:
        location = project.location
    target = _target(location, out)
    assert location.path
    return back_up_to(location.path, target, progress)


def restore_backup(
    where: str | Path | Location, backup: Path | None = None, progress: Progress = unwatched
) -> Message:
    """Returns what was done, in words."""
    location = Location.parse(where)
    assert location.path
    restored = restore(location.path, backup, progress)
    if restored.set_aside is None:
        return Message("Restored {project} from {backup}", project=location, backup=restored.backup)
    return Message(
        "Restored {project} from {backup}\nWhat it held before is kept in {kept}",
        project=location,
        backup=restored.backup,
        kept=restored.set_aside,
    )


def suggested_name(location: Location) -> str:
    return f"{location.name}-{datetime.now():%Y%m%d-%H%M%S}.cner"


def _target(location: Location, out: Path | None) -> Path:
    if out is None:
        if location.path is None:
            raise CnerError("A project on a server has no backup folder. Name a file to write.")
        return next_backup_path(location.path, "manual")
    target = out / suggested_name(location) if out.is_dir() else out
    if target.exists():
        raise CnerError("{file} already exists. Choose a new name for the backup.", file=target)
    return target
