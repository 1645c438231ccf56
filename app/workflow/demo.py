"""The demo project: fictional records, most of them model-labelled, and a training job waiting."""

from pathlib import Path

from app.disk.atomic import atomic_file
from app.disk.folders import data_folder
from app.formats import ReadOptions, read_corpus
from app.workflow.core.bulk_insert import BulkInserter
from app.workflow.core.journal import operation
from app.workflow.core.people import Role, ensure_annotator
from app.workflow.core.project import create_project
from app.workflow.jobs.queue import request_retrain
from app.workflow.labels.presets import load_preset
from resources import RESOURCES

DEMO_RECORDS = RESOURCES / "demo" / "records.jsonl"
LABELLER = "model-labelled"


def ready_demo() -> Path:
    """The user's own copy, which keeps their work from one visit to the next."""
    path = data_folder() / "demo.cner"
    if not path.exists():
        create_demo(path)
    return path


def create_demo(path: Path) -> None:
    corpus = read_corpus([DEMO_RECORDS], ReadOptions(format="jsonl"))
    with atomic_file(path) as draft:
        draft.unlink()
        with create_project(draft, load_preset("icrc")) as project:
            with project.write() as connection:
                labeller = ensure_annotator(connection, LABELLER, Role.MODEL)
            with operation(project, labeller.id, "import") as journal:
                inserter = BulkInserter(journal.connection, project.language, labeller.id)
                for record in corpus.records:
                    inserter.add(record)
                inserter.finish()
                journal.note_unlogged_work()
            request_retrain(project)
