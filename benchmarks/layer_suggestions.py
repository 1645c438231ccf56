"""Time a sentence's edits, without painting, while the models of all layers suggest.

    python -m benchmarks.layer_suggestions PROJECT

The project needs trained models and a terminology, and is left unchanged. Times are CPU times.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from PySide6.QtWidgets import QApplication

from app.gui.widgets.code_picker import CodePicker
from app.workflow.annotation import entities, sentences
from app.workflow.annotation.browse import record_ids
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.gold import gold_records
from app.workflow.core.project import Project, open_project
from benchmarks.projects import add_to
from cner_model.codes.terminology import Terminology
from cner_model.text import Record
from cner_model.text.passages import starting_in
from db.tables.corpus import records

_RECORDS, _SENTENCES = 40, 40
_QUERIES = ("gxy", "I10", "高血压", "冠心病", "zzzz", "急性 阑尾")

Times = defaultdict[str, list[float]]


@contextmanager
def _timed(times: Times, name: str) -> Iterator[None]:
    began = time.process_time()
    yield
    times[name].append(1000 * (time.process_time() - began))


def _label(session: AnnotationSession, gold: dict[str, Record], times: Times) -> None:
    """Label the records' sentences entity by entity, reading each sentence after every key."""
    found = ((key, one) for key in gold for one in session.outline(key).sentences)
    for record_id, sentence in islice(found, _SENTENCES):
        session.focus(sentence)
        view = session.view(sentence)
        for entity in starting_in(gold[record_id].entities, sentence.span):
            with _timed(times, "a label key"):
                entities.create(
                    session, record_id, entity.label, entity.fragments, view.annotations
                )
                session.views(record_id, sentence.span, hurry=True)
            with _timed(times, "the relations that follow it"):
                view = session.view(sentence)
        with _timed(times, "Enter"):
            sentences.confirm(session, [view])


def _pick(terminologies: list[Terminology], times: Times) -> None:
    application = QApplication.instance() or QApplication(["", "-platform", "offscreen"])
    picker = CodePicker(None, terminologies, "")
    picker.show()
    for query in _QUERIES:
        for length in range(1, len(query) + 1):
            with _timed(times, "a key in the code picker"):
                picker.field.setText(query[:length])
                application.processEvents()


def _unlabelled_copies(project: Project, session: AnnotationSession) -> dict[str, Record]:
    """Add the test records' texts as new records, and return their gold by the new ids."""
    gold = [
        one.record for one in islice(gold_records(project, records.c.split == "test"), _RECORDS)
    ]
    add_to(project, [Record(f"copy of {one.name}", one.text, split="train") for one in gold])
    return dict(zip(record_ids(session)[-len(gold) :], gold, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    times: Times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(parser.parse_args().project, folder)
        with open_project(copy) as project:
            session = AnnotationSession(project)
            session.waits_for_models = False
            with _timed(times, "loading the models, in the background"):
                session.layer_models.update()
            _label(session, _unlabelled_copies(project, session), times)
            _pick(list(session.layer_models.models.terminologies), times)
    for name, taken in times.items():
        slow = sorted(taken)[len(taken) * 95 // 100]
        print(f"{name}: median {statistics.median(taken):.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main()
