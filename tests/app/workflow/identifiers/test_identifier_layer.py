"""Identifiers are found, imported, learnt, undone and purged apart from the clinical labels."""

import json

from sqlalchemy import select

from app.worker.foreground import train_now
from app.worker.jobs.learn_identifiers import IDENTIFIER_TASK
from app.worker.tasks import TASKS
from app.workflow.core.undo import redo, undo
from app.workflow.identifiers import learning, marking
from app.workflow.identifiers.review import Review, State, places_of
from app.workflow.import_export.importing import ImportRequest, import_files
from app.workflow.maintenance.past_imports import past_imports, undo_import
from app.workflow.maintenance.purging import purge_records
from cner.store.labels import load_labels
from cner_model.identifiers import Identifier, Kind
from db.tables.identifiers import identifier_models
from db.tables.labelling import entities
from tests.corpus_files import put
from tests.identifier_samples import listed
from tests.samples import add_records, person
from tests.teams import dump

CODES = ["甲乙丙", "丁戊己", "庚辛壬", "子丑寅", "卯辰巳", "午未申"]
CORPUS = [
    {"id": f"c{at}", "text": f"头痛。暗号是{code}。", "entities": [[6, 9, "证件号"]]}
    for at, code in enumerate(CODES)
]


def test_personal_columns_find_their_values_and_are_not_stored(
    cner, project_file, file_project, tmp_path
):
    files = {
        "a.csv": "病历号,住院号,姓名,手机,病历内容\n"
        "a,P1,木子可,13800001111,见木子可头痛。\nb,P2,木子可,,头痛。\n",
        "b.jsonl": [
            {"id": "c", "patient": "P1", "text": "木子可已出院。"},
            {"id": "d", "patient": {"name": "Quill"}, "text": "见QUILL。"},
        ],
    }
    cner("import", project_file, put(tmp_path / "in", files))
    assert json.loads(cner("identifiers", project_file, "--json").out) == [
        {"record": "a", "start": 1, "end": 4, "kind": "name"},
        {"record": "c", "start": 0, "end": 3, "kind": "name"},
        {"record": "d", "start": 1, "end": 6, "kind": "name"},
    ]
    assert b"13800001111" not in project_file.read_bytes()
    assert str(dump(file_project)).count("木子可") == 2


def test_a_corpus_is_learnt_from_and_leaves_no_trace_once_undone(project, tmp_path, monkeypatch):
    monkeypatch.setattr(learning, "_QUIET_SECONDS", 0)
    task, (new,) = TASKS[IDENTIFIER_TASK], add_records(project, "咳嗽。暗号是酉戌亥。")
    with project.read() as connection:
        labels = load_labels(connection)
    request = ImportRequest([put(tmp_path / "in", {"a.jsonl": CORPUS})], purpose="identifiers")
    assert [import_files(project, request).counts["identifiers"] for _ in "12"] == [6, 0]
    review = Review.read(project)
    assert (review.checked, review.records[new].all) == (6, [])
    with project.read() as connection:
        assert (load_labels(connection), connection.scalar(select(entities.c.id))) == (labels, None)
        assert task.is_retrain_due(connection, IDENTIFIER_TASK)
    train_now(project, task=IDENTIFIER_TASK)
    assert Review.read(project).records[new].all == [Identifier(6, 9, Kind.NUMBER)]
    with project.read() as connection:
        assert not task.is_retrain_due(connection, IDENTIFIER_TASK)
    purge_records(project, person(project).id, ["c0"])
    assert not dump(project)[identifier_models.name]
    undo_import(project, person(project).id, past_imports(project)[0].id)
    assert not dump(project)["identifiers"] + dump(project)["identifier_checks"]


def test_a_selection_corrects_an_edge_and_every_step_can_be_undone(file_project):
    project = file_project
    (record_id,) = add_records(project, "电话13912345678转2，2021年3月5日。")
    lead, review = person(project).id, Review.read(project)
    steps = (
        lambda record: marking.mark(project, lead, record, Identifier(2, 15, Kind.PHONE)),
        lambda record: marking.mark(project, lead, record, Identifier(16, 21, Kind.DATE)),
        lambda _: marking.dismiss(
            project, lead, places_of(review.groups(State.MARKED)[1].occurrences)
        ),
        lambda record: marking.check(project, lead, record),
    )
    states = []
    for step in steps:
        states.append((*listed(review).values(), review.checked))
        step(review.records[record_id])
        review.update([record_id])
    assert states[2:] == [(["13912345678转2", "2021年"], 0), (["13912345678转2"], 0)]
    for state in reversed(states):
        undo(project, lead)
        review.update([record_id])
        assert (*listed(review).values(), review.checked) == state
    for _ in steps:
        redo(project, lead)
    assert Review.read(project).checked == 1
