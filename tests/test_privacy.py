"""The whole loop on a project file, with the real window and worker, keeps its text to itself."""

import os
import sys
from pathlib import Path

import psutil
import pytest

from app.workflow.demo import DEMO_RECORDS

# Python loads this into every process of the loop. It sees what Python code does; sockets that
# a compiled library opens are seen from outside, by `sockets_of`.
WITNESS = """
import os, sys
def note(text):
    with open(os.environ["WITNESS"], "a") as file:
        print(text, file=file)
def hear(event, _):
    if event.startswith("socket.") and event != "socket.gethostname":
        note(event)
note("worker" if "app.worker" in sys.orig_argv else "window")
sys.addaudithook(hear)
"""

LOOP = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from app import cli
from app.gui.main_window.launcher import Launcher
from app.gui.main_window.open_project import OpenProject
from app.workflow.core.project import open_project
from app.workflow.files.error_log import log_path
from app.workflow.jobs.queue import request_retrain
from app.workflow.training.preferences import TrainingPreferences, save_training_preferences
from app.workflow.jobs.status import training_status
from cner_model.tagger import TrainConfig
from tools.window_driver import WindowDriver, wait_until

def cner(*arguments):
    assert cli.run(list(arguments)) == 0

def annotate(window):
    driver, project = WindowDriver(window), window.session.project
    start = window.current_sentence.span.start
    driver.drag((start, start + 2))
    driver.press("1", "Return")
    request_retrain(project)
    wait_until(lambda: training_status(project).model, seconds=300)
    raise ValueError(window.editor_state.page.text)

def leave_after_the_error():
    if box := QApplication.activeModalWidget():
        box.close()
    elif log_path().exists():
        QApplication.instance().findChild(Launcher).window.close()

def begin(opened, *arguments, begin=OpenProject.__init__):
    begin(opened, *arguments)
    QTimer.singleShot(0, lambda: annotate(opened.window))
    QTimer(opened, interval=50, timeout=leave_after_the_error).start()

cner("init", "p.cner")
cner("import", "p.cner", sys.argv[1])
with open_project("p.cner") as project:
    quick = TrainConfig(settings={"epochs": "1", "hidden_size": "8", "crf_weight": "0"})
    save_training_preferences(project, TrainingPreferences(quick, 0))
OpenProject.__init__ = begin
cner("p.cner")
cner("export", "p.cner", "out", "--format", "brat")
cner("report", "p.cner", "report.xlsx")
cner("backup", "p.cner")
cner("check", "p.cner")
"""


def sockets_of(process):
    try:
        family = [process, *process.children(recursive=True)]
        return {socket for one in family for socket in one.net_connections("inet")}
    except psutil.Error:
        return set()


@pytest.mark.skipif(sys.flags.isolated, reason="this Python ignores PYTHONPATH")
def test_no_connection_is_opened_and_no_record_text_is_logged(tmp_path):
    home, witness = Path(os.environ["CNER_HOME"]), tmp_path / "witness.txt"
    (tmp_path / "sitecustomize.py").write_text(WITNESS)
    paths = os.pathsep.join([str(tmp_path), str(Path(__file__).parents[1])])
    environment = os.environ | {"PYTHONPATH": paths, "WITNESS": str(witness)}
    command, sockets = [sys.executable, "-c", LOOP, DEMO_RECORDS], set()

    with (home / "stderr.log").open("wb") as stderr:
        loop = psutil.Popen(command, cwd=tmp_path, env=environment, stderr=stderr)
        for _ in range(800):
            sockets |= sockets_of(loop)
            try:
                loop.wait(0.5)
                break
            except psutil.TimeoutExpired:
                pass
        else:
            loop.kill()

    written = "".join(one.read_text(encoding="utf-8") for one in home.rglob("*") if one.is_file())
    assert loop.wait() == 0, written
    assert list((tmp_path / "out").glob("*.ann"))
    assert (witness.read_text().split(), sockets) == (["window", "worker"], set())
    assert "builtins.ValueError" in written
    text = DEMO_RECORDS.read_text(encoding="utf-8")
    pairs = {text[at : at + 2] for at in range(len(text))}
    assert [pair for pair in pairs if min(pair) >= "一" and pair in written] == []
