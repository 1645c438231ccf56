import pytest

from app.workflow.core.project import open_project
from app.workflow.core.status import project_status
from app.workflow.files.backups import list_backups
from app.workflow.maintenance.checking import check_project
from benchmarks.kills import rehearsal_migrations
from db import schema
from tests.damage import run_sql
from tests.samples import add_records, labelled

REVISION = "SELECT version_num FROM alembic_version"


@pytest.fixture
def next_migration(project_file, tmp_path, monkeypatch):
    with open_project(project_file) as project:
        add_records(project, labelled("r1", "发热。", ("Symptom", (0, 2))))
    monkeypatch.setattr(schema, "MIGRATIONS", rehearsal_migrations(tmp_path))
    return max(schema.MIGRATIONS.glob("versions/*.py"))


def test_a_migration_is_backed_up_first_and_keeps_every_row(project_file, next_migration):
    before = run_sql(project_file, REVISION)

    with open_project(project_file) as project:
        assert project_status(project).entities == 1
        assert check_project(project) == []

    [backup] = list_backups(project_file)
    assert backup.reason == "migration"
    assert run_sql(backup.path, REVISION) == before != run_sql(project_file, REVISION)


def test_a_migration_that_fails_changes_nothing(project_file, next_migration):
    next_migration.write_text(next_migration.read_text() + "    raise MemoryError\n")
    before = project_file.read_bytes()
    with pytest.raises(MemoryError):
        open_project(project_file)
    assert project_file.read_bytes() == before
