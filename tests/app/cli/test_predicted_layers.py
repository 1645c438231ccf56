import json
from dataclasses import replace

import pytest

from app.formats import WriteOptions, write_corpus
from cner import load_model
from cner_model.text import Entity, Fragment, Record
from tests.layer_samples import CODES, linked_record


def write(records, path):
    write_corpus(records, [], path, WriteOptions("jsonl"))
    return path


@pytest.fixture
def trained(cner, tmp_path):
    """A project with the models of attributes, relations and codes, and none of entities."""
    project, table = tmp_path / "p.cner", tmp_path / "icd.csv"
    table.write_text("".join(f"{a},{b}\n" for a, b in [("code", "name"), *CODES]), encoding="utf-8")
    layers = [f"--layer={name}" for name in ("attributes", "relations", "codes")]
    for command in (
        ("init", project, "--labels", "icrc"),
        ("import", project, write(map(linked_record, "一二三四"), tmp_path / "train.jsonl")),
        ("terminology", "add", project, table, "--name", "ICD", "--label", "Symptom"),
        ("train", project, *layers),
    ):
        result = cner(*command)
        assert result.status == 0, result.err
    return project


def test_every_layer_is_predicted_on_kept_or_found_entities(cner, trained, tmp_path):
    gold = linked_record("五", None)
    other = replace(Entity.at("Unknown", (0, 1)), id="R1", attributes={"Size": "big"})
    given = replace(gold, entities=(*gold.entities, other), links=gold.links[1:2])
    source, wanted = write([given], tmp_path / "in.jsonl"), write([gold], tmp_path / "gold.jsonl")
    for name in ("brat", "jsonl"):
        out = tmp_path / f"out.{name}"
        result = cner("predict", trained, source, "--out", out, "--format", name, "--keep-entities")
        assert "Unknown" in result.out + result.err
        scores = json.loads(cner("evaluate", wanted, out, "--json").out)
        assert scores["strict"]["predicted"] == len(given.entities)
        assert [
            (scores[layer]["gold"], scores[layer]["f1"])
            for layer in ("attributes", "relations", "codes")
        ] == [(5, 1), (9, 1), (9, 1)]
    assert "big" not in out.read_text(encoding="utf-8")
    assert all(0.5 < link["confidence"] <= 1 for link in json.loads(out.read_bytes())["links"])

    plain = write([Record("plain", gold.text)], tmp_path / "plain.jsonl")
    result = cner("predict", trained, plain, "--out", tmp_path / "none", "--keep-entities")
    assert (result.status, (tmp_path / "none").exists()) == (1, False)
    assert "no entities to keep" in result.err

    assert cner("train", trained, "--layer", "entities", "--model", "lexicon").status == 0
    found = load_model(trained).tag("六日左手不曾发胀。")
    site, symptom = found
    assert symptom.attributes == {"Assertion": "absent"}
    assert [(one.type, found[one.tail]) for one in symptom.relations] == [("Site", site)]
    assert [(one.system, one.code, one.name) for one in symptom.codes] == [("ICD", "R60", "水肿")]
    assert (site.relations, site.codes, len(set(found))) == ((), (), 2)


def test_evaluate_scores_the_layers_that_the_gold_has(cner, tmp_path):
    gold = linked_record("一", None)
    relation, code, *links = gold.links
    (first, head), (second, tail) = relation.arguments
    backwards = replace(relation, arguments=((first, tail), (second, head)))
    predicted = replace(gold, links=(backwards, replace(code, value="ICD:R51"), *links[2:]))
    found = write([predicted], tmp_path / "found.jsonl")

    def scores(name, record, *options):
        return cner("evaluate", write([record], tmp_path / f"{name}.jsonl"), found, *options).out

    whole = json.loads(scores("whole", gold, "--json"))
    for layer, row in (("relations", "Site"), ("codes", "ICD")):
        counts = whole[layer]["labels"][row]
        assert (counts["matched"], counts["gold"], counts["predicted"]) == (7, 9, 8)
    assert "Assertion=absent" in scores("table", gold)
    part = json.loads(scores("part", replace(gold, confirmed=(Fragment(0, 9),)), "--json"))
    assert (part["relations"]["gold"], part["relations"]["predicted"]) == (1, 1)
    assert "relations" not in scores("open", replace(gold, open_layers=("relations",)))
    assert "codes" not in scores("unlinked", replace(gold, links=()))
