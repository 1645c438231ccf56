"""What an import does to records that the project already has."""

import pytest

from app.formats import read_corpus
from app.workflow.annotation import entities, sentences
from app.workflow.core.gold import gold_records
from app.workflow.import_export.importing import ImportRequest, import_files
from app.workflow.maintenance.checking import check_project
from app.workflow.maintenance.past_imports import past_imports, undo_import
from app.workflow.maintenance.purging import purge_records
from tests.corpus_files import notices, put, surfaces
from tests.samples import annotation_on, person, session_of, views

TEXT = "患者上腹痛三天。伴发热。"
FIRST = "T1\tDisease 3 5\t腹痛\nT2\tSymptom 9 11\t发热\nR1\tWith Arg1:T1 Arg2:T2\n"
CORRECTED = "T1\tSymptom 2 5\t上腹痛\nT2\tSymptom 9 11\t发热\nR1\tWith Arg1:T1 Arg2:T2\n"


@pytest.fixture
def take(project, tmp_path_factory):
    def run(files, **request):
        files = {"a.txt": TEXT, "a.ann": files} if isinstance(files, str) else files
        folder = put(tmp_path_factory.mktemp("files"), files)
        report = import_files(project, ImportRequest([folder], **request))
        assert check_project(project) == []
        return notices(report)

    return run


def gold(project):
    (found,) = gold_records(project)
    return found


def test_a_corrected_file_replaces_what_it_had_brought_and_can_be_undone(project, take):
    take(FIRST)
    before = gold(project).record
    assert "replaced those of an earlier import (1): a" in take(CORRECTED)
    record = gold(project).record
    assert surfaces(record) == ["Symptom 上腹痛", "Symptom 发热"]
    assert [[to for _, to in link.arguments] for link in record.links] == [
        [entity.id for entity in record.entities]
    ]
    undo_import(project, person(project).id, past_imports(project)[-1].id)
    assert gold(project).record == before


def test_deletions_and_attributes_are_corrections_too_and_can_be_corrected_back(project, take):
    take(FIRST)
    take("T1\tDisease 3 5\t腹痛\nA1\tAssertion T1 absent\n")
    record = gold(project).record
    assert ([one.attributes for one in record.entities], record.links) == (
        [{"Assertion": "absent"}],
        (),
    )
    take(FIRST)
    assert [one.attributes for one in gold(project).record.entities] == [{}, {}]


@pytest.mark.parametrize("who", [None, "王"])
def test_a_sentence_that_a_person_has_worked_on_keeps_their_labels(project, take, who):
    take(FIRST)
    session = session_of(project, who)
    entities.create(session, gold(project).id, "Symptom", [(5, 7)])
    before = gold(project)
    told = take("T1\tSymptom 2 5\t上腹痛\nT2\tDisease 9 11\t发热\n")
    assert "a person has worked" in told
    assert "replaced those of an earlier import" in told
    after = gold(project)
    assert surfaces(after.record) == [*surfaces(before.record)[:-1], "Disease 发热"]
    assert after.disputed == before.disputed


def test_a_sentence_confirmed_by_hand_gains_nothing(project, take):
    take({"a.txt": TEXT})
    session = session_of(project)
    sentences.confirm(session, views(session, gold(project).id)[:1])
    assert "a person has worked" in take(FIRST)
    assert surfaces(gold(project).record) == ["Symptom 发热"]
    assert annotation_on(session, gold(project).id, "发热")


def test_a_format_without_attributes_or_gaps_removes_none(project, take):
    take("T1\tDisease 3 5\t腹痛\nA1\tAssertion T1 absent\nT2\tSymptom 8 9;10 11\t伴 热\n")
    before = gold(project).record
    take({"a.txtoriginal.txt": TEXT, "a.txt": "腹痛\t3\t4\t疾病和诊断\n"})
    assert gold(project).record == before


def test_two_sets_of_labels_in_one_import_are_not_added_up(project, take):
    told = take({"1/a.txt": TEXT, "1/a.ann": FIRST, "2/a.txt": TEXT, "2/a.ann": CORRECTED})
    assert "came twice with different labels" in told
    assert surfaces(gold(project).record) == ["Disease 腹痛", "Symptom 发热"]


