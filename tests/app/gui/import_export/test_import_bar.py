from threading import Event

import pytest
from PySide6.QtWidgets import QMessageBox

from app.gui.import_export import import_dialog
from app.gui.import_export.import_dialog import ImportDialog
from app.workflow.import_export.importing import import_files
from cner_model.text import Record
from tests.corpus_files import put, surfaces
from tests.samples import add_records
from tools.window_driver import WindowDriver


@pytest.fixture
def may_finish(lead, tmp_path, monkeypatch):
    """Starts a real import from the dialog, which waits before its last step until this is set."""
    event = Event()

    def held_import(project, request, progress):
        def report(stage, done, total):
            while str(stage) == "Saving" and not event.wait(0.01):
                progress(stage, done, total)
            progress(stage, done, total)

        return import_files(project, request, report)

    monkeypatch.setattr(import_dialog, "import_files", held_import)
    (record_id,) = add_records(lead.project, Record("old", "头痛。发热。"))
    lead.window.go_to(record_id, 0)
    dialog = lead.open(ImportDialog, paths=[put(tmp_path / "in", {"new.txt": "咳嗽。"})])
    lead.click(dialog.import_button)
    yield event
    event.set()


def names(lead):
    return [record.name for record in lead.records]


def test_labelling_goes_on_and_the_summary_waits_for_a_click(lead, may_finish):
    driver = WindowDriver(lead.window)
    driver.press("Home", "Shift+Right", "Shift+Right", "1", "Return")
    assert (names(lead), surfaces(lead.records[0])[0].endswith("头痛")) == (["old"], True)
    may_finish.set()
    lead.qtbot.waitUntil(lead.bar.summary_button.isVisible, timeout=30_000)
    assert (names(lead), lead.read) == (["old", "new"], [])
    lead.click(lead.bar.summary_button)
    assert lead.read[0].startswith("New records: 1.")


def test_a_cancelled_import_leaves_nothing(lead, may_finish):
    lead.click(lead.bar.cancel_button)
    lead.qtbot.waitUntil(lambda: lead.bar is None, timeout=30_000)
    assert (names(lead), lead.read) == (["old"], [])
    assert "was cancelled" in lead.window.status.message.text()


def test_closing_the_window_asks_first(lead, may_finish, monkeypatch):
    with monkeypatch.context() as declining:
        declining.setattr(QMessageBox, "exec", lambda box: None)
        lead.window.close()
    assert (lead.window.isVisible(), lead.bar.is_running) == (True, True)
    lead.window.close()
    assert "still running" in lead.read[0]
    assert (lead.window.isVisible(), names(lead)) == (False, ["old"])


def test_a_second_import_has_to_wait(lead, may_finish, tmp_path):
    dialog = lead.open(ImportDialog, paths=[tmp_path / "in"])
    lead.click(dialog.import_button)
    assert (dialog.isVisible(), "still running" in lead.read[0]) == (True, True)
