import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from app.gui.import_export.commands import import_paths
from app.gui.import_export.import_bar import ImportBar
from app.gui.import_export.reports import ReportDialog
from app.gui.main_window.command_table import add_all_commands
from app.gui.main_window.window import MainWindow
from app.workflow.core.gold import gold_records
from tests.samples import session_of
from tools.window_driver import keep_preferences_in


class Lead:
    """Works the dialogs by mouse and keys, and agrees to every question."""

    def __init__(self, qtbot, project):
        self.qtbot, self.project = qtbot, project
        self.window = MainWindow(session_of(project), add_all_commands, with_worker=False)
        self.window.show()
        self.read = []
        self.takes_action = lambda text: text.startswith("Skip")

    def open(self, kind, command=None, paths=()):
        self.window.menus.run(command) if command else import_paths(self.window, paths)
        return next(one for one in self.window.findChildren(kind) if one.isVisible())

    def click(self, widget):
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)

    def choose(self, box, text):
        wanted = box.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert wanted >= 0
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(wanted, 0))
        self.qtbot.keyClick(box.view(), Qt.Key.Key_Return)
        QApplication.processEvents()

    def tick(self, check):
        check.click()
        QApplication.processEvents()

    def toggle(self, checks, text):
        QApplication.processEvents()
        (item,) = checks.findItems(text, Qt.MatchFlag.MatchExactly)
        checks.setCurrentItem(item)
        self.qtbot.keyClick(checks, Qt.Key.Key_Space)
        QApplication.processEvents()

    def run_import(self, dialog):
        self.click(dialog.import_button)
        self.qtbot.waitUntil(lambda: self.bar is None, timeout=60_000)

    @property
    def bar(self):
        return next(
            (one for one in self.window.findChildren(ImportBar) if not one.isHidden()), None
        )

    def agree(self, box):
        self.read.append(box.text())
        for button in box.buttons():
            if box.buttonRole(button) == QMessageBox.ButtonRole.AcceptRole:
                button.click()

    def read_report(self, report):
        self.read.append(report.text)
        report.show()
        wanted = self.takes_action(report.action_button.text())
        self.click(report.action_button if wanted else report.close_button)
        return report.result()

    @property
    def records(self):
        return [gold.record for gold in gold_records(self.project)]


@pytest.fixture
def lead(qtbot, tmp_path_factory, file_project, monkeypatch):
    keep_preferences_in(tmp_path_factory.mktemp("preferences"))
    person = Lead(qtbot, file_project)
    monkeypatch.setattr(QMessageBox, "exec", lambda box: person.agree(box))
    monkeypatch.setattr(ReportDialog, "exec", lambda report: person.read_report(report))
    yield person
    person.window.close()
    person.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
