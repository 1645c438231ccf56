from collections import Counter, defaultdict

import pytest

from app.workflow.annotation.sentences import confirm
from app.workflow.core.people import Role, people
from app.workflow.queue.serving import Queue
from app.workflow.team.assignments import take_back, workloads
from app.workflow.team.roster import add_person, change_person, remove_person
from cner_model.text import CnerError, Record
from tests.samples import add_records, labelled, person, session_of, shown
from tests.teams import add_entity, assign_to, finish, gold


def holders(plan):
    found = defaultdict(list)
    for share in plan.shares:
        found[share.record_id].append(share.annotator_id)
    return found


def test_the_work_is_even_and_every_pair_shares_records(project):
    add_records(project, *(f"第{n}天头痛。" for n in range(10, 50)))

    plan = assign_to(project, "An", "Bo", "Cy", records=30, double=0.2)

    pairs = Counter(tuple(ids) for ids in holders(plan).values() if len(ids) == 2)
    assert (plan.records, plan.doubled, sorted(pairs.values())) == (30, 6, [2, 2, 2])
    with project.read() as connection:
        loads = {one.person.name: (one.assigned, one.shared) for one in workloads(connection)}
    assert loads == {"lead": (0, 0), "An": (12, 4), "Bo": (12, 4), "Cy": (12, 4)}
    assert assign_to(project, "An").records == 10
    with pytest.raises(CnerError, match="unfinished and unassigned"):
        assign_to(project, "An")


def test_finished_records_are_skipped_and_begun_ones_go_to_one_person(project):
    _, begun, fresh = add_records(project, labelled("done", "头痛。"), "发热。", "咳嗽。")
    add_entity(session_of(project), begun, "Symptom", "发热")

    given = holders(assign_to(project, "An", "Bo", double=1))

    assert {record: len(ids) for record, ids in given.items()} == {begun: 1, fresh: 2}


def test_a_name_filter_is_text_and_not_a_pattern(project):
    add_records(project, Record("100%", "头痛。"), Record("1000", "发热。"))

    assert assign_to(project, "An", matching="0%").records == 1


def test_double_labelling_needs_two_people(project):
    add_records(project, "头痛。")

    with pytest.raises(CnerError, match="two people"):
        assign_to(project, "An", double=0.5)


def test_a_second_opinion_is_blind_and_makes_the_record_wait(project):
    (record,) = add_records(project, labelled("a", "头痛。", ("Symptom", (0, 2))), by="An")
    with pytest.raises(CnerError, match="one other person"):
        assign_to(project, "An", again=True)

    assign_to(project, "An", "Bo", again=True)

    bo = session_of(project, "Bo")
    assert (shown(bo, record), gold(project)) == ([], {"a": None})
    finish(bo, record, "Symptom 头痛")
    assert gold(project) == {"a": ["Symptom 头痛"]}


def test_taking_back_frees_the_partner_s_work_and_keeps_finished_records(project):
    first, second = add_records(project, Record("a", "头痛。"), Record("b", "发热。"))
    assign_to(project, "An", "Bo", double=1)
    an, bo = session_of(project, "An"), session_of(project, "Bo")
    for session, record in ((an, first), (an, second), (bo, first)):
        finish(session, record)
    assert gold(project) == {"a": [], "b": None}

    take_back(project, person(project), bo.annotator)

    assert gold(project) == {"a": [], "b": []}
    with project.read() as connection:
        assert [(one.assigned, one.finished) for one in workloads(connection)[1:]] == [
            (2, 2),
            (1, 1),
        ]


def test_the_queue_gives_a_sentence_to_two_people_only_in_a_shared_record(project):
    add_records(project, *(f"第{n}天头痛。{n}点查房。" for n in range(6)))
    plan = assign_to(project, "An", "Bo", records=4, double=0.5)
    sessions = [session_of(project, name) for name in ("An", "Bo", "Cy")]
    queues = [Queue(project, session.annotator) for session in sessions]
    handed = Counter()

    while any(taken := [queue.take() for queue in queues]):
        for session, one in zip(sessions, taken, strict=True):
            if one:
                handed[one.sentence] += 1
                confirm(session, [session.view(one.sentence)])

    given = holders(plan)
    assert len(handed) == 12
    assert all(times == max(1, len(given[one.record_id])) for one, times in handed.items())


def test_people_are_added_renamed_and_removed(project):
    lead = person(project)
    add_person(project, lead, "  王  医生 ")
    add_person(project, lead, "Typo")
    change_person(project, lead, person(project, "王 医生"), "王医生", Role.LEAD)
    remove_person(project, lead, person(project, "typo"))

    with project.read() as connection:
        assert [(one.name, one.role) for one in people(connection)] == [
            ("lead", Role.LEAD),
            ("王医生", Role.LEAD),
        ]


@pytest.mark.parametrize("name", ["", " ", "LEAD", "(adjudicated)", "a\x00", "x" * 61])
def test_a_name_must_be_new_and_readable(file_project, name):
    with pytest.raises(CnerError, match="name"):
        add_person(file_project, person(file_project), name)


def test_the_last_lead_and_anyone_with_work_stay(project):
    add_records(project, labelled("a", "头痛。"), by="An")
    lead = person(project)

    with pytest.raises(CnerError, match="needs a lead"):
        change_person(project, lead, lead, "lead", Role.ANNOTATOR)
    with pytest.raises(CnerError, match="has work"):
        remove_person(project, lead, person(project, "An"))
