"""Store an annotator's edits to entities, each as one undoable operation.

The rules of the edits are in `edits`. A suggestion that is edited is accepted first.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from app.workflow.annotation import edits
from app.workflow.annotation.decisions import Choice, record_acceptance, record_refusal
from app.workflow.annotation.edits import Edit, Replacement, Spans
from app.workflow.annotation.link_editor import LinkEditor
from app.workflow.annotation.record_editor import RecordEditor, editing_record
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change
from app.workflow.core.labels import label_is_gone
from app.workflow.core.rows import Decision
from app.workflow.suggestions.annotations import Annotation
from app.workflow.suggestions.merging import displaces
from cner_model.text import Entity, Fragment
from db.ids import new_id
from db.tables.labelling import entities, muted_terms


def create(
    session: AnnotationSession,
    record_id: str,
    label: str,
    spans: Spans,
    shown: Sequence[Annotation] | None = None,
) -> Change:
    """Make an entity. If the same one is suggested, that suggestion is accepted instead.

    A caller that has the annotations of the spans' sentences saves a read by passing `shown`.
    """
    edit = edits.create(session.text(record_id), label, spans)
    return _store(session, "create", record_id, edit, [], displacing=True, near=shown)


def accept(session: AnnotationSession, annotations: Sequence[Annotation]) -> Change:
    return _for_each(session, "accept", annotations, RecordEditor.own_row)


def delete(session: AnnotationSession, annotations: Sequence[Annotation]) -> Change:
    """Delete entities and reject suggestions. Neither is suggested to this annotator again."""
    name = "reject" if all(one.suggested for one in annotations) else "delete"
    return _for_each(session, name, annotations, _discard)


def never_suggest(session: AnnotationSession, annotation: Annotation) -> Change:
    """Reject a suggestion, and stop its words from being suggested anywhere."""
    with editing_record(session, "mute_term", annotation.record_id) as editor:
        _discard(editor, annotation)
        term = annotation.entity.surface(editor.text).lower()
        row = {"id": new_id(), "annotator_id": session.annotator.id, "term": term}
        editor.journal.insert(muted_terms, row)
    return editor.journal.change


def relabel(session: AnnotationSession, annotations: Sequence[Annotation], label: str) -> Change:
    found = next((one for one in session.labels if one.id == label), None)
    if found is None:
        raise label_is_gone(label)
    if not annotations:
        return Change()
    edit = edits.relabel(_entities(annotations), found)
    return _store(session, "relabel", annotations[0].record_id, edit, annotations)


def reshape(session: AnnotationSession, annotation: Annotation, spans: Spans) -> Change:
    """Give one entity other fragments, and leave the entities that share them as they are."""
    record_id = annotation.record_id
    edit = edits.reshape(session.text(record_id), annotation.entity, spans)
    return _store(session, "reshape", record_id, edit, [annotation], displacing=True)


def move_fragment(
    session: AnnotationSession, annotation: Annotation, fragment: Fragment, to: Fragment
) -> Change:
    """Move one of an entity's fragments, in every entity that shares it."""
    record_id, entity = annotation.record_id, annotation.entity
    near = _annotations_near(session, record_id, entity)
    edit = edits.move_fragment(session.text(record_id), entity, fragment, to, _entities(near))
    return _store(session, "move_fragment", record_id, edit, [*near, annotation], displacing=True)


def join(
    session: AnnotationSession, annotations: Sequence[Annotation], spans: Spans = ()
) -> Change:
    """Make one entity of several and of further spans."""
    if not annotations:
        return Change()
    record_id = annotations[0].record_id
    edit = edits.join(session.text(record_id), _entities(annotations), spans)
    return _store(session, "create", record_id, edit, annotations, displacing=True)


def split(session: AnnotationSession, annotation: Annotation, offset: int) -> Change:
    edit = edits.split(session.text(annotation.record_id), annotation.entity, offset)
    return _store(session, "split", annotation.record_id, edit, [annotation])


