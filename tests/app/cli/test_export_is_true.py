"""The default export holds all confirmed work and nothing unread, in the project's splits."""

import json
from dataclasses import replace

import pytest

from app.formats import WRITABLE
from app.worker.foreground import refresh_now
from app.workflow.annotation import entities, sentences
from app.workflow.core.gold import gold_records
from app.workflow.core.project import create_project
from cner_model.text import Entity, Fragment, Link, Record, Section
from cner_model.text.passages import canonical_entities, starting_in
from tests.corpus_files import put, read, surfaces
from tests.loop import open_records, queue_of
from tests.samples import add_records, labelled, session_of, views

TEXT = "头痛三天。伴发热。今日查房。\n咳嗽。"


@pytest.fixture
def partly_confirmed(file_project):
    """王 has confirmed the first and the last two sentences, and begun the second."""
    record = Record("a", TEXT, patient="p1", sections=(Section("主诉", 0, 9),))
    (record_id,) = add_records(file_project, record)
    session = session_of(file_project, "王")
    session.hide_suggestions = True
    for span in (0, 2), (6, 8), (15, 17):
        entities.create(session, record_id, "Symptom", [span])
    first, _, *others = views(session, record_id)
    sentences.confirm(session, [first, *others])
    return file_project.location.path


def exported(cner, project, out, *options, name="jsonl"):
    done = cner("export", project, out, "--format", name, "--overwrite", *options)
    assert done.status == 0, done.err
    return read(out).records if "Wrote 0" not in done.out else []


def everything_stored(project):
    with project.read() as connection:
        return [
            connection.exec_driver_sql(f"SELECT * FROM {table}").all()
            for table in ("records", "entities", "confirmations", "links", "suggestions")
        ]


@pytest.mark.parametrize("name", sorted(set(WRITABLE) - {"conll"}))
def test_a_partly_confirmed_record_goes_out_as_passages_and_comes_back_as_nothing(
    cner, file_project, partly_confirmed, tmp_path, name
):
    out = tmp_path / f"out.{name}"
    passages = exported(cner, partly_confirmed, out, name=name)
    assert [(one.name, one.text, surfaces(one)) for one in passages] == [
        ("a@0-5", "头痛三天。", ["Symptom 头痛"]),
        ("a@9-18", "今日查房。\n咳嗽。", ["Symptom 咳嗽"]),
    ]
    assert all(one.wholly_confirmed for one in passages)
    before = everything_stored(file_project)
    for sidecar in out.glob("*.cner.json"):
        sidecar.unlink()
    assert cner("import", partly_confirmed, out.rename(tmp_path / f"copy.{name}")).status == 0
    assert everything_stored(file_project) == before


def test_all_keeps_whole_records_and_finished_leaves_out_the_rest(
    cner, file_project, partly_confirmed, tmp_path
):
    add_records(file_project, labelled("b", "腹泻。", ("Symptom", (0, 2))))
    out = tmp_path / "out.jsonl"
    assert [one.name for one in exported(cner, partly_confirmed, out, "--finished")] == ["b"]
    whole, _ = exported(cner, partly_confirmed, out, "--all")
    assert (whole.text, len(whole.entities)) == (TEXT, 3)
    before = everything_stored(file_project)
    assert cner("import", partly_confirmed, out).status == 0
    assert everything_stored(file_project) == before


def test_a_passage_keeps_its_patient_and_its_part_of_a_section(cner, partly_confirmed, tmp_path):
    first, last = exported(cner, partly_confirmed, tmp_path / "out.jsonl")
    assert (first.patient, first.sections, last.sections) == ("p1", (Section("主诉", 0, 5),), ())


def test_passages_that_a_relation_joins_stay_together(cner, file_project, tmp_path):
    found = tuple(Entity("Symptom", (Fragment(at, at + 2),), id=f"T{at}") for at in (0, 15))
    link = Link("R1", "relation", "With", (("Arg1", "T0"), ("Arg2", "T15")))
    add_records(
        file_project, Record("a", TEXT, found, (Fragment(0, 5), Fragment(15, 18)), links=(link,))
    )
    path, out = file_project.location.path, tmp_path / "out"
    (passage,) = exported(cner, path, out, name="brat")
    assert (passage.name, passage.text) == ("a@0-5+15-18", "头痛三天。\n咳嗽。")
    assert (surfaces(passage), len(passage.links)) == (["Symptom 头痛", "Symptom 咳嗽"], 1)
    before = everything_stored(file_project)
    cner("import", path, out.rename(tmp_path / "copy"))
    assert everything_stored(file_project) == before


def test_an_entity_that_runs_into_unconfirmed_text_is_not_cut(cner, file_project, tmp_path):
    crossing = Entity.at("Symptom", (0, 1), (6, 8))
    add_records(file_project, Record("a", TEXT, (crossing,), (Fragment(0, 5),)))
    (passage,) = exported(cner, file_project.location.path, tmp_path / "out", name="brat")
    assert (passage.text, surfaces(passage)) == ("头痛三天。伴发热", ["Symptom 头…发热"])


def test_a_correction_made_in_a_passage_reaches_its_record(cner, file_project, tmp_path):
    add_records(file_project, Record("a", TEXT))
    files = {"a@9-18.txt": TEXT[9:], "a@9-18.ann": "T1\tSymptom 6 8\t咳嗽"}
    assert cner("import", file_project.location.path, put(tmp_path / "in", files)).status == 0
    (gold,) = gold_records(file_project)
    assert (surfaces(gold.record), gold.record.confirmed) == (["Symptom 咳嗽"], ((9, 18),))


