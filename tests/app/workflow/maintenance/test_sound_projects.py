"""The check passes what is sound, and advises a restore only where one would help."""

import shutil

import pytest

from app.formats import ReadOptions, read_corpus
from app.workflow.annotation import sentences
from app.workflow.core.gold import gold_records
from cner_model.text import Record
from cner_model.text.passages import confirmed_passages
from tests.damage import run_sql
from tests.loop import add_training_records, record_id, train
from tests.samples import add_records, labelled, session_of, shown, views
from tools.make_fixtures import RELEASES

TEXT = "主因 胸痛入院。  发热 三天。\u3000咳嗽。 "
WITH_EDGE_WHITESPACE = pytest.mark.parametrize(
    ("fragments", "words"),
    [
        ([(2, 5)], "胸痛"),
        ([(8, 12)], "发热"),
        ([(10, 13)], "发热"),
        ([(13, 17)], "三天。"),
        ([(16, 21)], "咳嗽。"),
        ([(8, 9), (10, 12)], "发热"),
        ([(3, 5), (9, 10)], "胸痛"),
    ],
)


@WITH_EDGE_WHITESPACE
@pytest.mark.parametrize("purpose", ["records", "suggestions"])
def test_an_entity_with_edge_whitespace_is_sound_shown_trained_on_and_exported(
    cner, file_project, project_file, tmp_path, fragments, words, purpose
):
    folder = tmp_path / "brat"
    folder.mkdir()
    offsets = ";".join(f"{start} {end}" for start, end in fragments)
    quoted = " ".join(TEXT[start:end] for start, end in fragments)
    (folder / "a.txt").write_text(TEXT, "utf-8")
    (folder / "a.ann").write_text(f"T1\tSymptom {offsets}\t{quoted}\n", "utf-8")
    cner("import", project_file, folder, "--as", purpose)
    session, record = session_of(file_project), record_id(file_project, "a")

    assert cner("check", project_file).status == 0
    assert shown(session, record) == [f"Symptom {words}{'?' * (purpose == 'suggestions')}"]
    sentences.confirm(session, [session.view(view.sentence) for view in views(session, record)])

    assert cner("check", project_file).status == 0
    (settled,) = gold_records(file_project)
    passages = confirmed_passages(settled.record, "zh")
    assert [one.extent.of(part.text) for part in passages for one in part.entities] == [words]
    cner("export", project_file, tmp_path / "out", "--format", "brat")
    (exported,) = read_corpus([tmp_path / "out"], ReadOptions()).records
    assert [one.surface(exported.text) for one in exported.entities] == [words]


def test_a_stored_value_that_is_not_a_number_is_sound(cner, file_project, project_file):
    add_records(file_project, Record("a", "发热。"), Record("blank", " \n"))
    run_sql(project_file, "INSERT INTO settings VALUES ('figure', '[NaN]')")

    assert cner("check", project_file).status == 0


def test_a_damaged_model_calls_for_retraining_and_no_restore(cner, file_project, project_file):
    add_training_records(file_project)
    train(file_project)
    cner("backup", project_file)
    run_sql(project_file, "UPDATE blobs SET data = substr(data, 2) WHERE name = 'weights'")

    checked = cner("check", project_file)

    assert (checked.status, "Retrain" in checked.err) == (1, True)
    assert "restore" not in checked.err.lower()


def test_only_a_backup_without_the_problem_is_advised(cner, file_project, project_file):
    add_records(file_project, labelled("a", "发热。", ("Symptom", (0, 2))))
    sound = cner("backup", project_file).out.removeprefix("Backed up to ").strip()
    run_sql(project_file, 'UPDATE entities SET "end" = 9')
    cner("backup", project_file)

    assert f"The backup {sound} passes" in cner("check", project_file).err
    shutil.move(sound, project_file.with_name("away"))
    assert "restore" not in cner("check", project_file).err.lower()


def test_a_backup_from_an_earlier_version_is_checked_as_it_is(cner, tmp_path):
    project = shutil.copy(min(RELEASES.iterdir()) / "project.cner", tmp_path)
    cner("status", project)
    (backup,) = tmp_path.glob("project.cner.backups/*")
    before = backup.read_bytes()
    run_sql(project, 'UPDATE entities SET "end" = 99999')

    assert f"The backup {backup} passes" in cner("check", project).err
    assert backup.read_bytes() == before
