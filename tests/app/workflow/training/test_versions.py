import pytest
from sqlalchemy import select

from app.worker.foreground import refresh_now
from app.workflow.core.batched_writer import PacedWriter
from app.workflow.jobs.status import training_status
from app.workflow.models import blobs
from app.workflow.models.registry import use_version
from app.workflow.models.weights import versions_to_keep
from app.workflow.training.test_set import (
    count_freezable,
    freeze_test_set,
    frozen_records,
    release_test_records,
)
from cner.store.models import read_blob
from cner_model.text import CnerError, Record
from db.tables.corpus import records
from db.tables.training import blobs as blob_table
from tests.loop import add_training_records, queue_of, train, versions
from tests.samples import add_records, labelled, person, session_of, views


def suggesting_models(project, record_id):
    return {
        annotation.model_id
        for view in views(session_of(project), record_id)
        for annotation in view.annotations
    }


def test_a_blob_is_stored_in_pieces_and_comes_back_whole(project, monkeypatch):
    monkeypatch.setattr(blobs, "PIECE_BYTES", 100)
    blobs.write_blobs(PacedWriter(project), "owner", {"name": bytes(range(250))})
    with project.read() as connection:
        assert sorted(map(len, connection.scalars(select(blob_table.c.data)))) == [50, 100, 100]
    assert read_blob(project, "owner", "name") == bytes(range(250))


def test_pruning_keeps_the_newest_versions_and_spaces_out_the_older_ones():
    kept = set()
    for number in range(1, 301):
        kept = versions_to_keep({*kept, number}, recent=3, older=5)
    assert len(kept) == 8
    assert kept >= {298, 299, 300}
    ages = sorted(300 - number for number in kept)
    assert ages[3] < 20
    assert ages[-1] > 100


def test_a_pruned_version_keeps_its_scores_and_frees_its_weights(file_project):
    add_training_records(file_project)
    add_training_records(file_project, split="dev")
    for _ in range(9):
        train(file_project)
    (thinned,) = [one for one in versions(file_project) if not one.kept]
    assert thinned.evaluations["dev"].overall.gold == 12
    with file_project.read() as connection:
        owners = set(connection.scalars(select(blob_table.c.owner_id)))
    assert owners == {one.id for one in versions(file_project)} - {thinned.id}
    with pytest.raises(CnerError, match="no longer kept"):
        use_version(file_project, thinned.id)


def test_choosing_an_older_version_updates_the_suggestions(file_project):
    add_training_records(file_project)
    (record,) = add_records(file_project, "昨夜头痛。")
    train(file_project)
    train(file_project)
    first, second = versions(file_project)
    assert suggesting_models(file_project, record) == {second.id}
    use_version(file_project, first.id)
    refresh_now(file_project)
    assert training_status(file_project).model == first
    assert suggesting_models(file_project, record) == {first.id}


def test_freezing_a_record_takes_the_models_hints_about_it_out_of_the_queue(file_project):
    add_training_records(file_project)
    add_records(file_project, Record("r", "昨夜头痛。"))
    train(file_project)
    freeze_test_set(file_project, person(file_project).id, 1)
    assert "test set" in str(queue_of(file_project).take().reason)


def test_a_test_set_is_frozen_by_patient_from_records_in_no_imported_split(project):
    add_records(
        project,
        *(Record(f"{who}{visit}", "头痛。", patient=who) for who in "abc" for visit in "12"),
        labelled("c3", "发热。", patient="c", split="train"),
        Record("given", "咳嗽。", split="train"),
    )
    lead = person(project).id
    with pytest.raises(CnerError, match="4 are outside the test set"):
        freeze_test_set(project, lead, 5)
    freeze_test_set(project, lead, 1)
    with project.read() as connection:
        frozen = frozen_records(connection)
        names = sorted(connection.scalars(select(records.c.name).where(records.c.id.in_(frozen))))
        assert count_freezable(connection) == 2
    assert names in (["a1", "a2"], ["b1", "b2"])
    assert sum(item.sentence.split == "test" for item in queue_of(project).upcoming(9)) == 2
    release_test_records(project, lead, frozen)
    assert all(item.sentence.split == "train" for item in queue_of(project).upcoming(9))
