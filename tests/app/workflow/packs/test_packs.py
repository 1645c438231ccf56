import shutil
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from app.workflow.annotation import entities, sentences
from app.workflow.annotation.label_editing import merge_labels, remove_label, save_label
from app.workflow.core.pack_identity import packed_for
from app.workflow.core.people import people
from app.workflow.core.project import create_project, open_project
from app.workflow.core.rows import FlagKind
from app.workflow.core.undo import undo
from app.workflow.files.window_lock import WindowLock
from app.workflow.maintenance.copying import copy_project
from app.workflow.maintenance.purging import purge_records
from app.workflow.packs.merge import merge_packs
from app.workflow.packs.write import write_pack
from app.workflow.queue.serving import Queue
from app.workflow.team.adjudication import adjudicate
from app.workflow.team.assignments import take_back
from app.workflow.team.disputes import find_disputes
from app.workflow.team.history import entity_history
from cner.store.labels import load_labels
from cner_model.text import Cancelled, CnerError, Record
from db.tables.history import events
from tests.postgres import on_sqlite_alone
from tests.samples import add_records, annotation_on, person, session_of, shown, views
from tests.teams import add_entity, assign_to, dump, finish, gold, working_in


@pytest.fixture
def record(project):
    (record_id,) = add_records(project, Record("a", "头痛伴发热。查血常规。"))
    assign_to(project, "An")
    return record_id


@pytest.fixture
def pack(project, record, tmp_path):
    return write_pack(project, tmp_path / "an.cner", person(project, "An")).path


def merge(project, *paths):
    return merge_packs(project, person(project), paths)[0]


def refresh(project, path):
    return write_pack(project, path, None)


def twin(path, name="twin"):
    return shutil.copy(path, path.with_stem(name))


def opinions(project):
    return [
        [[entity.label for entity in opinion.entities] for opinion in dispute.opinions]
        for dispute in find_disputes(project)
        if dispute.is_open
    ]


@on_sqlite_alone
def test_a_pack_holds_one_persons_records_and_nothing_of_the_partner(project, tmp_path):
    shared, _ = add_records(project, Record("a", "头痛。"), Record("别人", "机密的肺炎。"))
    assign_to(project, "An", "Bo", records=1, double=1)
    assign_to(project, "Bo")
    bo = session_of(project, "Bo")
    finish(bo, shared, "Symptom 头痛")
    entities.set_note(bo, annotation_on(bo, shared, "头痛"), "我的备注")
    sentences.flag(bo, views(bo, shared)[0].sentence, "我的问题")

    packed = write_pack(project, tmp_path / "an.cner", person(project, "An"))

    data = packed.path.read_bytes()
    assert "头痛".encode() in data
    for secret in ("别人", "机密", "我的备注", "我的问题", bo.annotator.id):
        assert secret.encode() not in data
    with working_in(packed.path) as an, an.project.read() as connection:
        assert [one.name for one in people(connection)] == ["An"]
        assert (shown(an, shared), an.labels) == ([], bo.labels)
    assert sorted(path.name for path in tmp_path.glob("*an.cner*")) == ["an.cner"]


def test_a_merge_brings_labels_flags_history_and_timing_once(project, record, pack):
    with working_in(pack) as an:
        add_entity(an, record, "Disease", "头痛")
        entities.relabel(an, [annotation_on(an, record, "头痛")], "Symptom")
        finish(an, record, "Test 血常规")
        sentences.flag(an, views(an, record)[0].sentence, "发热算吗？")
    untouched = pack.read_bytes()

    (merged,) = merge(project, pack)

    assert (merged.annotator, merged.sentences, merged.questions) == ("An", 2, 1)
    assert gold(project) == {"a": ["Symptom 头痛", "Test 血常规"]}
    lead = session_of(project)
    assert views(lead, record)[0].flag(FlagKind.QUESTION).text == "发热算吗？"
    history = entity_history(lead, record, annotation_on(lead, record, "头痛").entity.id)
    assert [(entry.who, str(entry.what)) for entry in history] == [
        ("An", "Marked “头痛” as 疾病, by hand"),
        ("An", "Changed the label from 疾病 to 症状"),
        ("An", "Confirmed the sentence"),
    ]
    with project.read() as connection:
        assert connection.scalar(select(func.sum(events.c.active_seconds))) == 4.0
    before = dump(project)
    assert merge(project, pack)[0].sentences == 0
    assert (dump(project), pack.read_bytes()) == (before, untouched)


