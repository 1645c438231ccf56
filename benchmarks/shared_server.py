"""Annotator processes and a worker on one PostgreSQL server, which crashes half-way.

    python -m benchmarks.shared_server CORPUS/train

Each process stands in for a person: it takes the queue's next sentence, corrects it to the
corpus's labels, and confirms it. It repeats an action that was refused.
"""

import argparse
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from sqlalchemy import func, select

from app.formats import ReadOptions, read_corpus
from app.workflow.annotation import entities, sentences
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.annotator_versions import versions_in
from app.workflow.core.project import create_project, open_project
from app.workflow.models.registry import model_versions
from app.workflow.queue.serving import Queue
from app.workflow.training.preferences import (
    save_training_preferences,
    training_preferences,
    varied,
)
from cner.store.faults import BusyError, DisconnectedError
from db.tables.history import events
from tests.postgres import Server
from tests.samples import add_records, person
from tests.teams import give

DOWN_SECONDS = 3
MOST_CORRECTIONS = 30


@dataclass
class Diary:
    """What one process was handed and was told had been saved."""

    annotator_id: str
    handed: list = field(default_factory=list)
    confirmed: dict = field(default_factory=dict)
    edits: int = 0
    seconds: defaultdict = field(default_factory=lambda: defaultdict(list))
    refusals: int = 0

    def attempt(self, name, action, *arguments):
        while True:
            started = time.perf_counter()
            try:
                result = action(*arguments)
            except (DisconnectedError, BusyError):
                self.refusals += 1
                time.sleep(0.5)
            else:
                self.seconds[name].append(time.perf_counter() - started)
                return result


def annotate(url, annotator, gold, count, options, diaries):
    diary, chance = Diary(annotator.id), random.Random(annotator.name)
    with open_project(url) as project:
        session, queue = AnnotationSession(project, annotator), Queue(project, annotator)
        while True:
            time.sleep(chance.uniform(0, 2 * options.pause))
            with count.get_lock():
                if count.value == options.confirmations:
                    break
                count.value += 1
            item = diary.attempt("take the next sentence", queue.take)
            diary.handed.append(item.sentence)
            view = correct(session, item.sentence, gold[item.sentence.record_id], diary)
            diary.attempt("confirm", sentences.confirm, session, [view], 1.0)
            diary.confirmed[item.sentence] = {said(one.entity) for one in view.items}
    diaries.put(diary)


def correct(session, sentence, record, diary):
    start, end = sentence.span
    wanted = {one.mention(record.text) for one in record.entities if start <= one.start < end}
    session.focus(sentence)
    for _ in range(MOST_CORRECTIONS):
        view = diary.attempt("show a sentence", session.view, sentence)
        wrong = [one for one in view.items if said(one.entity) not in wanted]
        missing = wanted - {said(one.entity) for one in view.items}
        if wrong:
            change = diary.attempt("edit", entities.delete, session, wrong)
        elif missing:
            change = diary.attempt(
                "edit", entities.create, session, sentence.record_id, *min(missing)
            )
        else:
            return view
        diary.edits += bool(change)
    return diary.attempt("show a sentence", session.view, sentence)


def said(entity):
    return entity.label, entity.fragments


