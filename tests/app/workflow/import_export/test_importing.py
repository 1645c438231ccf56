import pytest
from sqlalchemy import func, select

from app.formats import FaultyFilesError, ReadOptions
from app.workflow.annotation import entities, sentences
from app.workflow.core.gold import gold_records
from app.workflow.import_export.importing import ImportRequest, import_files
from cner.store.labels import load_labels
from cner_model.text import Cancelled, CnerError
from db.tables import metadata
from db.tables.corpus import records
from tests.corpus_files import confirmed_text, notices, put, surfaces
from tests.samples import annotation_on, session_of, shown, views

TEXT = "头痛伴发热。今日查房。"
LINKED = (
    "T1\tSymptom 0 2\t头痛\nT2\t体征 3 5\t发热\nA1\tSide T1 left\n"
    "R1\tWith Arg1:T1 Arg2:T2\nA2\tSure R1\n"
)


@pytest.fixture
def take(project, tmp_path_factory):
    def run(files, options=None, **request):
        folder = put(tmp_path_factory.mktemp("files"), files)
        paths = sorted(folder.iterdir())
        return import_files(project, ImportRequest(paths, options or ReadOptions(), **request))

    return run


def stored(project):
    return [gold.record for gold in gold_records(project, drafts=True)]


def first_id(project):
    with project.read() as connection:
        return connection.scalar(select(records.c.id).order_by(records.c.position))


def row_counts(project):
    with project.read() as connection:
        return {
            name: connection.scalar(select(func.count()).select_from(table))
            for name, table in metadata.tables.items()
        }


def test_labels_attach_to_known_text_and_nothing_is_added_twice(project, take):
    take({"a.txt": TEXT})
    report = take({"a.txt": TEXT, "a.ann": LINKED})
    assert dict(+report.counts) == {"known": 1, "attached": 1, "entities": 2, "links": 2}
    (record,) = stored(project)
    assert (record.wholly_confirmed, len(record.links), record.entities[0].attributes) == (
        True,
        2,
        {"Side": "left"},
    )
    assert [label.name for label in report.new_labels] == ["体征"]
    with project.read() as connection:
        assert [one.name for one in load_labels(connection)[0].attributes] == ["Assertion", "Side"]
    before = row_counts(project)
    assert not take({"a.txt": TEXT, "a.ann": LINKED}).change
    assert row_counts(project) == before


def test_a_patients_second_note_is_not_reported_as_a_clash_of_names(take):
    said = notices(take({"a.csv": "patient_id,text\nP1,今日头痛。\nP1,今日咳嗽。\n"}))
    assert "Some patients have several records" in said
    assert "renamed" not in said


def test_another_text_under_a_known_name_is_a_record_of_its_own(project, take):
    take({"a.txt": TEXT})
    assert "Records were renamed" in notices(take({"a.txt": "咳嗽。"}))
    assert not take({"a.txt": "咳嗽。"}).counts["records"]
    assert [(record.name[:2], record.text) for record in stored(project)] == [
        ("a", TEXT),
        ("a~", "咳嗽。"),
    ]


def test_importing_again_does_not_undo_a_persons_corrections(project, take):
    take({"a.txt": TEXT, "a.ann": LINKED})
    session, record_id = session_of(project), first_id(project)
    entities.delete(session, [annotation_on(session, record_id, "发热")])
    entities.reshape(session, annotation_on(session, record_id, "头痛"), [(1, 2)])
    sentences.reopen(session, views(session, record_id)[1])
    before = stored(project)
    assert "a person has worked" in notices(take({"a.txt": TEXT, "a.ann": LINKED}))
    assert stored(project) == before


def test_a_faulty_or_cancelled_import_changes_nothing(project, take, tmp_path):
    files = {"a.txt": TEXT, "a.ann": LINKED, "b.txt": TEXT, "b.ann": "T1\tSymptom 1 3\t头痛"}
    before = row_counts(project)
    with pytest.raises(FaultyFilesError):
        take(files, annotator="王")

    def stop_at_the_end(stage, done, total):
        if str(stage) == "Saving":
            raise Cancelled

    with pytest.raises(Cancelled):
        import_files(
            project, ImportRequest([put(tmp_path / "in", {"a.txt": TEXT})]), stop_at_the_end
        )
    assert row_counts(project) == before
    assert len(take(files, ReadOptions(skip_bad=True)).findings.problems) == 1
    assert list(map(confirmed_text, stored(project))) == [[TEXT], ["今日查房。"]]


def test_a_corpus_can_be_imported_as_suggestions(project, take):
    for _ in range(2):
        take({"a.txt": TEXT, "a.ann": "T1\tSymptom 0 2\t头痛"}, purpose="suggestions")
    assert shown(session_of(project), first_id(project)) == ["Symptom 头痛?"]
    assert [(surfaces(record), record.confirmed) for record in stored(project)] == [([], ())]


def test_a_dictionary_pre_annotates_at_once(project, take):
    take({"a.txt": TEXT})
    assert (
        take({"terms.csv": "术语,标签\n发热,症状\n查房,Event\n"}, purpose="dictionary").counts[
            "terms"
        ]
        == 2
    )
    assert shown(session_of(project), first_id(project)) == ["Symptom 发热?", "Event 查房?"]
    again = take({"terms.csv": "发热,疾病\n"}, purpose="dictionary")
    assert (again.counts["terms"], "keep the label they had" in notices(again)) == (0, True)


def test_a_named_split_also_moves_known_records(project, take):
    take({"a.txt": TEXT})
    take({"a.txt": TEXT}, split="test")
    assert {sentence.split for gold in gold_records(project) for sentence in gold.sentences} == {
        "test"
    }


def test_a_server_refuses_nul_in_plain_words(server_project, tmp_path):
    put(
        tmp_path,
        {"a.jsonl": [{"id": "a", "text": "\\x00"}], "b.jsonl": [{"id": "b", "text": "头\0痛"}]},
    )
    with pytest.raises(CnerError, match="The record b holds a NUL"):
        import_files(server_project, ImportRequest([tmp_path]))
