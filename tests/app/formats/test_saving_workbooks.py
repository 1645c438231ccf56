import subprocess
import sys
import tempfile
from contextlib import contextmanager

import pytest

from app.workflow.reports.tables.table import Column, ColumnKind, Table
from app.workflow.reports.workbook import write_workbook
from cner_model.text import CnerError, Message, Record
from tests.corpus_files import write

RECORDS = [Record(str(number), f"{number}号患者头痛三天。" * 20) for number in range(300)]
KILLED_EXPORT = """
import os, pathlib, sys, tempfile
sys.path.append(".")  # The Python of the Windows zip leaves it out.
from cner_model.text import Record
from tests.corpus_files import write

def records():
    yield from (Record(str(number), "secret " * 100) for number in range(300))
    os._exit(9)

tempfile.tempdir = sys.argv[1]
write(pathlib.Path(sys.argv[1]), records(), "xlsx")
"""


def export(folder):
    return write(folder, RECORDS, "xlsx")


def report(folder):
    columns = (Column(Message("Text"), ColumnKind.PROSE),)
    table = Table(Message("Records"), columns, [(record.text,) for record in RECORDS])
    write_workbook([table], folder / "report.xlsx")


@contextmanager
def disk_full_after(size):
    resource = pytest.importorskip("resource", reason="Only POSIX can limit a file's size.")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("save", [export, report])
def test_a_workbook_is_written_without_the_temp_folder(tmp_path, monkeypatch, save):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    save(tmp_path)
    assert [path.suffix for path in tmp_path.iterdir()] == [".xlsx"]


def test_an_export_that_is_killed_leaves_no_text(tmp_path, pytestconfig):
    done = subprocess.run(
        [sys.executable, "-c", KILLED_EXPORT, tmp_path], cwd=pytestconfig.rootpath
    )
    assert done.returncode == 9
    assert not [
        one for one in tmp_path.rglob("*") if one.is_file() and b"secret" in one.read_bytes()
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [0, 3000, 6000])
@pytest.mark.parametrize("save", [export, report])
def test_a_full_disk_gets_a_message_and_leaves_nothing(tmp_path, save, size):
    with pytest.raises(CnerError, match="Check the free space"), disk_full_after(size):
        save(tmp_path)
    assert list(tmp_path.iterdir()) == []
