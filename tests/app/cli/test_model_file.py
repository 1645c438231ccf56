import json
import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from app import cli
from app.formats import WriteOptions, write_corpus
from app.workflow.core.project import open_project
from app.workflow.maintenance.purging import purge_records
from cner.store.model_file import GROUPS, read_models
from cner_model.catalogue import load_tagger, train_tagger
from cner_model.continued.layers import taken_over
from cner_model.continued.shares import Background
from cner_model.model_contents import for_sharing, learned_words
from cner_model.model_file import ModelFile
from cner_model.storage import unpack
from cner_model.tagger import TrainConfig, TrainData
from cner_model.text import Entity, Fragment, Passage, Record
from cner_model.text.links import Concept, Relation, codes_of, relations_of
from cner_model.text.scoring import Counts
from db.tables.corpus import labels
from db.tables.training import predictions
from start import ROOT
from tests.layer_samples import add_layers, linked_record
from tests.samples import person

SECRET = "霍尔果"
TEXT = f"今见{SECRET}综合征。患者王建国，电话13812345678。"


def cner(*arguments):
    return cli.run(list(map(str, arguments)))


def add(project, *records, options=()):
    file = project.with_name("records.jsonl")
    write_corpus(records, [], file, WriteOptions("jsonl", overwrite=True))
    assert cner("import", project, file, *options) == 0


def whole(name, text, *entities):
    return Record(name, text, entities, (Fragment(0, len(text)),), split="train")


def readable(file):
    """Return everything in a model file as text, with JSON's escapes undone."""
    with zipfile.ZipFile(file) as archive:
        assert all(name.endswith((".json", ".safetensors")) for name in archive.namelist())
        text = "".join(archive.read(name).decode(errors="ignore") for name in archive.namelist())
    words = (word for one in ModelFile.read(file).models.values() for word in learned_words(one))
    return text + " ".join(words)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, empty_project):
    """A project with a model for every layer, and beside it `m.cnermodel`."""
    project = shutil.copy(empty_project, tmp_path_factory.mktemp("models") / "p.cner")
    with open_project(project) as opened:
        add_layers(opened)
    named = whole("ZY20240001", TEXT, Entity.at("Disease", (2, 8)))
    add(project, named, *map(linked_record, "甲乙丙丁"), linked_record("戊", "test"))
    assert cner("train", project, "--model", "lexicon") == 0
    assert cner("model", "export", project, project.with_name("m.cnermodel")) == 0
    return project


@pytest.fixture
def project_file(trained, tmp_path):
    return shutil.copy(trained, tmp_path / "p.cner")


def test_the_file_has_every_layer_and_a_card_but_no_record(trained, capsys):
    file = trained.with_name("m.cnermodel")
    assert set(ModelFile.read(file).models) == {"entities", "attributes", "relations", "codes"}
    text = readable(file)
    assert "疼痛" in text
    for private in ("王建国", "13812345678", "ZY20240001", "左手不曾", trained.parent.name):
        assert private not in text
    assert cner("model", "card", file, "--json") == 0
    card = json.loads(capsys.readouterr().out)
    assert card["encoder"] is None
    assert card["layers"]["entities"]["trained_on"]["entities"] == 73
    assert card["layers"]["relations"]["scores"]["test"]["f1"] == 1
    assert cner("model", "card", file) == 0
    assert "on 38 sentences with 73 entities" in capsys.readouterr().out


def test_only_an_earlier_model_file_is_replaced_and_only_on_request(trained, tmp_path, capsys):
    earlier, other = tmp_path / "a.cnermodel", tmp_path / "b.cnermodel"
    shutil.copy(trained.with_name("m.cnermodel"), earlier)
    other.write_text("my notes")
    assert cner("model", "export", trained, earlier) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert cner("model", "export", trained, earlier, "--overwrite") == 0
    assert cner("model", "export", trained, other, "--overwrite") == 1
    assert cner("model", "export", trained, trained, "--overwrite") == 1
    assert other.read_text() == "my notes"


