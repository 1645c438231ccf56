"""The File menu's commands that back up, restore and check a project."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from app.gui.common.command import Command, Menu
from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, inform, warn
from app.gui.common.i18n import tr, translated
from app.gui.common.tasks import run_task
from cner_model.text import Message

_PROBLEMS_SHOWN = 8


def _back_up(context: WindowContext, folder: Path | None = None) -> None:
    from app.workflow.maintenance.backup_commands import take_backup

    location = context.session.project.location
    made = run_task(
        context.widget,
        tr("Backing up…"),
        lambda progress: take_backup(location, folder, progress),
        session=context.session,
    )
    if made:
        inform(context.widget, tr("Backed up to {file}", file=made))


def _back_up_elsewhere(context: WindowContext) -> None:
    if folder := QFileDialog.getExistingDirectory(context.widget, tr("Folder for the backup")):
        _back_up(context, Path(folder))


def _restore(context: WindowContext) -> None:
    if path := context.session.project.location.path:
        context.request_restore(path)


def _check(context: WindowContext) -> None:
    from app.workflow.maintenance.checking import diagnose

    project = context.session.project
    found = run_task(
        context.widget,
        tr("Checking the project…"),
        lambda progress: diagnose(project, progress),
        session=context.session,
    )
    if found is None:
        return
    if not found.problems:
        inform(context.widget, tr("The check found no problem in the project."))
        return
    problems = "\n".join(map(translated, found.problems[:_PROBLEMS_SHOWN]))
    advice = translated(found.advice) if found.advice else ""
    report = "\n\n".join(
        filter(None, (tr("The project did not pass the check."), problems, advice))
    )
    if found.backup is None:
        warn(context.widget, report)
    elif ask(context.widget, report, tr("Restore a backup…")):
        _restore(context)


def _is_file(context: WindowContext) -> bool:
    return context.session.project.location.path is not None


COMMANDS: list[Command[WindowContext]] = [
    Command("back_up", Message("Back up now"), _back_up, Menu.FILE, "backups", available=_is_file),
    Command(
        "back_up_elsewhere",
        Message("Back up to another folder…"),
        _back_up_elsewhere,
        Menu.FILE,
        "backups",
    ),
    Command(
        "restore", Message("Restore a backup…"), _restore, Menu.FILE, "backups", available=_is_file
    ),
    Command("check", Message("Check the project"), _check, Menu.FILE, "backups"),
]
