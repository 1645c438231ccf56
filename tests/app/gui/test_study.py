import csv
import shutil
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app import cli
from app.gui.study import label_dialog
from app.gui.study.checks.check_dialog import CheckDialog
from app.gui.study.checks.check_list import CheckListDialog
from app.gui.study.checks.sample_dialog import SampleDialog
from app.gui.study.group_editor import GroupEditor
from app.gui.study.label_dialog import LabelDialog
from app.gui.study.table_dialog import TableDialog
from app.gui.study.table_result import TableResult
from app.workflow.core.project import open_project
from app.workflow.core.undo import undo
from app.workflow.maintenance.purging import purge_records
from app.workflow.prediction import run
from app.workflow.study.checks.stored import load_checks
from app.workflow.study.groups import load_groups
from cner_model.text import Cancelled
from tests.samples import add_records, labelled
from tools.window_driver import wait_until

NOTES = [
    ("P-1", "否认糖尿病。"),
    ("P-1", "诊断消渴。"),
    ("P-2", "😀患糖尿病。"),
    ("P-3", "无糖尿病。"),
    ("P-4", "有DM多年。"),
    ("P-5", "一般情况可。"),
]


@pytest.fixture(scope="module")
def trained(tmp_path_factory, empty_project):
    path = shutil.copy(empty_project, tmp_path_factory.mktemp("study") / "p.cner")
    known = labelled("a", "患糖尿病，即消渴。", ("Disease", (1, 4)), ("Disease", (6, 8)))
    with open_project(path) as project:
        add_records(project, replace(known, patient="P-2", split="train"))
    assert cli.run(["train", str(path), "--model", "lexicon", "--layer", "entities"]) == 0
    return path


@pytest.fixture
def lead(open_window, trained, tmp_path, monkeypatch):
    """A window on a trained project, which labels without starting processes."""
    pool = run.labelling_pool
    monkeypatch.setattr(run, "labelling_pool", lambda models, fast, _: pool(models, fast, 0))
    with (tmp_path / "notes.csv").open("w", encoding="gb18030", newline="") as file:
        csv.writer(file).writerows([("住院号", "现病史"), *NOTES])
    with open_project(shutil.copy(trained, tmp_path / "study.cner")) as project:
        lead = open_window(project=project)
        yield lead
        lead.window.close()


def shown(lead, kind):
    return next(one for one in lead.window.findChildren(kind) if one.isVisible())


def cells(view):
    return [[str(cell) for cell in row] for row in view.model().cells]


def test_new_notes_are_labelled_and_a_stopped_run_says_how_to_go_on(
    lead, tmp_path, monkeypatch, boxes
):
    summaries = []
    monkeypatch.setattr(label_dialog, "show_summary", lambda *given: summaries.append(given[2]))
    lead.window.menus.run("label_notes")
    dialog = shown(lead, LabelDialog)
    assert not dialog.start_button.isEnabled()
    dialog.notes.set_paths([tmp_path / "notes.csv"])
    dialog.format.setCurrentIndex(dialog.format.findData("jsonl"))

    def cancel(*_):
        raise Cancelled

    with monkeypatch.context() as patch:
        patch.setattr("app.workflow.prediction.files.Run.finish", cancel)
        dialog.start_button.click()
    assert dialog.stopped.isVisible()
    dialog.start_button.click()

    assert "Replace it?" in boxes[0]
    assert "6 records and 4 entities" in str(summaries[0].headline)
    assert "stopped run had labelled: 6" in str(list(map(str, summaries[0].notices)))
    assert (tmp_path / "study-labelled.jsonl").exists()


def table_with_a_group(lead, tmp_path):
    lead.window.menus.run("patient_table")
    dialog = shown(lead, TableDialog)
    dialog.other_files.click()
    dialog.notes.set_paths([tmp_path / "notes.csv"])
    dialog.edit_groups()
    editor = shown(lead, GroupEditor)
    editor.search.setText("糖")
    editor.concepts.item(0).setCheckState(Qt.CheckState.Checked)
    editor.members.appendPlainText("消*，E11*")
    editor.search.clear()
    assert editor.concepts.item(0).checkState() == editor.concepts.item(1).checkState()
    editor.save()
    dialog.start_button.click()
    return shown(lead, TableResult)


def test_groups_are_picked_or_typed_and_become_columns(lead, tmp_path):
    result, session = table_with_a_group(lead, tmp_path), lead.window.session

    assert load_groups(session.project) == {"糖尿病": ["糖尿病", "消*", "E11*"]}
    [row] = cells(result.columns)
    assert (row[:2], row[3:7]) == (["糖尿病", "Group"], ["2", "0", "1", "2"])
    assert (tmp_path / "study-patients.xlsx").exists()

    undo(session.project, session.annotator.id)
    result.accept()
    dialog = shown(lead, TableDialog)
    dialog.own_records.click()
    dialog.format.setCurrentIndex(1)
    dialog.start_button.click()
    assert [row[:2] for row in cells(shown(lead, TableResult).columns)] == [
        ["消渴", "Term"],
        ["糖尿病", "Term"],
    ]
    assert (tmp_path / "study-patients.csv").exists()


