import os
import stat
import subprocess
import sys

import pytest

from tests.samples import add_records
from tests.teams import assign_to

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")

KILLED_WHILE_WRITING = """
import os, sys
from pathlib import Path
from app.disk.atomic import atomic_file
with atomic_file(Path(sys.argv[1])) as draft:
    for path in (draft, Path(f"{draft}-journal")):
        path.write_text("record text")
    os._exit(1)
"""


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture
def assigned(file_project, project_file):
    add_records(file_project, "头痛。")
    assign_to(file_project, "An")
    return project_file


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize(("of_file", "of_folder"), [(0o600, 0o700), (0o640, 0o750), (0o644, 0o755)])
def test_copies_and_their_folders_are_as_private_as_the_project(
    cner, assigned, tmp_path, of_file, of_folder
):
    assigned.chmod(of_file)

    cner("pack", assigned, tmp_path / "packs" / "new" / "an.cner", "--annotator", "An")
    cner("copy", assigned, tmp_path / "copies" / "copy.cner")
    cner("backup", assigned)

    made = list(tmp_path.rglob("*"))
    assert [mode(path) for path in made if path.is_file()] == [of_file] * 4
    assert [mode(path) for path in made if path.is_dir()] == [of_folder] * 4


def test_a_copy_of_a_project_on_a_server_is_for_its_owner_alone(cner, project_url, tmp_path):
    cner("copy", project_url, tmp_path / "copy.cner")
    cner("backup", project_url, tmp_path / "backup.cner")

    assert [mode(path) for path in tmp_path.iterdir()] == [0o600, 0o600]


@pytest.mark.parametrize("chosen", [0o600, 0o660])
def test_a_refreshed_pack_keeps_its_mode(cner, assigned, tmp_path, chosen):
    pack = tmp_path / "an.cner"
    cner("pack", assigned, pack, "--annotator", "An")
    pack.chmod(chosen)

    assert (cner("pack", assigned, pack).status, mode(pack)) == (0, chosen)


def test_the_backups_folder_becomes_private_once_the_project_is_made_private(cner, assigned):
    assigned.chmod(0o644)
    cner("backup", assigned)
    assigned.chmod(0o600)

    cner("backup", assigned)

    assert mode(assigned.with_name("project.cner.backups")) == 0o700


def test_what_a_killed_run_left_is_removed_by_the_next(cner, assigned, tmp_path):
    folder = tmp_path / "out"
    subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, folder / "bo.cner"], check=False)
    assert len(list(folder.glob("*/*"))) == 2
    kept = [".cner-part-of-another-machine", ".film.mp4.999999999.part"]
    for name in kept:
        (folder / name).touch()

    cner("pack", assigned, folder / "an.cner", "--annotator", "An")

    assert sorted(path.name for path in folder.iterdir()) == [*kept, "an.cner"]


def test_sorting_writes_no_text_into_the_temporary_folder(file_project):
    in_memory = 2
    with file_project.read() as connection:
        assert connection.exec_driver_sql("PRAGMA temp_store").scalar() == in_memory
