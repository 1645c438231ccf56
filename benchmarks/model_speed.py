"""Time the `paper` network against a plain PyTorch version of it, on the same sentences.

python -m benchmarks.model_speed CORPUS/train
"""

import argparse
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from app.formats import ReadOptions, read_corpus
from benchmarks.plain_model import PlainModel
from cner_model.catalogue import train_tagger
from cner_model.tagger import TrainConfig, TrainData
from cner_model.taggers.neural.dataset import Dataset
from cner_model.taggers.neural.network import MAX_TOKENS
from cner_model.taggers.neural.tagger import NetworkTagger
from cner_model.taggers.neural.trainer import EncodedExample, Trainer
from cner_model.text import Passage
from cner_model.text.passages import confirmed_passages
from cner_model.text.radicals import RADICALS, radical

CONFIG = TrainConfig(model="paper", settings={"epochs": "2", "device": "cpu"})
BATCH = 32
RATE = 0.001


class PlainBaseline:
    """Trains and runs `PlainModel` in the usual way, with batches of a fixed size."""

    def __init__(self, passages: Sequence[Passage], paths: Sequence[Tensor], tags: int) -> None:
        characters = sorted({character for passage in passages for character in passage.text})
        self.numbers = {character: number for number, character in enumerate(characters, 1)}
        self.model = PlainModel(len(characters) + 1, RADICALS + 2, tags)
        self.optimizer = torch.optim.AdamW(self.model.parameters(), RATE)
        self.examples = [
            (*self.encode(passage), path) for passage, path in zip(passages, paths, strict=True)
        ]

    def encode(self, passage: Passage) -> tuple[Tensor, Tensor]:
        return (
            torch.tensor([self.numbers[character] for character in passage.text]),
            torch.tensor([radical(character) + 1 for character in passage.text]),
        )

    def train(self) -> None:
        self.model.train()
        random.shuffle(self.examples)
        for start in range(0, len(self.examples), BATCH):
            characters, radicals, tags = stacked(self.examples[start : start + BATCH])
            mask = characters > 0
            emissions = self.model(characters, radicals, mask)
            self.optimizer.zero_grad()
            (-self.model.crf(emissions, tags, mask, reduction="mean")).backward()
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), 5)
            self.optimizer.step()

    @torch.inference_mode()
    def decode(self, passages: Sequence[Passage]) -> None:
        self.model.eval()
        for start in range(0, len(passages), BATCH):
            characters, radicals = stacked(list(map(self.encode, passages[start : start + BATCH])))
            mask = characters > 0
            self.model.crf.decode(self.model(characters, radicals, mask), mask)


def stacked(rows: Sequence[Sequence[Tensor]]) -> list[Tensor]:
    return [pad_sequence(list(column), batch_first=True) for column in zip(*rows, strict=True)]


def seconds(work: Callable[[], object], clock: Callable[[], float], runs: int) -> float:
    """Return the shortest time that the work takes in `runs` runs."""
    spent = []
    for _ in range(runs):
        start = clock()
        work()
        spent.append(clock() - start)
    return min(spent)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="labelled Chinese records")
    parser.add_argument("--records", type=int, help="use a random sample of this size")
    parser.add_argument("--runs", type=int, default=2, help="report the fastest of N runs")
    parser.add_argument("--cpu-time", action="store_true", help="one thread, for a busy machine")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    clock = time.process_time if options.cpu_time else time.perf_counter
    if options.cpu_time:
        torch.set_num_threads(1)
    records = read_corpus([options.corpus], ReadOptions(empty_ann="confirmed")).records
    records = random.Random(0).sample(records, min(options.records or len(records), len(records)))
    train_data = TrainData([one for record in records for one in confirmed_passages(record, "zh")])

    tagger = train_tagger(CONFIG, train_data)
    assert isinstance(tagger, NetworkTagger)
    examples = Dataset.from_passages(train_data.train, CONFIG, MAX_TOKENS).examples
    distinct = [EncodedExample.from_example(example, tagger.network) for example in examples]
    repeated = [index for index, example in enumerate(examples) for _ in range(example.repeats)]
    passages = [Passage(examples[index].sentence.text) for index in repeated]
    paths = [torch.from_numpy(distinct[index].path) for index in repeated]
    plain = PlainBaseline(passages, paths, len(tagger.network.tagset))
    trainer = Trainer(tagger.network, np.random.default_rng(0))

    def train(examples: Sequence[EncodedExample]) -> None:
        for batch in trainer.batches(examples):
            trainer.step(batch, RATE)
        tagger.network.eval()

    def report(task: str, slow: float, work: Callable[[], object], characters: int) -> None:
        fast = seconds(work, clock, options.runs)
        print(
            f"| {task} | {slow:.2f} | {fast:.2f} | {slow / fast:.1f} | {characters / fast:,.0f} |"
        )

    size = sum(len(passage.text) for passage in passages)
    print(f"{len(passages):,} sentences, {size:,} characters, {torch.get_num_threads()} threads\n")
    print("| task | plain, s | ours, s | times faster | ours, characters a second |")
    print("|---|---|---|---|---|")
    slow = seconds(plain.train, clock, options.runs)
    report("training pass", slow, lambda: train(distinct), size)
    report(
        "the same, not merging repeats", slow, lambda: train([distinct[i] for i in repeated]), size
    )
    # Repeats are left out for both, since `tag` would skip them.
    texts = [Passage(text) for text in dict.fromkeys(passage.text for passage in train_data.train)]
    slow = seconds(lambda: plain.decode(texts), clock, options.runs)
    size = sum(len(passage.text) for passage in texts)
    report("tagging with marginals; plain only decodes", slow, lambda: tagger.tag(texts), size)


if __name__ == "__main__":
    main()
