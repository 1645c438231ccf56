"""The real window, real events and the real worker, from the first label to the export."""

from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from app.formats import read_corpus
from app.gui.import_export.export_dialog import ExportDialog
from app.workflow.core.project import open_project
from app.workflow.jobs.status import training_status
from cner_model.tagger import TrainConfig
from cner_model.text import Record
from tests.loop import prefer
from tests.samples import add_records, labelled
from tools.window_driver import CTRL, wait_until

PARTS = ("皮肤", "咽部", "腹部", "双肺", "口唇")
FINDINGS = ("红肿", "充血", "疼痛", "干燥", "发绀", "麻木")


def examples():
    for part in PARTS:
        for first, second in pairwise(FINDINGS):
            both = ("Symptom", (0, 4)), ("Symptom", (0, 2), (5, 7))
            yield labelled(part + first, f"{part}{first}、{second}。", *both, split="train")


def queued(annotator):
    annotator.wait_until_idle()
    return [item.text for item in annotator.window.workspace.queue.model.items]


def close_report():
    if report := QApplication.activeModalWidget():
        report.accept()


def test_label_confirm_retrain_export_and_reopen(open_window, file_project, project_file, tmp_path):
    add_records(file_project, *examples())
    # An automatic training could begin before F5, and then there would be two models.
    prefer(file_project, TrainConfig(), every=0)
    waiting = (
        "口唇粗糙、苍白。今日查房。咽部麻木、红肿。予阿司匹林口服。复查血常规。腹部干燥、充血。"
    )
    annotator = open_window(
        Record("病历", "皮肤粗糙、苍白。" + waiting, split="train"), with_worker=True
    )
    window = annotator.window
    annotator.label("皮肤粗糙")
    annotator.drag("皮肤")
    annotator.drag("苍白", CTRL)
    annotator.press("1", "Return", "Ctrl+Down")
    before = queued(annotator)
    assert not [annotation for annotation in annotator.annotations if annotation.source == "model"]

    annotator.press("F5")
    wait_until(lambda: window.status.training.text().startswith("Model 1"), 240)
    drawn = window.canvas.column.layout(1).sentence.entities
    assert "口唇…苍白" in [
        drawn_entity.entity.surface(window.editor_state.page.text) for drawn_entity in drawn
    ]
    assert all(
        drawn_entity.is_suggestion and 0 < drawn_entity.entity.confidence <= 1
        for drawn_entity in drawn
    )
    assert window.workspace.header.renew.isVisible()
    after = queued(annotator)
    assert after != before
    assert sorted(after) == sorted(before)

    annotator.press("Ctrl+Up", "Return", "Ctrl+E")
    dialog = window.findChild(ExportDialog)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
    dialog.out.setText(str(tmp_path / "out"))
    reader = QTimer(window, interval=20)
    reader.timeout.connect(lambda: dialog.isVisible() or close_report())
    reader.start()
    annotator.click_widget(dialog.start_button)
    reader.stop()
    worker = window.poller.worker
    window.close()
    assert worker.pid is None
    made = ["皮肤粗糙", "皮肤…苍白", "口唇粗糙", "口唇…苍白"]
    exported = next(
        one for one in read_corpus([tmp_path / "out"]).records if one.name == "病历@0-16"
    )
    assert [entity.surface(exported.text) for entity in exported.entities] == made
    assert exported.confirmed == ((0, 16),)

    with open_project(project_file) as again:
        annotator = open_window(project=again)
        assert annotator.shown[:4] == [f"Symptom {words}" for words in made]
        assert annotator.confirmed == [True, True] + [False] * 5
        assert (annotator.sentence, annotator.annotations[3].source) == ("今日查房。", "model")
        assert annotator.annotations[3].model_id == training_status(again).model.id
        annotator.press("Ctrl+Up", "Tab")
        assert annotator.window.workspace.details.origin.text() == "Accepted from model 1"
        annotator.window.close()
