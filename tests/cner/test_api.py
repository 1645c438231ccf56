import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from cner import CnerError, Entity, load_model
from cner_model.tagger import TrainConfig
from tests.loop import add_training_records, train
from tests.samples import add_records, labelled
from tools.make_fixtures import PROBE, RELEASES


def test_a_projects_model_tags_text_after_the_project_has_gone(file_project, project_file):
    marks = ("Symptom", (0, 4)), ("Symptom", (0, 2), (5, 7))
    made = (labelled(str(n), f"皮肤粗糙、苍白{n}天。", *marks, split="train") for n in range(9))
    add_records(file_project, *made)
    train(file_project, TrainConfig(model="crf", settings={"clusters": "0"}))
    model = load_model(project_file)
    file_project.close()
    project_file.unlink()
    found = model.tag("\n皮肤粗糙、苍白3天。")
    assert found == [
        Entity("Symptom", ((1, 5),), "皮肤粗糙", pytest.approx(0.75, abs=0.25)),
        Entity("Symptom", ((1, 3), (6, 8)), "皮肤…苍白", pytest.approx(0.75, abs=0.25)),
    ]
    assert model.tag_many(iter(["", "\n皮肤粗糙、苍白3天。"])) == [[], found]
    with pytest.raises(TypeError):
        model.tag_many("皮肤粗糙")


def test_a_missing_project_or_model_is_refused(project_file, tmp_path):
    with pytest.raises(CnerError, match="no model yet"):
        load_model(project_file)
    with pytest.raises(CnerError, match="no project"):
        load_model(tmp_path / "missing.cner")


def test_a_newer_versions_project_and_another_kind_of_file_are_refused(project_file, tmp_path):
    with closing(sqlite3.connect(project_file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(CnerError, match="newer version"):
        load_model(project_file)
    (tmp_path / "notes.txt").write_text("Not a project. " * 20)
    with pytest.raises(CnerError, match="not a CNER Annotator project"):
        load_model(tmp_path / "notes.txt")


def test_a_project_on_a_server_tags_with_attributes(server_project, project_url):
    add_training_records(server_project)
    train(server_project)
    (found,) = load_model(project_url).tag("否认头痛。")
    assert (found.text, found.attributes) == ("头痛", {"Assertion": "absent"})
    with pytest.raises(CnerError, match="does not offer encryption"):
        load_model(f"{project_url}?sslmode=require")


SCRIPT = """
import json, sys
import db, resources
import cner
import app
model = cner.load_model(sys.argv[1])
found = [f"{one.label} {one.text}" for one in model.tag(sys.argv[2])]
print(json.dumps([found, [module.OWN for module in (app, db, resources)]]))
"""


@pytest.mark.skipif(sys.flags.isolated, reason="this Python imports nothing from a script's folder")
@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_a_script_called_app_reads_a_released_project_beside_its_own_modules(release, tmp_path):
    project = shutil.copy(release / "project.cner", tmp_path / "project.cner")
    for name in ("db", "resources"):
        (tmp_path / f"{name}.py").write_text("OWN = True\n")
    main = "".join(f"    {line}\n" for line in SCRIPT.splitlines())
    (tmp_path / "app.py").write_text(f"OWN = True\nif __name__ == '__main__':\n{main}")
    before = project.read_bytes(), sorted(tmp_path.iterdir())
    printed = subprocess.run(
        [sys.executable, "-B", "app.py", project, PROBE],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(RELEASES.parents[2])},
        stdout=subprocess.PIPE,
        check=True,
    ).stdout
    found, are_own = json.loads(printed)
    assert are_own == [True] * 3
    assert (project.read_bytes(), sorted(tmp_path.iterdir())) == before
    assert found == json.loads((release / "project.json").read_bytes())["models"][-1]