def prepare(url, options):
    corpus = read_corpus([options.corpus], ReadOptions(empty_ann="confirmed"))
    with create_project(url, corpus.labels) as project:
        bare = (replace(record, entities=(), confirmed=()) for record in corpus.records)
        gold = dict(zip(add_records(project, *bare), corpus.records, strict=True))
        names = [f"annotator {number}" for number in range(options.annotators)]
        # Everyone starts with a double-labelled record, and then draws on the common queue.
        plan = give(project, *names, records=options.annotators // 2, double=1)
        with project.read() as connection:
            preferences = training_preferences(connection)
        config = varied(preferences.config, model=options.model)
        save_training_preferences(
            project, replace(preferences, config=config, retrain_every=options.confirmations // 10)
        )
        shares = Counter(share.record_id for share in plan.shares)
        return gold, shares, [person(project, name) for name in names]


def run(server, url, gold, people, options):
    context = multiprocessing.get_context("fork")
    count, diaries = context.Value("i"), context.Queue()
    processes = [
        context.Process(
            target=annotate, args=(url, one, gold, count, options, diaries), daemon=True
        )
        for one in people
    ]
    for process in processes:
        process.start()
    while count.value < options.confirmations // 2:
        time.sleep(0.01)
    server.crash()
    time.sleep(DOWN_SECONDS)
    server.start()
    restarted_at = time.time()
    while count.value < options.confirmations and all(not one.exitcode for one in processes):
        time.sleep(0.2)
    return [diaries.get(timeout=300) for _ in processes], restarted_at


def audit(url, diaries, shares, restarted_at):
    """Prints what the server holds, and returns the number of faults."""
    handed = Counter(sentence for diary in diaries for sentence in diary.handed)
    twice = sum(times > max(1, shares[sentence.record_id]) for sentence, times in handed.items())
    lost = 0
    with open_project(url) as project, project.read() as connection:
        for diary in diaries:
            for sentence, expected in diary.confirmed.items():
                (versions,) = versions_in(connection, sentence.record_id, sentence.span)
                stored = versions.by_annotator.get(diary.annotator_id)
                lost += not (stored and stored.how and set(map(said, stored.entities)) == expected)
        by_operation = select(events.c.operation, func.count()).group_by(events.c.operation)
        logged = Counter(dict(connection.execute(by_operation).all()))
        trained = [version.read_at > restarted_at for version in model_versions(connection)]
    edits = sum(diary.edits for diary in diaries)
    stored_edits = logged["create"] + logged["delete"] + logged["reject"]
    print(f"confirmations: {handed.total()} acknowledged, {logged['confirm']} logged, {lost} lost")
    print(f"edits: {edits} acknowledged, {stored_edits} logged")
    print(f"sentences handed out twice: {twice}, beside {handed.total() - len(handed)} meant to be")
    print(f"actions refused and repeated: {sum(one.refusals for one in diaries)}")
    print(f"models trained: {len(trained)}, of which {sum(trained)} after the restart")
    return lost + twice + (logged["confirm"] != handed.total()) + (stored_edits < edits)


def print_latency(diaries):
    print("| action | count | median ms | 95% ms | 99% ms | worst ms |\n|---|---|---|---|---|---|")
    for name in ("take the next sentence", "show a sentence", "edit", "confirm"):
        times = [1000 * one for diary in diaries for one in diary.seconds[name]]
        cuts = statistics.quantiles(times, n=100, method="inclusive")
        figures = (len(times), cuts[49], cuts[94], cuts[98], max(times))
        print(f"| {name} | {' | '.join(f'{figure:.0f}' for figure in figures)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--annotators", type=int, default=20)
    parser.add_argument("--confirmations", type=int, default=2000)
    parser.add_argument("--pause", type=float, default=3.0, help="mean seconds between sentences")
    parser.add_argument("--model", default="default")
    options = parser.parse_args()
    with Server(durable=True) as server:
        url = server.url(server.create_database())
        gold, shares, people = prepare(url, options)
        environment = os.environ | {"OMP_NUM_THREADS": "1"}
        command = ["nice", sys.executable, "-m", "app.cli", "worker", url]
        started = time.perf_counter()
        with subprocess.Popen(command, env=environment) as worker:
            try:
                diaries, restarted_at = run(server, url, gold, people, options)
            finally:
                worker.terminate()
        print(f"{len(people)} annotators, {time.perf_counter() - started:.0f} s")
        print_latency(diaries)
        sys.exit(1 if audit(url, diaries, shares, restarted_at) else 0)


if __name__ == "__main__":
    main()
