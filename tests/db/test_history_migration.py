"""Undo, redo, the audit trail and packs work across a change of schema."""

import shutil
import subprocess
import sys
from pathlib import Path

from sqlalchemy import select

from app.workflow.annotation import entities
from app.workflow.core.project import open_project
from db import schema
from db.tables.history import changes
from db.tables.labelling import entities as entity_table
from tests.samples import add_records, annotation_on, session_of
from tools.make_fixtures import RELEASES

MIGRATION = """
import sqlalchemy as sa
from alembic import op
from db.logged_rows import rewrite_logged_rows

revision, down_revision = "9000", "{previous}"

def upgrade():
    for table in ("entities", "confirmations"):
        op.add_column(table, sa.Column("remark", sa.Text))
        op.add_column(table, sa.Column("kind", sa.Text, nullable=False, server_default="plain"))
        op.add_column(table, sa.Column("sure", sa.Boolean, server_default=sa.true()))
    op.add_column("entities", sa.Column("length", sa.Integer))
    op.execute('UPDATE entities SET length = "end" - start')
    measured = lambda row: row | {{"length": row["end"] - row["start"]}}
    rewrite_logged_rows(op.get_bind(), "entities", measured)
    {also}
"""
# A later release has the new columns in its tables too, so it must be a process of its own.
LATER_RELEASE = """
import sys
from pathlib import Path
import sqlalchemy as sa
from db import schema
from db.tables.labelling import confirmations, entities
schema.MIGRATIONS = Path(sys.argv[1])
for table in (entities, confirmations):
    table.append_column(sa.Column("remark", sa.Text))
    table.append_column(sa.Column("kind", sa.Text, nullable=False, default="plain"))
    table.append_column(sa.Column("sure", sa.Boolean))
entities.append_column(sa.Column("length", sa.Integer))

from app.workflow.core.people import default_annotator
from app.workflow.core.project import open_project
from app.workflow.core.status import project_status
from app.workflow.packs.merge import merge_packs
from app.workflow.core.undo import redo, undo

pack = Path(sys.argv[2], "pack.cner")
with open_project(Path(sys.argv[2], "project.cner")) as project:
    with project.read() as connection:
        lead = default_annotator(connection)
    before, steps = project_status(project), 0
    while undo(project, lead.id):
        steps += 1
    assert steps > 1 and project_status(project) != before
    for _ in range(steps):
        assert redo(project, lead.id)
    assert project_status(project) == before
    [merged], _ = merge_packs(project, lead, [pack])
    assert (merged.conflicts, project_status(project).confirmed) == ([], before.confirmed + 1)
"""


def migrations_with_new_columns(folder, also=""):
    migrations = Path(shutil.copytree(schema.MIGRATIONS, folder / "migrations"))
    script = MIGRATION.format(previous=schema.known_revisions()[-1], also=also)
    (migrations / "versions" / "9000_columns.py").write_text(script)
    return migrations


def test_a_released_projects_steps_undo_and_its_pack_merges_after_new_columns(tmp_path):
    release = shutil.copytree(min(RELEASES.iterdir()), tmp_path / "release")
    pack = (release / "pack.cner").read_bytes()
    command = [sys.executable, "-c", LATER_RELEASE, migrations_with_new_columns(tmp_path), release]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert (release / "pack.cner").read_bytes() == pack


def test_logged_rows_gain_and_lose_the_columns_of_their_table(project, tmp_path, monkeypatch):
    (record_id,) = add_records(project, "头痛三天。")
    session = session_of(project)
    entities.create(session, record_id, "Symptom", [(0, 2)])
    entities.reshape(session, annotation_on(session, record_id, "头痛"), [(0, 4)])
    migrations = migrations_with_new_columns(tmp_path, 'op.drop_column("entities", "copy_of")')
    monkeypatch.setattr(schema, "MIGRATIONS", migrations)
    with open_project(project.location) as migrated, migrated.read() as connection:
        logged = select(changes.c.before, changes.c.after).where(changes.c.table_name == "entities")
        rows = [row for step in connection.execute(logged) for row in step if row]
    assert sorted(row["length"] for row in rows) == [2, 2, 4]
    for row in rows:
        assert (row["remark"], row["kind"], row["sure"]) == (None, "plain", True)
        assert set(entity_table.c.keys()) - row.keys() == {"copy_of"}
