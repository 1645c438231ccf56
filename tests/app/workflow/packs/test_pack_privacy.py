"""A pack holds nothing from other records, and has suggestions although it has no model."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from app.workflow.annotation import entities, sentences
from app.workflow.annotation.label_editing import muted, save_label, unmute
from app.workflow.core.splits import DEV_SHARE
from app.workflow.core.undo import undo
from app.workflow.maintenance.purging import purge_records
from app.workflow.packs.merge import merge_packs
from app.workflow.packs.write import write_pack
from app.workflow.team.assignments import take_back
from cner_model.tagger import TrainConfig
from cner_model.text import Entity, Record
from tests.damage import run_sql
from tests.loop import add_training_records, record_id, train
from tests.samples import add_records, annotation_on, labelled, person, session_of, shown, views
from tests.teams import add_entity, assign_to, working_in
from tools.make_fixtures import RELEASES

SECRET = labelled(
    "另一位", "欧阳锋患梅毒。", ("Symptom", (0, 3)), ("Disease", (4, 6)), split="train"
)
OWN = Record("own", "昨夜头痛，今晨发热。仍有咳嗽。", split="train")
SUGGESTED = ["Symptom 头痛?", "Symptom 发热?", "Symptom 咳嗽?"]


def pack_for_an(project, folder):
    return write_pack(project, folder / "an.cner", person(project, "An"))


def count(path, table):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def found_in(path, *words):
    """Those of the words that the file holds in any spelling. It may hold no packed data."""
    assert count(path, "blobs") == 0
    data = path.read_bytes()
    return [
        word
        for word in words
        if any(
            one in data
            for one in (word.encode(), json.dumps(word)[1:-1].encode(), word.encode("utf-16-le"))
        )
    ]


def import_lines(cner, project, file, *rows):
    file.write_text("\n".join(map(json.dumps, rows)), "utf-8")
    result = cner("import", project.location.with_password(), file)
    assert result.status == 0, result.err


@pytest.mark.parametrize(
    ("model", "purged"), [("lexicon", False), ("lexicon", True), ("crf", False)]
)
def test_a_pack_holds_no_word_that_the_model_learnt_elsewhere(
    file_project, tmp_path, model, purged
):
    add_records(file_project, SECRET, OWN)
    add_training_records(file_project)
    train(file_project, TrainConfig(model=model))
    if purged:
        purge_records(file_project, person(file_project).id, [SECRET.name])
    assign_to(file_project, "An")

    pack = pack_for_an(file_project, tmp_path).path

    assert found_in(pack, "昨夜", "欧阳", "梅毒", "另一位", "胸闷") == ["昨夜"]
    assert count(pack, "models") == 0


def test_records_imported_after_training_are_tagged_as_they_are_packed(cner, project, tmp_path):
    add_training_records(project)
    train(project)
    (record,) = add_records(project, OWN)
    assign_to(project, "An")

    packed = pack_for_an(project, tmp_path)

    assert len(list(packed.summary())) == 1
    listed = cner("next", packed.path, "--json")
    assert (listed.err, len(json.loads(listed.out))) == ("", 2)
    with working_in(packed.path) as an:
        assert shown(an, record) == SUGGESTED
    assert cner("check", packed.path).status == 0


def test_a_damaged_model_is_named_and_the_pack_is_still_written(
    file_project, project_file, tmp_path
):
    add_training_records(file_project)
    train(file_project)
    run_sql(project_file, "UPDATE blobs SET data = substr(data, 2) WHERE name = 'weights'")
    add_records(file_project, OWN)
    assign_to(file_project, "An")

    packed = pack_for_an(file_project, tmp_path)

    assert "damaged" in str(list(packed.summary())[-1])
    assert count(packed.path, "records") == 1


def test_suggestions_survive_splitting_joining_and_undoing(cner, file_project, tmp_path):
    add_training_records(file_project)
    (record,) = add_records(file_project, OWN)
    train(file_project)
    assign_to(file_project, "An")
    pack = pack_for_an(file_project, tmp_path).path

    with working_in(pack) as an:
        sentences.split_sentence(an, views(an, record)[0].sentence, 5)
        assert shown(an, record) == SUGGESTED
        sentences.merge_with_next(an, views(an, record)[1].sentence)
        cner("next", pack)
        assert shown(an, record) == SUGGESTED
        for _ in range(2):
            undo(an.project, an.annotator.id)
        assert shown(an, record) == SUGGESTED
        sentences.split_sentence(an, views(an, record)[0].sentence, 3)
    pack_for_an(file_project, tmp_path)

    with working_in(pack) as an:
        assert shown(an, record) == SUGGESTED[1:]


@pytest.mark.parametrize(
    ("split", "order"),
    [
        ("train", {"blind": True}),
        ("train", {"double": 1}),
        ("dev", {}),
        ("test", {}),
    ],
)
def test_no_suggestion_is_packed_for_blind_work(file_project, tmp_path, split, order):
    add_training_records(file_project)
    imported = (Entity.at("Symptom", (2, 4)),)
    add_records(file_project, replace(OWN, split=split, entities=imported, model_labelled=True))
    train(file_project)
    assign_to(file_project, "An", *["Bo"] * ("double" in order), **order)

    pack = pack_for_an(file_project, tmp_path).path

    assert (count(pack, "predictions"), count(pack, "suggestions")) == (0, 0)
    with working_in(pack) as an:
        assert shown(an, record_id(an.project, "own")) == []


@pytest.mark.parametrize(("records", "split"), [(30, "dev"), (3, "train")])
def test_a_sentence_keeps_its_split_when_it_is_cut_in_a_pack(
    file_project, tmp_path, records, split
):
    with file_project.write() as connection:
        DEV_SHARE.set(connection, 1.0)
    record, *_ = add_records(file_project, *(Record(str(n), OWN.text) for n in range(records)))
    assign_to(file_project, "An", records=1)

    with working_in(pack_for_an(file_project, tmp_path).path) as an:
        sentences.split_sentence(an, views(an, record)[0].sentence, 5)
        assert [view.sentence.split for view in views(an, record)] == [split] * 3


def test_terms_muted_in_other_records_are_left_out_with_their_history(file_project, tmp_path):
    project = file_project
    (other,) = add_records(project, Record("other", "欧阳锋患梅毒，头痛。"))
    assign_to(project, "An")
    pack = pack_for_an(project, tmp_path).path
    with working_in(pack) as an:
        for words in ("欧阳锋", "梅毒", "头痛"):
            add_entity(an, other, "Symptom", words)
            entities.never_suggest(an, annotation_on(an, other, words))
        merge_packs(project, person(project), [pack])
        unmute(an, ["梅毒"])
    take_back(project, person(project), person(project, "An"))
    add_records(project, OWN)
    assign_to(project, "An", matching="own")

    pack_for_an(project, tmp_path)

    assert found_in(pack, "欧阳锋", "梅毒", "other") == []
    with working_in(pack) as an:
        assert muted(an) == ["头痛"]
    merge_packs(project, person(project), [pack])
    assert muted(session_of(project, "An")) == ["头痛", "欧阳锋"]


def test_attribute_values_are_packed_unless_they_come_from_other_records(cner, project, tmp_path):
    def row(name, text, **attributes):
        entity = {"label": "Symptom", "fragments": [[0, 2]], "attributes": attributes}
        return {"id": name, "text": text, "entities": [entity]}

    import_lines(
        cner,
        project,
        tmp_path / "欧阳锋的病历.jsonl",
        *(row(f"r{n}", f"头痛{n}天，欧阳锋。", Who="欧阳锋", Severity="轻度") for n in range(3)),
        row("r3", "发热。", Who="ID-7731", Severity="重度", Assertion="absent"),
        row("r4", "咳嗽。", Who="昨夜"),
    )
    lead = session_of(project)
    entities.delete(lead, [annotation_on(lead, record_id(project, "r3"), "发热")])
    add_records(project, OWN)
    assign_to(project, "An")

    packed = pack_for_an(project, tmp_path)

    words = ("欧阳锋", "ID-7731", "重度", "轻度", "absent")
    assert found_in(packed.path, *words) == ["轻度", "absent"]
    assert "ID-7731, 欧阳锋, 重度" in "".join(map(str, packed.summary()))
    symptom = next(label for label in lead.labels if label.id == "Symptom")
    save_label(lead, replace(symptom, guideline="影响睡眠者为重度。"), "Symptom")
    with working_in(pack_for_an(project, tmp_path).path) as an:
        attributes = next(label for label in an.labels if label.id == "Symptom").attributes
        values = {one.name: one.values for one in attributes}
        assert (values["Who"], values["Severity"]) == (("昨夜",), ("轻度", "重度"))


def test_the_partners_work_is_left_out_after_a_record_is_taken_back(file_project, tmp_path):
    project = file_project
    (record,) = add_records(project, OWN)
    assign_to(project, "An", "Bo", double=1)
    with working_in(pack_for_an(project, tmp_path).path) as an:
        add_entity(an, record, "Symptom", "头痛")
    bo = session_of(project, "Bo")
    add_entity(bo, record, "Symptom", "咳嗽")
    sentences.confirm(bo, views(bo, record))
    take_back(project, person(project), person(project, "An"))

    with working_in(pack_for_an(project, tmp_path).path) as an:
        assert shown(an, record) == ["Symptom 头痛"]


def test_a_refresh_takes_the_model_out_of_an_earlier_versions_pack(cner, tmp_path):
    release = shutil.copytree(min(RELEASES.iterdir()), tmp_path / "release")
    project, pack = release / "project.cner", release / "pack.cner"
    assert count(pack, "blobs") > 0

    assert "all kept" in cner("pack", project, pack).out

    assert (count(pack, "blobs"), count(pack, "models")) == (0, 0)
    assert count(pack, "predictions") > 0
    assert list(release.glob("pack.cner*")) == [pack]
    assert "New questions: 1" in cner("merge", project, pack).out
