"""Run annotator processes and a worker on one PostgreSQL server, and crash it half-way.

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
    with_overrides,
)
from cner.store.faults import BusyError, DisconnectedError
from db.tables.history import events
from tests.postgres import Server
from tests.samples import add_records, person
from tests.teams import assign_to

DOWN_SECONDS = 3
MAX_CORRECTIONS = 30


@dataclass
class AnnotatorLog:
    """The sentences that one annotator process was served, and the changes that it saved."""

    annotator_id: str
    served: list = field(default_factory=list)
    confirmed: dict = field(default_factory=dict)
    edits: int = 0
    seconds: defaultdict = field(default_factory=lambda: defaultdict(list))
    refusals: int = 0

    def attempt(self, name, action, *arguments):
        """Run and time an action, retrying while the server is down or busy."""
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


def annotate(url, annotator, gold, count, options, logs):
    """Correct and confirm sentences until all the processes together have done enough."""
    log, rng = AnnotatorLog(annotator.id), random.Random(annotator.name)
    with open_project(url) as project:
        session, queue = AnnotationSession(project, annotator), Queue(project, annotator)
        while True:
            time.sleep(rng.uniform(0, 2 * options.pause))
            with count.get_lock():
                if count.value == options.confirmations:
                    break
                count.value += 1
            item = log.attempt("take the next sentence", queue.take)
            log.served.append(item.sentence)
            view = correct(session, item.sentence, gold[item.sentence.record_id], log)
            log.attempt("confirm", sentences.confirm, session, [view], 1.0)
            log.confirmed[item.sentence] = {
                label_and_fragments(one.entity) for one in view.annotations
            }
    logs.put(log)


def correct(session, sentence, record, log):
    """Edit a sentence until it has the corpus's entities, and return its final view."""
    start, end = sentence.span
    wanted = {one.mention(record.text) for one in record.entities if start <= one.start < end}
    session.focus(sentence)
    for _ in range(MAX_CORRECTIONS):
        view = log.attempt("show a sentence", session.view, sentence)
        wrong = [one for one in view.annotations if label_and_fragments(one.entity) not in wanted]
        missing = wanted - {label_and_fragments(one.entity) for one in view.annotations}
        if wrong:
            change = log.attempt("edit", entities.delete, session, wrong)
        elif missing:
            change = log.attempt(
                "edit", entities.create, session, sentence.record_id, *min(missing)
            )
        else:
            return view
        log.edits += bool(change)
    return log.attempt("show a sentence", session.view, sentence)


def label_and_fragments(entity):
    return entity.label, entity.fragments


def prepare(url, options):
    """Create the project. Return its gold records, annotators per record, and annotators."""
    corpus = read_corpus([options.corpus], ReadOptions(empty_ann="confirmed"))
    with create_project(url, corpus.labels) as project:
        bare = (replace(record, entities=(), confirmed=()) for record in corpus.records)
        gold = dict(zip(add_records(project, *bare), corpus.records, strict=True))
        names = [f"annotator {number}" for number in range(options.annotators)]
        # Everyone starts with a double-labelled record, and then draws on the common queue.
        plan = assign_to(project, *names, records=options.annotators // 2, double=1)
        with project.read() as connection:
            preferences = training_preferences(connection)
        config = with_overrides(preferences.config, model=options.model)
        save_training_preferences(
            project, replace(preferences, config=config, retrain_every=options.confirmations // 10)
        )
        shares = Counter(share.record_id for share in plan.shares)
        return gold, shares, [person(project, name) for name in names]


def run(server, url, gold, people, options):
    """Run the annotators, and crash the server half-way. Return the logs and the restart time."""
    context = multiprocessing.get_context("fork")
    count, logs = context.Value("i"), context.Queue()
    processes = [
        context.Process(target=annotate, args=(url, one, gold, count, options, logs), daemon=True)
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
    return [logs.get(timeout=300) for _ in processes], restarted_at


def audit(url, logs, shares, restarted_at):
    """Compare the logs with what the server holds, print the result, and count the faults."""
    served = Counter(sentence for log in logs for sentence in log.served)
    twice = sum(times > max(1, shares[sentence.record_id]) for sentence, times in served.items())
    lost = 0
    with open_project(url) as project, project.read() as connection:
        for log in logs:
            for sentence, expected in log.confirmed.items():
                (versions,) = versions_in(connection, sentence.record_id, sentence.span)
                stored = versions.by_annotator.get(log.annotator_id)
                lost += not (
                    stored
                    and stored.mode
                    and set(map(label_and_fragments, stored.entities)) == expected
                )
        by_operation = select(events.c.operation, func.count()).group_by(events.c.operation)
        logged = Counter(dict(connection.execute(by_operation).all()))
        trained = [version.read_at > restarted_at for version in model_versions(connection)]
    edits = sum(log.edits for log in logs)
    stored_edits = logged["create"] + logged["delete"] + logged["reject"]
    print(f"confirmations: {served.total()} acknowledged, {logged['confirm']} logged, {lost} lost")
    print(f"edits: {edits} acknowledged, {stored_edits} logged")
    print(f"sentences handed out twice: {twice}, beside {served.total() - len(served)} meant to be")
    print(f"actions refused and repeated: {sum(one.refusals for one in logs)}")
    print(f"models trained: {len(trained)}, of which {sum(trained)} after the restart")
    return lost + twice + (logged["confirm"] != served.total()) + (stored_edits < edits)


def print_latency(logs):
    print("| action | count | median ms | 95% ms | 99% ms | worst ms |\n|---|---|---|---|---|---|")
    for name in ("take the next sentence", "show a sentence", "edit", "confirm"):
        times = [1000 * one for log in logs for one in log.seconds[name]]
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
                logs, restarted_at = run(server, url, gold, people, options)
            finally:
                worker.terminate()
        print(f"{len(people)} annotators, {time.perf_counter() - started:.0f} s")
        print_latency(logs)
        sys.exit(1 if audit(url, logs, shares, restarted_at) else 0)


if __name__ == "__main__":
    main()
