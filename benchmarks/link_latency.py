"""Time a label key and Enter in a record with 2,000 entities and 1,000 relations.

    python -m benchmarks.link_latency [--keys 60]

The project is the demo with its models of attributes, relations and codes. The long record's
entities, relations and codes are stored, and its sentences are open. A key is timed from its event
until the canvas is painted, as wall time and as the processor time of the window's thread.
"""

import argparse
import os
import statistics
import tempfile
import time
from dataclasses import replace
from itertools import count, cycle
from pathlib import Path

from PySide6.QtWidgets import QApplication

from app.formats import read_corpus
from app.gui.main_window.command_table import add_all_commands
from app.gui.main_window.window import MainWindow
from app.gui.theme import apply_theme
from app.worker.foreground import train_layers_now
from app.workflow.annotation.browse import record_ids
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.project import Project, open_project
from app.workflow.demo import DEMO_RECORDS, create_demo
from app.workflow.models.tasks import LAYER_TASKS
from benchmarks.projects import add_to
from cner_model.text import Entity, Link, Record
from cner_model.text.links import Relation, relations_of
from tools.window_driver import WindowDriver, keep_preferences_in

ENTITIES, RELATIONS = 2000, 1000


def long_record() -> Record:
    """Join the demo's records. Relations between neighbouring records make up the number."""
    sources = (one for one in cycle(read_corpus([DEMO_RECORDS]).records) if one.entities)
    text, entities, links = "", list[Entity](), list[Link]()
    while len(entities) < ENTITIES:
        source, prefix = next(sources), f"{len(text)}-"
        entities += (replace(one.shifted(len(text)), id=prefix + one.id) for one in source.entities)
        links += (
            replace(
                one,
                id=prefix + one.id,
                arguments=tuple((r, prefix + to) for r, to in one.arguments),
            )
            for one in source.links
        )
        text += f"{source.text}\n"
    record = Record("long record", text, tuple(entities), split="train", links=tuple(links))
    symptoms = [one for one in entities if one.label == "Symptom"]
    sites = [one for one in entities if one.label == "Body"]
    numbers, known = count(), {one[1:3] for one in relations_of(record)}
    for site in cycle(sites):
        if len(known) >= RELATIONS:
            break
        near = sorted(symptoms, key=lambda one: abs(one.start - site.start))
        head = next(one for one in near if (one.id, site.id) not in known)
        known.add((head.id, site.id))
        links.append(Relation("Site", head.id, site.id).as_link(f"R{next(numbers)}"))
    return replace(record, links=tuple(links))


def time_keys(project: Project, presses: int) -> None:
    window = MainWindow(AnnotationSession(project), add_all_commands, with_worker=False)
    window.session.layer_models.update()
    driver = WindowDriver(window)
    driver.press("Ctrl+2")
    (record,) = record_ids(window.session, "long record")
    window.go_to(record, len(window.session.text(record)) // 2)
    times: dict[str, list[tuple[float, float]]] = {"1": [], "Return": []}
    for _ in range(presses):
        driver.press("Home", "Shift+Right", "Shift+Right", "Shift+Right")
        for key, taken in times.items():
            driver.wait_until_idle()
            wall, processor = time.perf_counter(), time.thread_time()
            driver.press(key)
            window.canvas.viewport().repaint()
            taken.append((time.perf_counter() - wall, time.thread_time() - processor))
    window.close()
    for name, taken in zip(("label key", "Enter"), times.values(), strict=True):
        for clock, seconds in zip(("wall", "processor"), zip(*taken, strict=True), strict=True):
            median, high = (1000 * statistics.quantiles(seconds, n=20)[at] for at in (9, 18))
            print(f"{name}, {clock}: median {median:.0f} ms, 95th percentile {high:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keys", type=int, default=60, help="presses of each key")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QApplication([]).setOrganizationName("benchmark")
    with tempfile.TemporaryDirectory() as folder:
        keep_preferences_in(Path(folder))
        apply_theme("light")
        create_demo(path := Path(folder, "demo.cner"))
        with open_project(path) as project:
            list(train_layers_now(project, tasks=LAYER_TASKS))
            add_to(project, [long_record()])
            time_keys(project, arguments.keys)


if __name__ == "__main__":
    main()