def test_passages_are_scored_against_whole_records(cner, partly_confirmed, tmp_path):
    gold = [[0, 2, "Symptom"], [6, 8, "Symptom"], [15, 17, "Symptom"]]
    whole = put(tmp_path, {"w.jsonl": [{"id": "a", "text": TEXT, "label": gold}]}) / "w.jsonl"
    exported(cner, partly_confirmed, tmp_path / "out", name="brat")
    scores = json.loads(cner("evaluate", tmp_path / "out", whole, "--json").out)
    assert (scores["f1"], scores["strict"]["gold"]) == (1, 2)
    scores = json.loads(cner("evaluate", whole, tmp_path / "out", "--json").out)
    assert (scores["precision"], scores["recall"]) == (1, 2 / 3)


def test_drawn_dev_records_stay_in_dev(cner, file_project, tmp_path):
    records = open_records(120, split=None)
    add_records(file_project, *(replace(one, confirmed=((0, len(one.text)),)) for one in records))
    dev = {one.record.name for one in gold_records(file_project) if one.sentences[0].split == "dev"}
    assert 3 < len(dev) < 20
    path, out = file_project.location.path, tmp_path / "out.jsonl"

    def names(*options, split=None):
        found = exported(cner, path, out, *options)
        return {one.name for one in found if split in (None, one.split)}

    assert names("--split", "dev") == names(split="dev") == dev
    assert names("--split", "train") == {one.name for one in records} - dev
    assert names("--new-split", "80,10,10", split="dev") >= dev
    names()
    before = everything_stored(file_project)
    cner("import", path, out)
    assert everything_stored(file_project) == before


def test_the_dev_part_of_a_long_record_is_not_exported_as_train(cner, file_project, tmp_path):
    text = "".join(f"第{day}天{'病情平稳' * 30}。" for day in range(900))
    add_records(file_project, labelled("long", text))
    (gold,) = gold_records(file_project)
    path, out = file_project.location.path, tmp_path / "out.jsonl"
    for split in ("dev", "train"):
        wanted = "".join(one.span.of(text) for one in gold.sentences if one.split == split)
        assert "".join(one.text for one in exported(cner, path, out, "--split", split)) == wanted
        assert wanted
    assert [one.text for one in exported(cner, path, out)] == [text]


def test_the_queues_first_sentences_export_as_exactly_their_gold(cner, corpora, tmp_path):
    corpus = read(corpora / "ccks2017" / "train")
    gold = {record.name: record for record in corpus.records[:240]}
    with create_project(tmp_path / "study.cner", corpus.labels) as project:
        ids = add_records(project, *(Record(one.name, one.text) for one in gold.values()))
        names, session = dict(zip(ids, gold, strict=True)), session_of(project)
        session.hide_suggestions = True
        refresh_now(project)
        queue, confirmed = queue_of(project), []
        for _ in range(100):
            sentence = queue.take().sentence
            record = gold[names[sentence.record_id]]
            for one in starting_in(canonical_entities(record.text, record.entities), sentence.span):
                entities.create(session, sentence.record_id, one.label, one.fragments)
            sentences.confirm(session, [session.view(sentence)])
            confirmed.append(sentence.span.of(session.text(sentence.record_id)))
    out = tmp_path / "out"
    cner("export", tmp_path / "study.cner", out, "--format", "brat")
    for sidecar in out.glob("*.cner.json"):
        sidecar.unlink()
    text = "".join(path.read_text("utf-8") for path in out.glob("*.txt"))
    assert sorted("".join(text.split())) == sorted("".join("".join(confirmed).split()))
    scores = json.loads(cner("evaluate", out, corpora / "ccks2017" / "train", "--json").out)
    assert (scores["f1"], scores["strict"]["gold"] > 100) == (1, True)


@pytest.mark.parametrize(
    "options",
    [("conll",), ("brat", "--rename"), ("brat", "--mask", "Symptom"), ("icrc", "--no-metadata")],
)
def test_an_export_that_changes_names_or_text_also_comes_back_as_nothing(
    cner, file_project, partly_confirmed, tmp_path, options
):
    cner("export", partly_confirmed, tmp_path / "out", "--format", *options)
    before = everything_stored(file_project)
    assert "Unchanged exports" in cner("import", partly_confirmed, tmp_path / "out").out
    assert everything_stored(file_project) == before


def test_a_new_split_does_not_come_back_with_a_copy_of_the_export(cner, file_project, tmp_path):
    add_records(file_project, *(labelled(f"r{n}", f"第{n}天。") for n in range(10)))
    path = file_project.location.path
    cner("export", path, tmp_path / "out", "--format", "brat", "--new-split", "60,20,20")
    before = everything_stored(file_project)
    assert cner("import", path, (tmp_path / "out").rename(tmp_path / "copy")).status == 0
    assert everything_stored(file_project) == before


def test_an_export_brings_work_back_after_its_import_was_undone(cner, project_file, tmp_path):
    cner(
        "import", project_file, put(tmp_path / "in", {"a.jsonl": [{"text": TEXT, "entities": []}]})
    )
    cner("export", project_file, tmp_path / "out", "--format", "brat")
    cner("imports", project_file, "--undo", 1)
    cner("import", project_file, tmp_path / "out")
    assert json.loads(cner("status", project_file, "--json").out)["confirmed"] == 4
