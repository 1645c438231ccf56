from collections import Counter
from dataclasses import replace
from string import ascii_uppercase

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLabel

from app.gui.common.abbreviation import abbreviations
from app.gui.editor.shortcut_sheet import ShortcutSheet
from app.gui.import_export.import_dialog import ImportDialog
from app.gui.theme import DARK, current_theme
from app.workflow.annotation.label_editing import save_label
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change, Changed
from app.workflow.core.labels import LABEL_KEYS
from cner.store.faults import BusyError
from tests.samples import add_records
from tools.window_driver import SMALL_SCREEN, wait_until


def keys_of(window, skipped=()):
    rows = (row for row in window.menus.commands.values() if row.command.group not in skipped)
    return [keys.toString() for row in rows for keys in row.action.shortcuts()]


def test_no_key_has_two_meanings_and_labels_have_the_spare_letters(open_window):
    window = open_window("头痛。").window
    assert [key for key, uses in Counter(keys_of(window)).items() if uses > 1] == []
    fixed = set(keys_of(window, ("labels", "attributes")))
    assert set(ascii_uppercase) - fixed == set(filter(str.isalpha, LABEL_KEYS))


def test_the_shortcut_sheet_lists_every_command_with_a_key(open_window):
    annotator = open_window("头痛。")
    annotator.press("F1")
    texts = {one.text() for one in annotator.window.findChild(ShortcutSheet).findChildren(QLabel)}
    keyed = [row for row in annotator.window.menus.commands.values() if row.command.keys]
    unused = {"relations", "codes", "offered codes"}
    assert {row.action.text() for row in keyed if row.command.group not in unused} <= texts


def test_an_edited_label_gets_its_key_at_once_and_attribute_keys_shift(open_window):
    annotator = open_window("头痛。")
    window = annotator.window
    edited = replace(window.session.labels[0], name="A&B", key="Q")
    window.apply_change(save_label(window.session, edited, edited.id))
    annotator.wait_until_idle()
    annotator.label("头痛", "Q")
    annotator.press("W")
    assert annotator.annotations[0].entity.attributes == {"Assertion": "present"}
    assert window.workspace.labels.buttons["Symptom"].text() == "A&B"


def test_language_theme_and_zoom_change_at_once_and_are_remembered(open_window):
    annotator = open_window("头痛。")
    narrow = annotator.window.canvas.point_of(0, 2).x()
    annotator.press("Ctrl+=", "F2")
    annotator.window.menus.run("theme dark")
    annotator.window.menus.run("language zh_CN")
    annotator.wait_until_idle()
    annotator.label("头痛")
    assert annotator.window.workspace.details.origin.text() == "直接标注"
    assert current_theme() is DARK
    annotator.window.close()
    window = open_window().window
    assert window.canvas.point_of(0, 2).x() > narrow
    assert not window.workspace.details.isVisible()


def test_the_window_fits_a_small_screen(open_window):
    needed = open_window("头痛。").window.minimumSizeHint()
    assert needed.width() <= SMALL_SCREEN[0] * 0.75
    assert needed.height() <= SMALL_SCREEN[1] * 0.75


def test_uncertainty_shades_the_characters(open_window, predict):
    annotator = open_window("头痛。")
    predict(annotator)
    canvas = annotator.window.canvas
    corner = canvas.point_of(0, 1) + QPoint(3, -13)
    plain = canvas.viewport().grab().toImage().pixelColor(corner)
    annotator.press("Ctrl+U")
    assert canvas.viewport().grab().toImage().pixelColor(corner).blue() < plain.blue() - 40


def test_an_empty_project_says_what_to_do_and_takes_dropped_files(
    open_window, tmp_path, file_project
):
    annotator = open_window()
    window = annotator.window
    assert window.workspace.empty.title.text() == "No records yet"
    (tmp_path / "a.txt").write_text("头痛。", encoding="utf-8")
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(tmp_path / "a.txt")])
    how = (
        QPointF(300, 300),
        Qt.DropAction.CopyAction,
        files,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(window, QDragEnterEvent(*how))
    QApplication.sendEvent(window, QDropEvent(*how))
    wait_until(lambda: window.findChild(ImportDialog))
    window.findChild(ImportDialog).reject()
    add_records(file_project, "头痛。")
    window.apply_change(Change(changed=Changed.EVERYTHING))
    annotator.return_to_window()
    annotator.label("头痛")
    assert annotator.shown == ["Symptom 头痛"]


def test_every_key_is_harmless_with_no_record_or_no_text(open_window, boxes):
    for records in ((), (" \n",)):
        window = open_window(*records).window
        for name, row in window.menus.commands.items():
            if row.action in window.canvas.actions() or name in (
                "undo",
                "redo",
                "blind",
                "uncertainty",
            ):
                window.menus.run(name)
        assert (window.current_sentence, boxes) == (None, [])
        assert window.workspace.empty.isVisible()


def test_an_annotators_window_shows_their_name_and_no_lead_commands(open_window):
    window = open_window("头痛。", name="annotator 1").window
    assert not {"retrain", "import", "edit_labels"} & set(window.menus.commands)
    assert "annotator 1" in window.windowTitle()


def test_a_sentence_that_cannot_be_read_is_reported_and_never_confirmed_unseen(
    open_window, monkeypatch
):
    annotator = open_window("头痛。发热。")

    def refuse(*_, **__):
        raise BusyError("The project is busy.")

    with monkeypatch.context() as patch:
        patch.setattr(AnnotationSession, "views", refuse)
        annotator.press("Ctrl+Down", "Return")
        assert annotator.window.workspace.notice.text.text() == "The project is busy."
    annotator.window.poller.poll()
    annotator.wait_until_idle()
    assert not annotator.window.workspace.notice.isVisible()
    assert annotator.confirmed == [False, False]


def test_short_names_stay_distinct():
    short = abbreviations(["症状和体征", "症状描述", "检查和检验", "Treatment", "Test"], 2, 4)
    assert list(short.values()) == ["症状和", "症状描", "检查", "Trea", "Test"]
