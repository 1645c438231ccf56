"""Show and log errors that nothing else handled."""

import sys
import threading
from types import TracebackType

from PySide6.QtCore import QObject, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QMessageBox

from app.gui.common.dialogs import PRODUCT, warn
from app.gui.common.i18n import tr, translated
from app.workflow.files.error_log import describe_failure, log_failure, log_path
from cner_model.text import CnerError


class ErrorReporter(QObject):
    """Receives unhandled errors from any thread, and shows them one at a time."""

    _failed = Signal(BaseException)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._is_showing = False
        self._seen: set[str] = set()
        self._failed.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self._report
        threading.excepthook = lambda failure: self._report(*failure[:3])

    def _report(
        self, _kind: type[BaseException], error: BaseException | None, _: TracebackType | None
    ) -> None:
        if isinstance(error, CnerError):
            self._failed.emit(error)
        # An error in painting or in a timer recurs endlessly, so each is shown only once.
        elif error is not None and (description := describe_failure(error)) not in self._seen:
            self._seen.add(description)
            log_failure(error)
            self._failed.emit(error)

    def _show(self, error: BaseException) -> None:
        if self._is_showing:
            return
        self._is_showing = True
        try:
            if isinstance(error, CnerError):
                warn(QApplication.activeWindow(), translated(error))
            else:
                _show_unexpected(error)
        finally:
            self._is_showing = False


def _show_unexpected(error: BaseException) -> None:
    box = QMessageBox(QApplication.activeWindow())
    box.setIcon(QMessageBox.Icon.Critical)
    box.setWindowTitle(PRODUCT)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(
        tr(
            "Something unexpected went wrong, and the last action may not have been done. "
            "Everything before it is saved.\n\n"
            "If it happens again, restart the program and send this log to whoever maintains it. "
            "The log holds no record text.\n{log}",
            log=log_path(),
        )
    )
    box.setDetailedText(describe_failure(error))
    show_log = box.addButton(tr("Show the log"), QMessageBox.ButtonRole.ActionRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Close))
    box.exec()
    if box.clickedButton() is show_log:
        QDesktopServices.openUrl(QUrl.fromLocalFile(log_path().parent))
