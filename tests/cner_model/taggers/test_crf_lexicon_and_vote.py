import json
import math
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pycrfsuite
import pytest

from cner_model.catalogue import load_tagger, train_tagger
from cner_model.crf.lattice import Lattice, Transitions
from cner_model.pretraining import Vectors
from cner_model.tagger import Prediction, TrainConfig, TrainData
from cner_model.taggers.feature_crf import clusters, fitting, likelihood
from cner_model.taggers.vote import majority
from cner_model.text import Cancelled, CnerError, Entity, Passage, no_progress
from cner_model.text.term_matcher import TermMatcher, term_key
from cner_model.text.tokens import tokenize

CRF = TrainConfig(model="crf", settings={"clusters": "0"})
LEXICON = TrainConfig(model="lexicon")


def passage(marked, label="Symptom"):
    """Brackets mark the entities."""
    spans = [
        (match.start() - 2 * number, match.end() - 2 * number - 2)
        for number, match in enumerate(re.finditer(r"\[.+?\]", marked))
    ]
    return Passage(re.sub(r"[][]", "", marked), tuple(Entity.at(label, span) for span in spans))


def surfaces(tagger, text):
    return [entity.surface(text) for entity in tagger.tag([Passage(text)])[0].entities]


def skin(first, second):
    shared = Entity.at("Symptom", (0, 4)), Entity.at("Symptom", (0, 2), (5, 7))
    return Passage(f"皮肤{first}、{second}。", shared)


SYMPTOMS = ["头痛", "咳嗽", "发热", "胸闷", "恶心", "腹泻"]
SIGNS = ["粗糙", "苍白", "黄染", "干燥"]
TRAIN = [
    *(passage(frame.format(one)) for one in SYMPTOMS for frame in ("患者[{}]三天。", "无[{}]。")),
    *(skin(first, second) for first in SIGNS for second in SIGNS[:3] if first != second),
    passage("今日查房。"),
]


@pytest.mark.parametrize("scheme", ["multi-label", "biohd1234"])
def test_the_crf_finds_unseen_terms_and_discontiguous_entities(scheme):
    tagger = train_tagger(replace(CRF, scheme=scheme), TrainData(TRAIN))
    assert surfaces(tagger, "患者乏力三天。") == ["乏力"]
    assert surfaces(tagger, "皮肤苍白、干燥。") == ["皮肤苍白", "皮肤…干燥"]


def test_the_crf_works_on_words():
    train = [passage(f"Tiene [{word}] hoy.") for word in ("fiebre", "tos", "dolor agudo", "asma")]
    tagger = train_tagger(replace(CRF, language="es"), TrainData(train))
    assert surfaces(tagger, "Tiene  náuseas hoy.") == ["náuseas"]


def test_the_dictionary_tells_the_crf_which_unseen_words_are_terms():
    words = [chr(0x5000 + 2 * number) + chr(0x5001 + 2 * number) for number in range(24)]
    terms, others = words[::2], words[1::2]
    train = [passage(f"有[{one}]。") for one in terms[1:]] + [
        passage(f"有{one}。") for one in others[1:]
    ]
    tagger = train_tagger(CRF, TrainData(train, dictionary=dict.fromkeys(terms, "Symptom")))
    assert surfaces(tagger, f"有{terms[0]}。") == [terms[0]]
    assert surfaces(tagger, f"有{others[0]}。") == []


@pytest.mark.parametrize("config", [CRF, LEXICON])
def test_a_batch_equals_single_sentences_and_a_stored_model(config):
    tagger = train_tagger(config, TrainData(TRAIN))
    passages = [Passage(text) for text in ("无咳嗽", "", " ", "𬌗面😷发热、头痛三天，皮肤黄染。")]
    stored = tagger.store()
    described = json.dumps(stored.description, ensure_ascii=False)
    loaded = load_tagger(replace(stored, description=json.loads(described)))
    assert "咳嗽" not in described
    for one, prediction in zip(passages, tagger.tag(passages), strict=True):
        (alone,) = loaded.tag([one])
        assert alone.entities == prediction.entities
        assert alone.entropy == pytest.approx(prediction.entropy, abs=1e-5)
        assert len(alone.entropy) == len(one.text)


@pytest.mark.parametrize("config", [CRF, LEXICON])
@pytest.mark.parametrize(("marked", "expected"), [("今日查房。", []), ("[咳嗽]", ["咳嗽"])])
def test_one_sentence_is_enough(config, marked, expected):
    only = passage(marked)
    assert surfaces(train_tagger(config, TrainData([only])), only.text) == expected


