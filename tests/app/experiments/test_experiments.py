import csv
import json
import random
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from app.experiments import compare, replay
from app.experiments.corpora import Corpora
from app.experiments.curves import mean_curves, summary
from app.experiments.effort import correction_actions
from app.experiments.simulate import SimulationPoint
from app.formats import WriteOptions, write_corpus
from cner_model.active_learning import STRATEGIES
from cner_model.catalogue import train_tagger
from cner_model.tagger import TrainConfig, TrainData
from cner_model.taggers.lexicon import LexiconTagger
from cner_model.text import Entity, Fragment, Label, no_progress
from tests.samples import labelled

SIGNS = ["粗糙", "苍白", "黄染", "干燥", "瘙痒", "潮红"]
LABELS = [Label("Symptom", "Symptom"), Label("Test", "Test")]


def records(count, **fields):
    draws = random.Random(count)
    return [
        labelled(
            f"{count}-{number}",
            "皮肤{}、{}。查血常规第{}次。今日查房。".format(*draws.sample(SIGNS, 2), number),
            ("Symptom", (0, 4)),
            ("Symptom", (0, 2), (5, 7)),
            ("Test", (9, 12)),
            **fields,
        )
        for number in range(count)
    ]


def written(path, some):
    write_corpus(some, LABELS, path, WriteOptions("jsonl"))
    return path


@pytest.fixture
def corpus(tmp_path):
    train, test = tmp_path / "train.jsonl", tmp_path / "test.jsonl"
    return written(train, records(60)), "--test", written(test, records(8))


def test_compare_scores_every_model_scheme_and_seed(cner, corpus):
    options = "--model crf --model lexicon --scheme bio --scheme multi-label --seed 1 --seed 2"
    result = cner("compare", *corpus, *options.split(), "--set", "crf:clusters=0", "--json")
    runs = {(run["model"], run["scheme"], run["seed"]): run for run in json.loads(result.out)}
    assert len(runs) == 8
    layered, flat = runs["crf", "multi-label", 1], runs["crf", "bio", 2]
    assert (layered["strict"]["f1"], layered["strict"]["gold"], layered["lost"]) == (1, 24, 0)
    assert (flat["strict"]["discontiguous"]["recall"], flat["lost"]) == (0, 60)


def test_compare_prints_the_papers_tables(cner, corpus):
    out = cner("compare", *corpus, "--model", "lexicon", "--metric", "ehealthkd").out
    rows = [[cell.strip() for cell in line.split("|")[3:-1]] for line in out.splitlines()]
    assert ["100.00", "66.67", "80.00"] * 2 in rows
    assert ["Symptom", "Test"] in rows
    assert ["100.00"] * 3 + ["0.00"] * 3 in rows
    assert "eHealth-KD" in out


def test_compare_pretrains_once_and_times_it_separately():
    corpora = Corpora("zh", records(6), records(2))
    configs = [TrainConfig(model="crf", seed=seed) for seed in (0, 1)]
    first, second = compare.compare(corpora, configs, 10, no_progress)
    assert first.pretraining_seconds > 0 == second.pretraining_seconds


def test_a_vote_reuses_the_models_that_were_compared(monkeypatch):
    trained = []

    def train(config, train_data, *_):
        trained.append((config.model, len(train_data.train)))
        return train_tagger(TrainConfig(model="lexicon"), train_data)

    monkeypatch.setattr(compare, "train_tagger", train)
    configs = [TrainConfig(model=name) for name in ("crf", "vote", "default")]
    assert (
        len(list(compare.compare(Corpora("zh", records(6), records(2)), configs, 7, no_progress)))
        == 3
    )
    assert trained == [("crf", 7), ("lstm-crf", 7), ("default", 7)]


def test_a_corpus_with_its_own_splits_can_be_both_train_and_test(cner, tmp_path):
    partly = replace(records(1, split="test")[0], confirmed=(Fragment(0, 8),))
    both = written(tmp_path / "all.jsonl", [*records(5), *records(3, split="dev"), partly])
    options = "--model", "lexicon", "--scheme", "bio", "--json"
    (run,) = json.loads(cner("compare", both, "--test", both, *options).out)
    assert (run["lost"], run["strict"]["gold"], list(run["strict"]["labels"])) == (
        5,
        2,
        ["Symptom"],
    )


@pytest.mark.parametrize(
    ("command", "options", "status", "words"),
    [
        ("compare", "--model lexicon --model bert", 1, "no model “bert”"),
        ("compare", "--model lexicon --model crf --set crf:depth=3", 1, "no setting “depth”"),
        ("compare", "--model crf --set paper:epochs=3", 2, "MODEL:KEY=VALUE"),
        ("simulate", "--strategy margin", 1, "no strategy “margin”"),
        ("simulate", "--budget nan", 2, "percentage"),
        ("simulate", "--out train.jsonl", 1, "train.jsonl cannot be written"),
    ],
)
def test_mistakes_are_refused_before_training(
    cner, corpus, monkeypatch, command, options, status, words
):
    monkeypatch.chdir(folder := corpus[0].parent)
    result = cner(command, *corpus, *options.split())
    assert (result.status, words in result.err, "seed 0" in result.err) == (status, True, False)
    assert len(list(folder.iterdir())) == 2


