from app.worker.foreground import refresh_now
from app.workflow.annotation import sentences
from app.workflow.queue.preferences import QueueMode
from cner_model.text import Record
from tests.loop import open_records, queue_of, set_queue, work
from tests.samples import add_records, session_of, views
from tests.teams import gold


def begin(session, record):
    sentences.confirm(session, views(session, record)[:1])


def test_started_records_are_fully_confirmed_before_any_other_comes_up(project):
    add_records(project, *open_records(5, 3))
    text = "今日查房。头痛。今日查房。发热。"
    ids = add_records(project, *(Record(one, text, split=one) for one in ("train", "dev", "test")))
    lead = session_of(project)
    for record in ids:
        begin(lead, record)
    sentences.skip(lead, views(lead, ids[0])[1].sentence)
    set_queue(project, mode=QueueMode.FINISH)

    work(lead, 9)

    assert gold(project) == {"train": [], "dev": [], "test": []} | {f"r{n}": None for n in range(5)}


def test_a_sentence_that_is_skipped_again_does_not_return(project):
    (record,), lead = add_records(project, "今日查房。头痛。"), session_of(project)
    begin(lead, record)
    sentences.skip(lead, views(lead, record)[1].sentence)
    set_queue(project, mode=QueueMode.FINISH)
    sentences.skip(lead, queue_of(project).take().sentence)
    assert queue_of(project).take() is None


def test_records_begun_since_the_ranking_come_before_it(file_project):
    ids, lead = add_records(file_project, *open_records(20, 2)), session_of(file_project)
    set_queue(file_project, mode=QueueMode.FINISH)
    refresh_now(file_project)
    for record in ids[:4]:
        begin(lead, record)
    assert {item.sentence.record_id for item in work(lead, 4)} == set(ids[:4])
