import pytest

from app.worker.foreground import refresh_now
from app.workflow.annotation import sentences
from app.workflow.core.journal import operation
from app.workflow.core.rows import FlagKind
from app.workflow.core.undo import undo
from app.workflow.queue.preferences import QueueMode
from app.workflow.terminologies.stored import add_terminology
from cner_model.text import CnerError, Record
from tests.loop import (
    add_training_records,
    open_records,
    queue_of,
    queued,
    set_queue,
    train,
    training_record,
    work,
)
from tests.samples import add_records, labelled, session_of, views


@pytest.fixture(params=["unranked", "ranked"])
def settle(request, project):
    """Serving must be right both before and after the worker has ranked."""
    return lambda: request.param == "ranked" and refresh_now(project)


def test_each_text_is_queued_once_unless_it_is_confirmed_for_training(project, settle):
    add_records(project, "头痛。发热。头痛。", "咳嗽。发热。胸闷。恶心。")
    add_records(
        project, labelled("a", "胸闷。", split="train"), labelled("b", "恶心。", split="dev")
    )
    settle()
    assert sorted(queued(project)) == sorted(["头痛。", "发热。", "咳嗽。", "恶心。"])


def test_an_item_points_into_its_record(file_project):
    add_records(file_project, Record("病历", "𬌗面磨损。\r\n 发热。"))
    found = {item.text: item for item in queue_of(file_project).upcoming(5)}["发热。"]
    assert (found.record_name, found.sentence.span) == ("病历", (8, 11))


def test_confirming_takes_a_sentence_and_its_repeats_out_and_undo_brings_it_back(project, settle):
    add_records(project, "头痛。头痛。发热。发热。")
    settle()
    session, before = session_of(project), queued(project)
    sentences.confirm(session, [session.view(queue_of(project).take().sentence)])
    assert queued(project) == before[1:]
    undo(project, session.annotator.id)
    assert queued(project) == before


def test_none_of_ten_confirmed_sentences_returns_and_every_record_can_be_reached(project):
    add_records(project, *open_records(10, sentences=3))
    session = session_of(project)
    first = work(session, 10)
    train(project)
    rest = work(session, 100)
    assert len({item.text for item in first + rest}) == len(first + rest) == 30
    assert len({item.record_name for item in first + rest}) == 10


def test_sentences_imported_since_the_ranking_follow_it(project):
    add_records(project, "头痛。发热。")
    refresh_now(project)
    add_records(project, "咳嗽。")
    assert queued(project)[2:] == ["咳嗽。"]


def test_scores_never_rise(file_project):
    add_training_records(file_project)
    add_records(file_project, *open_records(20, 2), *open_records(5, split="dev", name="d"))
    train(file_project)
    add_records(file_project, "新来的。")
    scores = [item.score for item in queue_of(file_project).upcoming(100)]
    assert len(scores) == 46
    assert scores == sorted(scores, reverse=True)
    assert scores[0] > scores[-1]


def test_dev_comes_at_its_share_with_its_repeats(project, settle):
    add_records(project, labelled("known", "无不适。", split="train"), *open_records(40))
    add_records(project, *(Record(f"d{number}", "无不适。", split="dev") for number in range(20)))
    set_queue(project, dev_share=0.25)
    settle()
    served = work(session_of(project), 16)
    assert [item.text for item in served if item.sentence.split == "dev"] == ["无不适。"] * 4


def test_the_test_set_is_mixed_in_in_reading_order_and_blind(project, settle):
    add_training_records(project)
    add_records(project, *open_records(20), *open_records(1, 3, split="test", name="t"))
    settle()
    session = session_of(project)
    tests = [one for one in queue_of(project).upcoming(15) if one.sentence.split == "test"]
    assert [item.text for item in tests] == ["t0第0天头痛。", "t0第1天发热。", "t0第2天咳嗽。"]
    assert [session.view(item.sentence).annotations for item in tests] == [()] * 3


def test_a_skip_leaves_the_skippers_queue_with_its_repeats_and_stays_in_anothers(project, settle):
    (record,) = add_records(project, "头痛。发热。头痛。")
    session = session_of(project)
    sentences.skip(session, views(session, record)[0].sentence)
    settle()
    assert queued(project) == ["发热。"]
    assert sorted(queued(project, "Li")) == ["发热。", "头痛。"]


def test_a_flagged_sentence_waits_for_its_answer_and_then_comes_first(project):
    record, *_ = add_records(project, "头痛。", *open_records(5))
    li = session_of(project, "Li")
    sentence = views(li, record)[0].sentence
    sentences.flag(li, sentence, "症状还是疾病？")
    assert "头痛。" not in queued(project, "Li")
    question = li.view(sentence).flags[0]
    sentences.skip(li, sentence)
    sentences.answer(session_of(project), question.id, "症状")
    assert queued(project, "Li")[0] == "头痛。"
    sentences.skip(li, sentence)
    assert "头痛。" not in queued(project, "Li")


def test_a_sentence_sent_back_comes_first_although_it_is_a_repeat(project, settle):
    record, *_ = add_records(project, "a有头痛。", training_record("a", "头痛"), *open_records(5))
    session = session_of(project)
    sentence = views(session, record)[0].sentence
    settle()
    with operation(project, session.annotator.id, "recheck") as journal:
        sentences.add_flag(journal, sentence, FlagKind.RECHECK)
    assert queue_of(project).take().sentence == sentence


def test_the_sentence_on_screen_can_be_excluded(file_project):
    add_records(file_project, "头痛。头痛。发热。发热。")
    queue = queue_of(file_project)
    first, second = queue.upcoming(5)
    assert queue.take([first.sentence.id]).sentence == second.sentence


def test_whole_records_come_in_order_with_their_repeats(project, settle):
    add_records(project, labelled("known", "无不适。", split="train"))
    made = [Record(name, f"{name}一。无不适。{name}三。", split="train") for name in "abc"]
    add_records(project, *made, Record("d", "无不适。", split="train"))
    set_queue(project, mode=QueueMode.RECORDS)
    settle()
    planned = queued(project)
    served = work(session_of(project), 100)
    assert [item.text for item in served] == planned
    assert (
        "".join(planned)
        == "".join(f"{item.record_name}一。无不适。{item.record_name}三。" for item in served[:9:3])
        + "无不适。"
    )


def test_started_records_are_finished_first(project, settle):
    ids = add_records(project, *open_records(8, sentences=3))
    colleague = session_of(project, "Li")
    for record in ids[3], ids[6]:
        sentences.confirm(colleague, views(colleague, record)[1:2])
    set_queue(project, mode=QueueMode.FINISH)
    settle()
    names = [item.record_name for item in work(session_of(project), 7)]
    assert names[:4] == ["r3", "r3", "r6", "r6"]
    assert len(set(names[4:])) == 1


@pytest.mark.parametrize(
    ("change", "words"), [({"strategy": "best"}, "least-confidence"), ({"dev_share": 0.9}, "50%")]
)
def test_bad_preferences_are_refused(file_project, change, words):
    with pytest.raises(CnerError, match=words):
        set_queue(file_project, **change)


def test_sentences_that_lack_only_codes_take_every_second_place(project):
    old = (labelled(f"r{n}", f"肺炎{n}天。", ("Disease", (0, 2)), split="train") for n in range(3))
    add_records(project, *old, "头痛。发热。咳嗽。")
    add_terminology(
        project, session_of(project).annotator.id, "ICD", ["Disease"], [("J18", "肺炎")]
    )
    refresh_now(project)
    served = work(session_of(project), 6)
    assert ["肺炎" in item.text for item in served] == [False, True] * 3
