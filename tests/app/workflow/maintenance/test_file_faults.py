"""Each fault of the file gets a clear message, and loses nothing that was acknowledged."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import event

from app.workflow.annotation import entities
from app.workflow.core.project import open_project
from app.workflow.files.window_lock import AlreadyOpenError, WindowLock
from app.workflow.maintenance.checking import check_project
from cner.store.faults import StoreError
from tests.damage import run_sql, scramble_table
from tests.samples import add_records, annotation_on, session_of, shown

NOBODY = 65534


@pytest.fixture
def project_file(empty_project):
    """Outside pytest's own folder, which no other user may enter."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(shutil.copy(empty_project, Path(folder) / "project.cner"))


@pytest.fixture
def worked(project_file):
    """A session and a record in which 发热 has been labelled."""
    with open_project(project_file, lock_wait=0.01) as project:
        [record] = add_records(project, "发热，咳嗽。")
        session = session_of(project)
        entities.create(session, record, "Symptom", [(0, 2)])
        yield session, record


def assert_work_goes_on(session, record):
    assert shown(session, record) == ["Symptom 发热"]
    entities.create(session, record, "Symptom", [(3, 5)])
    assert shown(session, record) == ["Symptom 发热", "Symptom 咳嗽"]
    assert check_project(session.project) == []


@contextmanager
def no_room_to_grow(project):
    """SQLite's own page limit fails a write just as a full disk does."""

    def limit(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    with project.read() as connection:
        engine = connection.engine
    event.listen(engine, "checkout", limit)
    yield
    event.remove(engine, "checkout", limit)
    engine.dispose()


def test_a_full_disk_is_reported(worked):
    session, record = worked
    with no_room_to_grow(session.project), pytest.raises(StoreError, match=r"disk .* is full"):
        entities.set_note(session, annotation_on(session, record, "发热"), "长" * 100_000)
    assert_work_goes_on(session, record)


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it gives up its rights for the while."""
    user = os.geteuid()
    folder.chmod(0o555)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o700)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_a_read_only_folder_is_reported(worked, project_file):
    session, record = worked
    project_file.chmod(0o666)
    with read_only(project_file.parent):
        with pytest.raises(StoreError, match="read-only"):
            entities.create(session, record, "Symptom", [(3, 5)])
        with pytest.raises(StoreError, match="read-only"):
            WindowLock(project_file)
        assert shown(session, record) == ["Symptom 发热"]
    assert_work_goes_on(session, record)


@pytest.mark.parametrize("holding", ["BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM records"])
def test_a_project_that_another_program_has_locked_is_reported(worked, project_file, holding):
    session, record = worked
    with closing(sqlite3.connect(project_file)) as other:
        other.executescript(holding)
        with pytest.raises(StoreError, match="locked by another program"):
            entities.create(session, record, "Symptom", [(3, 5)])
    assert_work_goes_on(session, record)


def foreign_database(path):
    path.unlink()
    run_sql(path, "CREATE TABLE patients (name)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: scramble_table(path, "records"), "is damaged. Restore a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged. Restore a backup"),
        (lambda path: path.write_bytes("发热".encode() * 500), "is not a CNER Annotator project"),
        (lambda path: path.write_bytes(b""), "is not a CNER Annotator project"),
        (foreign_database, "is not a CNER Annotator project"),
        (lambda path: run_sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
    ],
)
def test_an_unusable_file_is_named_and_left_as_it_is(cner, project_file, tmp_path, spoil, message):
    spoil(project_file)
    before = project_file.read_bytes()
    (tmp_path / "new.txt").write_text("发热。", encoding="utf-8")

    refused = cner("import", project_file, tmp_path / "new.txt")

    assert refused.status == 1
    assert message in refused.err
    assert project_file.name in refused.err
    assert project_file.read_bytes() == before


def test_a_second_window_is_refused_until_the_first_is_killed(project_file):
    holding = (
        "import sys, pathlib; from app.workflow.files.window_lock import WindowLock\n"
        "lock = WindowLock(pathlib.Path(sys.argv[1])); print(flush=True); input()"
    )
    command = [sys.executable, "-c", holding, project_file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        with pytest.raises(AlreadyOpenError, match="open in another window"):
            WindowLock(project_file)
        first.kill()

    WindowLock(project_file).release()
    assert list(project_file.parent.iterdir()) == [project_file]
