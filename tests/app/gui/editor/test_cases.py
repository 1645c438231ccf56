"""Faults that other annotation tools have had."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QHelpEvent, QInputMethodEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLabel, QToolTip

from app.formats import WriteOptions
from app.workflow.core.gold import gold_records
from app.workflow.core.project import open_project
from app.workflow.import_export.exporting import ExportRequest, export_records
from cner_model.text import Record
from cner_model.text.passages import confirmed_passages
from tests.samples import add_records, session_of, shown
from tools.window_driver import CTRL

MARKUP = "<b>x</b> &amp;"


@pytest.mark.parametrize(
    ("text", "words", "span"),
    [
        ("😷fiebre", "fiebre", (1, 7)),
        ("𠮷某发热", "发热", (2, 4)),
        ("咬𬌗面龋坏", "𬌗面", (1, 3)),
        ("咳嗽\r\n发热", "发热", (4, 6)),
        ("患者头痛三天", "头痛", (2, 4)),
    ],
)
def test_a_drag_gives_exactly_its_characters(open_window, text, words, span):
    annotator = open_window(text)
    annotator.label(words)
    assert annotator.fragments == [(span,)]


def test_the_caret_never_stops_inside_a_rare_character(open_window):
    annotator = open_window("𠮷某发热")
    annotator.press("Shift+Right")
    assert annotator.window.selected_text == "𠮷"
    annotator.press("Right", "Right", "Shift+End", "1")
    assert annotator.fragments == [((2, 4),)]


def test_the_exported_text_keeps_its_line_ends(open_window, file_project, tmp_path):
    annotator = open_window(Record("a", "咳嗽\r\n发热"))
    annotator.press("Return")
    annotator.label("发热")
    annotator.press("Return")
    annotator.press("Ctrl+Return")
    export_records(file_project, ExportRequest(tmp_path / "out", WriteOptions("brat")))
    assert (tmp_path / "out/a.txt").read_bytes() == "咳嗽\r\n发热".encode()
    assert "Symptom 4 6\t发热" in (tmp_path / "out/a.ann").read_text(encoding="utf-8")


def test_overlapping_fragments_become_one(open_window):
    annotator = open_window("左、右下肢水肿")
    annotator.drag((2, 5))
    annotator.drag((4, 7), CTRL)
    annotator.press("1")
    assert annotator.fragments == [((2, 7),)]


def test_a_label_key_on_nothing_or_whitespace_creates_nothing(open_window):
    annotator = open_window("头痛 \u3000 三天")
    annotator.press("1")
    annotator.label((2, 5))
    assert annotator.shown == []
    assert "Select some characters" in annotator.status_message


def test_text_under_nested_entities_is_drawn_once(open_window):
    annotator = open_window("左肺癌伴咳嗽")
    before = [annotator.window.canvas.point_of(0, offset) for offset in range(7)]
    annotator.label("左肺癌", "3")
    annotator.label("左肺", "2")
    assert [annotator.window.canvas.point_of(0, offset) for offset in range(7)] == before
    annotator.label("咳嗽")
    assert annotator.fragments == [((0, 2),), ((0, 3),), ((4, 6),)]


def test_overlapping_suggestions_are_shown_accepted_stored_and_trained_on(
    open_window, predict, file_project
):
    annotator = open_window("左、右下肢水肿")
    predict(annotator, ("Symptom", (0, 1), (3, 7)), ("Symptom", (2, 7)))
    assert {
        entity_row.lane for entity_row in annotator.window.canvas.column.layout(0).entity_rows
    } == {0, 1}
    annotator.press("Return")
    both = [((0, 1), (3, 7)), ((2, 7),)]
    assert annotator.fragments == both
    assert annotator.shown == ["Symptom 左…下肢水肿", "Symptom 右下肢水肿"]
    (gold,) = gold_records(file_project)
    (passage,) = confirmed_passages(gold.record, "zh")
    assert [entity.fragments for entity in passage.entities] == both


def test_markup_in_a_record_is_shown_as_typed(open_window):
    annotator = open_window(Record(MARKUP, MARKUP.replace(";", "") + ";"))
    window = annotator.window
    annotator.label(MARKUP)
    holding = [one for one in window.findChildren(QLabel) if MARKUP in one.text()]
    assert len(holding) == 2
    assert {one.textFormat() for one in holding} == {Qt.TextFormat.PlainText}
    point, viewport = window.canvas.point_of(0, 1), window.canvas.viewport()
    QApplication.sendEvent(
        viewport, QHelpEvent(QHelpEvent.Type.ToolTip, point, viewport.mapToGlobal(point))
    )
    lists = (window.workspace.queue.model, window.workspace.records.model)
    tips = [QToolTip.text(), *(one.toolTip() for one in holding)]
    tips += [model.index(0).data(Qt.ItemDataRole.ToolTipRole) for model in lists]
    QToolTip.hideText()
    for tip in tips:
        assert MARKUP in QTextDocumentFragment.fromHtml(tip).toPlainText()


def test_no_command_fires_while_an_input_method_composes_a_note(open_window):
    annotator = open_window("头痛。发热。")
    annotator.label("头痛")
    annotator.press("M")
    note = annotator.window.workspace.details.note
    QApplication.sendEvent(note, QInputMethodEvent("dai cha", []))
    annotator.press("Return", "2")
    assert note.hasFocus()
    chosen = QInputMethodEvent()
    chosen.setCommitString("待查")
    QApplication.sendEvent(note, chosen)
    annotator.press("3", "Return")
    assert annotator.shown == ["Symptom 头痛"]
    assert annotator.annotations[0].entity.note == "待查3"
    assert annotator.confirmed == [False, False]
    assert annotator.window.canvas.hasFocus()


def test_the_canvas_keeps_single_keys_from_the_input_method(open_window):
    annotator = open_window("头痛。")
    annotator.click_widget(annotator.window.workspace.labels.buttons["Symptom"])
    annotator.click_widget(annotator.window.workspace.records.rows.viewport())
    assert QApplication.focusWidget() is annotator.window.canvas
    assert not annotator.window.canvas.inputMethodQuery(Qt.InputMethodQuery.ImEnabled)


def test_a_label_is_there_after_switching_project_at_once(open_window, project_file):
    annotator = open_window("头痛。")
    annotator.label("头痛")
    annotator.window.close()
    with open_project(project_file) as again:
        assert open_window(project=again).shown == ["Symptom 头痛"]


LABEL_AND_DIE = """
import os, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from app.gui.main_window.command_table import add_all_commands
from app.gui.main_window.window import MainWindow
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.project import open_project
from tools.window_driver import WindowDriver, keep_preferences_in

application = QApplication([])
keep_preferences_in(Path(sys.argv[1]).parent)
session = AnnotationSession(open_project(sys.argv[1]))
driver = WindowDriver(MainWindow(session, add_all_commands, with_worker=False))
driver.drag((0, 2))
driver.press("1")
os.kill(os.getpid(), 9)
"""


def test_a_label_is_there_after_the_process_is_killed_at_once(file_project, project_file):
    (record_id,) = add_records(file_project, "头痛。")
    root = Path(__file__).parents[4]
    killed = subprocess.run([sys.executable, "-c", LABEL_AND_DIE, project_file], cwd=root)
    assert abs(killed.returncode) == 9
    assert shown(session_of(file_project), record_id) == ["Symptom 头痛"]
