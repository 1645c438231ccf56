import pytest
from sqlalchemy import select

from app.workflow.annotation import entities, sentences
from app.workflow.core.gold import gold_records
from app.workflow.core.undo import undo
from app.workflow.import_export.importing import ImportRequest, import_files
from app.workflow.maintenance.past_imports import (
    LaterWorkError,
    past_imports,
    undo_import,
)
from app.workflow.maintenance.purging import purge_records
from cner.store.labels import load_labels
from cner_model.text import CnerError
from db.tables import metadata
from tests.corpus_files import put
from tests.samples import annotation_on, session_of, shown, views


@pytest.fixture
def take(tmp_path_factory):
    def run(project, files, **request):
        folder = put(tmp_path_factory.mktemp("files"), files)
        import_files(project, ImportRequest(sorted(folder.iterdir()), **request))
        return past_imports(project)[-1]

    return run


def state(project):
    with project.read() as connection:
        labels = [label.id for label in load_labels(connection)]
    return labels, [(gold.record, gold.sentences) for gold in gold_records(project, drafts=True)]


def ids(project):
    return {gold.record.name: gold.id for gold in gold_records(project)}


def test_undoing_an_import_restores_what_was_before(project, take):
    take(project, {"a.txt": "头痛。"})
    before = state(project)
    second = take(
        project, {"a.txt": "头痛。", "a.ann": "T1\tNew 0 2\t头痛", "b.txt": "发热。"}, split="test"
    )
    assert (second.number, second.records, second.entities) == (2, 1, 1)
    me = session_of(project).annotator.id
    assert undo_import(project, me, second.id).records == 1
    assert state(project) == before
    with pytest.raises(CnerError, match="already been undone"):
        undo_import(project, me, second.id)


def test_later_work_is_not_discarded_unasked(project, take):
    past = take(project, {"a.txt": "头痛。", "b.txt": "发热。"})
    session = session_of(project)
    sentences.confirm(session, views(session, ids(project)["b"]))
    with pytest.raises(LaterWorkError, match=r"\(1\): b\."):
        undo_import(project, session.annotator.id, past.id)
    assert undo_import(project, session.annotator.id, past.id, discard_work=True).records == 2


def test_a_purged_record_is_nowhere_and_other_work_still_undoes(project, take):
    take(project, {"欧阳某.txt": "欧阳某头痛。欧阳某发热。", "b.txt": "咳嗽。"}, split="train")
    session, (secret, other) = session_of(project), (ids(project)[name] for name in ("欧阳某", "b"))
    entities.create(session, other, "Symptom", [(0, 2)])
    entities.create(session, secret, "Disease", [(0, 3)])
    entities.set_note(session, annotation_on(session, secret, "欧阳某"), "欧阳某的笔记")
    entities.never_suggest(session, views(session, secret)[1].annotations[0])
    sentences.flag(session, views(session, secret)[0].sentence, "欧阳某是谁")
    with pytest.raises(CnerError, match="no record called c"):
        purge_records(project, session.annotator.id, ["b", "c"])
    purge_records(project, session.annotator.id, ["欧阳某"])
    with project.read() as connection:
        rows = repr([connection.execute(select(table)).all() for table in metadata.sorted_tables])
    assert "欧阳" not in rows
    assert secret not in rows
    if project.location.path:
        assert "欧阳".encode() not in project.location.path.read_bytes()
    undo(project, session.annotator.id)
    assert shown(session, other) == []
