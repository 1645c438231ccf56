import random
import subprocess
import sys
from dataclasses import replace

import pytest

from cner_model.relations import model as relation_model
from cner_model.relations.model import RelationModel
from cner_model.relations.training import train_relations
from cner_model.text import Entity, Fragment, Record, RelationType
from cner_model.text.links import Relation, relations_of
from cner_model.text.sentences import split_sentences

TYPES = [RelationType("Site"), RelationType("Treats", heads=("Drug",), tails=("Symptom",))]


def record(seed, episodes=3):
    """Make a record with discontiguous sites, and with drugs that treat the sentence before."""
    draw = random.Random(seed)
    text, entities, relations = "", [], []

    def add(label, *words, then):
        nonlocal text
        spans = []
        for word, after in zip(words, [*"及其"[: len(words) - 1], then], strict=True):
            spans.append((len(text), len(text) + len(word)))
            text += word + after
        entities.append(replace(Entity.at(label, *spans), id=f"T{len(entities)}"))
        return entities[-1].id

    for _ in range(episodes):
        site = add("Body", *draw.choice([["腹部"], ["左", "膝"], ["头部"]]), then="出现")
        symptom = add("Symptom", draw.choice(["疼痛", "肿胀", "麻木"]), then="，")
        add("Body", draw.choice(["胸部", "腰部"]), then="正常。")
        is_given = draw.random() < 0.6
        text += "予以" if is_given else "既往服用"
        drug = add("Drug", draw.choice(["布洛芬", "地塞米松"]), then="。")
        relations += [
            Relation("Site", symptom, site),
            *[Relation("Treats", drug, symptom)] * is_given,
        ]
    links = tuple(one.as_link(f"R{n}") for n, one in enumerate(relations))
    return Record(str(seed), text, tuple(entities), (Fragment(0, len(text)),), links=links)


def predicted(model, one, types=TYPES, **options):
    return {found[:3] for found in model.predict(one.text, one.entities, types, **options)}


def gold(one):
    return {found[:3] for found in relations_of(one)}


@pytest.fixture(scope="module")
def small():
    return train_relations([record(0, episodes=15)])


@pytest.fixture(scope="module")
def large():
    return RelationModel.load(train_relations(map(record, range(24))).store())


def test_thirty_sentences_teach_relations_within_and_across_sentences(small):
    unseen = record(99, episodes=6)
    assert small.classifier.network is None
    assert predicted(RelationModel.load(small.store()), unseen) == gold(unseen)


def test_a_sentence_gets_what_the_whole_record_gets(large, monkeypatch):
    unseen = record(99, episodes=30)
    assert large.classifier.network is not None
    assert predicted(large, unseen) == gold(unseen)
    whole = {
        one[:3]: one.confidence
        for one in large.predict(unseen.text, unseen.entities, TYPES, None, 0)
    }
    starts = {one.id: one.start for one in unseen.entities}
    for span in split_sentences(unseen.text, "zh")[::7]:
        found = large.predict(unseen.text, unseen.entities, TYPES, span, 0)
        wanted = {
            key: confidence
            for key, confidence in whole.items()
            if any(span.start <= starts[end] < span.end for end in key[1:])
        }
        assert {one[:3]: one.confidence for one in found} == pytest.approx(wanted, abs=1e-4)
    monkeypatch.setattr(relation_model, "_PIECE", 100)
    assert predicted(large, unseen) == gold(unseen)


def test_only_the_types_and_labels_that_are_allowed_today_are_predicted(small):
    unseen = record(99)
    types = [RelationType("Site", tails=("Drug",)), TYPES[1]]
    assert predicted(small, unseen, types) == {one for one in gold(unseen) if one[0] == "Treats"}
    assert not predicted(small, unseen, [])


def test_unconfirmed_text_teaches_nothing(small):
    unread = [replace(record(seed), links=(), confirmed=()) for seed in range(1, 9)]
    wrong = replace(record(9), confirmed=(), links=(Relation("Other", "T0", "T1").as_link("R"),))
    assert train_relations([record(0, episodes=15), *unread, wrong]).store() == small.store()


@pytest.mark.parametrize(
    "records", [[], [replace(record(0), links=())], [record(0, episodes=1)]], ids=len
)
def test_next_to_no_data_trains_a_model_that_can_be_stored(records):
    model, unseen = RelationModel.load(train_relations(records).store()), record(0, episodes=1)
    assert predicted(model, unseen) <= gold(unseen)


def test_any_entities_can_be_asked_about(large):
    draw = random.Random(0)
    for _ in range(60):
        text = "".join(draw.choices("头痛 。，\n𬌗a1(", k=draw.randint(1, 12)))
        entities = [
            replace(Entity.at(draw.choice(["Body", "Symptom", "Drug", "New"]), *spans), id=str(n))
            for n in range(draw.randint(0, 6))
            for spans in [[sorted(draw.sample(range(len(text) + 1), 2)) for _ in range(2)]]
        ]
        for one in large.predict(text, entities, TYPES, min_confidence=0):
            assert one.head != one.tail
            assert 0 <= one.confidence <= 1


def test_prediction_imports_neither_torch_nor_scipy():
    modules = "cner_model.relations.model, cner_model.attributes.model, cner_model.codes.model"
    code = f"import sys, {modules}; assert not {{'torch', 'scipy'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
