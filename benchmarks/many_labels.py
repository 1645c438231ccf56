"""Time training on the same sentences with 20 labels and with 200.

python -m benchmarks.many_labels CORPUS/train

Each distinct term of the corpus is given one of the labels in turn, so every label is in use and
can be learnt. Times are CPU seconds, with pretraining and without imports.
"""

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path

from app.formats import ReadOptions, read_corpus
from cner_model.catalogue import train_tagger
from cner_model.tagger import TrainConfig, TrainData
from cner_model.taggers.neural.settings import without_encoder
from cner_model.text.passages import confirmed_passages


def with_labels(passages, count):
    numbers = {}

    def relabelled(entity, text):
        number = numbers.setdefault(entity.surface(text), len(numbers))
        return replace(entity, label=f"Label{number % count}")

    return [
        replace(passage, entities=tuple(relabelled(one, passage.text) for one in passage.entities))
        for passage in passages
    ]


def training_seconds(config, passages):
    began = time.process_time()
    train_tagger(config, TrainData(passages))
    return time.process_time() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", default="zh")
    parser.add_argument("--model", action="append")
    parser.add_argument("--sentences", type=int, default=300)
    parser.add_argument("--labels", type=int, default=200)
    options = parser.parse_args()
    corpus = read_corpus([options.corpus], ReadOptions(options.language, empty_ann="confirmed"))
    distinct = dict.fromkeys(
        one for record in corpus.records for one in confirmed_passages(record, options.language)
    )
    passages = random.Random(0).sample(list(distinct), options.sentences)
    print(f"{len(passages)} sentences, {sum(len(one.text) for one in passages):,} characters")
    for model in options.model or ["crf", "default"]:
        config = without_encoder(TrainConfig(options.language, model))
        training_seconds(config, passages[:2])
        counts = options.labels // 10, options.labels
        few, many = (training_seconds(config, with_labels(passages, count)) for count in counts)
        print(
            f"{model}: {few:.1f} s with {counts[0]} labels and {many:.1f} s with {counts[1]}, "
            f"{many / few:.1f} times as long",
            flush=True,
        )


if __name__ == "__main__":
    main()