def test_an_identifier_that_is_marked_after_training_does_not_leave(project_file, capsys):
    out = project_file.with_name("m.cnermodel")
    marked = whole("ZY20240001", TEXT, Entity.at("NAME", (2, 5)))
    add(project_file, marked, options=["--as", "identifiers"])
    assert cner("model", "export", project_file, out) == 1
    assert "Retrain" in capsys.readouterr().err
    assert not out.exists()
    assert cner("train", project_file, "--model", "lexicon") == 0
    assert cner("model", "export", project_file, out) == 0
    assert SECRET not in readable(out)


def test_identifiers_in_a_dictionary_or_in_settings_do_not_leave(project_file, capsys):
    out, terms = project_file.with_name("m.cnermodel"), project_file.with_name("terms.csv")
    terms.write_text("term,label\n阿依古丽病,Disease\n", encoding="utf-8")
    assert cner("import", project_file, terms, "--as", "dictionary") == 0
    assert cner("train", project_file, "--model", "lexicon", "--layer", "entities") == 0
    held_out = replace(whole("x", "阿依古丽来诊。", Entity.at("NAME", (0, 4))), split="test")
    add(project_file, replace(held_out, entities=(), confirmed=()))
    add(project_file, held_out, options=["--as", "identifiers"])
    assert cner("model", "export", project_file, out) == 1
    assert "has learned the identifier “阿依古丽”" in capsys.readouterr().err
    assert cner("train", project_file, "--model", "lexicon", "--layer", "entities") == 0

    with open_project(project_file) as opened, opened.write() as connection:
        connection.execute(labels.update().values(guideline="如阿依古丽的头痛"))
        GROUPS.set(connection, {"ZY20240001的病": ["头痛"]})
    assert cner("model", "export", project_file, out) == 1
    assert "“ZY20240001” is in the labels, cues or groups" in capsys.readouterr().err
    with open_project(project_file) as opened, opened.write() as connection:
        GROUPS.set(connection, {})
    assert cner("model", "export", project_file, out) == 0
    assert "阿依古丽" not in readable(out)
    assert ModelFile.read(out).labels[0].guideline.endswith("的头痛")


def test_a_shared_network_has_no_path_or_checksum_of_a_sentence_and_predicts_the_same(tmp_path):
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("2 2\n头 1 0\n丽 0 1\n", encoding="utf-8")
    passages = [Passage("有头痛。", (Entity.at("Symptom", (1, 3)),))]
    settings = {"epochs": "1", "vectors": str(vectors), "full": "paper", "clusters": "0"}
    tagger = train_tagger(TrainConfig(model="vote", settings=settings), TrainData(passages))
    shared = for_sharing(tagger.store())
    loaded = load_tagger(shared)
    assert loaded.tag(passages) == tagger.tag(passages)
    assert tmp_path.name not in json.dumps(shared.description)
    assert not unpack(loaded.voters[0].store())["lessons"].size
    assert {"有", "头痛"} <= set(learned_words(shared))


def layers(source, text="己日左手不曾疼痛。"):
    """Label a text, and return its entities' labels, values, relation types and codes."""
    if source.suffix == ".cner":
        with open_project(source) as opened:
            file = read_models(opened)
    else:
        file = ModelFile.read(source)
    (record,) = file.labeller().label_records([Record("new", text)])
    return (
        {one.surface(text): one.label for one in record.entities},
        [value for one in record.entities for value in one.attributes.values()],
        [one.type for one in relations_of(record)],
        [one.code for concepts in codes_of(record).values() for one in concepts],
    )


KNOWN = {"左手": "Test", "疼痛": "Symptom"}, ["absent"], ["Site"], ["ICD:R52"]


def test_a_file_tags_text_without_its_project_qt_or_a_database(trained, tmp_path):
    shutil.copy(trained.with_name("m.cnermodel"), tmp_path)
    code = (
        "import sqlite3, sys; sqlite3.connect = sqlite3.dbapi2.connect = None; import cner\n"
        "print([one.label for one in cner.load_model('m.cnermodel').tag('左手不曾疼痛。')])\n"
        "assert not {'PySide6', 'app', 'db', 'psycopg'} & sys.modules.keys()"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT), "CNER_HOME": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert printed.strip() == b"['Test', 'Symptom']"


