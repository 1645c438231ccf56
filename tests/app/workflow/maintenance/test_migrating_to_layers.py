"""A project and a pack that version 0.1.0 wrote, with relations, codes, events and conflicts.

`exports.json` holds what that version exported: at first, and then the records that changed with
one redo, with each undo, and with the merge.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command

from app.formats import WriteOptions
from app.workflow.core.gold import gold_records
from app.workflow.core.layers import ATTRIBUTES, RELATIONS
from app.workflow.core.project import open_project
from app.workflow.core.rows import rows_of
from app.workflow.core.undo import redo, undo
from app.workflow.import_export.exporting import ExportRequest, ExportSelection, export_records
from app.workflow.maintenance.checking import check_project
from app.workflow.maintenance.copying import filling
from app.workflow.maintenance.past_imports import past_imports, undo_import
from app.workflow.packs.merge import merge_packs
from app.workflow.packs.write import write_pack
from app.workflow.team.disputes import find_disputes
from cner.store.location import Location
from db import schema
from db.tables.labelling import codes, entities, links, relations
from tests.samples import person
from tools.make_fixtures import RELEASES

FOLDER = RELEASES.with_name("released_with_links")
EXPORTS = json.loads((FOLDER / "exports.json").read_text(encoding="utf-8"))


def copy_unmigrated(path, url, monkeypatch):
    upgrade = command.upgrade
    with monkeypatch.context() as patch, closing(sqlite3.connect(path)) as source:
        patch.setattr(command, "upgrade", lambda config, _: upgrade(config, "0001"))
        patch.setattr("db.schema.create", schema.migrate)
        patch.setattr("db.logged_rows._fit", lambda *_: None)
        with filling(Location.parse(url)) as target:
            tables = sa.MetaData()
            tables.reflect(target)
            file = sa.create_engine("sqlite://", creator=lambda: source).connect()
            for table in tables.sorted_tables:
                for column in (one for one in table.c if isinstance(one.type, sa.JSON)):
                    column.type = sa.JSON(none_as_null=True)
                rows = [row._asdict() for row in file.execute(sa.select(table))]
                if rows and table.name != "alembic_version":
                    target.execute(table.insert(), rows)
            target.exec_driver_sql("SELECT setval('events_number_seq', 1000)")
            file.close()


@pytest.fixture(params=["sqlite", "postgresql"])
def released(request, tmp_path, monkeypatch):
    where = shutil.copy(FOLDER / "project.cner", tmp_path)
    if request.param == "postgresql":
        path, where = where, request.getfixturevalue("bare_url")
        copy_unmigrated(path, where, monkeypatch)
    with open_project(where) as project:
        yield project


@pytest.fixture
def exported(released, tmp_path_factory):
    def export():
        out = tmp_path_factory.mktemp("export") / "all.jsonl"
        everything = ExportSelection(everything=True)
        export_records(released, ExportRequest(out, WriteOptions("jsonl"), everything))
        records = {one["id"]: one for one in map(json.loads, out.read_text("utf-8").splitlines())}
        for record in records.values():
            # 0.1.0 had no layers to confirm, so its exports could not name the open ones.
            record.pop("open_layers", None)
        return records

    return export


def test_it_exports_the_same_after_each_earlier_step_and_after_the_merge(released, exported):
    lead, expected = person(released), dict(EXPORTS["as saved"])
    assert exported() == expected
    redo(released, lead.id)
    expected |= EXPORTS["redo"]
    assert exported() == expected
    redone = dict(expected)
    for changed in EXPORTS["undo"]:
        assert undo(released, lead.id)
        expected |= changed
        assert exported() == expected
    [merged], _ = merge_packs(released, lead, [FOLDER / "pack.cner"])
    assert exported() == expected | EXPORTS["merge"]
    assert [name for name, *_ in merged.conflicts] == ["conflict", "ruled"]
    for _ in EXPORTS["undo"]:
        assert redo(released, lead.id)
    assert exported() == redone | EXPORTS["merge"]
    assert check_project(released) == []


def test_relations_and_codes_become_rows_and_only_their_imports_confirm_them(released):
    with released.read() as connection:
        counts = [len(rows_of(connection, table)) for table in (relations, codes, links)]
    assert counts == [20, 9, 48]
    for layer, unconfirmed in ((RELATIONS, {"bare", "cued"}), (ATTRIBUTES, {"bare", "conflict"})):
        records = [one.record for one in gold_records(released, layer=layer)]
        missing = {one.name for one in records if not one.wholly_confirmed}
        assert missing == unconfirmed | {"moved"}
    assert [(one.record_name, one.is_open) for one in find_disputes(released)] == [
        ("conflict", True)
    ]


def test_earlier_attribute_values_get_their_source_from_the_log(released):
    with released.read() as connection:
        sources = {
            (row["attributes"]["Assertion"], row["attribute_sources"]["Assertion"])
            for row in rows_of(connection, entities)
            if row["attributes"]
        }
    assert sources == {("absent", "import"), ("absent", "cue"), ("possible", "person")}


def test_an_earlier_import_can_be_undone_with_its_relations(released, exported):
    undo_import(released, person(released).id, past_imports(released)[1].id)
    types = [link["type"] for link in exported()["corrected"]["links"]]
    assert types == [link["type"] for link in EXPORTS["as saved"]["twice"]["links"]]
    assert check_project(released) == []


def test_a_refresh_keeps_the_packs_work_and_brings_the_relations(released, exported, tmp_path):
    pack = Path(shutil.copy(FOLDER / "pack.cner", tmp_path))
    write_pack(released, pack, None)
    with open_project(pack) as opened, opened.read() as connection:
        assert len(rows_of(connection, relations)) == 2 * 3
        assert check_project(opened) == []
    merge_packs(released, person(released), [pack])
    assert exported() == EXPORTS["as saved"] | EXPORTS["merge"]