def test_a_known_record_that_comes_twice_is_compared_with_its_first_correction(project, take):
    take(FIRST)
    files = {"a.txt": TEXT, "a.ann": CORRECTED + "T3\tSymptom 5 7\t三天\n"}
    take({f"{folder}/{name}": files[name] for folder in "12" for name in files} | {"3/b.txt": "好"})
    known, new = (one.record for one in gold_records(project))
    assert (surfaces(known), new.name) == (["Symptom 上腹痛", "Symptom 三天", "Symptom 发热"], "b")


def test_a_named_annotator_gets_a_version_even_if_it_agrees(project, take):
    take(FIRST)
    take(FIRST, annotator="王")
    (theirs,) = gold_records(project, annotator=person(project, "王"))
    assert surfaces(theirs.record) == ["Disease 腹痛", "Symptom 发热"]


def test_two_patients_with_the_same_row_number_and_text_are_both_kept(project, take, tmp_path):
    files = {f"{one}.csv": f"序号,住院号,病历内容\n1,{one},病情平稳。\n" for one in ("A1", "B2")}
    for _ in range(2):
        for name, content in files.items():
            take({name: content})
    assert [one.record.patient for one in gold_records(project)] == ["A1", "B2"]
    assert [one.patient for one in read_corpus([put(tmp_path, files)]).records] == ["A1", "B2"]


def test_the_same_note_on_two_days_is_two_records(project, take):
    rows = "住院号,日期,病历内容\nA1,2024-01-01,病情平稳。\nA1,2024-01-02,病情平稳。\n"
    for _ in range(2):
        take({"a.csv": rows})
    assert [one.record.metadata["日期"][-1] for one in gold_records(project)] == ["1", "2"]


@pytest.mark.parametrize(
    "imports",
    [
        [{"a.csv": "序号,姓名,病历内容\n1,张三,病情平稳。\n1,李四,病情平稳。\n"}],
        [{"张三/病程.txt": "病情平稳。", "李四/病程.txt": "病情平稳。"}],
        [{"a.csv": f"序号,日期,病历内容\n1,{year}-01-01,病情平稳。\n"} for year in (2020, 2021)],
    ],
)
def test_a_short_note_about_two_patients_without_ids_is_two_records(project, take, imports):
    for files in imports * 2:
        take(files)
    assert len(list(gold_records(project))) == 2


def test_a_long_note_that_is_saved_again_with_other_metadata_is_one_record(project, take):
    for day in (1, 2):
        take({"a.csv": f"序号,导出日期,病历内容\n1,2024-01-0{day},{TEXT * 20}\n"})
    assert len(list(gold_records(project))) == 1


def test_a_file_without_ids_is_corrected_although_its_rows_have_moved(project, take):
    def conll(*sentences):
        rows = (f"{first}\tB-{label}\n{last}\tI-{label}\n\n" for (first, last), label in sentences)
        return {"notes.conll": "".join(rows)}

    take(conll(("头痛", "Symptom"), ("发热", "Disease")))
    take(conll(("咳嗽", "Symptom"), ("头痛", "Symptom"), ("发热", "Symptom")))
    found = [surfaces(one.record) for one in gold_records(project)]
    assert found == [["Symptom 头痛"], ["Symptom 发热"], ["Symptom 咳嗽"]]


def test_labelled_text_that_comes_again_under_another_name_is_pointed_out(take):
    take(FIRST)
    assert "have the same text as" in take({"b.txt": f"{TEXT}\n", "b.ann": CORRECTED})


def test_a_renamed_record_is_still_known_once_its_namesake_is_purged(project, take):
    files = {f"{one}.csv": f"序号,住院号,病历内容\n1,{one},病情平稳。\n" for one in ("A1", "B2")}
    take(files)
    purge_records(project, person(project).id, ["1"])
    take(files)
    assert [one.record.patient for one in gold_records(project)] == ["B2"]