@on_sqlite_alone
def test_an_older_copy_of_a_pack_reverts_nothing(project, record, pack):
    with working_in(pack) as an:
        finish(an, record, "Disease 头痛")
    older = twin(pack)
    with working_in(pack) as an:
        entities.relabel(an, [annotation_on(an, record, "头痛")], "Symptom")

    merge(project, pack, older)

    assert (gold(project), opinions(project)) == ({"a": ["Symptom 头痛"]}, [])


def test_an_undo_of_merged_work_arrives_with_the_next_merge(project, record, pack):
    with working_in(pack) as an:
        finish(an, record, "Symptom 头痛")
        merge(project, pack)
        undo(an.project, an.annotator.id)

    merge(project, pack)

    assert gold(project) == {"a": None}
    with project.read() as connection:
        state = connection.scalar(select(events.c.state).where(events.c.operation == "confirm"))
    assert state == "abandoned"


@on_sqlite_alone
def test_copies_that_diverged_give_the_same_conflict_in_any_order(project, record, pack, tmp_path):
    packs = [pack, twin(pack), twin(pack, "third")]
    for path, label in zip(packs, ("Symptom", "Disease", "Symptom"), strict=True):
        with working_in(path) as an:
            finish(an, record, f"{label} 头痛", "Test 血常规")
    outcomes = []

    for number, order in enumerate([packs, packs[::-1], [*packs[1:], pack]]):
        with open_project(copy_project(project, tmp_path / f"{number}.cner")) as copy:
            merged = merge(copy, *order)
            own = gold(copy, annotator=person(copy, "An"))
            outcomes.append((merged[-1].conflicts, opinions(copy), gold(copy), own))

    own = {"a": ["Symptom 头痛", "Test 血常规"]}
    assert outcomes == [([("a", 0, 6)], [[["Symptom"], ["Disease"]]], {"a": None}, own)] * 3


def test_work_in_both_places_is_a_conflict_until_it_is_adjudicated(project, record, pack):
    finish(session_of(project, "An"), record, "Symptom 头痛")
    with working_in(pack) as an:
        finish(an, record, "Disease 头痛")

    (merged,) = merge(project, pack)

    assert "Conflict in a at 0-6" in str(list(merged.summary())[-1])
    assert merge(project, pack)[0].conflicts == merged.conflicts
    (dispute,) = find_disputes(project)
    adjudicate(project, person(project), dispute, dispute.opinions[1].entities)
    assert (gold(project), merge(project, pack)[0].conflicts) == ({"a": ["Symptom 头痛"]}, [])
    undo(project, person(project).id)
    assert opinions(project) == [[["Disease"], ["Symptom"]]]


@on_sqlite_alone
def test_a_conflict_ends_when_its_author_makes_both_copies_agree(project, record, pack):
    finish(session_of(project, "An"), record, "Symptom 头痛")
    with working_in(pack) as an:
        finish(an, record, "Disease 头痛")
        merge(project, pack)
        entities.relabel(an, [annotation_on(an, record, "头痛")], "Symptom")

    assert merge(project, pack)[0].conflicts == []
    assert gold(project) == {"a": ["Symptom 头痛"]}


@on_sqlite_alone
def test_an_edit_that_arrives_after_the_ruling_is_shown_and_the_ruling_stands(
    project, record, pack
):
    with working_in(pack) as an:
        finish(an, record, "Disease 头痛")
        merge(project, pack)
        lead = session_of(project)
        entities.relabel(lead, [annotation_on(lead, record, "头痛")], "Symptom")
        add_entity(an, record, "Symptom", "发热")

    assert merge(project, pack)[0].conflicts == [("a", 0, 6)]
    assert (gold(project), opinions(project)) == (
        {"a": ["Symptom 头痛"]},
        [[["Disease", "Symptom"]]],
    )


