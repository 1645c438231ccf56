import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import inspect
from sqlalchemy.exc import IntegrityError

from app.workflow.core.project import open_project
from app.workflow.core.status import project_status
from app.workflow.files.backups import list_backups
from cner.store.database import Database
from cner.store.location import Location
from cner.store.revisions import stored_revision
from cner_model.text import CnerError
from db import schema
from tests.samples import add_records, labelled

REBUILDING_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{head}"

def upgrade():
    with op.batch_alter_table("records", recreate="always") as table:
        table.add_column(sa.Column("ward", sa.Text))
    {then}
"""


@pytest.fixture
def newer_program(tmp_path, monkeypatch, project_file):
    with open_project(project_file) as project:
        add_records(project, labelled("a", "发热。", ("Symptom", (0, 2))))

    def install(then="pass"):
        script = REBUILDING_MIGRATION.format(head=schema.known_revisions()[-1], then=then)
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "9999_ward.py").write_text(script)
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return install


def described(connection):
    inspector = inspect(connection)
    kinds = ("columns", "foreign_keys", "indexes", "unique_constraints", "check_constraints")
    return stored_revision(connection), {
        table: (
            inspector.get_pk_constraint(table),
            [
                sorted(json.dumps(one, default=str, sort_keys=True) for one in getter(table))
                for getter in (getattr(inspector, f"get_{kind}") for kind in kinds)
            ],
        )
        for table in inspector.get_table_names()
    }


@pytest.mark.parametrize("on_server", [False, True])
def test_the_migrations_build_the_same_tables_as_a_new_project_has(on_server, request, tmp_path):
    (tmp_path / "a").touch()
    location = Location.parse(request.getfixturevalue("bare_url") if on_server else tmp_path / "a")
    with closing(Database(location)) as database, database.write() as connection:
        schema.migrate(connection)
        migrated = described(connection)
    with request.getfixturevalue("server_project" if on_server else "file_project").read() as new:
        assert described(new) == migrated


def test_a_migration_that_rebuilds_a_table_keeps_its_children(project_file, newer_program):
    newer_program()
    with open_project(project_file) as project, project.read() as connection:
        assert stored_revision(connection) == "9999"
        assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1
        assert project_status(project).entities == 1
    assert [backup.reason for backup in list_backups(project_file)] == ["migration"]


def test_a_failed_migration_changes_nothing(project_file, newer_program):
    newer_program(then="1 / 0")
    with pytest.raises(ZeroDivisionError):
        open_project(project_file)
    with closing(sqlite3.connect(project_file)) as raw:
        assert "ward" not in [row[1] for row in raw.execute("PRAGMA table_info(records)")]
        assert raw.execute("SELECT count(*) FROM entities").fetchone() == (1,)


def test_a_database_error_quotes_no_record_text(project):
    add_records(project, labelled("a", "发热。"))
    with pytest.raises(IntegrityError) as raised:
        add_records(project, labelled("a", "机密的病情。"))
    assert "机密" not in str(raised.value)


@pytest.mark.parametrize(
    "address",
    ["postgresql://ana:s3cret@localhost/notes", "postgres://ana@localhost/notes?password=s3cret"],
)
def test_a_location_shows_no_password(address):
    location = Location.parse(address)
    assert str(location) == "postgresql://ana@localhost/notes"
    assert "s3cret" in location.with_password()


@pytest.mark.parametrize(
    "address", ["mysql://ana:s3cret@localhost/notes", "postgresql://ana:x@s3cret@localhost/notes"]
)
def test_an_unreadable_address_is_refused_without_repeating_it(address):
    with pytest.raises(CnerError, match="cannot be read") as raised:
        Location.parse(address)
    assert "s3cret" not in str(raised.value)
