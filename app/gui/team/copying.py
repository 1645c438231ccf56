"""Copy the open project to a server, or from one to a file."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from app.formats.file_names import safe_stem
from app.gui.common.context import Desk
from app.gui.common.dialogs import inform
from app.gui.common.i18n import tr
from app.gui.common.tasks import run_task
from app.gui.start.new_project import projects_folder
from app.gui.start.server_dialog import Purpose, ServerDialog
from app.workflow.maintenance.copying import copy_project
from cner_model.text import Message
from db.location import Location


def copy_to_server(desk: Desk) -> None:
    purpose = Purpose(
        Message("Copy to a server"),
        Message("Give the address of an empty database. The password is not saved."),
        Message("Copy"),
        lambda location, progress: copy_project(desk.session.project, location, progress),
    )
    dialog = ServerDialog(desk.widget, purpose=purpose)
    dialog.exec()
    _announce(desk, dialog.location)
    dialog.deleteLater()


def copy_to_file(desk: Desk) -> None:
    project, title = desk.session.project, tr("Copy to a file")
    chosen, _ = QFileDialog.getSaveFileName(
        desk.widget,
        title,
        str(projects_folder() / f"{safe_stem(project.location.name)}.cner"),
        tr("Projects (*.cner)"),
        options=QFileDialog.Option.DontConfirmOverwrite,
    )
    if chosen:
        path = Path(chosen if chosen.lower().endswith(".cner") else f"{chosen}.cner")
        _announce(desk, run_task(desk.widget, title, lambda p: copy_project(project, path, p)))


def _announce(desk: Desk, copy: Location | None) -> None:
    if copy:
        text = tr(
            "Copied to {copy}. This window still shows the original. From now on, work in only "
            "one of the two: they cannot be merged.",
            copy=copy,
        )
        inform(desk.widget, text)
