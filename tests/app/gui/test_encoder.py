"""The window offers the encoder, installs it without blocking, and asks for its suggestions."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from app.gui.encoder.dialog import EncoderDialog
from app.worker.service import Service
from app.workflow.jobs.queue import JobKind, latest_job
from app.workflow.jobs.status import training_status
from tests.encoder_samples import QUICK, serving_hub, write_encoder
from tests.loop import add_training_records, prefer, train


def test_from_the_offer_to_suggestions_and_on_to_a_missing_encoder(
    open_window, file_project, qtbot, tmp_path, monkeypatch, boxes
):
    window = open_window("今有头痛。又有发热。").window
    offer = window.status.encoder
    assert not offer.isVisible()
    add_training_records(file_project, 1)
    prefer(file_project, QUICK)
    train(file_project, QUICK)
    window.poller.poll()
    qtbot.waitUntil(offer.isVisible)
    qtbot.mouseClick(offer, Qt.MouseButton.LeftButton)
    dialog = window.findChild(EncoderDialog)
    assert (dialog.download.text(), dialog.isModal()) == ("Download 412 MB", False)

    with serving_hub({}) as (address, _):
        dialog.mirror.setText(address)
        dialog.download.click()
        assert dialog.bar.isVisible()
        qtbot.waitUntil(lambda: "no public model" in dialog.stage.text(), timeout=60_000)
    folder = str(write_encoder(tmp_path / "tiny"))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: folder)
    dialog.from_folder.click()
    qtbot.waitUntil(dialog.remove.isVisible)
    assert Service(file_project).step()
    assert training_status(file_project).encoder.name == "tiny"
    qtbot.waitUntil(offer.isHidden)

    later = open_window("又有咳嗽。").window

    def is_requested():
        with file_project.read() as connection:
            job = latest_job(connection, JobKind.READ_AHEAD)
        return bool(job) and later.current_sentence.id in job.request["sentences"]

    qtbot.waitUntil(is_requested)
    dialog.remove.click()
    qtbot.waitUntil(lambda: offer.text() == "Encoder missing…")
    assert "encoder tiny, which is not installed" in dialog.state.text()
