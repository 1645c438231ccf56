"""Start Qt, and run until the last window closes."""

import gc
import os
import signal
import sys

from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from app.gui.common.preferences import apply_preferences
from app.gui.main_window.launcher import Launcher
from app.gui.maintenance.error_dialog import ErrorReporter
from cner.store.location import Location
from cner_model.text import CnerError
from cner_model.user_folder import APPLICATION, chosen_home
from resources import RESOURCES


def run_window(project: Location | None = None, *, demo: bool = False) -> int:
    """Run the application, starting with a project, the demo or the welcome screen."""
    application = _application()
    ErrorReporter(application).install()
    launcher = Launcher(application)
    launcher.finished.connect(application.exit, Qt.ConnectionType.QueuedConnection)
    QTimer.singleShot(0, lambda: launcher.start(project, demo=demo))
    # Python sees no signal while Qt waits. Ending at once is safe: nothing is ever unsaved.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Otherwise a key sometimes waits while the garbage collector scans every imported module.
    gc.freeze()
    try:
        return application.exec()
    finally:
        launcher.clear()


def _application() -> QApplication:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise CnerError(
            "There is no display to open the window on. Run this on a desktop, or see "
            "`cner --help` for what works in a terminal."
        )
    application = QApplication([APPLICATION])
    application.setOrganizationName(APPLICATION)
    application.setApplicationName(APPLICATION)
    application.setDesktopFileName(APPLICATION)
    application.setWindowIcon(QIcon(str(RESOURCES / "icons" / "cner.svg")))
    # Between two projects there can be a moment without a window.
    application.setQuitOnLastWindowClosed(False)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    if home := chosen_home():
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))
    apply_preferences()
    return application
