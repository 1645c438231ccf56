from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.gui.terminologies.add_dialog import AddTerminologyDialog
from app.gui.terminologies.terminology_list import TerminologyList
from app.gui.widgets.code_picker import CodePicker
from cner_model.codes.terminology import Terminology
from tools.window_driver import wait_until


def test_a_terminology_added_in_the_window_suggests_at_once_and_can_be_removed(
    open_window, tmp_path, monkeypatch, boxes
):
    def fill_in(dialog):
        assert (dialog.name.text(), dialog.add_button.isEnabled()) == ("ICD10", False)
        dialog.labels.item(0).setCheckState(Qt.CheckState.Checked)
        dialog.name.clear()
        assert dialog.size_label.text() == "Give the terminology a short name."
        dialog.name.setText("ICD10")
        dialog.add_button.click()
        return dialog.result()

    monkeypatch.setattr(AddTerminologyDialog, "exec", fill_in)
    (path := tmp_path / "院内icd-10.csv").write_text("名称,编码\n头痛,R51\n发热,R50\n", "gb18030")
    annotator = open_window("今日头痛。")
    annotator.label("头痛")
    annotator.window.menus.run("terminologies")
    dialog, state = annotator.window.findChild(TerminologyList), annotator.window.editor_state
    dialog.add(path)
    assert (dialog.names.item(0).text(), dialog.labels.ticked) == ("ICD10 (2 rows)", ["Symptom"])
    wait_until(lambda: state.view.codes)
    assert [(one.code, one.suggested) for one in state.view.codes] == [("ICD10:R51", True)]
    dialog.remove_button.click()
    assert (dialog.names.count(), state.view.codes) == (0, ())


def test_the_picker_searches_while_an_input_method_is_composing(qtbot):
    rows = [("I10", "高血压"), ("I15", "高血压危象"), ("R51", "头痛")]
    picker = CodePicker(None, [Terminology("ICD", rows)], "头痛")
    qtbot.addWidget(picker)
    assert picker.chosen.code == "ICD:R51"
    QApplication.sendEvent(picker.field, QInputMethodEvent("g'x'y", []))
    QTest.keyClick(picker.field, Qt.Key.Key_Down)
    assert picker.chosen.code == "ICD:I15"
