"""Store an annotator's edits to relations, each as one undoable operation.

A suggested entity at either end is accepted with the relation.
"""

from dataclasses import replace
from typing import NamedTuple

from app.workflow.annotation.link_editor import LinkEditor, accept, delete
from app.workflow.annotation.record_editor import editing_record
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change
from app.workflow.core.relation_types import relation_type_is_gone
from app.workflow.core.rows import Decision, Provenance
from app.workflow.suggestions.annotations import Annotation, RelationView
from cner_model.text import CnerError, Fragment, RelationType

__all__ = ["accept", "delete"]


class Candidate(NamedTuple):
    """A relation that two entities could have."""

    type: RelationType
    head: Annotation
    tail: Annotation


def fitting(session: AnnotationSession, first: Annotation, second: Annotation) -> list[Candidate]:
    """Return the relations that may join two entities, those from the first to the second first.

    A type that fits both ways is given once, in the direction that the annotator drew.
    """
    found: dict[str, Candidate] = {}
    if first.entity.id != second.entity.id:
        for head, tail in ((first, second), (second, first)):
            for one in session.relation_types:
                if one.joins(head.entity.label, tail.entity.label):
                    found.setdefault(one.id, Candidate(one, head, tail))
    return list(found.values())


def create(session: AnnotationSession, type_id: str, head: Annotation, tail: Annotation) -> Change:
    """Make a relation. If it is suggested, it is accepted, and others for the pair are refused."""
    new = _checked(session, RelationView("", type_id, head, tail, Provenance.PERSON, False))
    between = _relations_between(session, new)
    same = next((one for one in between if one.key == new.key), new)
    if same is not new and not same.suggested:
        return Change(link_ids=(same.id,))
    with editing_record(session, "create_relation", head.record_id) as editor:
        links = LinkEditor(editor)
        for one in between:
            if one.suggested and one is not same:
                links.remove(one, Decision.CHANGED)
        ids = links.add([same])
    return replace(editor.journal.change, link_ids=tuple(ids))


def can_reverse(session: AnnotationSession, relation: RelationView) -> bool:
    labels = relation.tail.entity.label, relation.head.entity.label
    return any(one.id == relation.type and one.joins(*labels) for one in session.relation_types)


def reverse(session: AnnotationSession, relation: RelationView) -> Change:
    new = replace(relation, head=relation.tail, tail=relation.head)
    return _replace(session, "reverse_relation", relation, new)


def retype(session: AnnotationSession, relation: RelationView, type_id: str) -> Change:
    """Give a relation another type. If that type fits only the other way, it is reversed too."""
    new = replace(relation, type=type_id)
    for one in fitting(session, relation.head, relation.tail):
        if one.type.id == type_id:
            new = replace(new, head=one.head, tail=one.tail)
    if new.key == relation.key:
        return accept(session, [relation])
    return _replace(session, "retype_relation", relation, new)


def _replace(session: AnnotationSession, name: str, old: RelationView, new: RelationView) -> Change:
    new = RelationView("", new.type, new.head, new.tail, Provenance.PERSON, False)
    stored = (
        one for one in _relations_between(session, _checked(session, new)) if not one.suggested
    )
    duplicate = next((one for one in stored if one.key == new.key), None)
    with editing_record(session, name, old.head.record_id) as editor:
        links = LinkEditor(editor)
        if duplicate:
            links.remove(old, Decision.CHANGED)
        link_id = duplicate.id if duplicate else links.replace(old, new)
    return replace(editor.journal.change, link_ids=(link_id,))


def _checked(session: AnnotationSession, relation: RelationView) -> RelationView:
    found = next((one for one in session.relation_types if one.id == relation.type), None)
    head, tail = relation.head, relation.tail
    if found is None:
        raise relation_type_is_gone(relation.type)
    if head.record_id != tail.record_id or head.entity.id == tail.entity.id:
        raise CnerError("A relation joins two different entities of one record. Choose another.")
    if not found.joins(head.entity.label, tail.entity.label):
        names = {label.id: label.name for label in session.labels}
        raise CnerError(
            "“{type}” cannot lead from {head} to {tail}. Choose another type, or ask the lead to "
            "allow it.",
            type=found.name or found.id,
            head=names.get(head.entity.label, head.entity.label),
            tail=names.get(tail.entity.label, tail.entity.label),
        )
    return relation


def _relations_between(session: AnnotationSession, relation: RelationView) -> list[RelationView]:
    views = {
        view.sentence.id: view
        for end in relation.ends
        for view in session.views(end.record_id, Fragment(end.entity.start, end.entity.start + 1))
    }
    found = {one.id: one for view in views.values() for one in view.relations}
    return [one for one in found.values() if one.pair == relation.pair]
