from concurrent.futures import ThreadPoolExecutor

import pytest

from app.worker.foreground import refresh_now
from app.workflow.annotation import sentences
from app.workflow.queue import leases
from app.workflow.queue.preferences import QueueMode
from cner_model.text import Record
from db.ids import new_id
from db.tables.team import assignments
from db.tables.training import leases as lease_table
from tests.loop import add_training_records, open_records, queue_of, queued, set_queue, train, work
from tests.samples import add_records, labelled, person, session_of, views


def assign(project, record_id, *names, blind=False):
    people = [person(project, name) for name in names]
    with project.write() as connection:
        for one in people:
            row = {"id": new_id(), "record_id": record_id, "annotator_id": one.id, "blind": blind}
            connection.execute(assignments.insert(), row)


def test_people_working_at_once_never_get_the_same_sentence(project):
    add_records(project, *open_records(6, sentences=4))
    refresh_now(project)
    sessions = [session_of(project, name) for name in ("Li", "Wang", "Zhao")]
    with ThreadPoolExecutor() as threads:
        served = [item.text for own in threads.map(work, sessions, [99] * 3) for item in own]
    assert len(served) == len(set(served)) == 24


def test_a_lease_covers_the_sentences_repeats_until_it_is_released(project):
    add_records(project, "头痛。头痛。")
    li = queue_of(project, "Li")
    assert li.take().text == "头痛。"
    assert queued(project) == []
    li.release()
    assert queued(project) == ["头痛。"]


def test_a_lease_expires_and_its_owner_learns_who_took_over(project, monkeypatch):
    add_records(project, "头痛。")
    li = queue_of(project, "Li")
    with monkeypatch.context() as patch:
        patch.setattr(leases, "LEASE_SECONDS", -1)
        sentence = li.take().sentence
    assert queue_of(project, "Wang").take().sentence == sentence
    assert queue_of(project, "Li").hold(sentence) == "Wang"


def test_renewing_extends_a_lease_that_is_running_out(file_project, monkeypatch):
    add_records(file_project, "头痛。")
    li = queue_of(file_project, "Li")
    with monkeypatch.context() as patch:
        patch.setattr(leases, "LEASE_SECONDS", -1)
        li.take()
    monkeypatch.setattr("app.workflow.queue.serving.LEASE_SECONDS", 0)
    li.renew()
    assert queued(file_project) == []


def test_someone_working_alone_takes_no_lease(file_project):
    add_records(file_project, "头痛。")
    queue = queue_of(file_project)
    assert queue.hold(queue.take().sentence) is None
    with file_project.read() as connection:
        assert connection.execute(lease_table.select()).all() == []


def test_a_whole_record_goes_to_one_person(project):
    add_records(project, *open_records(2, sentences=3))
    set_queue(project, mode=QueueMode.RECORDS)
    taken = queue_of(project, "Li").take().record_name
    assert {item.record_name for item in queue_of(project).upcoming(9)} == {"r0", "r1"} - {taken}


@pytest.mark.parametrize("ranked", [False, True])
def test_assigned_records_come_first_and_go_to_nobody_else(project, ranked):
    _, mine, theirs = add_records(project, "甲。乙。", "丙。丁。", "戊。")
    assign(project, mine, "Li")
    assign(project, theirs, "Wang")
    if ranked:
        refresh_now(project)
    own = queued(project, "Li")
    assert (set(own[:2]), set(own[2:])) == ({"丙。", "丁。"}, {"甲。", "乙。"})
    assert set(queued(project)) == {"甲。", "乙。"}


def test_a_ranking_made_before_an_assignment_respects_it(project):
    (record,) = add_records(project, "头痛。")
    refresh_now(project)
    assign(project, record, "Li")
    assert queued(project) == []


def test_a_shared_record_goes_whole_to_both_whatever_the_other_has_done(project):
    record, _ = add_records(
        project, "头痛。发热。头痛。", labelled("known", "发热。", split="train")
    )
    assign(project, record, "Li", "Wang")
    assert queue_of(project, "Li").take().sentence == queue_of(project, "Wang").take().sentence
    work(session_of(project, "Li"), 9)
    assert queued(project, "Li") == []
    assert queued(project, "Wang") == ["头痛。", "发热。", "头痛。"]


def test_half_of_a_double_labelling_does_not_make_repeats(project):
    record, _ = add_records(project, "头痛。", "头痛。")
    assign(project, record, "Li", "Wang")
    li = session_of(project, "Li")
    sentences.confirm(li, views(li, record))
    assert queued(project) == ["头痛。"]


def test_a_blind_assignments_reason_gives_no_hint(file_project):
    add_training_records(file_project)
    (record,) = add_records(file_project, Record("blind", "昨夜头痛。", split="train"))
    train(file_project)
    assert "头痛" in str(queue_of(file_project).take().reason)
    assign(file_project, record, "Li", blind=True)
    assert "头痛" not in str(queue_of(file_project, "Li").take().reason)
