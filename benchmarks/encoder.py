"""Score `default` with and without the installed encoder, from several amounts of labelled text.

python -m benchmarks.encoder CORPUS/train CORPUS/test --sentences 50 150 600

The samples are those of `cner compare --sentences`. One training gives both scores, because the
strong model contains the fast one. `--cache` keeps the encoder's states in a file between runs.
"""

import argparse
import random
import sqlite3
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from app.experiments.corpora import read_corpora
from app.formats import ReadOptions
from cner_model.catalogue import train_tagger
from cner_model.encoders.installed import installed_encoder
from cner_model.tagger import TrainConfig, TrainData
from cner_model.text import no_progress
from cner_model.text.scoring import Scores


class FileCache:
    """A `StateCache` in an SQLite file."""

    def __init__(self, path):
        self._database = sqlite3.connect(path, timeout=60)
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS states (encoder, text, states, PRIMARY KEY (encoder, text))"
        )

    def read(self, encoder, texts):
        query = "SELECT text, states FROM states WHERE encoder = ? AND text = ?"
        return dict(row for text in texts for row in self._database.execute(query, (encoder, text)))

    def write(self, encoder, states):
        with self._database:
            rows = ((encoder, *pair) for pair in states.items())
            self._database.executemany("INSERT OR REPLACE INTO states VALUES (?, ?, ?)", rows)


def f1_scores(corpora, tagger):
    """Return the strict F1 of all entities, and of the discontiguous ones."""
    scores = Scores()
    for pair in corpora.gold_and_predicted(tagger):
        scores.add(*pair)
    return 100 * scores.strict.overall.f1, 100 * scores.strict.discontiguous.f1


def show(title, figures):
    print(
        "{}: without {:.2f} (discontiguous {:.2f}), with {:.2f} ({:.2f}), {:.0f} s of CPU".format(
            title, *figures
        ),
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--unlabelled", type=Path, nargs="*", default=[])
    parser.add_argument("--language", default="zh")
    parser.add_argument("--sentences", type=int, nargs="*", default=[0], help="0 means all.")
    parser.add_argument("--seeds", type=int, nargs="*", default=[0, 1, 2])
    parser.add_argument("--test-part", type=int, default=1, help="Score one record in this many.")
    parser.add_argument("--cache", default=":memory:")
    options = parser.parse_args()
    if not installed_encoder(options.language):
        raise SystemExit(f"Run `cner encoder install --language {options.language}` first.")
    reading = ReadOptions(options.language)
    corpora = read_corpora(options.train, options.test, options.unlabelled, reading, no_progress)
    part = random.Random(0).sample(list(corpora.test), len(corpora.test) // options.test_part)
    corpora = replace(corpora, test=part)
    passages = corpora.passages()
    data = TrainData(passages, (), corpora.pretraining_text(), states=FileCache(options.cache))
    for count in options.sentences:
        runs = []
        for seed in options.seeds:
            sample = random.Random(seed).sample(passages, count) if count else passages
            began = time.process_time()
            config = TrainConfig(options.language, seed=seed)
            tagger = train_tagger(config, replace(data, train=sample))
            seconds = time.process_time() - began
            runs.append((*f1_scores(corpora, tagger.fast()), *f1_scores(corpora, tagger), seconds))
            show(f"{len(sample)} sentences, seed {seed}", runs[-1])
        show(f"{len(sample)} sentences, mean", map(fmean, zip(*runs, strict=True)))


if __name__ == "__main__":
    main()
