import json

from tests.damage import run_sql, scramble_table
from tests.samples import add_records, labelled


def records_in(cner, project):
    return json.loads(cner("status", project, "--json").out)["records"]


def test_back_up_damage_check_and_restore(cner, file_project, project_file):
    add_records(file_project, "发热。")
    file_project.close()
    assert cner("check", project_file).status == 0
    assert "project.cner.backups" in cner("backup", project_file).out

    scramble_table(project_file, "records")
    checked = cner("check", project_file)
    assert (checked.status, "cner restore" in checked.err) == (1, True)

    assert "damaged.cner" in cner("restore", project_file).out
    assert cner("check", project_file).status == 0
    assert records_in(cner, project_file) == 1


def test_check_names_the_record(cner, file_project, project_file):
    add_records(file_project, labelled("病历 1", "发热。", ("Symptom", (0, 2))))
    run_sql(project_file, 'UPDATE entities SET "end" = 9')
    assert "Record 病历 1" in cner("check", project_file).err


def test_a_backup_goes_to_a_new_file_or_into_a_folder(cner, project, tmp_path):
    add_records(project, "发热。")
    where, folder = project.location.with_password(), tmp_path / "移动 硬盘"

    assert cner("backup", where, folder / "a.cner").status == 0
    assert "already exists" in cner("backup", where, folder / "a.cner").err
    assert cner("backup", where, folder).status == 0

    assert [records_in(cner, path) for path in folder.iterdir()] == [1, 1]


def test_restore_says_when_there_is_nothing_to_restore(cner, project_file, tmp_path):
    assert "no usable backup" in cner("restore", project_file).err
    assert "no backup at" in cner("restore", project_file, tmp_path / "gone.cner").err
    assert "the project itself" in cner("restore", project_file, project_file).err


def test_a_backup_is_restored_only_into_an_empty_database(
    cner, file_project, project_file, bare_url
):
    add_records(file_project, "发热。")

    assert "Name the backup file" in cner("restore", bare_url).err
    assert cner("restore", bare_url, project_file).status == 0
    assert "already holds something" in cner("restore", bare_url, project_file).err
    assert records_in(cner, bare_url) == 1