def focused_check(lead):
    dialog = shown(lead, CheckDialog)
    dialog.activateWindow()
    wait_until(lambda: QApplication.activeWindow() is dialog)
    return dialog, dialog.answer_page


def test_a_check_is_blind_survives_a_stop_and_moved_files_and_gives_a_statement(lead, tmp_path):
    result, project = table_with_a_group(lead, tmp_path), lead.window.session.project
    result.check_button.click()
    plan = shown(lead, SampleDialog)
    plan.more_words.setText("dm")
    assert plan.count_patients()
    assert [size.text() for size in plan.sizes.values()] == ["2", "1", "1", "1"]
    plan.draw()
    dialog, page = focused_check(lead)
    keys, keywords = {"P-1": "1", "P-2": "1", "P-3": "3", "P-4": "1", "P-5": "4"}, {}

    def answer():
        [patient] = (one for one in keys if one in page.patient.text())
        keywords[patient] = [one.selectedText() for one in page.view.keywords]
        assert (page.comparison.text(), page.result_button.isVisible()) == ("", False)
        lead.press(keys[patient])

    lead.press("Right", "2", "Left")
    assert page.place == 0
    answer()
    answer()
    dialog.reject()
    assert cells(result.columns)[0][-1] == "Answered and saved: 2 of 5"
    result.reject()
    stored = repr(load_checks(project))
    assert not any(private in stored for private in ("P-1", "否认", "DM", "notes.csv"))

    moved = (tmp_path / "notes.csv").rename(tmp_path / "moved.csv")
    lead.window.menus.run("column_checks")
    shown(lead, CheckListDialog).open_button.click()
    dialog, page = focused_check(lead)
    assert (page.files.isVisible(), page.result_button.isVisible()) == (True, False)
    page.files.chosen.emit([moved])
    for _ in range(3):
        answer()
    assert [keywords[one] for one in ("P-1", "P-2", "P-4")] == [
        ["糖尿病", "消渴"],
        ["糖尿病"],
        ["DM"],
    ]
    page.result_button.click()
    text = dialog.result_page.statement.toPlainText()
    assert "was 100.0% (a full count" in text
    assert "was 66.7% (a full count" in text
    assert "training data included notes of 1 of" in text
    dialog.result_page.language.setCurrentIndex(1)
    assert "灵敏度为 66.7%" in dialog.result_page.statement.toPlainText()

    dialog.result_page.patient_chosen.emit(dialog.result_page.errors.itemData(0))
    assert "P-4" in page.patient.text()
    assert page.comparison.text() == "The table says: Not mentioned"
    lead.press("4")
    page.result_button.click()
    assert "changed 1 of the answers" in dialog.result_page.statement.toPlainText()


def test_a_purged_patient_is_passed_over_and_reported(lead):
    session = lead.window.session
    add_records(session.project, labelled("b", "有消渴。", ("Disease", (1, 3))))
    lead.window.menus.run("patient_table")
    dialog = shown(lead, TableDialog)
    dialog.activateWindow()
    wait_until(dialog.isActiveWindow)
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    result = shown(lead, TableResult)
    result.check_button.click()
    shown(lead, SampleDialog).draw()
    shown(lead, CheckDialog).reject()
    purge_records(session.project, session.annotator.id, ["b"])

    result.check_button.click()
    dialog, page = focused_check(lead)
    assert page.missing.text().endswith("passed over: 1.")
    lead.press("1")
    page.result_button.click()
    text = dialog.result_page.statement.toPlainText()
    assert "1 of 1 drawn from the 2" in text
    assert "was 100.0% (95% CI 50.0% to 100.0%)" in text
    assert "no longer available for 1 more" in text


def test_an_earlier_table_opens_with_its_check_unless_it_has_changed(lead, tmp_path, boxes):
    result = table_with_a_group(lead, tmp_path)
    result.check_button.click()
    shown(lead, SampleDialog).draw()
    shown(lead, CheckDialog).reject()
    before, out = cells(result.columns), tmp_path / "study-patients.xlsx"
    result.accept()
    dialog = shown(lead, TableDialog)
    written = dialog.table

    dialog.open_table(out)
    assert cells(shown(lead, TableResult).columns) == before
    assert before[0][-1] == "Answered and saved: 0 of 5"
    assert dialog.table.request.paths == written.request.paths
    assert dialog.table.columns[0].words == {"糖尿病", "消渴"}
    out.write_bytes(b"another table")
    dialog.open_table(out)
    assert "has been changed or moved" in boxes[0]
