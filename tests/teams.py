"""Helpers that assign records to people and label as them."""

from contextlib import contextmanager

from sqlalchemy import select

from app.workflow.annotation import entities, sentences
from app.workflow.core.gold import gold_records
from app.workflow.core.project import open_project
from app.workflow.team.assignments import AssignmentRequest, assign
from db.tables import metadata
from tests.samples import person, session_of, views


def assign_to(project, *names, **request):
    people = [person(project, name) for name in names]
    return assign(project, person(project), AssignmentRequest(people, **request))[0]


def add_entity(session, record_id, label, words):
    """Create an entity on the words. `皮肤…苍白` makes one of two fragments."""
    text, spans, start = session.text(record_id), [], 0
    for part in words.split("…"):
        start = text.index(part, start)
        spans.append((start, start + len(part)))
    return entities.create(session, record_id, label, spans)


def finish(session, record_id, *labelled):
    """Confirm a record with exactly the given entities, such as `Symptom 头痛`."""
    session.hide_suggestions = True
    for one in labelled:
        add_entity(session, record_id, *one.split(" ", 1))
    sentences.confirm(session, views(session, record_id), seconds=4.0)


def gold(project, **options):
    """Return each record's gold entities by its name, or None if some of it has no gold."""
    return {
        one.record.name: [
            f"{entity.label} {entity.surface(one.record.text)}" for entity in one.record.entities
        ]
        if one.record.wholly_confirmed
        else None
        for one in gold_records(project, **options)
    }


def dump(project):
    """Return every row of every table."""
    with project.read() as connection:
        return {
            name: sorted(map(repr, connection.execute(select(table))))
            for name, table in metadata.tables.items()
        }


@contextmanager
def working_in(pack):
    with open_project(pack) as opened:
        yield session_of(opened)
