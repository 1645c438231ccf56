"""Helpers that put records into a project and read sentences back."""

from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.bulk_insert import BulkInserter
from app.workflow.core.journal import operation
from app.workflow.core.people import default_annotator, ensure_annotator
from cner_model.text import Entity, Fragment, Record
from db.ids import new_id


def labelled(name, text, *entities, **fields):
    """Return a wholly confirmed record. Each entity is a label followed by spans."""
    found = tuple(Entity.at(*entity) for entity in entities)
    return Record(name, text, found, (Fragment(0, len(text)),), **fields)


def person(project, name=None):
    with project.write() as connection:
        return ensure_annotator(connection, name) if name else default_annotator(connection)


def session_of(project, name=None):
    return AnnotationSession(project, person(project, name))


def add_records(project, *records, by=None):
    """Add records or bare texts to the project, and return their ids."""
    with operation(project, person(project, by).id, "import") as journal:
        inserter = BulkInserter(journal.connection, project.language, journal.annotator_id)
        ids = [
            inserter.add(Record(new_id(), one, split="train") if isinstance(one, str) else one)
            for one in records
        ]
        inserter.finish()
        journal.note_unlogged_work()
    return ids


def views(session, record_id):
    return session.views(record_id, Fragment(0, len(session.text(record_id))))


def shown(session, record_id):
    """Return the annotations in the form `Symptom 皮肤…苍白`, with `?` after a suggestion."""
    text = session.text(record_id)
    return [
        f"{one.entity.label} {one.entity.surface(text)}{'?' * one.suggested}"
        for view in views(session, record_id)
        for one in view.annotations
    ]


def annotation_on(session, record_id, surface):
    text = session.text(record_id)
    annotations = (one for view in views(session, record_id) for one in view.annotations)
    return next(one for one in annotations if one.entity.surface(text) == surface)
