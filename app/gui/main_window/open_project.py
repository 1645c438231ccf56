"""Open a project in a main window, and close everything that belongs to it."""

from contextlib import ExitStack

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from app.gui.common.dialogs import warn
from app.gui.common.i18n import tr, translated
from app.gui.common.tasks import run_task
from app.gui.main_window.command_table import add_all_commands
from app.gui.main_window.window import MainWindow
from app.gui.maintenance.automatic_backups import AutomaticBackups
from app.gui.team.annotator_dialog import choose_annotator
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.project import open_project
from app.workflow.files.window_lock import WindowLock
from app.workflow.packs.overwritten_pack import back_up_closed_pack, rescue_overwritten_work
from cner.store.location import Location
from cner_model.text import CnerError


class OpenProject(QObject):
    """Owns a project, its lock, its automatic backups and its window, and closes them together."""

    def __init__(self, session: AnnotationSession, resources: ExitStack) -> None:
        super().__init__()
        self.location = session.project.location
        self.window = MainWindow(session, add_all_commands)
        self._resources = resources.pop_all()
        if self.location.path:
            self._resources.callback(back_up_closed_pack, session.project)
            backups = AutomaticBackups(self.location.path, self)
            backups.failed.connect(self._warn_of_failed_backup)
            self._resources.callback(backups.stop)

    def close(self) -> None:
        self.window.close()
        self.window.deleteLater()
        self._resources.close()

    def _warn_of_failed_backup(self, error: CnerError) -> None:
        warn(self.window, tr("The automatic backup failed. {cause}", cause=translated(error)))


def open_in_window(parent: QWidget | None, location: Location) -> OpenProject | None:
    """Open a project and make its window. Return None if the user cancels."""
    with ExitStack() as resources:
        # Lock first, so that no migration runs while an older version has the project open.
        if location.path and location.path.is_file():
            resources.enter_context(WindowLock(location.path))
            if rescued := rescue_overwritten_work(location.path):
                warn(parent, translated(rescued))
        project = run_task(
            parent, tr("Opening the project…"), lambda _: open_project(location), session=None
        )
        if project is None:
            return None
        resources.enter_context(project)
        annotator = choose_annotator(project, parent)
        return OpenProject(AnnotationSession(project, annotator), resources) if annotator else None