def test_a_new_project_suggests_at_once_and_learns_without_forgetting(trained, tmp_path):
    project, again = tmp_path / "new.cner", tmp_path / "again.cnermodel"
    assert cner("init", project, "--from-model", trained.with_name("m.cnermodel")) == 0
    add(project, Record("unread", "己日左手不曾疼痛。", split="train"))
    assert cner("next", project) == 0
    with open_project(project) as opened, opened.read() as connection:
        assert connection.scalar(select(func.count()).select_from(predictions)) == 1
    assert layers(project) == KNOWN

    # In this project 颈部 is never an entity, and 咳嗽 is a symptom that the file does not know.
    cough = Entity("Symptom", (Fragment(5, 7),), {"Assertion": "possible"}, id="T1")
    links = (
        Relation("Site", "T1", "T2").as_link("R1"),
        Concept("ICD:R51", "头痛").as_link("N1", "T1"),
    )
    entities = cough, replace(Entity.at("Test", (8, 10)), id="T2")
    add(
        project,
        *(
            replace(whole(n, f"{n}颈部似有咳嗽，右足。", *entities), links=links)
            for n in "子丑寅卯"
        ),
    )
    for purged in "子丑":
        assert cner("train", project, "--model", "lexicon") == 0
        assert layers(project) == KNOWN
        found, _, _, codes = layers(project, "颈部咳嗽。")
        assert (found, codes) == ({"咳嗽": "Symptom"}, ["ICD:R51"])
        assert cner("model", "export", project, again, "--overwrite") == 0
        assert layers(again) == KNOWN
        with open_project(project) as opened:
            purge_records(opened, person(opened).id, [purged])
        assert layers(project) == KNOWN
        assert layers(project, "颈部咳嗽。")[0] == {"颈部": "Test"}
    assert ModelFile.read(again).card["layers"]["entities"]["inherited_sentences"] == 38


def test_labels_that_differ_are_matched_or_left_out(trained, tmp_path, capsys):
    project, own = tmp_path / "new.cner", tmp_path / "labels.toml"
    own.write_text(
        '[Finding]\nattributes.Assertion = ["absent"]\n[Body]\n[Test]\n', encoding="utf-8"
    )
    start = "init", project, "--from-model", trained.with_name("m.cnermodel"), "--labels", own
    for wrong in ("Symptom=Sign", "Symptom", "Test="):
        assert cner(*start, "--match", wrong) == 1
    assert cner(*start, "--language", "es") == 1
    assert not project.exists()
    assert cner(*start, "--match", "symptom=Finding", "--match", "Test=Body") == 0
    assert "The model's label Disease is left out." in capsys.readouterr().out
    assert layers(project) == ({"左手": "Body", "疼痛": "Finding"}, *KNOWN[1:])
    assert layers(project, TEXT)[0] == {}

    # A label that the file lacks is learned from its first example.
    add(project, whole("a", "查血常规。", Entity.at("Test", (1, 4))))
    assert cner("train", project, "--model", "lexicon") == 0
    assert layers(project, "血常规，左手。")[0] == {"血常规": "Test", "左手": "Body"}


def test_the_starting_model_counts_for_less_where_it_errs():
    background = Background(1000, {"A": Counts(90, 100, 100)})
    there = background.held_out["A"]
    assert background.own_share(1000, 1000, there, Counts(95, 100, 100)) == 0.5
    twice_the_errors = background.own_share(250, 1000, there, Counts(80, 100, 100))
    assert twice_the_errors == pytest.approx(0.5, abs=0.05)
    assert background.own_share(10, 1000, there, Counts(0, 10, 10)) < 0.1
    assert taken_over(background, {"A=x": Counts(90, 100, 100)}, 300) == []
    assert taken_over(background, {"A=x": Counts(60, 100, 100)}, 300) == ["A"]
    assert taken_over(background, {"A=x": Counts(90, 100, 100)}, 1200) == ["A"]
