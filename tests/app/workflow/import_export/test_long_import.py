"""Others work while an import runs, and see nothing of it until it ends."""

import subprocess
import sys
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from app.worker.service import Service
from app.workflow.annotation import entities, sentences
from app.workflow.annotation.label_editing import remove_label
from app.workflow.annotation.search import SearchQuery, search
from app.workflow.core.gold import gold_records
from app.workflow.core.people import people
from app.workflow.core.project import open_project
from app.workflow.core.status import project_status
from app.workflow.import_export.importing import ImportRequest, import_files
from app.workflow.maintenance.checking import check_project
from cner.store.labels import load_labels
from cner_model.text import Cancelled, CnerError, Record
from db.tables import metadata
from tests.corpus_files import notices, put, surfaces
from tests.loop import queued, train
from tests.samples import add_records, session_of, views

KNOWN = "头痛。发热。"
COUNT = 60


@pytest.fixture
def source(tmp_path):
    """Labels for a known record, and then enough new ones to need several transactions."""
    known = {"id": "known", "text": KNOWN, "entities": [[0, 2, "Disease"], [3, 5, "Disease"]]}
    text = "咳嗽" * 100 + "。"
    spans = [[at, at + 1, "New"] for at in range(200)]
    new = [{"id": f"r{n}", "text": f"{text}第{n}天。", "entities": spans} for n in range(COUNT)]
    return put(tmp_path, {"many.jsonl": [known, *new]}) / "many.jsonl"


def import_with(project, source, meanwhile, **request):
    """Calls `meanwhile` with another connection, just before the import ends."""

    def progress(stage, done, total):
        if str(stage) == "Saving":
            with open_project(project.location, lock_wait=0.5) as other:
                meanwhile(other)

    return import_files(project, ImportRequest([source], **request), progress)


def stored_rows(project):
    with project.database.read() as connection:
        return {
            name: connection.scalar(select(func.count()).select_from(table))
            for name, table in metadata.tables.items()
        }


def test_an_annotator_works_meanwhile_and_sees_nothing_of_it(project, source):
    (record_id,) = add_records(project, Record("known", KNOWN))
    before = project_status(project)

    def meanwhile(other):
        session = session_of(other)
        entities.create(session, record_id, "Symptom", [(0, 2)])
        sentences.confirm(session, views(session, record_id)[:1])
        assert stored_rows(other)["records"] == COUNT + 1
        assert project_status(other) == replace(before, confirmed=1, entities=1)
        assert queued(other) == ["发热。"]
        assert not any(search(session, SearchQuery("咳嗽")))
        assert "trained on 1 sentences" in train(other)
        assert check_project(other) == []

    report = import_with(project, source, meanwhile)
    assert "a person has worked" in notices(report)
    known, *new = gold_records(project)
    assert (surfaces(known.record), len(new)) == (["Symptom 头痛", "Disease 发热"], COUNT)
    assert known.record.wholly_confirmed
    assert check_project(project) == []


def test_the_worker_starts_nothing_by_itself_until_the_import_ends(project, source):
    add_records(project, Record("known", KNOWN))
    worked = []
    import_with(project, source, lambda other: worked.append(Service(other).step()))
    assert (worked, Service(project).step()) == ([False], True)


def test_what_would_break_the_import_waits_for_it(project, source):
    def meanwhile(other):
        with other.read() as connection:
            assert "New" not in [label.id for label in load_labels(connection)]
            assert len(people(connection)) == 1
        with pytest.raises(CnerError, match="has not finished"):
            remove_label(session_of(other), "Disease")
        with pytest.raises(CnerError, match="has not finished"):
            import_files(other, ImportRequest([source]))

    report = import_with(project, source, meanwhile, annotator="王")
    assert [label.id for label in report.new_labels] == ["New"]


def test_a_cancelled_import_leaves_no_row(project, source):
    add_records(project, Record("known", KNOWN))
    before = stored_rows(project)

    def cancel(other):
        raise Cancelled

    with pytest.raises(Cancelled):
        import_with(project, source, cancel, annotator="王")
    assert stored_rows(project) == before


def test_a_killed_import_is_not_there_and_the_worker_clears_its_rows(file_project, source):
    dying = (
        "import os, sys; from pathlib import Path\n"
        "from app.workflow.core.project import open_project\n"
        "from app.workflow.import_export.importing import ImportRequest, import_files\n"
        "die = lambda stage, *_: str(stage) == 'Saving' and os._exit(9)\n"
        "import_files(open_project(sys.argv[1]), ImportRequest([Path(sys.argv[2])]), die)"
    )
    before, path = project_status(file_project), file_project.location.path
    assert subprocess.run([sys.executable, "-c", dying, path, source]).returncode == 9
    assert (project_status(file_project), check_project(file_project)) == (before, [])
    Service(file_project).step()
    assert "咳嗽".encode() not in path.read_bytes()
    assert import_files(file_project, ImportRequest([source])).counts["records"] == COUNT + 1
