import json

from app.workflow.annotation.label_editing import merge_labels
from app.workflow.terminologies.stored import add_terminology, list_terminologies
from cner.store.terminologies import load_terminologies
from tests.samples import person, session_of


def test_a_terminology_is_added_replaced_listed_and_removed(cner, project_file, tmp_path):
    table = tmp_path / "icd.csv"
    table.write_text("R51,头痛\nR51,头疼\nI10,高血压\n", "utf-8")
    add = "terminology", "add", project_file, table
    assert "Its labels are" in cner(*add, "--name", "ICD10", "--label", "Nothing").err
    assert "without spaces" in cner(*add, "--name", "ICD 10", "--label", "Disease").err
    assert "Added ICD10, with 2 codes" in cner(*add, "--name", "ICD10", "--label", "Disease").out
    assert "Replaced ICD10" in cner(*add, "--name", "ICD10", "--label", "symptom").out
    assert json.loads(cner("terminology", "list", project_file, "--json").out) == [
        {"name": "ICD10", "rows": 3, "labels": ["Symptom"]}
    ]
    assert cner("terminology", "remove", project_file, "ICD9").status == 1
    assert cner("terminology", "remove", project_file, "ICD10").status == 0
    assert "no terminology" in cner("terminology", "list", project_file).out


def test_a_terminology_keeps_its_spelling_and_follows_a_merged_label(project):
    add_terminology(project, person(project).id, "ICD", ["Disease"], [("001.10", "𬌗创伤")])
    merge_labels(session_of(project), "Disease", "Symptom")
    with project.read() as connection:
        assert [one.labels for one in list_terminologies(connection)] == [("Symptom",)]
    assert load_terminologies(project)[0].concepts == [("ICD:001.10", "𬌗创伤")]
