import signal
import subprocess
import sys

import psutil
import pytest

from app.workflow.jobs import worker_process
from app.workflow.jobs.queue import JobState, request_retrain
from app.workflow.jobs.status import training_status
from app.workflow.jobs.worker_process import WorkerProcess
from cner_model.tagger import TrainConfig
from tests.loop import add_training_records, prefer, queued, train, versions, wait_until
from tests.samples import add_records, session_of, views

ENDLESS = TrainConfig(model="paper", settings={"epochs": "1000"})


@pytest.fixture
def worker_for():
    started = []

    def start(project):
        started.append(WorkerProcess(project.location))
        started[-1].start()
        return started[-1]

    yield start
    for worker in started:
        worker.stop()


def begin_endless_training(project):
    prefer(project, ENDLESS)
    request_retrain(project)

    def is_running():
        status = training_status(project)
        return status.is_training and status.active.state == JobState.RUNNING

    wait_until(is_running)


def test_train_then_train_and_kill_the_worker_then_train(file_project, worker_for, monkeypatch):
    add_training_records(file_project)
    (record,) = add_records(file_project, "昨夜头痛。")
    train(file_project)
    worker = worker_for(file_project)
    begin_endless_training(file_project)
    psutil.Process(worker.pid).kill()
    wait_until(lambda: training_status(file_project).has_failed)
    assert "stopped from outside" in str(training_status(file_project).last.message)
    assert (
        views(session_of(file_project), record)[0].annotations[0].model_id
        == versions(file_project)[0].id
    )
    assert queued(file_project) == ["昨夜头痛。"]

    prefer(file_project)
    request_retrain(file_project)
    monkeypatch.setattr(worker_process, "_RESTART_SECONDS", 0)
    wait_until(lambda: worker.keep_running() or training_status(file_project).model.number == 2)


def test_a_stopped_worker_leaves_its_job_waiting(file_project, worker_for, tmp_path, monkeypatch):
    (tmp_path / "app.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    add_training_records(file_project)
    worker = worker_for(file_project)
    begin_endless_training(file_project)
    monkeypatch.setattr(worker_process, "_EXIT_WAIT_SECONDS", 60)
    worker.stop()
    worker.keep_running()
    assert worker.pid is None
    assert training_status(file_project).active.state == JobState.WAITING


def test_on_a_server_it_runs_at_low_priority_with_the_password_out_of_sight(
    server_project, postgres, worker_for
):
    add_training_records(server_project)
    prefer(server_project, every=1)
    child = psutil.Process(worker_for(server_project).pid)
    wait_until(lambda: versions(server_project))
    assert postgres.password not in f"{child.cmdline()} {child.environ()}"
    assert child.nice() >= 10


def test_a_killed_window_leaves_no_worker(project_file):
    script = (
        "import sys; from app.workflow.jobs.worker_process import *; "
        "worker = WorkerProcess(Location.parse(sys.argv[1])); worker.start(); "
        "print(worker.pid, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, project_file], **pipes) as window:
        child = psutil.Process(int(window.stdout.readline()))
        wait_until(lambda: child.num_threads() > 1)
        window.kill()

    def has_gone():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert wait_until(has_gone)


def test_cner_worker_trains_for_a_server_until_it_is_stopped(server_project, project_url, postgres):
    add_training_records(server_project)
    prefer(server_project, every=1)
    command = [sys.executable, "-m", "app.cli", "worker", project_url]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as worker:
        try:
            said = worker.stderr.readline() + worker.stderr.readline()
        finally:
            worker.send_signal(signal.SIGTERM)
    assert (worker.returncode, len(versions(server_project))) == (0, 1)
    assert "Model 1 is ready" in said
    assert postgres.password not in said
