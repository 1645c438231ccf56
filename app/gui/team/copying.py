"""Copy the open project to a server, or from one to a file."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from app.formats.core.file_names import safe_stem
from app.gui.common.context import WindowContext
from app.gui.common.dialogs import inform
from app.gui.common.i18n import tr
from app.gui.common.tasks import run_task
from app.gui.start.new_project import projects_folder
from app.gui.start.server_dialog import ServerAction, ServerDialog
from app.workflow.maintenance.copying import copy_project
from cner.store.location import Location
from cner_model.text import Message


def copy_to_server(context: WindowContext) -> None:
    action = ServerAction(
        Message("Copy to a server"),
        Message("Give the address of an empty database. The password is not saved."),
        Message("Copy"),
        lambda location, progress: copy_project(context.session.project, location, progress),
        context.session,
    )
    dialog = ServerDialog(context.widget, action=action)
    dialog.exec()
    _report_copy(context, dialog.location)
    dialog.deleteLater()


def copy_to_file(context: WindowContext) -> None:
    project, title = context.session.project, tr("Copy to a file")
    chosen, _ = QFileDialog.getSaveFileName(
        context.widget,
        title,
        str(projects_folder() / f"{safe_stem(project.location.name)}.cner"),
        tr("Projects (*.cner)"),
        options=QFileDialog.Option.DontConfirmOverwrite,
    )
    if chosen:
        path = Path(chosen if chosen.lower().endswith(".cner") else f"{chosen}.cner")
        _report_copy(
            context,
            run_task(
                context.widget,
                title,
                lambda p: copy_project(project, path, p),
                session=context.session,
            ),
        )


def _report_copy(context: WindowContext, copy: Location | None) -> None:
    if copy:
        text = tr(
            "Copied to {copy}. This window still shows the original. From now on, work in only "
            "one of the two: they cannot be merged.",
            copy=copy,
        )
        inform(context.widget, text)
