import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from app.workflow.core.project import open_project
from app.workflow.core.status import project_status
from app.workflow.files import backups, copies
from app.workflow.files.backups import Backup, back_up, back_up_if_due, list_backups, outdated
from app.workflow.files.window_lock import AlreadyOpenError, WindowLock
from app.workflow.maintenance.checking import check_project
from app.workflow.maintenance.restoring import restore
from cner.store.faults import BusyError, DamagedError
from cner_model.text import Cancelled, CnerError, no_progress
from tests.damage import scramble_table
from tests.samples import add_records


def record_count(path):
    with open_project(path) as project:
        assert check_project(project) == []
        return project_status(project).records


def age(backup, by):
    taken = datetime.now() - by
    return backup.rename(backup.with_name(f"{taken:%Y%m%d-%H%M%S}{backup.name[15:]}"))


def test_a_backup_is_whole_although_others_write_at_every_step(file_project, project_file):
    # Only a copy that outgrows SQLite's cache reaches the disk before it is begun again.
    with file_project.write() as connection:
        connection.exec_driver_sql("CREATE TABLE ballast AS SELECT zeroblob(10000000)")
    written = []

    def write(*_):
        written.extend(add_records(file_project, "发热。"))

    made = back_up(project_file, "manual", write)

    assert record_count(made) == len(written) > 1


def test_a_copy_that_fails_says_why_rather_than_trying_again(project_file, tmp_path, monkeypatch):
    monkeypatch.setattr(copies, "_RESTARTS", -1)
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        copy.execute("PRAGMA max_page_count = 2")
        with pytest.raises(CnerError, match="full"), copies.connected(project_file) as source:
            copies.copy_pages(source, copy, no_progress)


def test_a_backup_leaves_out_what_is_not_committed(file_project, project_file):
    add_records(file_project, "发热。")
    with file_project.write() as connection:
        connection.exec_driver_sql("DELETE FROM records")
        made = back_up(project_file, "manual")
    assert record_count(made) == 1


def test_a_cancelled_backup_leaves_no_file(project_file, monkeypatch):
    monkeypatch.setattr(copies, "_PAGES_A_STEP", 4)

    def cancel(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        back_up(project_file, "manual", cancel)
    assert not backups.backup_folder(project_file).exists()


def test_a_locked_project_is_reported_rather_than_awaited(project_file, monkeypatch):
    monkeypatch.setattr(copies, "LOCK_WAIT_SECONDS", 0.01)
    with closing(sqlite3.connect(project_file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(BusyError):
            back_up(project_file, "manual")


def test_a_backup_does_not_take_the_last_of_the_disk(project_file, monkeypatch):
    usage = shutil.disk_usage(project_file)._replace(free=project_file.stat().st_size * 2)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(CnerError, match="too full"):
        back_up(project_file, "manual")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_a_backup_is_as_private_as_its_project(project_file):
    project_file.chmod(0o600)
    assert back_up(project_file, "manual").stat().st_mode & 0o777 == 0o600


def test_an_automatic_backup_needs_both_time_and_change(file_project, project_file):
    first = back_up_if_due(project_file)
    add_records(file_project, "发热。")
    assert back_up_if_due(project_file) is None

    age(first, timedelta(hours=1))
    untouched = time.time() - 7200
    os.utime(project_file, (untouched, untouched))
    assert back_up_if_due(project_file) is None

    add_records(file_project, "咳嗽。")
    assert record_count(back_up_if_due(project_file)) == 2


def test_a_backup_dated_in_the_future_does_not_stop_backups(project_file):
    age(back_up(project_file, "automatic"), -timedelta(days=300))
    assert back_up_if_due(project_file) is not None


def test_two_years_of_backups_are_pruned_to_a_few_recent_and_old_ones():
    kept, start = [], datetime(2024, 1, 1)
    for day in range(730):
        for half_hour in range(18, 34):
            now = start + timedelta(days=day, minutes=30 * half_hour)
            kept.insert(0, Backup(Path(str(now)), now, "automatic"))
        gone = outdated(kept)
        kept = [backup for backup in kept if backup not in gone]
    ages = [now - backup.taken for backup in kept]

    assert len(kept) <= sum(backups.KEPT_BY_PERIOD.values())
    assert ages[:3] == [timedelta(minutes=minutes) for minutes in (0, 30, 60)]
    assert {age.days for age in ages} >= set(range(7))
    assert ages[-1] > timedelta(days=330)


def test_pruning_removes_only_automatic_backups_that_nobody_has_worked_in(project_file):
    noon = datetime.now() - datetime(2024, 1, 1, 12)
    for minutes, reason in enumerate(["manual", "migration", *["automatic"] * 5]):
        age(back_up(project_file, reason), noon - timedelta(minutes=minutes))
    own = shutil.copy(project_file, backups.backup_folder(project_file) / "mine.cner")
    back_up_if_due(list_backups(project_file)[4].path)

    back_up_if_due(project_file)

    reasons = [backup.reason for backup in list_backups(project_file)]
    assert reasons == [*["automatic"] * 4, "migration", "manual"]
    assert own.exists()


def test_a_damaged_project_is_not_backed_up(file_project, project_file):
    add_records(file_project, "发热。")
    scramble_table(project_file, "records")
    with pytest.raises(DamagedError):
        back_up_if_due(project_file)
    assert list_backups(project_file) == []


def test_a_restore_keeps_what_it_replaces_and_reaches_open_connections(file_project, project_file):
    add_records(file_project, "发热。")
    back_up(project_file, "automatic")
    add_records(file_project, "咳嗽。")

    restored = restore(project_file)

    assert project_status(file_project).records == 1
    assert record_count(restored.set_aside) == 2
    assert restore(project_file).backup == restored.backup


@pytest.mark.parametrize(
    "ruin",
    [
        lambda path: scramble_table(path, "records"),
        lambda path: path.write_bytes(path.read_bytes()[:10_000]),
        lambda path: path.write_bytes(bytes(8192)),
    ],
)
def test_a_damaged_project_is_restored_and_kept_as_it_was(project_file, ruin):
    with open_project(project_file) as project:
        add_records(project, "发热。")
    back_up(project_file, "automatic")
    ruin(project_file)
    ruined = project_file.read_bytes()

    restored = restore(project_file)

    assert record_count(project_file) == 1
    assert restored.set_aside.read_bytes() == ruined


def test_a_deleted_project_comes_back_from_the_newest_sound_backup(project_file):
    with open_project(project_file) as project:
        add_records(project, "发热。")
        back_up(project_file, "automatic")
        add_records(project, "咳嗽。")
    scramble_table(back_up(project_file, "automatic"), "records")
    project_file.unlink()

    assert restore(project_file).set_aside is None
    assert record_count(project_file) == 1


@pytest.mark.parametrize("content", [b"", "发热".encode() * 100])
def test_a_file_that_is_no_backup_restores_nothing(project_file, tmp_path, content):
    (tmp_path / "notes").write_bytes(content)
    before = project_file.read_bytes()
    with pytest.raises(CnerError, match="notes is"):
        restore(project_file, tmp_path / "notes")
    assert project_file.read_bytes() == before


def test_a_project_that_a_window_has_open_is_not_restored(project_file):
    back_up(project_file, "manual")
    with WindowLock(project_file), pytest.raises(AlreadyOpenError):
        restore(project_file)
