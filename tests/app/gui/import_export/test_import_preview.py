import json
import re

import pytest

from app.gui.import_export.extra_options import ExtraOptions
from app.gui.import_export.flags import without_flags
from app.gui.import_export.import_dialog import ImportDialog
from app.workflow.import_export.exporting import ExportRequest, export_records
from app.workflow.import_export.importing import ImportRequest, import_files
from cner.store.labels import load_labels
from cner_model.text import Message
from db.tables.labelling import entities
from tests.corpus_files import put, surfaces, workbook
from tools.translations import templates

BRAT = {
    "a.txt": "无发热。",
    "a.ann": "T1\tSign 1 3\t发热\nA1\tcertainty T1 absent\n",
    "b.txt": "皮肤及巩膜黄染。",
    "b.ann": "T1\tSign 0 2;5 7\t皮肤 黄染\nT2\tPart 3 5\t巩膜\n"
    "R1\tAt Arg1:T1 Arg2:T2\nN1\tReference T1 ICD10:R17\t黄疸\n",
}


def opened(lead, tmp_path, files):
    return lead.open(ImportDialog, paths=[put(tmp_path / "in", files)])


def lines(*objects):
    return "\n".join(map(json.dumps, objects))


def sentences(dialog):
    page = dialog.preview.canvas.column.page
    return [page.sentence(index) for index in range(len(page.spans))]


def drawn(dialog):
    text = dialog.preview.canvas.column.page.text
    found = (one for sentence in sentences(dialog) for one in sentence.entities)
    return [f"{one.caption.name} {one.entity.surface(text)}" for one in found]


def test_labels_are_drawn_in_their_future_colours_before_anything_is_stored(lead, tmp_path):
    dialog = opened(lead, tmp_path, BRAT)
    assert drawn(dialog) == ["Sign 发热", "Sign 皮肤…黄染", "Part 巩膜"]
    first, second = sentences(dialog)
    assert first.entities[0].is_negated
    assert (first.confirmed, second.confirmed, lead.records) == (True, True, [])
    assert (
        "Entities: 3 · Relations: 1 · Codes: 1 · New labels: Sign, Part"
        in dialog.preview.contents.text()
    )
    assert dialog.extra_options.isHidden()
    shown = {one.entity.label: one.colour for one in second.entities}
    lead.run_import(dialog)
    with lead.project.read() as connection:
        assert shown.items() <= {one.id: one.colour for one in load_labels(connection)}.items()


def test_suggestions_are_drawn_as_suggestions_on_unconfirmed_text(lead, tmp_path):
    dialog = opened(lead, tmp_path, BRAT)
    lead.choose(dialog.purpose, "Suggestions")
    first, _ = sentences(dialog)
    assert (first.confirmed, first.entities[0].is_suggestion) == (False, True)
    assert "arrive as suggestions" in dialog.preview.contents.text()
    assert "Relations" not in dialog.preview.contents.text()


def test_an_empty_ann_can_mean_that_there_are_no_entities(lead, tmp_path):
    dialog = opened(lead, tmp_path, {"a.txt": "查房。", "a.ann": ""})
    assert "arrives unconfirmed" in dialog.preview.contents.text()
    assert dialog.extra_options.empty_ann.isVisible()
    lead.tick(dialog.extra_options.empty_ann)
    assert dialog.extra_options.empty_ann.isVisible()
    lead.run_import(dialog)
    assert lead.records[0].wholly_confirmed


def test_one_of_several_tag_columns_is_chosen(lead, tmp_path):
    dialog = opened(lead, tmp_path, {"a.conll": "头\tB-S\tB-P\n痛\tI-S\tO\n。\tO\tO\n"})
    assert not dialog.import_button.isEnabled()
    lead.toggle(dialog.extra_options.tag_columns, "column 3")
    assert drawn(dialog) == ["P 头"]


def test_html_references_are_decoded_on_request(lead, tmp_path):
    dialog = opened(lead, tmp_path, {"a.txt": "血压&lt;90。"})
    assert dialog.extra_options.decode_html.isVisible()
    lead.tick(dialog.extra_options.decode_html)
    assert dialog.preview.canvas.column.page.text == "血压<90。"


def test_what_the_offsets_count_is_chosen(lead, tmp_path):
    record = {"text": "𠮷某头痛三天。", "label": [[3, 5, "S"]]}
    dialog = opened(lead, tmp_path, {"a.jsonl": lines(record)})
    assert dialog.extra_options.offsets.isVisible()
    lead.choose(dialog.extra_options.offsets, "UTF-16")
    assert drawn(dialog) == ["S 头痛"]


def test_a_personal_field_is_kept_and_another_dropped(lead, tmp_path):
    record = {"text": "头痛。", "姓名": "张某", "科室": "内科", "床号": "3"}
    dialog = opened(lead, tmp_path, {"a.jsonl": lines(record)})
    for field in ("姓名", "科室"):
        lead.toggle(dialog.extra_options.fields, field)
    lead.run_import(dialog)
    assert (lead.records[0].metadata["姓名"], "科室" in lead.records[0].metadata) == ("张某", False)


def test_the_field_that_holds_the_text_is_chosen(lead, tmp_path):
    dialog = opened(lead, tmp_path, {"a.jsonl": lines({"甲, 一": "头痛。", "乙": "发热。"})})
    lead.choose(dialog.extra_options.text_field, "甲, 一")
    assert dialog.preview.canvas.column.page.text == "头痛。"


