import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

from cner_model.catalogue import MODELS, load_tagger, train_tagger
from cner_model.tagger import StoredModel, TrainConfig, TrainData
from cner_model.taggers.neural import context
from cner_model.taggers.neural.augment import TermSwapper
from cner_model.taggers.neural.dataset import Dataset
from cner_model.taggers.neural.epochs import plan_epochs
from cner_model.taggers.neural.settings import network_settings
from cner_model.text import Cancelled, CnerError, Entity, Passage, no_progress

NETWORKS = [name for name, model in MODELS.items() if "neural" in model.settings_module]
QUICK = {"epochs": "1"}


def examined(part, first, second):
    text = f"查体{part}{first}、{second}。"
    entities = Entity.at("Symptom", (2, 6)), Entity.at("Symptom", (2, 4), (7, 9))
    return Passage(text, entities)


CHINESE = [
    examined(part, first, second)
    for part in ("皮肤", "巩膜", "口唇")
    for first, second in (("粗糙", "苍白"), ("黄染", "充血"), ("苍白", "水肿"))
] + [Passage("今日查房。")]
SPANISH = [
    Passage(
        f"Tiene dolor {first} y {second}.",
        (Entity.at("Concept", (6, 20)), Entity.at("Concept", (6, 11), (23, 31))),
    )
    for first in ("torácico", "cervical", "muscular")
    for second in ("lumbares", "escrotal")
] + [Passage("Sin cambios.")]
DRUGS = [
    Passage(f"给予{drug}治疗。", (Entity.at("Medication", (2, 5)),))
    for drug in ("青霉素", "胰岛素", "布洛芬", "地高辛")
]
CACHE = {}


def trained(passages=CHINESE, previous=None, progress=no_progress, **config):
    train_data = TrainData(passages, cache=CACHE if passages[0] is CHINESE[0] else {})
    return train_tagger(TrainConfig(**config), train_data, previous, progress)


def entities(tagger, passages):
    return [prediction.entities for prediction in tagger.tag(passages)]


def same_weights(first, second):
    pairs = zip(first.network.parameters(), second.network.parameters(), strict=True)
    return all(one.shape == other.shape and torch.equal(one, other) for one, other in pairs)


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="module")
def default():
    return trained()


@pytest.mark.parametrize(
    ("passages", "config"),
    [
        (CHINESE, {"settings": {"crf_weight": "0"}}),
        (CHINESE, {"model": "paper", "scheme": "biohd1234", "settings": {"epochs": "70"}}),
        (SPANISH, {"language": "es"}),
        (SPANISH, {"language": "es", "model": "rnn-ick"}),
    ],
)
def test_learns_discontiguous_entities(passages, config):
    assert entities(trained(passages, **config), passages) == [one.entities for one in passages]


@pytest.mark.parametrize(
    ("passages", "config", "scheme"),
    [
        (CHINESE, {}, "segments"),
        (DRUGS, {}, "multi-label"),
        (CHINESE, {"settings": QUICK | {"joiner": "no"}}, "multi-label"),
        (CHINESE, {"scheme": "biohd1234"}, "biohd1234"),
        (CHINESE, {"model": "paper"}, "multi-label"),
    ],
)
def test_only_default_has_a_joiner_and_only_for_discontiguous_entities(passages, config, scheme):
    tagger = trained(passages, **{"settings": QUICK} | config)
    assert (tagger.network.tagset.scheme.name, bool(tagger.joiner)) == (
        scheme,
        scheme == "segments",
    )


@pytest.mark.parametrize("model", NETWORKS)
def test_a_stored_model_tags_exactly_as_before(model):
    tagger = trained(model=model, settings=QUICK)
    stored = tagger.store()
    loaded = load_tagger(StoredModel(json.loads(json.dumps(stored.description)), stored.weights))
    passages = [*CHINESE, Passage("𬌗面 ＣＴ 😷")]
    assert loaded.tag(passages) == tagger.tag(passages)
    assert "皮肤" not in json.dumps(stored.description, ensure_ascii=False)


@pytest.fixture
def with_context(monkeypatch):
    monkeypatch.setattr(context, "MIN_LABELLED_TOKENS", 90)
    monkeypatch.setattr(context, "MIN_CHARACTERS", 0)


def test_the_language_model_waits_for_enough_labels_and_then_stays_fixed(with_context):
    cache, stages = {}, set()

    def retrained(passages, previous):
        stages.clear()
        train_data = TrainData(
            passages, unlabelled=[one.text for one in CHINESE + DRUGS], cache=cache
        )
        return train_tagger(
            TrainConfig(), train_data, previous, lambda stage, *_: stages.add(str(stage))
        )

    early = retrained(CHINESE[:3], None)
    assert early.network.encoder.context is None
    first = retrained(CHINESE, early)
    assert "Pretraining the language model" in stages
    second = retrained(CHINESE + DRUGS, load_tagger(first.store()))
    assert "Pretraining the language model" not in stages
    assert second.history.vectors == first.history.vectors
    before, after = (one.network.encoder.context.lstm.parameters() for one in (first, second))
    assert all(map(torch.equal, before, after))
    assert entities(second, CHINESE + DRUGS) == [one.entities for one in CHINESE + DRUGS]
    assert load_tagger(second.store()).tag(DRUGS) == second.tag(DRUGS)


