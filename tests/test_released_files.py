import json
import shutil

import pytest

from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.project import open_project
from app.workflow.core.status import project_status
from app.workflow.core.undo import redo, undo
from app.workflow.maintenance.checking import check_project
from app.workflow.packs.merge import merge_packs
from tools.make_fixtures import RELEASES, facts, layer_facts

FILES = pytest.mark.parametrize("name", ["project", "pack"])


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def release(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


@FILES
def test_labels_and_model_output_are_as_they_were(release, name):
    stored = json.loads((release / f"{name}.json").read_text(encoding="utf-8"))
    with open_project(release / f"{name}.cner") as project:
        found = facts(project)
        assert check_project(project) == []
    assert found.pop("status").items() >= stored.pop("status").items()
    assert found == stored


@pytest.mark.parametrize("name", ["project.cner", "models.cnermodel"])
@pytest.mark.parametrize(
    "file", sorted(RELEASES.glob("*/models.json")), ids=lambda one: one.parent.name
)
def test_the_models_of_every_layer_predict_as_they_did(file, name):
    stored = json.loads(file.read_text(encoding="utf-8"))
    assert layer_facts(file.with_name(name)) == pytest.approx(stored, abs=0.002)


@FILES
def test_the_undo_history_still_works(release, name):
    with open_project(release / f"{name}.cner") as project:
        annotator = AnnotationSession(project).annotator.id
        before = project_status(project)
        redo(project, annotator)
        assert project_status(project).confirmed == before.confirmed + 1
        undo(project, annotator)
        assert project_status(project) == before


def test_the_pack_still_merges(release):
    with open_project(release / "project.cner") as project:
        before = project_status(project).confirmed
        lead = AnnotationSession(project).annotator
        [merged], _ = merge_packs(project, lead, [release / "pack.cner"])
        assert (merged.questions, project_status(project).confirmed) == (1, before + 1)
        assert check_project(project) == []


def test_the_project_can_be_retrained(release, cner):
    assert cner("train", release / "project.cner", "--set", "epochs=1").status == 0