def test_an_unlabelled_corpus_is_refused(cner, corpus, tmp_path):
    (text := tmp_path / "note.txt").write_text("今日查房。", encoding="utf-8")
    result = cner("compare", corpus[0], "--test", text)
    assert (result.status, "note.txt holds no confirmed entities" in result.err) == (1, True)


def test_simulate_writes_a_table_and_a_plot(cner, corpus, tmp_path):
    options = "--model crf --set clusters=0 --budget 100 --budget 2 --seed 0 --seed 1 --json"
    result = json.loads(cner("simulate", *corpus, *options.split(), "--out", tmp_path / "o").out)
    with (tmp_path / "o" / "simulation.csv").open() as table:
        rows = list(csv.DictReader(table))
    assert rows == [{name: str(value) for name, value in one.items()} for one in result["points"]]
    total = sum(len(record.text) for record in records(60))
    for early, late in zip(result["points"][::2], result["points"][1::2], strict=True):
        assert 0.02 * total <= early["characters"] < 0.02 * total + 12
        assert 0 < early["actions"] <= late["actions"]
        assert late["characters"] < total
        assert early["f1"] <= late["f1"] == result["full_f1"] == 1
    assert "default - random" in (tmp_path / "o" / "simulation.md").read_text(encoding="utf-8")
    plot = ElementTree.parse(tmp_path / "o" / "simulation.svg").getroot()
    assert {"Characters read", "Correction actions", "default", "random", "full training"} < {
        text.text for text in plot.findall(".//{*}text")
    }


def replay_of(count, strategy="default"):
    pools = replay.split_pools(Corpora("zh", records(count), []), 0)
    return pools, replay.Replay(
        pools, STRATEGIES[strategy], TrainConfig(model="lexicon"), TrainData(()), no_progress
    )


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_replay_mixes_in_dev_and_trains_on_each_other_text_once(strategy):
    pools, project = replay_of(100, strategy)
    project.label_until(600, retrain_between=True)
    assert len(project.dev) == int(0.08 * (len(project.train) + len(project.dev))) > 0
    project.label_until(10**6, retrain_between=True)
    assert project.dev == pools.dev
    assert sorted(one.text for one in project.train) == sorted({one.text for one in pools.train})
    numbered = {one.passage.text for one in pools.dev if "第" in one.passage.text}
    assert numbered
    assert not numbered & {*pools.pretraining, *(one.text for one in project.train)}


def test_a_replay_keeps_its_model_when_the_new_one_is_clearly_worse(monkeypatch):
    _, project = replay_of(400)
    project.label_until(4000, retrain_between=False)
    good = project.tagger
    monkeypatch.setattr(replay, "train_tagger", lambda *_: LexiconTagger("zh", {}))
    project.label_until(10**6, retrain_between=False)
    assert project.tagger is good


@pytest.mark.parametrize(
    ("suggested", "actions"),
    [
        ([("S", (0, 2)), ("S", (3, 5))], 0),
        ([], 2),
        ([("T", (0, 2)), ("S", (3, 4))], 2),
        ([("S", (0, 5))], 2),
        ([("S", (0, 2)), ("T", (3, 4)), ("S", (5, 7))], 3),
    ],
)
def test_each_correction_is_one_action(suggested, actions):
    gold = [Entity.at("S", (0, 2)), Entity.at("S", (3, 5))]
    shown = [Entity.at(*entity) for entity in suggested]
    assert correction_actions("头痛、咳嗽三天", gold, shown) == actions


def test_the_summary_pairs_seeds_and_interpolates():
    scores = {"default": [(0.7, 0.9), (0.8, 0.9)], "random": [(0.6, 0.8), (0.6, 0.8)]}
    points = [
        SimulationPoint(
            strategy, seed, budget, 0, 0, budget * (15 if strategy == "default" else 10), f1
        )
        for strategy, seeds in scores.items()
        for seed, curve in enumerate(seeds)
        for budget, f1 in zip((10, 40), curve, strict=True)
    ]
    text = " ".join(summary(mean_curves(points), 0.9).split())
    assert "| default - random | +15.00 ± 5.00 | +10.00 ± 0.00 |" in text
    assert "| 80.00: random at 40% | default | 20.0% | 50% | 300 | 25% |" in text
    assert "| 80.00: random at 40% | random | 40.0% | | 400 | |" in text
    assert "| 88.50: 1.5 below full training (90.00) | default | 37.0% | | 555 | |" in text
    assert "(90.00) | random | over 40% | | over 400 | |" in text
    early = " ".join(summary(mean_curves(points), 0.715).split())
    assert "| default | 10.0% or less | 60% or more | 150 or less | 40% or more |" in early


def test_simulate_trains_the_model_of_a_new_project(cner, corpus, tmp_path, monkeypatch):
    configs = set()

    def train(config, train_data, *_):
        configs.add((config.model, config.scheme))
        return train_tagger(TrainConfig(model="lexicon"), train_data)

    monkeypatch.setattr(replay, "train_tagger", train)
    cner("simulate", *corpus, "--budget", "5", "--skip-full", "--out", tmp_path / "o")
    assert configs == {(TrainConfig().model, TrainConfig().scheme)}
