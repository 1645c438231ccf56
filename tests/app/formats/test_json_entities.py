"""What the entities of a script's JSON mean: their offsets, their scores and their other fields."""

import pytest

from cner_model.text import Attribute, Label
from tests.corpus_files import only, problems, put, surfaces

WORDS = ["He", "has", "bad", "fever", "today"]
ENGLISH = " ".join(WORDS)
HEADACHE = {"start": 1, "end": 3, "label": "S"}


def line(tmp_path, *entities, text="无头痛。", **fields):
    return put(tmp_path, {"a.jsonl": [{"text": text, "entities": entities, **fields}]})


@pytest.mark.parametrize("fields", [{"tokens": WORDS}, {}])
def test_offsets_that_may_count_words_need_their_mentions(tmp_path, fields):
    entity = {"start": 2, "end": 4, "type": "S"}
    assert "may count words" in problems(line(tmp_path, entity, text=ENGLISH, **fields))[0]
    assert surfaces(only(tmp_path, offsets="characters")) == ["S h"]
    line(tmp_path, {**entity, "text": "bad fever"}, text=ENGLISH, **fields)
    assert surfaces(only(tmp_path)) == ["S bad fever"]


def test_character_offsets_beside_tokens_are_read(tmp_path):
    line(tmp_path, {"start": 11, "end": 16, "type": "S"}, text=ENGLISH, tokens=WORDS)
    assert surfaces(only(tmp_path)) == ["S fever"]
    assert surfaces(only(line(tmp_path, HEADACHE, tokens=list("无头痛。")))) == ["S 头痛"]


def test_a_mention_under_any_name_shows_an_inclusive_end(tmp_path):
    assert surfaces(only(line(tmp_path, {**HEADACHE, "end": 2, "ent": "头痛"}))) == ["S 头痛"]


@pytest.mark.parametrize(("score", "by_model"), [(0.7, True), (1.0, False), (7, False)])
def test_scored_entities_are_a_models(tmp_path, score, by_model):
    entity = {**HEADACHE, "word": "头 痛", "score": score}
    table = put(tmp_path / "table", {"a.tsv": f"text\tentities\n无头痛。\t{[entity]}\n"})
    for record in (only(table), only(line(tmp_path / "json", entity))):
        assert surfaces(record) == ["S 头痛"]
        assert (record.model_labelled, record.wholly_confirmed) == (by_model, not by_model)


def test_an_entitys_other_fields_become_attributes_and_codes(tmp_path):
    extras = {"negated": True, "past": False, "assertion": "absent", "icd10": "R51"}
    known = Label("S", "S", attributes=(Attribute("Assertion", ("absent",)),))
    record = only(line(tmp_path, {**HEADACHE, **extras}), known_labels=(known,))
    (entity,), (code,) = record.entities, record.links
    assert entity.attributes == {"negated": "true", "Assertion": "absent"}
    assert (code.value, code.arguments) == ("icd10:R51", (("", entity.id),))
