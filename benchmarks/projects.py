"""Create projects from lists of records, for the other benchmarks."""

from pathlib import Path

from app.workflow.core.bulk_insert import BulkInserter
from app.workflow.core.people import default_annotator
from app.workflow.core.project import create_project


def project_of(folder, records, labels, language):
    """Create a project in the folder, holding these records."""
    project = create_project(Path(folder) / "benchmark.cner", labels, language)
    add_to(project, records)
    return project


def add_to(project, records):
    with project.write() as connection:
        inserter = BulkInserter(connection, project.language, default_annotator(connection).id)
        for record in records:
            inserter.add(record)
        inserter.finish()
