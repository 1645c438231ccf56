import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil

from app.worker.service import Service
from app.workflow.core.processes import is_alive, this_process
from app.workflow.jobs import queue
from app.workflow.jobs.queue import JobKind, JobState, cancel_jobs, request_retrain
from app.workflow.jobs.status import training_status
from cner_model.text import Message
from tests.loop import add_training_records, prefer, versions

ELSEWHERE = "1 0 another-machine"


def claimed_elsewhere(project):
    with project.write() as connection:
        return queue.claim(connection, queue.add_job(connection, JobKind.TRAIN, {}), ELSEWHERE)


def test_pressing_retrain_twice_asks_once_and_cancel_withdraws_it(project):
    request_retrain(project)
    request_retrain(project)
    with project.read() as connection:
        assert len(queue.unfinished_jobs(connection)) == 1
    assert training_status(project).is_training
    cancel_jobs(project)
    status = training_status(project)
    assert (status.active, status.last.state) == (None, JobState.CANCELLED)


def test_progress_reaches_the_status_as_a_message_to_translate(project):
    job = claimed_elsewhere(project)
    with project.write() as connection:
        stage = Message("{what}: {n}", what=Message("Training"), n=2)
        queue.report(connection, job, ELSEWHERE, stage, 3, 10)
    active = training_status(project).active
    assert (str(active.message), active.done, active.total) == ("Training: 2", 3, 10)
    assert active.message.values["what"].template == "Training"


def test_a_job_running_on_another_machine_blocks_other_workers(project):
    claimed_elsewhere(project)
    request_retrain(project)
    assert not Service(project).step()


def test_an_owner_whose_claim_expires_loses_its_job_and_cannot_finish_it(project, monkeypatch):
    add_training_records(project)
    prefer(project)
    with monkeypatch.context() as patch:
        patch.setattr(queue, "CLAIM_SECONDS", -1)
        job = claimed_elsewhere(project)
    assert "stopped from outside" in str(training_status(project).last.message)
    assert Service(project).step()
    with project.write() as connection:
        assert not queue.may_continue(connection, job, ELSEWHERE)
        queue.finish(connection, job, ELSEWHERE, JobState.DONE, None)
        assert queue.latest_job(connection, JobKind.TRAIN).state == JobState.FAILED


def test_of_several_workers_one_takes_the_job(project):
    add_training_records(project)
    prefer(project)
    Service(project).step()
    request_retrain(project)
    with ThreadPoolExecutor() as threads:
        list(threads.map(Service.step, [Service(project) for _ in range(4)]))
    assert len(versions(project)) == 1


def test_a_local_process_is_judged_by_whether_it_runs_and_not_by_its_claim():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as child:
        started = psutil.Process(child.pid).create_time()
        owner = f"{child.pid} {started} {this_process().split(' ', 2)[2]}"
        assert is_alive(owner, expired=True)
        assert not is_alive(owner.replace(str(started), "0"), expired=True)
        child.kill()
    assert not is_alive(owner, expired=False)
