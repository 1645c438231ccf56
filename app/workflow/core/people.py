"""Look up and add the annotators who own annotations."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection, select

from cner_model.text import CnerError
from db.ids import new_id
from db.tables.corpus import annotators


class Role(StrEnum):
    """What an annotator may do, or what an owner that is not a person stands for."""

    LEAD = "lead"
    ANNOTATOR = "annotator"
    MODEL = "model"
    """Owns model-labelled example data. Any person's version replaces it."""
    ADJUDICATION = "adjudication"
    """Owns the adjudicated versions, so that the originals stay intact."""


@dataclass(frozen=True, slots=True)
class Annotator:
    """An owner of annotations: a person, a model or the adjudication."""

    id: str
    name: str
    role: Role

    @property
    def is_person(self) -> bool:
        return self.role in (Role.LEAD, Role.ANNOTATOR)


ADJUDICATION = Annotator("adjudication", "(adjudicated)", Role.ADJUDICATION)

_ALL = select(annotators).order_by(annotators.c.id)


def all_annotators(connection: Connection) -> list[Annotator]:
    return [Annotator(row.id, row.name, Role(row.role)) for row in connection.execute(_ALL)]


def people(connection: Connection) -> list[Annotator]:
    return [annotator for annotator in all_annotators(connection) if annotator.is_person]


def default_annotator(connection: Connection) -> Annotator:
    """Return who acts when nobody is named: the first lead, or in a pack its only person."""
    return min(people(connection), key=lambda person: person.role != Role.LEAD)


def annotator_named(connection: Connection, name: str) -> Annotator:
    found = _find(connection, name)
    if found is None:
        raise CnerError(
            "The project has no annotator called “{name}”. Choose one of: {known}.",
            name=name,
            known=", ".join(person.name for person in people(connection)),
        )
    return found


def ensure_annotator(
    connection: Connection, name: str, role: Role = Role.ANNOTATOR, id_if_new: str = ""
) -> Annotator:
    """Return the annotator with that name, adding one with the role if there is none."""
    if not name.strip():
        raise CnerError("An annotator needs a name. Type one.")
    return _find(connection, name) or add_annotator(
        connection, Annotator(id_if_new or new_id(), name.strip(), role)
    )


def add_annotator(connection: Connection, annotator: Annotator) -> Annotator:
    connection.execute(
        annotators.insert().values(id=annotator.id, name=annotator.name, role=annotator.role.value)
    )
    return annotator


def _find(connection: Connection, name: str) -> Annotator | None:
    wanted = name.strip().casefold()
    return next((one for one in all_annotators(connection) if one.name.casefold() == wanted), None)
