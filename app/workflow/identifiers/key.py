"""List what a de-identified export's record numbers stand for."""

from typing import NamedTuple

from sqlalchemy import select

from app.workflow.core.project import Project
from app.workflow.identifiers.deidentifier import Numbers
from db.tables.corpus import records


class KeyRow(NamedTuple):
    """A record and its patient, as exports name them and as the project does."""

    exported_record: str
    exported_patient: str
    record: str
    patient: str


def key_rows(project: Project) -> list[KeyRow]:
    with project.read() as connection:
        numbers = Numbers(connection)
        rows = select(records.c.id, records.c.name, records.c.patient).order_by(records.c.position)
        return [
            KeyRow(numbers.record(record_id), numbers.patient(patient), name, patient)
            for record_id, name, patient in connection.execute(rows)
        ]
