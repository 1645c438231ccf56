from datetime import datetime
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from app.formats.tables.cells import decoded
from app.workflow.annotation import sentences
from tests.lead_samples import rare_visits, relabelled, train_lexicon, visit, visits
from tests.samples import add_records, labelled, session_of, views
from tests.teams import assign_to, finish


@pytest.fixture
def report(cner, project_file, tmp_path):
    """Runs the command, and gives each sheet as rows by heading."""

    def run(*options):
        out = tmp_path / "报告 1" / "out.xlsx"
        assert cner("report", project_file, out, *options).status == 0
        book = load_workbook(out)
        assert not [one for sheet in book for row in sheet for one in row if one.data_type == "f"]
        sheets = {sheet.title: list(sheet.values) for sheet in book}
        return {
            title: [dict(zip(headings, row, strict=True)) for row in rows]
            for title, (headings, *rows) in sheets.items()
        }

    return run


def test_an_empty_project_gets_every_sheet(report):
    sheets = report()
    assert list(sheets) == [
        *("Summary", "Progress", "Splits", "Labels", "Attributes", "Learning curve", "Scores"),
        *("Confusions", "Model errors", "Suggestions", "Throughput", "Training history", "Review"),
    ]
    assert [row["Entities"] for row in sheets["Labels"]] == [0] * 5


def test_figures_scores_and_the_review_list_are_written(report, file_project, tmp_path):
    wrong = relabelled(visit(99, symptom="耳鸣"), "Disease")
    dev = *visits(19, "dev", first=100), visit(200, "dev", symptom="心悸")
    add_records(file_project, *rare_visits(50), wrong, *dev)
    train_lexicon(file_project)
    assert report("--no-check")["Review"] == []
    sheets = report("--overwrite")
    assert [row["Entities"] for row in sheets["Splits"]] == [153, 60, 0]
    overall, symptoms, tests = sheets["Scores"]
    assert overall["Strict F1"] == pytest.approx(2 * 59 / (60 + 59))
    assert symptoms["95% interval from"] < symptoms["Strict F1"] < 1
    assert (tests["Entities"], tests["Strict F1"], tests["Remark"]) == (
        20,
        None,
        "too little to tell",
    )
    assert sheets["Learning curve"][0]["Strict F1"] == overall["Strict F1"]
    with ZipFile(next(tmp_path.rglob("out.xlsx"))) as book:
        assert "'Learning curve'!$E$2" in book.read("xl/charts/chart2.xml").decode()
    assert [row["Labelled as"] for row in sheets["Model errors"]] == ["心悸 [症状]"]
    assert isinstance(sheets["Training history"][0]["When"], datetime)
    (listed,) = sheets["Review"]
    assert (listed["Record"], listed["Sentence"]) == (wrong.name, wrong.text)
    assert (listed["Labelled as"], listed["Alternative"]) == ("耳鸣 [疾病]", "耳鸣 [症状]")


@pytest.mark.parametrize("text", ["=1+1", "+++", "-2.5", "007", "#N/A", "a\x01b\uffff_x0041_"])
def test_peoples_text_stays_text(report, file_project, text):
    (record,) = add_records(file_project, labelled(text, text, ("Test", (0, len(text)))))
    session = session_of(file_project)
    sentences.flag(session, views(session, record)[0].sentence, "?")
    sentences.answer(session, views(session, record)[0].flags[0].id, text)
    (row,) = report()["Review"]
    assert [decoded(row[name]) for name in ("Record", "Sentence", "The lead's answer")] == [
        text
    ] * 3


def test_a_team_gets_agreement(report, file_project):
    (record,) = add_records(file_project, labelled("r", "诉头痛。", ("Symptom", (1, 3))), by="Li")
    assign_to(file_project, "Wang", again=True)
    finish(session_of(file_project, "Wang"), record, "Symptom 痛")
    row = report()["Agreement"][0]
    assert (row["Person A"], row["Person B"], row["Sentences"]) == ("Li", "Wang", 1)
    assert (row["Strict F1"], row["Relaxed F1"]) == (0, 1)


def test_nothing_is_replaced_unasked(cner, project_file, tmp_path):
    out, before = tmp_path / "out.xlsx", project_file.read_bytes()
    assert cner("report", project_file, out).status == 0
    refused = cner("report", project_file, out)
    assert (refused.status, "--overwrite" in refused.err) == (1, True)
    assert cner("report", project_file, out, "--overwrite").status == 0
    refused = cner("report", project_file, project_file, "--overwrite")
    assert (refused.status, ".xlsx" in refused.err, project_file.read_bytes()) == (1, True, before)


def test_a_place_that_cannot_be_written_is_named(cner, project_file):
    refused = cner("report", project_file, project_file / "out.xlsx")
    assert refused.status == 1
    assert "out.xlsx cannot be written" in refused.err
