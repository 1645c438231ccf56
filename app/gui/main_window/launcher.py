"""Switch between the welcome screen and open projects."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from app.gui.common.dialogs import ask, inform, showing_errors, warn
from app.gui.common.i18n import tr, translated
from app.gui.common.preferences import LANGUAGE, apply_preferences
from app.gui.common.tasks import run_task
from app.gui.import_export.commands import may_close
from app.gui.main_window.open_project import OpenProject, open_in_window
from app.gui.maintenance.restore_dialog import choose_backup
from app.gui.start.new_project import NewProjectDialog, projects_folder
from app.gui.start.recent import remember
from app.gui.start.server_dialog import ServerDialog
from app.gui.start.welcome import WelcomeWindow
from app.workflow.files.backups import list_backups
from app.workflow.files.unsafe_places import network_warning
from cner.store.faults import DamagedError, NoProjectError
from cner.store.location import Location
from cner_model.text import CnerError

# A window must not be closed from within its own event.
_LATER = Qt.ConnectionType.QueuedConnection


class Launcher(QObject):
    """Owns the one top-level window, which is the welcome screen or a project's main window."""

    finished = Signal()
    """Emitted when the user closes the window."""

    def __init__(self, parent: QApplication) -> None:
        super().__init__(parent)
        self.welcome: WelcomeWindow | None = None
        self.open_project: OpenProject | None = None

    @property
    def window(self) -> QWidget | None:
        return self.open_project.window if self.open_project else self.welcome

    def start(self, location: Location | None = None, *, demo: bool = False) -> None:
        try:
            if demo:
                self.open_demo()
            elif location:
                self.open(location)
        finally:
            if self.window is None:
                self.show_welcome()

    def show_welcome(self) -> None:
        if not self._may_leave_project():
            return
        welcome = WelcomeWindow()
        welcome.new_chosen.connect(self.create_project, _LATER)
        welcome.open_chosen.connect(self.choose_file, _LATER)
        welcome.server_chosen.connect(self.choose_server, _LATER)
        welcome.demo_chosen.connect(self.open_demo, _LATER)
        welcome.project_chosen.connect(self._open_recent, _LATER)
        welcome.language_chosen.connect(self._switch_language, _LATER)
        welcome.installEventFilter(self)
        self.clear()
        self.welcome = welcome
        welcome.show()

    def clear(self) -> None:
        """Close the welcome screen or the open project."""
        if self.window:
            self.window.removeEventFilter(self)
        if self.welcome:
            self.welcome.hide()
            self.welcome.deleteLater()
        if self.open_project:
            self.open_project.close()
        self.welcome = self.open_project = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Emit before the window handles the event, so that an error there cannot prevent the exit.
        if event.type() == QEvent.Type.Close:
            self.finished.emit()
        return False

    def create_project(self) -> None:
        dialog = NewProjectDialog(self.window)
        dialog.exec()
        dialog.deleteLater()
        if dialog.created:
            self.open(Location.parse(dialog.created))

    def choose_file(self) -> None:
        folder, kinds = str(projects_folder()), tr("Projects (*.cner);;All files (*)")
        chosen, _ = QFileDialog.getOpenFileName(self.window, tr("Open a project"), folder, kinds)
        if chosen:
            self.open(Location.parse(Path(chosen)))

    def choose_server(self, known: Location | None = None) -> None:
        dialog = ServerDialog(self.window, known)
        dialog.exec()
        dialog.deleteLater()
        if dialog.location:
            self.open(dialog.location)

    def open_demo(self) -> None:
        from app.workflow.demo import ensure_demo  # Its readers would slow every other launch.

        with showing_errors(self.window):
            if path := run_task(
                self.window, tr("Preparing the demo…"), lambda _: ensure_demo(), session=None
            ):
                self.open(Location.parse(path))

    def open(self, location: Location) -> None:
        """Open a project in place of the current window, which stays if the opening fails."""
        if location.path and self.open_project and self.open_project.location == location:
            return
        if not self._may_leave_project():
            return
        try:
            open_project = open_in_window(self.window, location)
        except CnerError as error:
            self._explain_or_offer_restore(location, error)
            return
        if open_project is None:
            return
        self.clear()
        self.open_project = open_project
        window = open_project.window
        window.new_chosen.connect(self.create_project)
        window.open_chosen.connect(self.choose_file)
        window.server_chosen.connect(self.choose_server)
        window.close_chosen.connect(self.show_welcome)
        window.restore_chosen.connect(self.restore)
        window.installEventFilter(self)
        window.show()
        remember(location)
        if location.path and (warning := network_warning(location.path)):
            warn(window, translated(warning))

    def restore(self, project: Path) -> None:
        from app.workflow.maintenance.backup_commands import restore_backup  # Slow to import.

        backup = choose_backup(self.window, project)
        if backup is None or not self._may_leave_project():
            return
        was_open = self.open_project is not None and self.open_project.location.path == project
        if was_open:
            self.show_welcome()
        done = None
        with showing_errors(self.window):
            done = run_task(
                self.window,
                tr("Restoring…"),
                lambda progress: restore_backup(project, backup, progress),
                session=None,
            )
        if done or was_open:
            self.open(Location.parse(project))
        if done:
            inform(self.window, translated(done))

    def _may_leave_project(self) -> bool:
        return self.open_project is None or may_close(self.open_project.window)

    def _explain_or_offer_restore(self, location: Location, error: CnerError) -> None:
        path = location.path
        if not (isinstance(error, DamagedError | NoProjectError) and path and list_backups(path)):
            warn(self.window, translated(error))
        elif ask(self.window, translated(error), tr("Restore a backup…")):
            self.restore(path)

    def _open_recent(self, location: Location) -> None:
        if location.path:
            self.open(location)
        else:
            self.choose_server(location)

    def _switch_language(self, language: str) -> None:
        LANGUAGE.set(language)
        apply_preferences()
        self.show_welcome()