def test_a_refresh_brings_the_projects_changes_and_keeps_unmerged_work(project, record, pack):
    with working_in(pack) as an:
        sentences.flag(an, views(an, record)[0].sentence, "发热算吗？")
        merge(project, pack)
        finish(an, record, "Disease 头痛")
    lead = session_of(project)
    sentences.answer(lead, views(lead, record)[0].flags[0].id, "算。")
    merge_labels(lead, "Disease", "Symptom")
    save_label(lead, replace(lead.labels[1], guideline="新规范"), lead.labels[1].id)
    (new,) = add_records(project, Record("b", "咳嗽。"))
    assign_to(project, "An")

    packed = refresh(project, pack)

    assert (packed.refreshed, packed.records, packed.unmerged) == (True, 2, 2)
    with working_in(pack) as an, project.read() as connection:
        assert an.labels == load_labels(connection)
        assert shown(an, record) == ["Symptom 头痛"]
        assert views(an, record)[0].flag(FlagKind.QUESTION).answer == "算。"
        assert Queue(an.project, an.annotator).take().sentence.record_id == new
    refresh(project, pack)
    assert merge(project, pack)[0].conflicts == []
    assert gold(project) == {"a": ["Symptom 头痛"], "b": None}


@on_sqlite_alone
def test_a_refresh_leaves_a_conflict_for_the_merge_to_show(project, record, pack):
    with working_in(pack) as an:
        finish(an, record, "Disease 头痛")
    finish(session_of(project, "An"), record, "Symptom 头痛")

    refresh(project, pack)

    with working_in(pack) as an:
        assert shown(an, record) == ["Disease 头痛"]
    assert merge(project, pack)[0].conflicts == [("a", 0, 6)]


@on_sqlite_alone
def test_an_answered_question_survives_its_removal_in_a_stale_pack(project, record, pack):
    with working_in(pack) as an:
        sentences.flag(an, views(an, record)[0].sentence, "发热算吗？")
        merge(project, pack)
        question = views(an, record)[0].flags[0].id
        sentences.remove_flag(an, question)
    lead = session_of(project)
    sentences.answer(lead, question, "算。")

    merge(project, pack)

    assert views(lead, record)[0].flags[0].answer == "算。"


@on_sqlite_alone
def test_a_sentence_that_was_sent_back_takes_the_edit_and_stays_open(project, record, pack):
    with working_in(pack) as an:
        finish(an, record, "Symptom 头痛")
        merge(project, pack)
        add_entity(an, record, "Symptom", "发热")
    lead = session_of(project)
    sentences.reopen(lead, views(lead, record)[0])

    assert merge(project, pack)[0].conflicts == []

    an = session_of(project, "An")
    assert [view.confirmed for view in views(an, record)] == [False, True]
    assert shown(an, record) == ["Symptom 头痛", "Symptom 发热"]


@on_sqlite_alone
def test_work_with_a_deleted_label_survives_a_refresh_and_is_a_conflict(project, record, pack):
    with working_in(pack) as an:
        finish(an, record, "Symptom 头痛", "Disease 发热")
    remove_label(session_of(project), "Disease")

    refresh(project, pack)
    merge(project, pack)

    assert (gold(project), opinions(project)) == (
        {"a": None},
        [[["Symptom"], ["Symptom", "Disease"]]],
    )


def test_sentence_splits_and_joins_are_merged(project, record, pack):
    with working_in(pack) as an:
        sentences.merge_with_next(an, views(an, record)[0].sentence)
        sentences.split_sentence(an, views(an, record)[0].sentence, 3)
        sentences.confirm(an, views(an, record)[1:])

    refresh(project, pack)
    merge(project, pack)

    found = views(session_of(project), record)
    assert [(view.sentence.span, view.confirmed) for view in found] == [
        ((0, 3), False),
        ((3, 11), True),
    ]


