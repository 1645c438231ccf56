import json
import shutil
import zipfile
from dataclasses import replace

import pytest

from app import cli
from app.formats import WriteOptions, write_corpus
from app.workflow.core.project import open_project
from cner.store.model_file import GROUPS
from cner_model.catalogue import load_tagger, train_tagger
from cner_model.model_contents import for_sharing, learned_words
from cner_model.model_file import ModelFile
from cner_model.storage import unpack
from cner_model.tagger import TrainConfig, TrainData
from cner_model.text import Entity, Fragment, Passage, Record
from db.tables.corpus import labels
from tests.layer_samples import add_layers, linked_record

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
