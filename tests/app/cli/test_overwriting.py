"""`--overwrite` replaces an unchanged earlier export, and nothing else."""

import shutil
import stat
import subprocess
import sys

import pytest

from tests.corpus_files import put
from tests.loop import add_training_records, train

GOLD = {"a.txt": "头痛。", "a.ann": "T1\tSymptom 0 2\t头痛\n"}
ON_POSIX = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")


@pytest.fixture
def path(file_project):
    add_training_records(file_project)
    train(file_project)
    return file_project.location.path


def contents(place):
    return {one: one.read_bytes() for one in (place, *place.rglob("*")) if one.is_file()}


def test_a_project_is_never_replaced(cner, path, tmp_path):
    other, source = shutil.copy(path, tmp_path / "other.cner"), put(tmp_path / "in", GOLD)
    before = contents(tmp_path)
    for command in (("predict", path, source, "--out", path), ("export", path, other)):
        refused = cner(*command, "--format", "jsonl", "--overwrite")
        assert (refused.status, "not an earlier export" in refused.err) == (1, True)
    assert contents(tmp_path) == before


def test_source_files_and_peoples_labels_are_never_replaced(cner, path, tmp_path):
    source = put(tmp_path / "in", GOLD)
    theirs = put(tmp_path, {"theirs.jsonl": [{"text": "头痛"}], "theirs.xlsx": b"PK"})
    before = contents(tmp_path)
    for command in (
        ("export", path, source, "--format", "brat"),
        ("predict", path, source, "--out", source),
        ("export", path, theirs / "theirs.jsonl", "--format", "jsonl"),
        ("report", path, theirs / "theirs.xlsx", "--no-check"),
    ):
        assert cner(*command, "--overwrite").status == 1
    assert contents(tmp_path) == before


def test_an_export_is_replaced_only_while_it_is_unchanged(cner, path, tmp_path):
    out = tmp_path / "out"
    command = ("export", path, out, "--format", "brat", "--overwrite")
    assert cner(*command).status == cner(*command).status == 0
    assert cner("predict", path, out, "--out", out, "--overwrite").status == 1
    put(out, {"Thumbs.db": "x"})
    (out / "train1.ann").unlink()
    assert cner(*command).status == 0
    put(out, {"train0.ann": "T1\tDisease 0 2\ttr\n"})
    before = contents(out)
    refused = cner(*command)
    assert (refused.status, "train0.ann" in refused.err, contents(out)) == (1, True, before)


@ON_POSIX
@pytest.mark.parametrize("name", ["jsonl", "xlsx", "brat"])
def test_a_private_export_stays_private(cner, path, tmp_path, name):
    out = tmp_path / f"out.{name}"
    command = ("export", path, out, "--format", name, "--overwrite")
    cner(*command)
    for file in contents(out):
        file.chmod(0o600)
    assert cner(*command).status == 0
    assert {stat.S_IMODE(file.stat().st_mode) for file in contents(out)} == {0o600}


def test_what_a_killed_export_left_is_removed_by_the_next(cner, path, tmp_path):
    dying = (
        "import os, sys; from pathlib import Path\n"
        "from app.formats import WriteOptions, write_corpus\n"
        "from cner_model.text import Record\n"
        "def records():\n    yield Record('a', 'secret')\n    os._exit(9)\n"
        "write_corpus(records(), (), Path(sys.argv[1]), WriteOptions())"
    )
    subprocess.run([sys.executable, "-c", dying, tmp_path / "killed"], check=False)
    assert list(tmp_path.glob(".cner-part-*/new/a.txt"))
    assert cner("export", path, tmp_path / "out", "--format", "brat").status == 0
    assert not list(tmp_path.glob(".cner-part-*"))


def test_an_old_export_that_cannot_be_deleted_is_named(cner, path, tmp_path, monkeypatch):
    command = ("export", path, tmp_path / "out", "--format", "brat", "--overwrite")
    cner(*command)
    monkeypatch.setattr(shutil, "rmtree", lambda *_, **__: None)
    done = cner(*command)
    (leftover,) = tmp_path.glob(".cner-part-*")
    assert f"{leftover} is left from an earlier export" in done.out


def test_exported_labels_are_replaced_only_by_their_own_project(cner, path, tmp_path):
    out, other, source = tmp_path / "out", tmp_path / "other.cner", put(tmp_path / "in", GOLD)
    cner("init", other)
    predict = ("predict", path, source, "--out", out, "--overwrite")
    assert cner(*predict).status == cner(*predict).status == 0
    assert cner("export", path, out, "--format", "brat", "--overwrite").status == 0
    before = contents(out)
    assert "holds people's labels" in cner(*predict).err
    assert cner("export", other, out, "--format", "brat", "--overwrite").status == 1
    assert contents(out) == before
