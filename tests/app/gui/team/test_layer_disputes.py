import pytest
from PySide6.QtWidgets import QApplication

from app.gui.adjudication.window import AdjudicationWindow
from app.gui.team.agreement import AgreementDialog
from app.workflow.core.gold import gold_records
from app.workflow.import_export.importing import ImportRequest, import_files
from app.workflow.team.agreement import agreement
from app.workflow.team.disputes import find_disputes
from tests.corpus_files import put
from tools.window_driver import wait_until

TEXT = "患者头痛伴发热三天，予布洛芬口服。"
FOUND = "T1\tSymptom 2 4\t头痛\nT2\tSymptom 5 7\t发热\nT3\tMedication 11 14\t布洛芬\n"
VERSIONS = {
    "An": "R1\t伴随 Arg1:T1 Arg2:T2\nR2\t治疗 Arg1:T3 Arg2:T2\nN1\tReference T1 ICD10:R51\t头痛\n",
    "Bo": "R1\tCauses Arg1:T2 Arg2:T1\nN1\tReference T1 ICD10:G44\t<b>头痛综合征</b>\n",
    "Cy": "",
}
NAMED_TYPE = {
    "annotation.conf": "[entities]\nSymptom\n[relations]\nCauses Arg1:Symptom, Arg2:Symptom\n",
    "visual.conf": "[labels]\nCauses | 导致\n",
}


@pytest.fixture
def lead(open_window, file_project, tmp_path):
    for name, links in VERSIONS.items():
        folder = put(tmp_path / name, {"a.txt": TEXT, "a.ann": FOUND + links} | NAMED_TYPE)
        import_files(file_project, ImportRequest([folder], annotator=name))
    lead = open_window()
    lead.view = AdjudicationWindow(lead.window, find_disputes(file_project))
    lead.view.show()
    lead.view.activateWindow()
    wait_until(lambda: QApplication.activeWindow() is lead.view)
    yield lead
    lead.view.close()


def rows(table):
    return [
        [table.item(row, column).text() for column in range(1, table.columnCount())]
        for row in range(table.rowCount())
    ]


def gold_links(project):
    return {link.value or link.type for link in next(gold_records(project)).record.links}


def test_relations_and_codes_are_listed_and_decided_by_the_usual_keys(lead, file_project):
    lead.press("K")
    assert rows(lead.view.layers) == [
        ["伴随: 头痛 → 发热", "导致: 发热 → 头痛", "(not labelled)", "导致: 发热 → 头痛"],
        ["治疗: 布洛芬 → 发热", "(none)", "(not labelled)", "?"],
        ["头痛 = ICD10:R51 头痛", "头痛 = ICD10:G44 <b>头痛综合征</b>", "(not labelled)", "?"],
    ]
    ruling = lead.view.canvas.column.layout(0)
    assert [one.description for one in ruling.sentence.relations] == ["发热 → 头痛\n导致"]
    lead.press("X", "A")
    assert gold_links(file_project) == {"Causes", "ICD10:R51", "ICD10:G44"}
    lead.press("Ctrl+Z", "Shift+J")
    assert gold_links(file_project) == {"伴随", "治疗", "ICD10:R51"}


def test_a_version_that_has_not_labelled_a_layer_decides_nothing_in_it(lead):
    lead.press("L", "Shift+L", "Return")
    assert "Left: 3" in lead.view.hint.text()


def test_the_agreement_window_lists_the_layers_that_both_confirmed(lead, file_project):
    dialog = AgreementDialog(lead.window, agreement(file_project))
    assert dialog.labels.model().rowCount() == len(["Symptom", "Medication", "Relations", "Codes"])