@pytest.mark.parametrize("l1", [0, 0.3])
def test_the_weights_and_marginals_are_crfsuites(l1, tmp_path, monkeypatch):
    monkeypatch.setattr(likelihood, "_CELLS_IN_BLOCK", 100)
    random = np.random.default_rng(0)
    hashes = random.integers(1, [[5], [30], [200]], (3, 90)).astype(np.uint64)
    edges = list(pairwise([0, 1, 3, 12, 20, 27, 28, 50, 55, 70, 90]))
    gold = ((hashes[0] + (hashes[1] > 20)) % 4).tolist()
    settings = fitting.CrfSettings(l1=l1, iterations=300)
    weights = fitting.fit(hashes, [gold[a:b] for a, b in edges], 4, settings, no_progress)

    trainer = pycrfsuite.Trainer(verbose=False)
    trainer.set_params({"c1": l1, "c2": settings.l2, "feature.possible_transitions": True})
    for start, end in edges:
        trainer.append(hashes.T[start:end].astype(str).tolist(), list(map(str, gold[start:end])))
    monkeypatch.chdir(tmp_path)
    trainer.train("weights")
    original = pycrfsuite.Tagger()
    original.open("weights")
    for (previous, tag), weight in original.info().transitions.items():
        assert weights.transitions[int(previous), int(tag)] == pytest.approx(weight, abs=0.02)
    assert np.count_nonzero(weights.states) == pytest.approx(
        len(original.info().state_features), abs=2
    )
    unseen = random.integers(1, 40, (3, 7)).astype(np.uint64)
    transitions = Transitions(np.zeros(4), weights.transitions, np.zeros(4))
    lattice = Lattice(weights.emissions(unseen)[:, None], np.array([7]), transitions)
    original.set(unseen.T.astype(str).tolist())
    expected = [[original.marginal(str(tag), step) for tag in range(4)] for step in range(7)]
    assert lattice.posterior().marginals[:, 0] == pytest.approx(np.array(expected), abs=0.01)


def test_a_crf_learns_two_hundred_labels():
    words = [chr(0x5000 + 2 * number) + chr(0x5001 + 2 * number) for number in range(200)]
    train = [passage(f"有[{word}]。", f"L{number}") for number, word in enumerate(words)]
    tagger = train_tagger(
        replace(CRF, settings={"clusters": "0", "iterations": "15"}), TrainData(train)
    )
    assert [one.entities for one in tagger.tag(train[::20])] == [
        one.entities for one in train[::20]
    ]


def test_the_crf_can_be_cancelled_between_iterations():
    steps = []

    def cancel_late(stage, done, total):
        steps.append(done)
        if done == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        train_tagger(CRF, TrainData(TRAIN), None, cancel_late)
    assert steps[-3:] == [1, 2, 3]


@pytest.mark.parametrize("model", ["crf", "lexicon"])
def test_an_unknown_setting_is_refused(model):
    with pytest.raises(CnerError, match="no setting “epochs”"):
        train_tagger(TrainConfig(model=model, settings={"epochs": "3"}), TrainData(TRAIN))


def test_near_vectors_share_a_cluster(monkeypatch):
    table = np.array([[1, 0], [0.9, 0.3], [-1, 1], [-2, 1.5], [3, 0.1]], np.float16)
    monkeypatch.setattr(clusters, "pretrain_vectors", lambda *_: Vectors(list("痛疼肝肺痒"), table))
    found = clusters.embedding_clusters(TrainData([]), "zh", 2, no_progress)
    assert found["痛"] == found["疼"] == found["痒"] != found["肝"] == found["肺"]


def test_the_lexicon_takes_the_longest_term_and_drops_one_that_is_mostly_wrong():
    train = [passage(one) for one in ("[心]界不大", "[心悸]", "中心", "关心", "[头]部", "无[心悸]")]
    tagger = train_tagger(LEXICON, TrainData(train, dictionary={"头孢": "Medication"}))
    (prediction,) = tagger.tag([Passage("心悸，小心头孢")])
    assert prediction.entities == (Entity.at("Symptom", (0, 2)), Entity.at("Medication", (5, 7)))
    assert [entity.confidence for entity in prediction.entities] == [3 / 4, 2 / 3]
    assert prediction.log_probability == pytest.approx(math.log(3 / 4 * 3 / 5 * 2 / 3))
    assert prediction.entropy[4] > prediction.entropy[0] > prediction.entropy[2] == 0


def test_terms_match_whole_words_in_any_case_and_spacing():
    terms = TermMatcher(
        {term_key(term, "es"): "S" for term in ("tos", "Dolor de cabeza", "dolor")}, "es"
    )
    text = "İ datos: DOLOR  de cabeza tos, dolor de cabezal"
    found = terms.find(text, tokenize(text, "es"))
    assert found == [("dolor de cabeza", 3, 6), ("tos", 6, 7), ("dolor", 8, 9)]


def test_the_vote_keeps_the_majority_with_its_mean_confidence():
    def says(entropy, *votes):
        entities = (replace(Entity.at("S", span), confidence=sure) for span, sure in votes)
        return Prediction(tuple(entities), [entropy] * 3, -entropy)

    result = majority([says(0, ((0, 2), 0.9)), says(1, ((0, 3), 1)), says(2, ((0, 2), 0.5))])
    assert result == Prediction((Entity.at("S", (0, 2)),), [1, 1, 1], -1)
    assert result.entities[0].confidence == pytest.approx(0.7)


def test_a_vote_trains_its_three_models_and_is_stored_whole():
    config = TrainConfig(model="vote", settings={"epochs": "1", "full": "paper", "clusters": "0"})
    tagger = train_tagger(config, TrainData(TRAIN))
    stored = tagger.store()
    voters = [voter["model"] for voter in stored.description["voters"]]
    assert voters == ["lstm-crf", "paper", "crf"]
    ours, theirs = (one.tag(TRAIN[:1])[0] for one in (tagger, load_tagger(stored)))
    assert ours.entities == theirs.entities
    assert ours.entropy == pytest.approx(theirs.entropy, abs=1e-2)
