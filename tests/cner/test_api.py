import pytest

from cner import CnerError, Entity, load_model
from cner_model.tagger import TrainConfig
from tests.loop import train
from tests.samples import add_records, labelled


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
