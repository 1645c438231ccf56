"""Create the demo project, whose records are fictional and mostly model-labelled."""

import csv
from pathlib import Path

from app.disk.atomic import atomic_file
from app.formats import ReadOptions, read_corpus
from app.workflow.core.bulk_insert import BulkInserter
from app.workflow.core.journal import operation
from app.workflow.core.people import Role, ensure_annotator
from app.workflow.core.project import create_project
from app.workflow.jobs.queue import request_retrain
from app.workflow.labels.presets import load_preset, load_relation_preset
from app.workflow.models.tasks import ENTITY_TASK, LAYER_TASKS
from app.workflow.terminologies.stored import add_terminology
from cner_model.user_folder import data_folder
from resources import RESOURCES

DEMO_RECORDS = RESOURCES / "demo" / "records.jsonl"
DEMO_TERMINOLOGY = RESOURCES / "demo" / "terminology.csv"
"""Names of diseases with invented codes, which stand in for a hospital's own table."""
DEMO_PRESET = "clinical"
LABELLER = "model-labelled"


def ensure_demo() -> Path:
    """Return the path of the user's demo project, and create it the first time."""
    path = data_folder() / "demo.cner"
    if not path.exists():
        create_demo(path)
    return path


def create_demo(path: Path) -> None:
    """Create the demo project at this path, with its training jobs waiting."""
    corpus = read_corpus([DEMO_RECORDS], ReadOptions(format="jsonl"))
    with atomic_file(path) as temporary:
        temporary.unlink()
        labels, types = load_preset(DEMO_PRESET), load_relation_preset(DEMO_PRESET)
        with create_project(temporary, labels, relation_types=types) as project:
            with project.write() as connection:
                labeller = ensure_annotator(connection, LABELLER, Role.MODEL)
            add_terminology(project, labeller.id, "DEMO", ["Disease"], demo_concepts())
            with operation(project, labeller.id, "import") as journal:
                inserter = BulkInserter(journal.connection, project.language, labeller.id)
                for record in corpus.records:
                    inserter.add(record)
                inserter.finish()
                journal.note_unlogged_work()
            for task in (ENTITY_TASK, *LAYER_TASKS):
                request_retrain(project, task)


def demo_concepts() -> list[tuple[str, str]]:
    with DEMO_TERMINOLOGY.open(encoding="utf-8", newline="") as table:
        return [(row["code"], row["name"]) for row in csv.DictReader(table)]
