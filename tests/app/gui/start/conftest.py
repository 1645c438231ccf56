import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMessageBox

from app.gui.common.i18n import install_language
from app.gui.common.tasks import TaskDialog
from app.gui.main_window.launcher import Launcher
from app.workflow.jobs.worker_process import WorkerProcess
from tools.window_driver import keep_preferences_in


class DialogAnswerer:
    """Answers each modal dialog that opens with the next of the steps that were planned."""

    def __init__(self):
        self.steps = []
        self.read = []
        self.timer = QTimer(interval=5)
        self.timer.timeout.connect(self._look)
        self.timer.start()

    def will(self, *steps):
        """A step is the text of a button, or a function of the dialog."""
        self.steps += steps

    def click(self, parent, text):
        [button] = [one for one in parent.findChildren(QAbstractButton) if one.text() == text]
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def _look(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, TaskDialog):
            return
        if isinstance(dialog, QMessageBox):
            self.read.append(dialog.text())
        try:
            step = self.steps.pop(0)
            self.click(dialog, step) if isinstance(step, str) else step(dialog)
        except Exception:
            dialog.reject()
            raise


@pytest.fixture
def person(qtbot):
    made = DialogAnswerer()
    yield made
    made.timer.stop()
    assert made.steps == []


@pytest.fixture
def launcher(qapp, person, tmp_path, monkeypatch):
    keep_preferences_in(tmp_path)
    monkeypatch.setattr(WorkerProcess, "start", lambda _: None)
    made = Launcher(qapp)
    yield made
    made.clear()
    made.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    install_language("en")
