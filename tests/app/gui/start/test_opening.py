import shutil
import subprocess
import sys

from PySide6.QtCore import QMimeData, QPointF, QSettings, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QComboBox, QFileDialog, QLabel

from app.gui.common.preferences import LANGUAGE
from app.gui.start.recent import recent_projects
from app.workflow.files import unsafe_places
from app.workflow.files.window_lock import WindowLock
from cner.store.location import Location
from tests.samples import add_records, session_of
from tools.window_driver import WindowDriver


def test_a_first_project_is_made_after_two_invalid_entries(
    launcher, person, qtbot, tmp_path, project_file
):
    problems = []

    def try_name(dialog, name):
        dialog.name.setText(name)
        qtbot.keyClick(dialog.name, Qt.Key.Key_Return)
        problems.append(dialog.problem.text())

    def fill_in(dialog):
        dialog.folder.setText(str(tmp_path))
        dialog.lead.setText("张")
        qtbot.keyClick(dialog.language, Qt.Key.Key_Down)
        assert dialog.labels.currentData() == "ehealthkd"
        qtbot.keyClick(dialog.language, Qt.Key.Key_Up)
        qtbot.keyClick(dialog.labels, Qt.Key.Key_Down)
        assert "身体部位" in dialog.preview.text()
        for name in ("2024/心内科", project_file.name, "心内科 v1.2"):
            try_name(dialog, name)

    launcher.start()
    person.will(fill_in)
    person.click(launcher.welcome, "New project…")
    qtbot.waitUntil(lambda: launcher.open_project is not None)

    session = launcher.window.session
    assert "that a file can have" in problems[0]
    assert "already exists" in problems[1]
    assert session.project.location.path == tmp_path / "心内科 v1.2.cner"
    assert (session.annotator.name, session.labels[-1].id) == ("张", "Body")
    assert launcher.welcome is None


def test_the_demo_opens_on_a_waiting_sentence(launcher, person, qtbot):
    launcher.start()
    person.click(launcher.welcome, "Try the demo")
    qtbot.waitUntil(lambda: launcher.open_project is not None, timeout=30_000)
    assert not launcher.window.editor_state.view.confirmed


def test_a_label_is_kept_after_switching_projects(
    launcher, qtbot, file_project, project_file, monkeypatch
):
    other = shutil.copy(project_file, project_file.with_name("other.cner"))
    add_records(file_project, "患者头痛三天")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(other), ""))
    launcher.start(Location.parse(project_file))
    driver = WindowDriver(launcher.window)

    with qtbot.assertNotEmitted(launcher.finished):
        driver.drag("头痛")
        driver.press("1")
        launcher.window.menus.run("open_project")
        assert launcher.window.windowTitle().startswith("other")
        launcher.window.menus.run("close_project")

    assert [one.name for one in recent_projects()] == ["other", "project"]
    qtbot.keyClick(launcher.welcome.recent, Qt.Key.Key_Down)
    qtbot.keyClick(launcher.welcome.recent, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: launcher.open_project is not None)
    [item] = launcher.window.editor_state.view.annotations
    assert (item.entity.fragments, item.suggested) == (((2, 4),), False)
    with qtbot.waitSignal(launcher.finished):
        launcher.window.close()


def test_a_project_that_fails_to_open_leaves_the_current_one_on_screen(
    launcher, person, project_file
):
    taken = shutil.copy(project_file, project_file.with_name("taken.cner"))
    launcher.start(Location.parse(project_file))
    window = launcher.window

    person.will("OK", "OK")
    with WindowLock(taken):
        launcher.open(Location.parse(taken))
    launcher.open(Location.parse(taken.with_name("gone.cner")))

    assert "open in another window" in person.read[0]
    assert "There is no project" in person.read[1]
    assert launcher.window is window
    assert window.isVisible()


def test_a_dropped_project_opens_and_a_network_drive_warns(
    launcher, person, qtbot, project_file, monkeypatch
):
    monkeypatch.setattr(unsafe_places, "is_on_network_drive", lambda _: True)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(project_file)])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    launcher.start()

    person.will("OK")
    launcher.welcome.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))
    qtbot.waitUntil(lambda: bool(person.read), timeout=30_000)

    assert "pack or use a shared server" in person.read[0]
    assert launcher.open_project.location.path == project_file


def test_cancelling_the_choice_of_annotator_unlocks_the_project(
    launcher, person, file_project, project_file
):
    session_of(file_project, "李")
    person.will("Cancel")
    launcher.start(Location.parse(project_file))
    assert launcher.welcome.isVisible()
    WindowLock(project_file).release()


def test_a_server_password_is_asked_again_and_kept_nowhere(
    launcher, person, qtbot, project_url, postgres
):
    def type_password(dialog):
        qtbot.keyClicks(dialog.password, "mistyped\r")
        assert "password" in dialog.problem.text()
        dialog.password.clear()
        qtbot.keyClicks(dialog.password, f"{postgres.password}\r")

    launcher.start(Location.parse(project_url))
    launcher.show_welcome()
    person.will(type_password)
    qtbot.keyClick(launcher.welcome.recent, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: launcher.open_project is not None, timeout=30_000)

    settings = QSettings()
    stored = [str(settings.value(key)) for key in settings.allKeys()]
    assert any("127.0.0.1" in value for value in stored)
    assert postgres.password not in " ".join([*stored, launcher.window.windowTitle()])


def test_an_entry_leaves_the_recent_list_but_its_file_stays(launcher, project_file):
    launcher.start(Location.parse(project_file))
    launcher.show_welcome()
    launcher.welcome.recent.actions()[0].trigger()
    assert recent_projects() == []
    assert project_file.exists()


def test_the_welcome_screen_changes_language_at_once(launcher, qtbot):
    LANGUAGE.set("en")
    launcher.start()
    english = launcher.welcome
    qtbot.keyClick(english.findChild(QComboBox), Qt.Key.Key_End)
    qtbot.waitUntil(lambda: launcher.welcome is not english)
    assert "最近的项目" in [label.text() for label in launcher.welcome.findChildren(QLabel)]


def test_the_window_starts_without_the_numerical_libraries():
    slow = "{'numpy', 'app.formats', 'alembic', 'typer'} & set(sys.modules)"
    check = f"import sys, app.cli, app.gui.main_window.application; assert not {slow}"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
