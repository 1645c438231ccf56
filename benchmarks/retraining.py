"""Time a retrain in a project with 2,000 confirmed sentences, after 50 more are confirmed.

python -m benchmarks.retraining CORPUS/train

The window's worker process does the work. It is timed from the last confirmation until the new
model's suggestions are at the front of the queue. With an encoder installed, those must be the
strong model's.
"""

import argparse
import random
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from sqlalchemy import select

from app.formats import ReadOptions, read_corpus
from app.workflow.annotation import entities, sentences
from app.workflow.annotation.session import AnnotationSession
from app.workflow.encoder.read_ahead import QUEUE_HEAD, request_read_ahead
from app.workflow.jobs.queue import request_retrain
from app.workflow.jobs.status import training_status
from app.workflow.jobs.worker_process import WorkerProcess
from app.workflow.models.predictions import published_predictions
from app.workflow.queue.serving import Queue
from app.workflow.training.preferences import TrainingPreferences, save_training_preferences
from benchmarks.projects import project_of
from cner_model.tagger import TrainConfig
from cner_model.text.passages import starting_in
from cner_model.text.records import in_reading_order
from cner_model.text.sentences import split_sentences
from db.tables.training import predictions

HEAD = 50


def partly_confirmed(records, count, language):
    """Yield the records with only `count` distinct, random sentences labelled and confirmed."""
    places = {
        span.of(record.text): (record.name, span)
        for record in records
        for span in split_sentences(record.text, language)
    }
    chosen = defaultdict(list)
    for name, span in random.Random(0).sample(list(places.values()), count):
        chosen[name].append(span)
    for record in records:
        spans = tuple(sorted(chosen[record.name]))
        kept = [one for one in record.entities if any(s.contains(one.extent) for s in spans)]
        yield replace(record, entities=tuple(kept), confirmed=spans, links=())


def label_from_queue(session, gold, count):
    queue = Queue(session.project, session.annotator)
    session.hide_suggestions = True
    for _ in range(count):
        item = queue.take()
        for entity in starting_in(gold[item.record_name], item.sentence.span):
            entities.create(session, item.sentence.record_id, entity.label, entity.fragments)
        sentences.confirm(session, [session.view(item.sentence)])


def wait_for(project, condition):
    while not condition(status := training_status(project)):
        if status.has_failed:
            raise SystemExit(status.last.message)
        time.sleep(0.1)
    return status


def wait_until_idle(project):
    for _ in range(3):
        time.sleep(1)
        wait_for(project, lambda status: status.active is None)


def fresh_share(session, model_id):
    """Return the share of the queue's first sentences that this model has tagged."""
    head = Queue(session.project, session.annotator).upcoming(HEAD)
    keys = {item.sentence.text_key for item in head}
    with session.project.read() as connection:
        found = published_predictions(connection, keys)
    return sum(one.model_id == model_id for one in found.values()) / len(keys)


def wait_for_strong_suggestions(session, model_id):
    """Ask for them in the head of the queue, as the window does, and wait until they are there."""
    query = select(predictions.c.text_key).filter_by(model_id=model_id, with_encoder=True)
    while True:
        upcoming = Queue(session.project, session.annotator).upcoming(QUEUE_HEAD)
        head = [item.sentence for item in upcoming]
        with session.project.read() as connection:
            read = set(connection.scalars(query))
        if all(one.text_key in read for one in head if one.split == "train"):
            return
        request_read_ahead(session.project, head, None)
        time.sleep(0.7)


def time_round(session, gold, count, worker):
    """Confirm `count` more sentences, request a retrain, and print how long it takes."""
    project = session.project
    before = training_status(project).last.number
    label_from_queue(session, gold, count)
    request_retrain(project)
    began, spent = time.perf_counter(), sum(worker.cpu_times()[:2])
    old = training_status(project).model.id
    status = wait_for(project, lambda now: now.model.id != old or now.last.number != before)
    if status.encoder:
        wait_for_strong_suggestions(session, status.model.id)
    seconds, spent = time.perf_counter() - began, sum(worker.cpu_times()[:2]) - spent
    fresh = fresh_share(session, status.model.id) if status.model.id != old else 0
    wait_until_idle(project)
    print(f"{seconds:.1f} s ({spent:.1f} s of CPU); {fresh:.0%} of the first {HEAD} are retagged")
    print(f"  The worker holds {worker.memory_info().rss / 1e6:.0f} MB.")
    print(f"  {training_status(project).last.message}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", default="zh")
    parser.add_argument("--model", default="default")
    parser.add_argument("--confirmed", type=int, default=2000)
    parser.add_argument("--more", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    corpus = read_corpus([options.corpus], ReadOptions(options.language, empty_ann="confirmed"))
    gold = {record.name: in_reading_order(record.entities) for record in corpus.records}
    start = partly_confirmed(corpus.records, options.confirmed, options.language)
    with (
        TemporaryDirectory() as folder,
        project_of(folder, start, corpus.labels, options.language) as project,
    ):
        config = TrainConfig(options.language, options.model)
        save_training_preferences(project, TrainingPreferences(config, 0))
        worker = WorkerProcess(project.location)
        worker.start()
        try:
            request_retrain(project)
            first = wait_for(project, lambda status: status.last).model
            print(f"The first model, pretraining included: {first.seconds:.0f} s")
            wait_until_idle(project)
            for _ in range(options.rounds):
                time_round(
                    AnnotationSession(project), gold, options.more, psutil.Process(worker.pid)
                )
        finally:
            worker.stop()


if __name__ == "__main__":
    main()