def test_unlikely_entities_are_left_out_but_their_entropy_is_kept():
    passages = [Passage("查体腹部压痛、红肿。"), CHINESE[0]]
    every, likely = (
        trained(
            settings={"epochs": "3", "least_confidence": least, "least_join_confidence": least}
        ).tag(passages)
        for least in ("0", "0.7")
    )
    assert every != likely
    for whole, cut in zip(every, likely, strict=True):
        assert cut.entities == tuple(one for one in whole.entities if one.confidence >= 0.7)
        assert cut.entropy == whole.entropy


def test_the_feature_crf_gets_less_weight_as_the_labels_grow(default):
    assert trained(CHINESE + DRUGS, settings=QUICK).blended_crf.weight < default.blended_crf.weight


@pytest.mark.usefixtures("with_context")
def test_a_sentence_is_tagged_the_same_alone_and_in_a_batch():
    default = trained()
    passages = [Passage("痛"), CHINESE[0], Passage("无" + CHINESE[4].text * 3)]
    for passage, batched in zip(passages, default.tag(passages), strict=True):
        [alone] = default.tag([passage])
        assert alone.entities == batched.entities
        assert alone.entropy == pytest.approx(batched.entropy, abs=1e-4)


def test_the_seed_decides_the_model_and_torchs_own_generator_is_left_alone():
    before = torch.get_rng_state()
    first, again, other = (trained(seed=seed, settings=QUICK) for seed in (-1, -1, 2))
    assert first.store() == again.store()
    assert not same_weights(first, other)
    assert torch.equal(torch.get_rng_state(), before)


def test_the_papers_peephole_and_sgd_learn():
    settings = {"peephole": "true", "optimizer": "sgd", "dropout": "0"}
    short, long = (trained(model="paper", settings=settings | {"epochs": n}) for n in ("1", "25"))
    assert "encoder.lstm.ahead.from_old_cell.weight" in long.network.state_dict()
    assert long.tag(CHINESE)[0].log_probability > short.tag(CHINESE)[0].log_probability


def test_a_retrain_learns_new_characters_and_labels_and_leaves_the_last_model_unchanged(default):
    stored = default.store()
    retrained = trained(CHINESE + DRUGS, previous=default)
    assert entities(retrained, CHINESE + DRUGS) == [one.entities for one in CHINESE + DRUGS]
    assert default.store() == stored


def test_a_retrain_starts_from_the_last_weights_whatever_tags_came_and_went():
    still = {"epochs": "1", "learning_rate": "0.000001", "pretrain": "no", "crf_weight": "0"}
    first = trained([*CHINESE, DRUGS[0]], settings=still)
    body = Passage("左膝", (Entity.at("Body", (0, 2)),))
    second = trained([*CHINESE, body], load_tagger(first.store()), settings=still)
    assert "B-Medication" not in second.network.tagset.tags

    def scores(tagger):
        tags = [tagger.network.tagset.index[tag] for tag in ("O", "FI-Symptom|I-Symptom")]
        sentence = Dataset.from_passages(CHINESE, TrainConfig(), 99).examples[0].sentence
        transitions = tagger.network.crf.as_transitions().between[np.ix_(tags, tags)]
        return np.vstack([tagger.emit([sentence])[:, 0, tags], transitions])

    assert scores(second) == pytest.approx(scores(first), abs=1e-3)


def test_a_retrain_on_the_same_sentences_changes_nothing(default):
    assert trained(previous=load_tagger(default.store())).store() == default.store()


@pytest.mark.parametrize(
    "config",
    [
        {"seed": 1},
        {"scheme": "bio"},
        {"model": "paper"},
        {"settings": QUICK | {"warm_start": "no"}},
    ],
)
def test_another_configuration_trains_from_scratch(config):
    previous, config = trained(CHINESE[:-1], settings=QUICK), {"settings": QUICK} | config
    assert same_weights(trained(previous=previous, **config), trained(**config))


@pytest.mark.parametrize("language", ["zh", "es"])
@pytest.mark.parametrize("passages", [[Passage("好")], [Passage(" "), Passage("今日 查房。")]])
def test_trains_on_almost_nothing(passages, language):
    tagger = load_tagger(trained(passages, language=language, settings=QUICK).store())
    assert entities(tagger, [Passage("皮肤粗糙"), Passage("")]) == [(), ()]


