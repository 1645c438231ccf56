import pytest

from app.workflow.annotation import entities, sentences
from app.workflow.core.project import open_project
from app.workflow.core.undo import undo
from app.workflow.maintenance.checking import check_project
from tests.damage import run_sql, scramble_table
from tests.samples import add_records, labelled, session_of, views

TEXT = "皮肤粗糙、苍白。\r\n无发热。"
RECORD = labelled("r1", TEXT, ("Symptom", (0, 4)), ("Symptom", (0, 2), (5, 7)))


def test_ordinary_work_passes(project):
    _, record = add_records(project, RECORD, " 𠮷某咳嗽。头晕头痛。 ")
    session = session_of(project)
    entities.create(session, record, "Symptom", [(3, 5)])
    sentences.confirm(session, views(session, record))
    undo(project, session.annotator.id)
    assert check_project(project) == []


@pytest.mark.parametrize(
    ("statement", "finding"),
    [
        (
            "UPDATE records SET text = replace(text, '发', '低')",
            "r1: the text at 10-14 has changed",
        ),
        ("UPDATE records SET text = text || '咳嗽'", "leave out text at 14"),
        ('UPDATE entities SET "end" = 99', "entities at 0-99 lies outside"),
        ("UPDATE entities SET fragments = '0 2;2 4' WHERE fragments = '0 4'", "or touch"),
        ("UPDATE entities SET fragments = '5 7;0 2' WHERE \"end\" = 7", "out of order"),
        ("UPDATE entities SET fragments = 'x'", "out of order"),
        ("UPDATE entities SET annotator_id = 'nobody'", "entities refer to annotators"),
        ("DELETE FROM labels", "entities refer to labels"),
        ("DELETE FROM confirmed_sentences", "0-8 disagrees with its confirmations"),
        ('UPDATE confirmations SET "end" = 8', "10-14 disagrees with its confirmations"),
        ("UPDATE entities SET attributes = '{'", "entities holds a value that cannot be read"),
    ],
)
def test_each_broken_rule_is_found_without_quoting_text(
    file_project, project_file, statement, finding
):
    add_records(file_project, RECORD)
    run_sql(project_file, statement)

    report = "\n".join(map(str, check_project(file_project)))

    assert finding in report
    assert report.isascii()


@pytest.mark.parametrize("table", ["records", "events", "ix_sentences_text_key"])
def test_a_damaged_page_is_found(project_file, table):
    with open_project(project_file) as project:
        add_records(project, RECORD)
    scramble_table(project_file, table)
    with open_project(project_file) as project:
        assert "damaged" in str(check_project(project)[0])


def test_a_damaged_model_is_found_until_it_is_retrained(cner, file_project, project_file):
    add_records(file_project, RECORD)
    cner("train", project_file, "--model", "lexicon")
    run_sql(project_file, "UPDATE blobs SET data = substr(data, 2) WHERE name = 'weights'")
    assert "Retrain" in str(check_project(file_project)[0])

    cner("train", project_file, "--model", "lexicon")
    assert check_project(file_project) == []
