"""Time tagging, storing and ranking a pool at two sizes, and taking sentences from its queue.

python -m benchmarks.scoring CORPUS/train [--sentences 100000] [--one-size]

The pool's sentences are all distinct: each is made of halves of two sentences of the corpus.
"""

import argparse
import gc
import random
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from app.formats import ReadOptions, read_corpus
from app.worker.__main__ import COLLECTION_THRESHOLD
from app.worker.foreground import refresh_now, train_now
from app.workflow.annotation import sentences
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.project import open_project
from app.workflow.queue.serving import Queue
from benchmarks.projects import add_to, project_of
from cner.store.model_file import read_models
from cner_model.tagger import TrainConfig
from cner_model.text import Passage, Record
from cner_model.text.sentences import split_sentences
from db.bulk import batches

TRAINING_RECORDS = 40


def spliced_records(records, count):
    """Make records with `count` distinct sentences in all, by splicing halves of real ones."""
    known = [span.of(one.text) for one in records for span in split_sentences(one.text, "zh")]
    rng, made = random.Random(0), {}
    while len(made) < count:
        first, second = rng.sample(known, 2)
        text = first[: len(first) // 2] + second[len(second) // 2 :]
        if len(split_sentences(text, "zh")) == 1:
            made[text] = None
    return [Record(f"pool {at}", "\n".join(some)) for at, some in enumerate(batches(made, 10))]


def score(path):
    """Tag and rank the pool, and return the seconds, CPU seconds and peak memory in MB.

    Run it in a new process, so that the peak memory is this pool's. Imports are not timed.
    """
    gc.set_threshold(COLLECTION_THRESHOLD)
    with open_project(path) as project:
        read_models(project).labeller().tagger.tag([Passage("头痛")])
        began, spent = time.perf_counter(), time.process_time()
        if problem := refresh_now(project):
            raise SystemExit(problem)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return time.perf_counter() - began, time.process_time() - spent, peak


def serving_milliseconds(project):
    """Return the 95th percentile of the time to take the next sentence after a confirmation."""
    session, times = AnnotationSession(project), []
    queue = Queue(project, session.annotator)
    queue.take()
    for _ in range(100):
        began = time.perf_counter()
        item = queue.take()
        times.append(1000 * (time.perf_counter() - began))
        sentences.confirm(session, [session.view(item.sentence)])
    return quantiles(times, n=20)[-1]


def measure(corpus, count, config):
    train = [replace(one, split="train") for one in corpus.records[:TRAINING_RECORDS]]
    with TemporaryDirectory() as folder, project_of(folder, train, corpus.labels, "zh") as project:
        train_now(project, config)
        add_to(project, spliced_records(corpus.records, count))
        unranked = serving_milliseconds(project)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            seconds, spent, peak = process.submit(score, project.location.path).result()
        print(
            f"{count:,} sentences: {seconds:.1f} s ({spent:.1f} s of CPU), {peak:.0f} MB; next "
            f"sentence in {serving_milliseconds(project):.1f} ms ({unranked:.1f} ms unranked)"
        )
    return seconds, spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--sentences", type=int, default=100_000)
    parser.add_argument("--model", default="default")
    parser.add_argument("--one-size", action="store_true", help="leave out the smaller pool")
    options = parser.parse_args()
    corpus = read_corpus([options.corpus], ReadOptions(empty_ann="confirmed"))
    config = TrainConfig(model=options.model)
    if options.one_size:
        measure(corpus, options.sentences, config)
        return
    small, large = (measure(corpus, options.sentences // part, config) for part in (10, 1))
    print(f"Ten times as many: {large[0] / small[0]:.1f} times as long", end=" ")
    print(f"({large[1] / small[1]:.1f} times the CPU)")


if __name__ == "__main__":
    main()