def test_a_very_long_passage_is_learnt_and_tagged_in_chunks(default):
    one = CHINESE[0]
    repeated = [entity.shifted(at * len(one.text)) for at in range(300) for entity in one.entities]
    long = Passage(one.text * 300, tuple(repeated))
    examples = Dataset.from_passages([long], TrainConfig(), 35).examples
    assert max(len(example.sentence.tokens) for example in examples) <= 35
    assert sum(len(example.entities) * example.repeats for example in examples) == 600
    [prediction] = default.tag([long])
    assert len(prediction.entropy) == len(long.text)
    assert prediction.entities[-1].start > len(long.text) - 400


def test_swapping_moves_every_entity_with_its_text():
    examples = Dataset.from_passages(CHINESE + DRUGS, TrainConfig(), 99).examples
    terms = [Passage("左肺无咳", (Entity.at("Symptom", (0, 2), (3, 4)),))]
    terms.append(Passage("腹部无反跳痛", (Entity.at("Symptom", (0, 2), (3, 6)),)))
    terms.append(Passage("无咳，用药", (Entity.at("Medication", (4, 5)),)))
    examples += Dataset.from_passages(terms, TrainConfig(), 99).examples
    swapper, random = TermSwapper(examples, "zh"), np.random.default_rng(0)
    swapped = [swapper.swapped(examples[-3], random) for _ in range(60)]
    surfaces = {one.entities[0].surface(one.sentence.text) for one in swapped}
    assert {"左肺…反跳痛", "腹部…咳"} <= surfaces
    assert all(
        one.entities[0].surface(one.sentence.text, "无") == one.sentence.text for one in swapped
    )


def test_the_work_is_bounded_however_much_is_labelled():
    settings, random = network_settings(TrainConfig()), np.random.default_rng(0)
    lengths = np.full(30_000, 30)
    fresh = plan_epochs(lengths, lengths > 0, settings, random)
    assert sum(lengths[epoch].sum() for epoch in fresh) < 1.3 * settings.token_budget
    retrain = plan_epochs(lengths, np.arange(30_000) < 50, settings, random)
    assert all(set(range(50)) < set(epoch) for epoch in retrain)
    assert sum(lengths[epoch].sum() for epoch in retrain) < 100_000


def test_training_can_be_cancelled():
    def cancel(stage, done, total):
        if str(stage) == "Training the network" and done:
            raise Cancelled

    with pytest.raises(Cancelled):
        trained(progress=cancel)


def test_a_diverged_run_is_refused():
    wild = {"optimizer": "sgd", "learning_rate": "10", "weight_decay": "1", "epochs": "200"}
    with pytest.raises(CnerError, match="diverged"):
        trained(model="lstm-crf", settings=wild)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"model": "bert"}, "no model “bert”.*default, paper"),
        ({"scheme": "iob"}, "no scheme “iob”.*multi-label"),
        ({"settings": {"epoch": "3"}}, "no setting “epoch”.*epochs"),
        ({"settings": {"epochs": "2.5"}}, "a whole number from 1 to"),
        ({"settings": {"dropout": "nan"}}, "a number from 0 to 0.95"),
        ({"settings": {"peephole": "maybe"}}, "true, false"),
        ({"settings": {"optimizer": "lion"}}, "adamw, sgd"),
        ({"passages": [Passage(" ")]}, "nothing to train on"),
    ],
)
def test_a_wrong_configuration_is_refused_with_the_remedy(config, message):
    with pytest.raises(CnerError, match=message):
        trained(**config)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "newer"),
        ({"model": "future"}, "cannot load “future” models"),
        ({"tags": ["O"]}, "damaged"),
        ({"settings": None}, "damaged"),
        ({"sha256": ""}, "damaged"),
    ],
)
def test_a_damaged_description_is_refused(default, change, message):
    stored = default.store()
    with pytest.raises(CnerError, match=message):
        load_tagger(replace(stored, description=stored.description | change))


def test_damaged_weights_are_refused(default):
    stored = default.store()
    for weights in (stored.weights[:-9], stored.weights[:-9] + b"different"):
        with pytest.raises(CnerError, match="damaged"):
            load_tagger(replace(stored, weights=weights))


def test_the_catalogue_imports_no_torch():
    check = "import sys, cner_model.catalogue; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
@pytest.mark.parametrize(("passages", "language"), [(CHINESE, "zh"), (SPANISH, "es")])
@pytest.mark.usefixtures("with_context")
def test_a_model_trained_on_cuda_is_reproducible_and_also_runs_on_a_cpu(
    passages, language, monkeypatch
):
    config = {"language": language}
    tagger, again = trained(passages, **config), trained(passages, **config)
    assert tagger.network.device.type == "cuda"
    assert same_weights(tagger, again)
    retrained = trained(passages + DRUGS, tagger, **config)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    on_cpu = load_tagger(retrained.store())
    assert on_cpu.network.device.type == "cpu"
    assert entities(on_cpu, passages) == [one.entities for one in passages]
