from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from app.gui.common.i18n import install_language
from app.gui.import_export.export_dialog import ExportDialog
from app.gui.import_export.flags import without_flags
from app.gui.import_export.import_dialog import ImportDialog
from app.gui.import_export.removal_dialogs import PastImportsDialog
from app.workflow.queue.preferences import QueueMode, queue_mode
from cner_model.text import Message, Record
from tests.corpus_files import confirmed_text, put, read, workbook
from tests.samples import add_records, labelled


def cells(table):
    return [
        [table.item(row, column).text() for column in range(table.columnCount())]
        for row in range(table.rowCount())
    ]


def test_a_sheet_and_its_columns_are_chosen_with_a_preview(lead, tmp_path):
    rows = [["号", "姓名", "甲", "乙"], ["007", "张某", "<b>头痛</b>", "发热"]]
    dialog = lead.open(
        ImportDialog, paths=[workbook(tmp_path / "a.xlsx", 说明=[["无"]], 病历=rows)]
    )
    assert "not clear which column" in dialog.preview.warning.text()
    assert "--" not in dialog.preview.warning.text()
    assert not dialog.import_button.isEnabled()
    lead.choose(dialog.columns.sheet, "病历")
    assert dialog.columns.roles["姓名"].currentText() == "Leave out"
    for column, role in (("甲", "Text"), ("乙", "Text"), ("号", "Record id")):
        lead.choose(dialog.columns.roles[column], role)
    page = dialog.preview.canvas.column.page
    assert (page.text, [one.name for one in page.sections]) == (
        "<b>头痛</b>\n发热",
        ["007 · 甲", "乙"],
    )
    lead.run_import(dialog)
    (record,) = lead.records
    assert (record.name, record.text, record.metadata) == ("007", "<b>头痛</b>\n发热", {})
    assert lead.read[0].startswith("New records: 1.")
    assert lead.window.current_sentence is not None


def test_problems_are_listed_and_one_button_takes_the_rest(lead, tmp_path):
    files = {"a.txt": "头痛。发热。", "a.ann": "T1\tSymptom 0 2\t头痛\nT2\tSymptom 4 6\t发热"}
    lead.run_import(lead.open(ImportDialog, paths=[put(tmp_path / "in", files)]))
    refusal, report = lead.read
    assert refusal.startswith("Nothing was imported. Problems found: 1.")
    assert all("Line 2: The mention is “发热”" in text for text in (refusal, report))
    assert confirmed_text(lead.records[0]) == ["头痛。"]


def test_a_term_list_is_previewed_and_imported(lead, tmp_path):
    dialog = lead.open(ImportDialog, paths=[put(tmp_path, {"t.csv": "头痛,症状\n"}) / "t.csv"])
    lead.choose(dialog.purpose, "Dictionary")
    assert cells(dialog.preview.terms) == [["头痛", "症状"]]
    lead.run_import(dialog)
    assert lead.read[0].startswith("New terms in the dictionary: 1.")


def test_an_export_masks_reports_its_losses_and_asks_before_replacing(lead, tmp_path):
    add_records(
        lead.project,
        labelled("a", "左肺癌", ("Disease", (0, 3)), ("Symptom", (0, 2))),
        labelled("b", "查房"),
    )
    for _ in range(2):
        dialog = lead.open(ExportDialog, "export")
        lead.choose(dialog.format, "CoNLL")
        lead.qtbot.keyClicks(dialog.names, "a*")
        assert (dialog.count.text(), dialog.scheme.isVisible()) == ("Records chosen: 1", True)
        dialog.masks.item(0).setCheckState(Qt.CheckState.Checked)
        lead.click(dialog.start_button)
    assert [record.text for record in read(tmp_path / "project-conll").records] == ["**癌"]
    assert (
        "Entities that bio tags cannot hold were left out (1).\na: Symptom 0-2 **" in lead.read[0]
    )
    assert "holds an earlier export. Replace it" in lead.read[1]


def test_enter_exports_unless_the_names_or_another_button_have_the_focus(lead, tmp_path):
    def enter(widget):
        widget.activateWindow()
        widget.setFocus()
        lead.qtbot.waitUntil(widget.hasFocus)
        lead.qtbot.keyClick(widget, Qt.Key.Key_Return)

    add_records(lead.project, labelled("a", "查房"))
    out = tmp_path / "project-brat"
    dialog = lead.open(ExportDialog, "export")
    buttons = {one.text(): one for one in dialog.findChildren(QPushButton)}
    enter(dialog.names)
    assert dialog.isVisible()
    enter(buttons["Cancel"])
    assert (dialog.isVisible(), out.exists()) == (False, False)
    enter(lead.open(ExportDialog, "export").out)
    assert [record.text for record in read(out).records] == ["查房"]


def test_an_export_offers_to_finish_the_records_that_are_partly_confirmed(lead):
    add_records(
        lead.project, Record("a", "头痛。发热。", confirmed=((0, 3),)), labelled("b", "查房")
    )
    dialog = lead.open(ExportDialog, "export")
    assert dialog.partly.text() == "Partly confirmed records, which go out as passages: 1"
    lead.choose(dialog.scope, "Finished records only")
    assert (dialog.count.text(), "left out: 1" in dialog.partly.text()) == (
        "Records chosen: 1",
        True,
    )
    lead.click(dialog.finish_button)
    with lead.project.read() as connection:
        assert queue_mode(connection) == QueueMode.FINISH


def test_a_record_is_purged_and_an_import_undone(lead, tmp_path):
    files = put(tmp_path / "in", {"a.txt": "头痛。", "b.txt": "发热。"})
    lead.run_import(lead.open(ImportDialog, paths=[files]))
    lead.window.menus.run("purge")
    assert len(lead.records) == 1
    assert "is purged" in lead.read[-1]
    dialog = lead.open(PastImportsDialog, "undo_import")
    lead.click(dialog.undo_button)
    assert (lead.records, dialog.table.rowCount(), lead.window.current_sentence) == ([], 0, None)


def test_flags_are_kept_out_of_chinese_messages_too(qapp):
    install_language("zh_CN")
    try:
        text = without_flags(
            Message("Its format could not be recognised. Choose the format (--format).")
        )
    finally:
        install_language("en")
    assert text == "无法识别其格式。请选择格式。"