@on_sqlite_alone
def test_what_a_colleague_had_finished_is_not_done_twice(project, tmp_path):
    (record,) = add_records(project, Record("a", "头痛。发热。"))
    bo = session_of(project, "Bo")
    add_entity(bo, record, "Symptom", "头痛")
    sentences.confirm(bo, views(bo, record)[:1])
    assign_to(project, "An")
    pack = write_pack(project, tmp_path / "an.cner", person(project, "An")).path

    with working_in(pack) as an:
        assert [one.text for one in Queue(an.project, an.annotator).upcoming(5)] == ["发热。"]
        finish(an, record, "Symptom 发热")
    merge(project, pack)

    assert (gold(project), opinions(project)) == ({"a": ["Symptom 头痛", "Symptom 发热"]}, [])


@on_sqlite_alone
def test_a_record_taken_back_stays_only_until_its_work_is_merged(project, record, pack):
    with working_in(pack) as an:
        add_entity(an, record, "Symptom", "头痛")
    take_back(project, person(project), person(project, "An"))

    assert refresh(project, pack).records == 1
    with working_in(pack) as an:
        assert Queue(an.project, an.annotator).take() is None
    merge(project, pack)

    assert refresh(project, pack).records == 0
    assert "头痛".encode() not in pack.read_bytes()
    assert shown(session_of(project, "An"), record) == ["Symptom 头痛"]


def test_a_purged_record_does_not_come_back(project, record, pack):
    with working_in(pack) as an:
        finish(an, record, "Symptom 头痛")
        entities.never_suggest(an, annotation_on(an, record, "头痛"))
        sentences.flag(an, views(an, record)[0].sentence, "发热算吗？")
    with project.read() as connection:
        assert packed_for(connection, [record]) == ["An"]
    purge_records(project, person(project).id, ["a"])
    before = dump(project)

    assert merge(project, pack)[0].removed_records == 1
    assert dump(project) == before
    refresh(project, pack)
    assert not any(words.encode() in pack.read_bytes() for words in ("头痛", "发热", record))


@on_sqlite_alone
def test_a_pack_restores_what_an_old_backup_lacks(project, record, pack, tmp_path):
    backup = copy_project(project, tmp_path / "backup.cner")
    with working_in(pack) as an:
        finish(an, record, "Symptom 头痛")
    merge(project, pack)
    refresh(project, pack)

    with open_project(backup) as restored:
        merge(restored, pack)
        assert gold(restored) == {"a": ["Symptom 头痛"]}


@on_sqlite_alone
def test_the_wrong_file_is_refused_and_left_as_it_is(project, record, pack, tmp_path):
    with working_in(pack) as an:
        finish(an, record)
    whole, notes = copy_project(project, tmp_path / "whole.cner").path, tmp_path / "notes.txt"
    notes.write_text("mine")
    before = dump(project), [path.read_bytes() for path in (pack, whole, notes)]

    for path, cause in ((whole, "not a pack"), (notes, "not a CNER Annotator project")):
        with pytest.raises(CnerError, match=cause):
            merge(project, pack, path)
        with pytest.raises(CnerError, match=cause):
            write_pack(project, path, person(project, "An"))
    with pytest.raises(CnerError, match="is the pack of An"):
        write_pack(project, pack, person(project))
    with pytest.raises(CnerError, match="no records to pack"):
        write_pack(project, tmp_path / "lead.cner", person(project))
    with WindowLock(pack), pytest.raises(CnerError, match="open in another window"):
        refresh(project, pack)
    other = create_project(tmp_path / "other.cner", [])
    with other, pytest.raises(CnerError, match="another project"):
        merge(other, pack)
    with open_project(pack) as opened, pytest.raises(CnerError, match="main project"):
        merge(opened, pack)

    assert (dump(project), [path.read_bytes() for path in (pack, whole, notes)]) == before


@on_sqlite_alone
def test_a_cancelled_refresh_leaves_the_pack_as_it_was(project, record, pack):
    def cancel(*_):
        raise Cancelled

    before = pack.read_bytes()

    with pytest.raises(Cancelled):
        write_pack(project, pack, None, cancel)

    assert pack.read_bytes() == before
    assert list(pack.parent.glob("*an.cner*")) == [pack]