def test_whose_labels_to_read_is_chosen(lead, tmp_path):
    def by(person, end):
        value = {"start": 0, "end": end, "text": "头痛"[:end], "labels": ["S"]}
        result = {"id": "r", "type": "labels", "from_name": "l", "to_name": "text", "value": value}
        return {"completed_by": {"email": person}, "result": [result]}

    task = {"id": 1, "data": {"text": "头痛。"}, "annotations": [by("li", 1), by("wang", 2)]}
    dialog = opened(lead, tmp_path, {"a.json": json.dumps([task])})
    lead.choose(dialog.extra_options.labelled_by, "wang")
    assert drawn(dialog) == ["S 头痛"]


def test_markup_can_be_taken_as_text(lead, tmp_path):
    dialog = opened(lead, tmp_path, {"a.txt": "患者<症状>头痛</症状>，<症状>发热</症状>。"})
    assert dialog.extra_options.keep_markup.isVisible()
    lead.tick(dialog.extra_options.keep_markup)
    assert dialog.import_button.isEnabled()


def test_purged_records_are_not_previewed_unless_they_are_wanted(lead, tmp_path):
    lead.run_import(opened(lead, tmp_path, {"a.txt": "头痛。"}))
    lead.window.menus.run("purge")
    dialog = opened(lead, tmp_path, {})
    assert "were purged" in dialog.preview.warning.text()
    assert not dialog.import_button.isEnabled()
    assert dialog.extra_options.include_purged.isVisible()
    lead.tick(dialog.extra_options.include_purged)
    lead.run_import(dialog)
    assert [record.text for record in lead.records] == ["头痛。"]


def test_a_problem_beyond_the_preview_brings_the_dialog_back_with_its_option(lead, tmp_path):
    good = [{"text": f"查房{number}。"} for number in range(60)]
    bad = {"text": "𠮷某头痛三天。", "label": [[3, 5, "S"]]}
    dialog = opened(lead, tmp_path, {"a.jsonl": lines(*good, bad)})
    assert dialog.extra_options.isHidden()
    lead.takes_action = lambda text: False
    lead.run_import(dialog)
    assert (lead.records, dialog.extra_options.offsets.isVisible()) == ([], True)
    lead.choose(dialog.extra_options.offsets, "UTF-16")
    lead.run_import(dialog)
    assert surfaces(lead.records[-1]) == ["S 头痛"]


def test_the_summary_leads_back_to_an_option_that_the_preview_did_not_need(lead, tmp_path):
    files = {f"r{number}.txt": f"查房{number}。" for number in range(60)} | {"r59.ann": ""}
    dialog = opened(lead, tmp_path, files)
    assert dialog.extra_options.isHidden()
    lead.takes_action = lambda text: text.startswith("Import again")
    lead.run_import(dialog)
    assert dialog.extra_options.empty_ann.isVisible()
    lead.tick(dialog.extra_options.empty_ann)
    lead.run_import(dialog)
    assert [record.name for record in lead.records if record.confirmed] == ["r59"]
    assert (len(lead.records), "--" in "".join(lead.read)) == (60, False)


def test_changing_one_column_does_not_let_a_column_of_labels_pass(lead, tmp_path):
    rows = [["编号", "科室", "内容", "tags"], ["1", "内科", "头痛。", "B-S I-S O"]]
    dialog = lead.open(ImportDialog, paths=[workbook(tmp_path / "a.xlsx", 病历=rows)])
    lead.choose(dialog.columns.roles["科室"], "Leave out")
    assert "seem to hold labels" in dialog.preview.warning.text()
    assert not dialog.import_button.isEnabled()
    lead.click(dialog.text_only_button)
    lead.run_import(dialog)
    assert (lead.records[0].text, "科室" in lead.records[0].metadata) == ("头痛。", False)


def test_a_column_of_entities_is_named_and_still_read_after_another_changes(lead, tmp_path):
    rows = [["科室", "text", "label"], ["内科", "头痛。", '[[0, 2, "S"]]']]
    dialog = lead.open(ImportDialog, paths=[workbook(tmp_path / "a.xlsx", 病历=rows)])
    lead.choose(dialog.columns.roles["科室"], "Leave out")
    assert dialog.columns.roles["label"].currentText() == "Entities"
    assert drawn(dialog) == ["S 头痛"]


@pytest.mark.parametrize(("name", "stored"), [(None, 3), ("Zhao", 6)])
def test_an_export_comes_back_as_a_second_version_only_under_a_chosen_name(
    lead, tmp_path, name, stored
):
    import_files(lead.project, ImportRequest([put(tmp_path / "in", BRAT)], annotator="Wang"))
    export_records(lead.project, ExportRequest(tmp_path / "out"))
    dialog = lead.open(ImportDialog, paths=[tmp_path / "out"])
    if name:
        dialog.annotator.setCurrentText(name)
    lead.run_import(dialog)
    with lead.project.read() as connection:
        assert len(connection.execute(entities.select()).all()) == stored


def test_every_flag_that_a_message_advises_is_hidden_and_has_a_control(qapp):
    in_dialogs = {"--text-only", "--format", "--encoding", "--sheet", "--annotator", "--split"}
    in_dialogs |= {"--all", "--finished", "--overwrite", "--discard-work", *ExtraOptions().flags}
    in_dialogs |= {"--code-column", "--name-column"}
    in_dialogs |= {"--unchecked", "--no-metadata"}
    # These are named only by messages of the command line.
    terminal_only = {"--help", "--skip-bad", "--out", "--language", "--keep-entities"}
    for template in templates():
        if "createdb" in template:
            continue
        bracketed = set(re.findall(r"\((--[a-z-]+)", template))
        assert bracketed <= in_dialogs
        assert set(re.findall(r"--[a-z][a-z-]+", template)) <= bracketed | terminal_only


def test_a_flag_in_quoted_text_is_left_alone(qapp):
    message = Message("Choose (--sheet): {sheets}.", sheets="病历 (--old)")
    assert without_flags(message) == "Choose: 病历 (--old)."
