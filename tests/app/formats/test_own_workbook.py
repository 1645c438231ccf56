import re
import zipfile
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from cner_model.text import Entity, Fragment, Label, Link, Record, Section
from tests.corpus_files import confirmed_text, only, problems, read, surfaces, workbook, write

WORDS = st.text(st.sampled_from(' ;="\\\r\n\t\x01_x0D-1…[]症𬌗'), min_size=1, max_size=8)
FOLDERS = count()
RECORD = Record(
    "007",
    "皮肤粗糙、苍白。\r\n_x000D_发热。\r\n咳嗽。",
    (
        Entity("Symptom", (Fragment(0, 2), Fragment(5, 7)), {"程度": "a; b=c"}, "一\r\n二", "T1"),
        Entity("Symptom", (Fragment(17, 19),), id="T2"),
    ),
    (Fragment(0, 20),),
    links=(Link("R1", "relation", "伴随", (("Arg1", "T1"), ("Arg2", "T2"))),),
)


def exported(tmp_path, *records):
    return write(tmp_path, records or [RECORD], "xlsx", [Label("Symptom", "症状")]).out


def edited(path, sheet, **cells):
    book = load_workbook(path)
    for place, value in cells.items():
        book[sheet][place] = value
    book.save(path)
    return path


@settings(suppress_health_check=list(HealthCheck), max_examples=40)
@given(word=WORDS, other=WORDS, pairs=st.dictionaries(WORDS, WORDS, max_size=3))
def test_details_with_any_characters_come_back(tmp_path, word, other, pairs):
    link = Link("E1", "event", word, ((other, "T1"), ("", "T1")), other, word)
    record = Record(
        word,
        "头痛。",
        (Entity("Symptom", (Fragment(0, 2),), pairs, other, "T1"),),
        patient=other,
        sections=(Section(word, 0, 1), Section(other, 1, 3)),
        links=(link,),
        metadata=pairs,
    )
    assert only(exported(tmp_path / str(next(FOLDERS)), record)) == record


def test_values_longer_than_a_cell_come_back(tmp_path):
    long = "头痛。" * 30_000
    entity = Entity("Symptom", (Fragment(0, len(long)),), {"a": long}, "… [Long values 1]")
    confirmed = tuple(Fragment(start, start + 3) for start in range(0, len(long), 6))
    record = Record("a", long, (entity,), confirmed, metadata={"b": long})
    assert only(exported(tmp_path, record)) == record


def test_label_names_and_confidence_come_back(tmp_path):
    entity = Entity("Symptom", (Fragment(0, 2),), confidence=0.875)
    corpus = read(exported(tmp_path, Record("a", "头痛", (entity,), model_labelled=True)))
    assert [(label.id, label.name) for label in corpus.labels] == [("Symptom", "症状")]
    assert corpus.records[0].entities[0].confidence == 0.875


def test_the_sheets_are_readable_by_a_person(tmp_path):
    book = load_workbook(exported(tmp_path))
    assert book.sheetnames == ["Records", "Entities", "Links"]
    assert book["Records"]["J2"].alignment.wrap_text
    assert [one.value for one in book["Entities"][2]][1:5] == [
        "Symptom",
        "症状",
        "皮肤…苍白",
        "0-2;5-7",
    ]
    assert [one.value for one in book["Links"][2]][1:4] == ["relation", "伴随", "皮肤…苍白 → 发热"]


def test_it_comes_back_after_a_spreadsheet_has_shared_its_strings_and_dropped_its_crs(tmp_path):
    path, strings = exported(tmp_path), []

    def shared(found):
        strings.append(f"<si>{found[1].replace('_x000D_' + chr(10), chr(10))}</si>")
        return f't="s"><v>{len(strings) - 1}</v>'

    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", listed)
    with zipfile.ZipFile(path, "w") as archive:
        for name in parts.keys() - {"xl/sharedStrings.xml"}:
            part = re.sub('t="inlineStr"><is>(.*?)</is>', shared, parts[name], flags=re.S)
            archive.writestr(name, part)
        space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
        archive.writestr("xl/sharedStrings.xml", f'<sst xmlns="{space}">{"".join(strings)}</sst>')
    assert strings
    assert only(path) == RECORD


def test_it_comes_back_with_its_sheets_renamed_and_a_title_and_a_column_added(tmp_path):
    book = load_workbook(exported(tmp_path))
    book["Records"].insert_cols(1)
    book["Records"]["A1"], book["Records"]["A2"] = "复核", "通过"
    for sheet in book:
        sheet.insert_rows(1)
        sheet["A1"], sheet.title = "一月", f"{sheet.title}表"
    book.move_sheet(book.worksheets[0], 2)
    book.save(tmp_path / "b.xlsx")
    assert only(tmp_path / "b.xlsx") == replace(RECORD, metadata={"复核": "通过"})


def test_a_workbook_of_the_first_version_comes_back_with_its_entities(tmp_path):
    records = "id,patient id,split,status,confirmed ranges,entities,sections,metadata,text"
    entities = "record,label,label name,mention,fragments,start,end,attributes,entity note"
    text = "皮肤粗糙、苍白。咳嗽。"
    path = workbook(
        tmp_path / "a.xlsx",
        Records=[
            [*records.split(","), "text continued"],
            ["a", "7", "dev", "partly confirmed", "0-8", 1, "查 体 0-8", "a=1; 2; b=x=y", text],
        ],
        Entities=[
            entities.split(","),
            ["a", "Symptom", "症状", "皮肤…苍白", "0-2;5-7", 0, 7, "Assertion=absent", '"轻"'],
        ],
    )
    record = only(path)
    assert (surfaces(record), confirmed_text(record)) == (["Symptom 皮肤…苍白"], [text[:8]])
    assert (record.entities[0].attributes, record.entities[0].note) == (
        {"Assertion": "absent"},
        '"轻"',
    )
    assert (record.patient, record.split, record.sections) == (
        "7",
        "dev",
        (Section("查 体", 0, 8),),
    )
    assert record.metadata == {"a": "1; 2", "b": "x=y"}


@pytest.mark.parametrize(
    ("sheet", "cells", "cause"),
    [
        ("Records", {"J2": "新" + RECORD.text}, "The mention is “皮肤 苍白”"),
        ("Records", {"A2": "008"}, "labels the record “007”, which is not in"),
        ("Entities", {"G2": 6}, "do not agree with its “fragments”"),
        ("Entities", {"C3": "疾病"}, "Change “label” and “label name” together"),
        ("Entities", {"E2": "2024-01-02"}, "Write it like this"),
        ("Entities", {"N2": "T9"}, "refers to something that is missing"),
    ],
)
def test_an_edit_that_would_misplace_a_label_is_refused(tmp_path, sheet, cells, cause):
    assert cause in problems(edited(exported(tmp_path), sheet, **cells))[0]


def test_records_without_their_entities_come_in_only_as_text(tmp_path):
    book = load_workbook(path := exported(tmp_path))
    del book["Entities"]
    book.save(path)
    assert "“Entities” is missing" in problems(path)[0]
    assert only(path, text_only=True) == Record(RECORD.name, RECORD.text)
