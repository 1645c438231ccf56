"""Add, rename and remove the people of a project."""

from collections.abc import Iterable

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from app.workflow.core.change import Change
from app.workflow.core.journal import operation
from app.workflow.core.pack_identity import refuse_in_pack
from app.workflow.core.people import Annotator, Role, all_annotators, people
from app.workflow.core.project import Project
from cner_model.text import CnerError
from db.ids import new_id
from db.tables.corpus import annotators

LONGEST_NAME = 60


def add_person(project: Project, by: Annotator, name: str, role: Role = Role.ANNOTATOR) -> Change:
    with operation(project, by.id, "add_person", undoable=False) as journal:
        refuse_in_pack(journal.connection)
        row = {"id": new_id(), "name": _free_name(journal.connection, name), "role": role.value}
        journal.insert(annotators, row)
    return journal.change


def people_named(connection: Connection, names: Iterable[str]) -> list[Annotator]:
    """Return the people with these names. A new one is stored only when records are assigned."""
    known = {person.name.casefold(): person for person in people(connection)}
    found = []
    for name in (" ".join(given.split()) for given in names):
        if name.casefold() not in known:
            known[name.casefold()] = Annotator(
                new_id(), _free_name(connection, name), Role.ANNOTATOR
            )
        found.append(known[name.casefold()])
    return list(dict.fromkeys(found))


def change_person(
    project: Project, by: Annotator, person: Annotator, name: str, role: Role
) -> Change:
    """Change a person's name and role. They keep their work, assignments and packs."""
    with operation(project, by.id, "change_person", undoable=False) as journal:
        name = _free_name(journal.connection, name, person.id)
        for row in journal.rows(annotators, annotators.c.id == person.id):
            journal.update(annotators, row, name=name, role=role.value)
        _require_a_lead(journal.connection)
    return journal.change


def remove_person(project: Project, by: Annotator, person: Annotator) -> Change:
    """Remove a person who has no work, assignment or pack. The history must keep its names."""
    try:
        with operation(project, by.id, "remove_person", undoable=False) as journal:
            journal.delete(annotators, annotators.c.id == person.id)
            _require_a_lead(journal.connection)
    except IntegrityError:
        raise CnerError(
            "{name} has work, assignments or a pack in this project, so the name stays. "
            "You can take back their unfinished records instead.",
            name=person.name,
        ) from None
    return journal.change


def _free_name(connection: Connection, given: str, own_id: str = "") -> str:
    name = " ".join(given.split())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise CnerError("Type a name of 1 to {most} characters.", most=LONGEST_NAME)
    for other in all_annotators(connection):
        if other.name.casefold() == name.casefold() and other.id != own_id:
            raise CnerError("“{name}” is in the project already. Type another name.", name=name)
    return name


def _require_a_lead(connection: Connection) -> None:
    if all(person.role != Role.LEAD for person in people(connection)):
        raise CnerError("A project needs a lead. Make someone else a lead first.")
