"""The review of identifiers, and the dialogs that de-identify, driven by mouse and keys."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.gui.identifiers import options
from app.gui.identifiers.review_window import open_review
from app.gui.import_export import export_dialog
from app.workflow.identifiers.review import Review
from tests.identifier_samples import listed
from tools.window_driver import wait_until

TEXTS = ("电话13912345678，随访蓝色摩托。", "电话13912345678，13700001111。", "见蓝色摩托。")


def select(canvas, start, end):
    points = canvas.point_of(0, start) + QPoint(1, 0), canvas.point_of(0, end) - QPoint(1, 0)
    QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=points[0])
    QTest.mouseMove(canvas.viewport(), points[1])
    QTest.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton, pos=points[1])


def test_keys_accept_dismiss_mark_check_and_undo(open_window):
    annotator = open_window(*TEXTS)
    window = open_review(annotator.window)
    wait_until(lambda: QApplication.activeWindow() is window)

    def stored():
        fresh = listed(Review.read(annotator.window.session.project))
        assert listed(window.review) == fresh
        return list(fresh.values())

    assert window.position.text() == "Place 1 of 2"
    annotator.press("Return", "X")
    assert stored() == [["13912345678"], ["13912345678"], []]
    annotator.press("Return", "Return", "R")
    assert window.review.checked == 0
    assert not window.is_by_value
    select(window.canvas, 16, 20)
    annotator.press("9")
    assert stored() == [["13912345678", "蓝色摩托"], ["13912345678"], ["蓝色摩托?"]]
    annotator.press("Ctrl+Z")
    assert stored() == [["13912345678"], ["13912345678"], []]
    annotator.press("Return", "Return")
    assert window.progress.text() == "Records checked: 2 of 3"
    assert window.records.row == 2
    window.accept()


def test_the_export_asks_first_or_replaces(open_window, tmp_path, monkeypatch):
    questions, out = [], tmp_path / "out.jsonl"
    monkeypatch.setattr(options, "ask", lambda _, question, __: questions.append(question))
    monkeypatch.setattr(export_dialog, "show_summary", lambda *_: None)
    dialog = export_dialog.ExportDialog(open_window(*TEXTS).window)
    dialog.format.setCurrentIndex(dialog.format.findData("jsonl"))
    dialog.out.setText(str(out))
    dialog.start_button.click()
    assert "hold identifiers" in questions[0]
    assert not out.exists()
    dialog.deidentify.wanted.click()
    assert not dialog.start_button.isEnabled()
    dialog.deidentify.unchecked.click()
    dialog.start_button.click()
    assert len(questions) == 1
    assert "13912345678" not in out.read_text("utf-8")
