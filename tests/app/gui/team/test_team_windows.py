import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from app.gui.adjudication.window import AdjudicationWindow
from app.gui.common.command import Menu
from app.gui.common.tasks import TaskDialog
from app.gui.team.annotator_dialog import choose_annotator
from app.workflow.core.project import open_project
from app.workflow.team.disputes import find_disputes
from cner_model.text import Record
from tests.samples import add_records, person, session_of
from tests.teams import add_entity, assign_to, finish, gold, working_in
from tools.window_driver import CTRL, PLAIN, keep_preferences_in, wait_until


@pytest.fixture
def dialogs(monkeypatch):
    """Each dialog that opens is shown and given to the next function put in this list."""
    visits, wait_for = [], QDialog.exec

    def visit(dialog):
        if isinstance(dialog, TaskDialog):
            return wait_for(dialog)
        dialog.show()
        visits.pop(0)(dialog)
        dialog.hide()
        return dialog.result()

    monkeypatch.setattr(QDialog, "exec", visit)
    yield visits
    assert not visits


def cells(view):
    model, role = view.model(), Qt.ItemDataRole.AccessibleTextRole
    return [
        [model.index(row, column).data(role) for column in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def team_menu(window):
    menu = window.menus.menus[Menu.TEAM]
    menu.aboutToShow.emit()
    return [action.text() for action in menu.actions() if action.isVisible() and action.text()]


@pytest.fixture
def disputed(file_project):
    (record,) = add_records(file_project, Record("a", "皮肤粗糙、苍白，头痛。查血常规。"))
    assign_to(file_project, "An", "Bo", double=1)
    an, bo = session_of(file_project, "An"), session_of(file_project, "Bo")
    finish(an, record, "Symptom 皮肤粗糙", "Symptom 皮肤…苍白", "Symptom 头痛", "Test 血常规")
    finish(bo, record, "Symptom 皮肤粗糙", "Symptom 苍白", "Disease 头痛")
    return record


@pytest.fixture
def adjudication(open_window, file_project, disputed):
    """The lead's driver, with the adjudication window active."""
    lead = open_window()
    lead.view = AdjudicationWindow(lead.window, find_disputes(file_project))
    lead.view.show()
    lead.view.activateWindow()
    wait_until(lambda: QApplication.activeWindow() is lead.view)
    yield lead
    lead.view.close()


def drag(view, start, end, modifiers=PLAIN):
    canvas, left = view.canvas, Qt.MouseButton.LeftButton
    first, last = (canvas.point_of(canvas.disputed, offset) for offset in (start, end))
    QTest.mousePress(canvas.viewport(), left, modifiers, first + QPoint(1, 0))
    QTest.mouseMove(canvas.viewport(), last)
    QTest.mouseRelease(canvas.viewport(), left, modifiers, last)


def test_one_key_decides_a_difference_and_undo_returns_to_it(adjudication, file_project):
    adjudication.press("J", "Return")
    assert "Left: 1" in adjudication.view.hint.text()
    adjudication.press("K", "X")

    rest = ["Symptom 皮肤粗糙", "Symptom 皮肤…苍白", "Disease 头痛"]
    assert gold(file_project) == {"a": rest}
    assert adjudication.view.empty.isVisible()
    adjudication.press("Ctrl+Z")
    assert gold(file_project) == {"a": None}
    adjudication.press("Shift+J")
    assert gold(file_project) == {"a": [*rest, "Test 血常规"]}


def test_the_ruling_can_differ_from_both_versions(adjudication, file_project):
    drag(adjudication.view, 0, 2)
    drag(adjudication.view, 5, 6, CTRL)
    adjudication.press("3", "W", "J")
    assert find_disputes(file_project)[0].is_open
    adjudication.press("Return")

    ruling = find_disputes(file_project)[0].ruling
    assert [(one.label, one.fragments, one.attributes) for one in ruling] == [
        ("Symptom", ((0, 4),), {}),
        ("Disease", ((0, 2), (5, 6)), {"Assertion": "absent"}),
        ("Symptom", ((8, 10),), {}),
    ]


def test_a_colleague_s_late_edit_is_shown_before_the_ruling_counts(
    adjudication, file_project, disputed, boxes
):
    add_entity(session_of(file_project, "Bo"), disputed, "Symptom", "皮肤…苍白")

    adjudication.press("Shift+J")

    assert boxes == ["Someone has changed this sentence since you opened it. Look at it again."]
    assert len(adjudication.view.adjudication.position.ruling.agreed) == 2


def test_an_adjudicated_sentence_can_be_ruled_on_again(adjudication, file_project):
    adjudication.press("Shift+J", "J")
    adjudication.click_widget(adjudication.view.include_adjudicated, QPoint(8, 10))
    adjudication.press("Shift+K", "Return")

    assert gold(file_project)["a"] == [
        "Symptom 皮肤粗糙",
        "Symptom 苍白",
        "Disease 头痛",
        "Test 血常规",
    ]


def test_agreement_and_history_open_from_the_menus(open_window, disputed, dialogs):
    seen = []
    dialogs.append(lambda dialog: seen.extend([cells(dialog.pairs), cells(dialog.labels)]))
    open_window().window.menus.run("show_agreement")
    an = open_window(name="An")
    an.window.go_to(disputed, 0)
    an.click("头痛")
    dialogs.append(lambda dialog: seen.append(cells(dialog.table)))
    an.window.menus.run("history")

    pairs, labels, history = seen
    assert pairs[0][:4] == ["An and Bo", "2", "28.6%", "57.1%"]
    assert labels[0][:3] == ["症状", "3 / 2", "40.0%"]
    assert [row[1:] for row in history] == [
        ["An", "Marked “头痛” as 症状, by hand"],
        ["An", "Confirmed the sentence"],
    ]


def test_adjudication_opens_from_the_menu(open_window, disputed, dialogs):
    counts = []
    dialogs.append(lambda dialog: counts.append(dialog.count.text()))
    open_window().window.menus.run("show_disputes")

    assert counts == ["Open disputes: 2"]


def test_only_a_team_is_asked_who_and_the_answer_is_remembered(
    qtbot, file_project, dialogs, tmp_path
):
    keep_preferences_in(tmp_path)
    assert choose_annotator(file_project).name == "lead"
    an = person(file_project, "An")

    def pick(dialog):
        assert not dialog.start.isEnabled()
        dialog.names.setCurrentRow(1)
        dialog.start.click()

    dialogs.extend([pick, lambda dialog: dialog.start.click(), QDialog.reject])

    assert [choose_annotator(file_project) for _ in range(3)] == [an, an, None]


def test_a_lead_adds_a_person_assigns_packs_and_merges(
    open_window, file_project, dialogs, monkeypatch
):
    lead = open_window(Record("a", "头痛。"))
    assert team_menu(lead.window) == ["People and assignments…"]
    record, reports = lead.window.editor_state.page.record_id, []
    pack = file_project.location.path.parent / "packs" / "project-An.cner"
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(pack)], ""))

    def name(dialog):
        QTest.keyClicks(dialog.name, "An")
        dialog.accept()

    def read(dialog):
        reports.append(dialog.details.toPlainText())
        dialog.accept()

    def lead_the_team(dialog):
        for button in (dialog.add, dialog.assign, dialog.write):
            button.click()
        with working_in(pack) as an:
            finish(an, record, "Symptom 头痛")
        dialog.merge.click()
        assert cells(dialog.table)[1][:6] == ["An", "Annotator", "1", "1", "0", "1"]

    def go(dialog):
        dialog.go.click()

    dialogs.extend([lead_the_team, name, go, go, read, read, read])
    lead.window.menus.run("show_team")

    assert [report.split()[0] for report in reports] == ["Wrote", pack.name, "Refreshed"]
    assert lead.shown == ["Symptom 头痛"]
    assert "Adjudicate…" in team_menu(lead.window)


def test_the_window_copies_to_a_server_and_back(
    open_window, disputed, bare_url, postgres, dialogs, boxes, monkeypatch, tmp_path
):
    def fill_in(dialog):
        dialog.address.setText(bare_url)
        dialog.accept()

    dialogs.append(fill_in)
    open_window().window.menus.run("copy_to_server")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (f"{tmp_path}/back", ""))
    with open_project(bare_url) as served:
        window = open_window(project=served).window
        window.menus.run("copy_to_file")
        assert postgres.password not in window.windowTitle() + "".join(boxes)
        window.close()

    with open_project(tmp_path / "back.cner") as back:
        assert len(find_disputes(back)) == 2


def test_the_window_recovers_from_a_lost_connection(open_window, server_project, postgres, boxes):
    an = open_window(Record("a", "头痛。"), project=server_project)
    an.label("头痛")

    postgres.crash()
    try:
        an.press("Return")
        an.window.poller.poll()
        wait_until(lambda: "No connection" in an.status_message)
    finally:
        postgres.start()

    assert len(boxes) == 1
    assert "Confirmed work is safe" in boxes[0]
    assert postgres.password not in boxes[0] + an.status_message
    an.press("Return")
    assert gold(server_project) == {"a": ["Symptom 头痛"]}
