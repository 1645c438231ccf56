import csv
import shutil
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from app import cli
from app.gui.study import label_dialog
from app.gui.study.group_editor import GroupEditor
from app.gui.study.label_dialog import LabelDialog
from app.gui.study.table_dialog import TableDialog
from app.gui.study.table_result import TableResult
from app.workflow.core.project import open_project
from app.workflow.core.undo import undo
from app.workflow.prediction import run
from app.workflow.study.groups import load_groups
from cner_model.text import Cancelled
from tests.samples import add_records, labelled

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
