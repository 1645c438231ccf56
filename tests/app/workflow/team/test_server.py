import pytest

from app.workflow.annotation import sentences
from app.workflow.core.layers import ENTITIES
from app.workflow.core.project import open_project
from app.workflow.core.rows import ConfirmationMode
from app.workflow.core.undo import undo
from app.workflow.maintenance.copying import copy_project
from cner.store.faults import DisconnectedError
from cner_model.text import Cancelled, CnerError, Record
from tests.loop import train
from tests.samples import add_records, labelled, session_of, shown, views
from tests.teams import add_entity, assign_to, dump, finish, gold


def test_a_project_goes_to_a_server_and_back_unchanged(file_project, bare_url, tmp_path):
    lesson = labelled("𬌗", "咬𬌗痛\r\n。", ("Symptom", (0, 1), (2, 3)), split="train")
    _, record = add_records(file_project, lesson, Record("b", "头痛伴发热。"))
    assign_to(file_project, "An", blind=True)
    add_entity(session_of(file_project, "An"), record, "Symptom", "头痛")
    train(file_project)
    original = dump(file_project) | {"jobs": []}

    with open_project(copy_project(file_project, bare_url)) as served:
        with open_project(copy_project(served, tmp_path / "back.cner")) as back:
            assert dump(served) == dump(back) == original
        an = session_of(served, "An")
        add_entity(an, record, "Symptom", "发热")
        undo(served, an.annotator.id)
        assert shown(an, record) == ["Symptom 头痛"]


def test_a_copy_overwrites_nothing_and_names_no_password(file_project, project_url, postgres):
    for target in (project_url, file_project.location):
        with pytest.raises(CnerError, match="already holds something") as refusal:
            copy_project(file_project, target)
        assert postgres.password not in str(refusal.value)


def test_a_copy_that_stops_leaves_nothing(file_project, bare_url, tmp_path):
    def cancel(*_):
        raise Cancelled

    for target in (bare_url, tmp_path / "new" / "copy.cner"):
        with pytest.raises(Cancelled):
            copy_project(file_project, target, cancel)
    assert not (tmp_path / "new").exists()
    add_records(file_project, "头痛\x00。")
    with pytest.raises(CnerError, match=r"U\+0000"):
        copy_project(file_project, bare_url)


def test_a_crash_of_the_server_loses_no_confirmed_work(server_project, postgres):
    first, second = add_records(server_project, Record("a", "头痛。"), Record("b", "发热。"))
    session = session_of(server_project)
    finish(session, first, "Symptom 头痛")
    on_screen = views(session, second)

    postgres.crash()
    try:
        with pytest.raises(DisconnectedError, match="Confirmed work is safe") as refusal:
            sentences.confirm(session, on_screen)
    finally:
        postgres.start()

    assert postgres.password not in str(refusal.value)
    assert sentences.confirm(session, on_screen)
    assert gold(server_project) == {"a": ["Symptom 头痛"], "b": []}


def test_a_connection_lost_inside_an_operation_changes_nothing(server_project):
    (record,) = add_records(server_project, "头痛。")
    session = session_of(server_project)
    sentence = views(session, record)[0].sentence
    before = dump(server_project)

    def confirm_and_lose_the_connection():
        with session.operation("confirm") as journal:
            sentences.confirm_sentence(journal, sentence, ConfirmationMode.BLIND, [ENTITIES])
            journal.connection.exec_driver_sql("SELECT pg_terminate_backend(pg_backend_pid())")

    with pytest.raises(DisconnectedError):
        confirm_and_lose_the_connection()
    assert dump(server_project) == before
