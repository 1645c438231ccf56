"""Create the demo project, whose records are fictional and mostly model-labelled."""

from pathlib import Path

from app.disk.atomic import atomic_file
from app.formats import ReadOptions, read_corpus
from app.workflow.core.bulk_insert import BulkInserter
from app.workflow.core.journal import operation
from app.workflow.core.people import Role, ensure_annotator
from app.workflow.core.project import create_project
from app.workflow.jobs.queue import request_retrain
from app.workflow.labels.presets import load_preset
from cner_model.user_folder import data_folder
from resources import RESOURCES

DEMO_RECORDS = RESOURCES / "demo" / "records.jsonl"
LABELLER = "model-labelled"


def ensure_demo() -> Path:
    """Return the path of the user's demo project, and create it the first time."""
    path = data_folder() / "demo.cner"
    if not path.exists():
        create_demo(path)
    return path


def create_demo(path: Path) -> None:
    """Create the demo project at this path, with a training job waiting."""
    corpus = read_corpus([DEMO_RECORDS], ReadOptions(format="jsonl"))
    with atomic_file(path) as temporary:
        temporary.unlink()
        with create_project(temporary, load_preset("icrc")) as project:
            with project.write() as connection:
                labeller = ensure_annotator(connection, LABELLER, Role.MODEL)
            with operation(project, labeller.id, "import") as journal:
                inserter = BulkInserter(journal.connection, project.language, labeller.id)
                for record in corpus.records:
                    inserter.add(record)
                inserter.finish()
                journal.note_unlogged_work()
            request_retrain(project)