def set_attribute(
    session: AnnotationSession, annotations: Sequence[Annotation], name: str, value: str
) -> Change:
    """Set an attribute wherever the label allows the value. An empty value unsets it."""
    edit = edits.set_attribute(_entities(annotations), session.labels, name, value)
    edited = [old for old, _ in edit]

    def set_value(editor: RecordEditor, annotation: Annotation) -> None:
        editor.set_attributes(editor.own_row(annotation), {name: value})
        if proposed := annotation.proposed.get(name):
            choice = Choice.of_value(annotation, name)
            if proposed == value:
                record_acceptance(editor.journal, [choice])
            else:
                record_refusal(
                    editor.journal, choice, Decision.CHANGED if value else Decision.REJECTED
                )

    chosen = [one for one in annotations if one.entity in edited]
    return _for_each(session, "set_attribute", chosen, set_value)


def accept_values(session: AnnotationSession, annotations: Sequence[Annotation]) -> Change:
    """Accept the attribute values that are proposed for these entities."""

    def store(editor: RecordEditor, one: Annotation) -> None:
        editor.set_attributes(editor.own_row(one), one.proposed, one.proposed_by)
        record_acceptance(editor.journal, (Choice.of_value(one, name) for name in one.proposed))

    return _for_each(session, "accept", [one for one in annotations if one.proposed], store)


def reject_value(session: AnnotationSession, annotation: Annotation, name: str) -> Change:
    """Leave an attribute unset, and have no value proposed for it again."""
    return set_attribute(session, [annotation], name, "")


def set_note(session: AnnotationSession, annotation: Annotation, note: str) -> Change:
    if note.strip() == annotation.entity.note:
        return Change()
    with editing_record(session, "set_note", annotation.record_id) as editor:
        editor.journal.update(entities, editor.own_row(annotation), note=note.strip())
    return editor.journal.change


def _store(
    session: AnnotationSession,
    name: str,
    record_id: str,
    edit: Edit,
    annotations: Sequence[Annotation],
    *,
    displacing: bool = False,
    near: Sequence[Annotation] | None = None,
) -> Change:
    """Write the labels and fragments of an edit whose old entities are among the annotations.

    With `displacing`, suggestions that conflict with the first new entity are recorded as changed.
    """
    if not (edit and (first := edit[0].new)):
        return Change()
    if near is None:
        near = _annotations_near(session, record_id, first) if displacing else []
    suggestions = {one.entity: one for one in near if one.suggested}
    same = next((one for one in suggestions if _is_same(one, first)), None)
    if same and edit[0].old is None:
        edit = [Replacement(same, same), *edit[1:]]
    by_entity = suggestions | {one.entity: one for one in annotations}
    with editing_record(session, name, record_id) as editor:
        links = LinkEditor(editor)
        for joined in (by_entity[old] for old, new in edit if old and not new):
            links.take_over(joined)
        rows = {old: editor.own_row(by_entity[old]) for old, _ in edit if old}
        first_row = next(iter(rows.values()), None)
        written = [
            editor.alter(rows[old], new.label, new.fragments)
            if old
            else editor.add(new, part_of=first_row)
            for old, new in edit
            if new
        ]
        ids = tuple(row["id"] for row in written)
        for old, new in edit:
            if old and not new and rows[old]["id"] not in ids:
                editor.remove(rows[old], Decision.CHANGED, successor=written[0])
        for entity, suggestion in suggestions.items():
            if entity not in rows and entity != same and displaces(first, entity):
                editor.decide(suggestion, Decision.CHANGED)
    return replace(editor.journal.change, entity_ids=ids)


def _for_each(
    session: AnnotationSession,
    name: str,
    annotations: Sequence[Annotation],
    act: Callable[[RecordEditor, Annotation], object],
) -> Change:
    if not annotations:
        return Change()
    with editing_record(session, name, annotations[0].record_id) as editor:
        for annotation in annotations:
            act(editor, annotation)
    return editor.journal.change


def _discard(editor: RecordEditor, annotation: Annotation) -> None:
    if annotation.suggested:
        editor.decide(annotation, Decision.REJECTED)
    else:
        editor.remove(editor.own_row(annotation))


def _annotations_near(
    session: AnnotationSession, record_id: str, entity: Entity
) -> list[Annotation]:
    views = session.views(record_id, entity.extent, hurry=True)
    return [one for view in views for one in view.annotations]


def _entities(annotations: Sequence[Annotation]) -> list[Entity]:
    return [annotation.entity for annotation in annotations]


def _is_same(one: Entity, other: Entity) -> bool:
    return (one.label, one.fragments) == (other.label, other.fragments)
