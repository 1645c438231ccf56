import sys
import threading

import pytest
from PySide6.QtCore import QTimer

from app.gui.maintenance import automatic_backups
from app.gui.maintenance.error_dialog import ErrorReporter
from app.workflow.core.project import open_project
from app.workflow.core.status import project_status
from app.workflow.files.backups import back_up, backup_folder, list_backups
from app.workflow.files.error_log import log_path
from cner.store.location import Location
from cner_model.text import CnerError
from tests.damage import run_sql
from tests.samples import add_records, labelled


def test_back_up_check_and_restore_from_the_menu(launcher, person, file_project, project_file):
    add_records(file_project, labelled("r1", "发热。", ("Symptom", (0, 2))))
    launcher.start(Location.parse(project_file))
    person.will("OK", "OK")
    launcher.window.menus.run("back_up")
    launcher.window.menus.run("check")
    assert "found no problem" in person.read[-1]

    run_sql(project_file, 'UPDATE entities SET "end" = 9')
    person.will("Restore a backup…", "Restore", "OK")
    launcher.window.menus.run("check")

    assert "Record r1" in person.read[-2]
    assert "Restored" in person.read[-1]
    assert run_sql(project_file, 'SELECT "end" FROM entities') == [(2,)]
    assert launcher.open_project.window.isVisible()


@pytest.mark.parametrize("kept_bytes", [0, 10_000])
def test_a_project_too_damaged_to_open_offers_its_backups(
    launcher, person, project_file, kept_bytes
):
    with open_project(project_file) as project:
        add_records(project, "发热。")
    back_up(project_file, "automatic")
    project_file.write_bytes(project_file.read_bytes()[:kept_bytes])

    person.will("Restore a backup…", "Restore", "OK")
    launcher.start(Location.parse(project_file))

    assert project_status(launcher.window.session.project).records == 1


def test_backups_are_taken_while_open_and_a_failure_is_told_once(
    launcher, person, qtbot, project_file, monkeypatch
):
    monkeypatch.setattr(automatic_backups, "FIRST_MILLISECONDS", 0)
    monkeypatch.setattr(automatic_backups, "LATER_MILLISECONDS", 10)
    backup_folder(project_file).write_text("a file in the folder's way")
    person.will("OK")
    launcher.start(Location.parse(project_file))
    qtbot.waitUntil(lambda: bool(person.read))
    qtbot.wait(100)

    backup_folder(project_file).unlink()
    qtbot.waitUntil(lambda: bool(list_backups(project_file)))

    [warning] = person.read
    assert "automatic backup failed" in warning


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_and_logged_once_without_its_message(
    launcher, person, qtbot, monkeypatch
):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    ErrorReporter(launcher).install()
    secret = "皮肤粗糙"

    def stumble():
        try:
            {}[secret]
        except KeyError as error:
            raise ValueError(secret) from error

    def refuse():
        raise CnerError("The disk is full.")

    person.will("Close", "OK")
    for _ in range(3):
        threading.Thread(target=stumble).start()
    qtbot.waitUntil(lambda: len(person.read) == 1)
    QTimer.singleShot(20, refuse)
    qtbot.waitUntil(lambda: len(person.read) == 2)

    log = log_path().read_text(encoding="utf-8")
    assert log.count("builtins.ValueError") == log.count("builtins.KeyError") == 1
    assert "in stumble" in log
    assert secret not in log
    assert str(log_path()) in person.read[0]
    assert person.read[1] == "The disk is full."
