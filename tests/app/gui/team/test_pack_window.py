from app.workflow.core.project import open_project
from app.workflow.packs.write import write_pack
from cner_model.text import Record
from tests.loop import add_training_records, train
from tests.samples import add_records, person
from tests.teams import assign_to


def test_a_pack_without_a_model_opens_on_suggestions_that_enter_accepts(
    open_window, file_project, tmp_path
):
    add_training_records(file_project)
    add_records(file_project, Record("own", "昨夜头痛。仍有咳嗽。", split="train"))
    train(file_project)
    assign_to(file_project, "An")
    path = write_pack(file_project, tmp_path / "an.cner", person(file_project, "An")).path

    with open_project(path) as pack:
        annotator = open_window(project=pack)
        assert annotator.shown == ["Symptom 头痛?", "Symptom 咳嗽?"]
        annotator.press("Return")
        annotator.wait_until_idle()

        assert annotator.shown == ["Symptom 头痛", "Symptom 咳嗽?"]
        assert annotator.window.status.training.text() == "Suggestions come with the pack"
        annotator.window.close()
