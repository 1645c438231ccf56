import time

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.gui.common import tasks
from app.gui.common.tasks import run_task
from cner_model.text import CnerError, Message


@pytest.fixture(autouse=True)
def progress_dialogs(no_progress_dialogs, monkeypatch):
    monkeypatch.setattr(tasks, "_SECONDS_BEFORE_DIALOG", 0)


def test_escape_cancels_long_work_while_the_window_stays_alive(qapp):
    def endless(progress):
        for step in range(3000):
            progress(Message("Labelling"), step, 3000)
            time.sleep(0.01)
        return "finished"

    QTimer.singleShot(
        0, lambda: QTest.keyClick(QApplication.activeModalWidget(), Qt.Key.Key_Escape)
    )
    assert run_task(None, "Work", endless, session=None) is None


def test_results_and_errors_reach_the_caller(qapp):
    def refuse(progress):
        raise CnerError("Refused.")

    assert run_task(None, "Work", lambda progress: time.sleep(0.2) or 7, session=None) == 7
    with pytest.raises(CnerError):
        run_task(None, "Work", refuse, session=None)


def test_the_window_leaves_its_session_alone_while_a_task_uses_it(open_window, monkeypatch):
    annotator = open_window("头痛。")
    window, reads, polls = annotator.window, [], []
    window.editor_state.page.mark_stale()
    window.poller.training_read.connect(lambda status: polls.append(status))
    read = window.session.views
    monkeypatch.setattr(
        window.session, "views", lambda *at, **how: reads.append(1) or read(*at, **how)
    )

    def work(progress):
        while len(polls) < 2:
            time.sleep(0.01)
        return len(reads)

    window.workspace.deferred_refresh.start()
    assert run_task(window, "Work", work, session=window.session) == 0
    annotator.wait_until_idle()
    assert reads
