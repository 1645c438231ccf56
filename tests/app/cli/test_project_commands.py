import json
import sys

import pytest

from app.workflow.core.project import open_project
from cner.store.labels import load_labels
from cner_model.text import Attribute


def test_init_then_status(cner, tmp_path):
    # Windows allows no question mark in a name.
    path = tmp_path / ("新 项目 #1%20.cner" if sys.platform == "win32" else "新 项目 #1?%20.cner")
    assert cner("init", path, "--labels", "ehealthkd", "--language", "es").status == 0
    status = json.loads(cner("status", path, "--json").out)
    assert (status["records"], status["labels"], status["language"]) == (0, 4, "es")
    assert [found.name for found in tmp_path.iterdir()] == [path.name]


def test_init_never_overwrites(cner, project_file):
    before = project_file.read_bytes()
    result = cner("init", project_file)
    assert (result.status, project_file.read_bytes()) == (1, before)
    assert "already exists" in result.err


def test_a_missing_project_is_refused_and_not_created(cner, tmp_path):
    result = cner("status", tmp_path / "none.cner")
    assert (result.status, result.out) == (1, "")
    assert "none.cner" in result.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("arguments", [["status"], ["statsu"], ["init", "a", "--language", "fr"]])
def test_wrong_usage_exits_with_2(cner, arguments):
    assert cner(*arguments).status == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_labels_come_from_a_file(cner, tmp_path, encoding):
    source = '[Drug]\r\nname = "药物名称"\r\nkey = "d"\r\nattributes.Route = ["oral", "iv"]\r\n'
    (tmp_path / "labels.toml").write_bytes(source.encode(encoding))
    assert cner("init", tmp_path / "p.cner", "--labels", tmp_path / "labels.toml").status == 0
    with open_project(tmp_path / "p.cner") as project, project.read() as connection:
        (label,) = load_labels(connection)
    assert (label.id, label.name, label.key) == ("Drug", "药物名称", "D")
    assert label.attributes == (Attribute("Route", ("oral", "iv")),)


@pytest.mark.parametrize(
    ("source", "cause"),
    [("[Drug\n", "line 1"), ('[Drug]\ncolour = "red"', "not a colour"), ("[Drug]\nx = 1", "only")],
)
def test_a_bad_label_file_is_named_with_its_cause(cner, tmp_path, source, cause):
    (tmp_path / "labels.toml").write_text(source)
    result = cner("init", tmp_path / "p.cner", "--labels", tmp_path / "labels.toml")
    assert result.status == 1
    assert "labels.toml" in result.err
    assert cause in result.err
    assert not (tmp_path / "p.cner").exists()
