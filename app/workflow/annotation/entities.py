"""What an annotator does to entities. Each takes suggestions too, and accepts them on the way."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from app.workflow.annotation.record_editor import RecordEditor, editing_record
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change
from app.workflow.core.rows import Decision
from app.workflow.suggestions.annotations import Annotation
from app.workflow.suggestions.merging import displaces
from cner_model.text import Entity, Fragment, Fragments
from cner_model.text.spans import canonical, merged, without
from db.ids import new_id
from db.tables.labelling import entities, muted_terms

Spans = Iterable[tuple[int, int]]


def create(
    session: AnnotationSession,
    record_id: str,
    label: str,
    spans: Spans,
    replacing: Sequence[Annotation] = (),
) -> Change:
    """Make an entity. The first of `replacing` passes on its note and attributes; all then go."""
    fragments = canonical(session.text(record_id), spans)
    if not fragments:
        return Change("create")
    entity = Entity(label, fragments)
    offered = _suggestions_near(session, record_id, fragments)
    same = [
        item for item in offered if (item.entity.label, item.entity.fragments) == (label, fragments)
    ]
    with editing_record(session, "create", record_id) as editor:
        rows = [editor.take(item) for item in replacing or same]
        row = editor.alter(rows[0], label, fragments) if rows else editor.add(entity)
        for other in rows[1:]:
            if other["id"] != row["id"]:
                editor.remove(other, Decision.CHANGED)
        _displace(editor, entity, offered)
    return replace(editor.journal.change, entity_ids=(row["id"],))


def accept(session: AnnotationSession, items: Sequence[Annotation]) -> Change:
    return _for_each(session, "accept", items, lambda editor, item: editor.take(item))


def delete(session: AnnotationSession, items: Sequence[Annotation]) -> Change:
    """Delete entities and reject suggestions. Neither is suggested to this annotator again."""
    name = "reject" if all(item.suggested for item in items) else "delete"
    return _for_each(session, name, items, _discard)


def never_suggest(session: AnnotationSession, item: Annotation) -> Change:
    """Reject a suggestion, and stop its words from being suggested anywhere."""
    with editing_record(session, "mute_term", item.record_id) as editor:
        _discard(editor, item)
        term = item.entity.surface(editor.text).lower()
        row = {"id": new_id(), "annotator_id": session.annotator.id, "term": term}
        editor.journal.insert(muted_terms, row)
    return editor.journal.change


def relabel(session: AnnotationSession, items: Sequence[Annotation], label: str) -> Change:
    def change(editor: RecordEditor, item: Annotation) -> None:
        editor.alter(editor.take(item), label, item.entity.fragments)

    return _for_each(session, "relabel", items, change)


def reshape(session: AnnotationSession, item: Annotation, spans: Spans) -> Change:
    """Give one entity other fragments: add one, remove one, or move a boundary of its own."""
    return _reshape_all(session, "reshape", [(item, tuple(spans))])


def move_fragment(
    session: AnnotationSession, item: Annotation, fragment: Fragment, to: Fragment
) -> Change:
    """Move one of an entity's fragments, and with it every entity that shares the fragment."""
    moves = [(item, (*without(item.entity.fragments, fragment), to))]
    for other in _items_near(session, item.record_id, item.entity.fragments):
        if other.entity.id != item.entity.id and (spans := _following(other, item, fragment, to)):
            moves.append((other, spans))
    return _reshape_all(session, "move_fragment", moves)


def join(session: AnnotationSession, items: Sequence[Annotation], spans: Spans = ()) -> Change:
    """Make one entity of several and of further spans. The last item gives the label."""
    if not items:
        return Change("join")
    # In 皮肤 + 苍白 the finding comes last, and carries the label and the assertion.
    ordered = sorted(items, key=lambda item: item.entity.end, reverse=True)
    together = [*spans, *(fragment for item in items for fragment in item.entity.fragments)]
    return create(session, items[0].record_id, ordered[0].entity.label, together, ordered)


def split(session: AnnotationSession, item: Annotation, offset: int) -> Change:
    """Make two entities of one, before and after the offset, each with its attributes."""
    text, fragments = session.text(item.record_id), item.entity.fragments
    before = canonical(text, without(fragments, Fragment(offset, len(text))))
    after = canonical(text, without(fragments, Fragment(0, offset)))
    if not (before and after):
        return Change("split")
    with editing_record(session, "split", item.record_id) as editor:
        editor.alter(editor.take(item), item.entity.label, before)
        editor.add(Entity(item.entity.label, after, item.entity.attributes))
    return editor.journal.change


def set_attribute(
    session: AnnotationSession, items: Sequence[Annotation], name: str, value: str
) -> Change:
    """Set it on each item whose label has that value. An empty value unsets it."""
    fitting = {
        label.id
        for label in session.labels
        for attribute in label.attributes
        if attribute.name == name and value in ("", *attribute.values)
    }

    def change(editor: RecordEditor, item: Annotation) -> None:
        editor.set_attributes(editor.take(item), {name: value})

    chosen = [item for item in items if item.entity.label in fitting]
    return _for_each(session, "set_attribute", chosen, change)


def set_note(session: AnnotationSession, item: Annotation, note: str) -> Change:
    if note.strip() == item.entity.note:
        return Change("set_note")
    with editing_record(session, "set_note", item.record_id) as editor:
        editor.journal.update(entities, editor.take(item), note=note.strip())
    return editor.journal.change


def _for_each(
    session: AnnotationSession,
    name: str,
    items: Sequence[Annotation],
    act: Callable[[RecordEditor, Annotation], object],
) -> Change:
    if not items:
        return Change(name)
    with editing_record(session, name, items[0].record_id) as editor:
        for item in items:
            act(editor, item)
    return editor.journal.change


def _discard(editor: RecordEditor, item: Annotation) -> None:
    if item.suggested:
        editor.decide(item, Decision.REJECTED)
    else:
        editor.remove(editor.take(item))


def _reshape_all(
    session: AnnotationSession, name: str, moves: Sequence[tuple[Annotation, Spans]]
) -> Change:
    first = moves[0][0]
    text = session.text(first.record_id)
    shapes = [(item, canonical(text, spans)) for item, spans in moves]
    if shapes[0][1] in ((), first.entity.fragments):
        return Change(name)
    offered = _suggestions_near(session, first.record_id, shapes[0][1])
    with editing_record(session, name, first.record_id) as editor:
        taken = [(editor.take(item), fragments) for item, fragments in shapes if fragments]
        rows = [editor.alter(row, row["label_id"], fragments) for row, fragments in taken]
        _displace(
            editor, Entity(first.entity.label, shapes[0][1]), offered, [one for one, _ in moves]
        )
    return replace(editor.journal.change, entity_ids=tuple(row["id"] for row in rows))


def _following(other: Annotation, moved: Annotation, fragment: Fragment, to: Fragment) -> Fragments:
    """The other entity's fragments once it has followed the move; none if it shares nothing."""
    mine, theirs = moved.entity.fragments, other.entity.fragments
    if len(mine) == len(theirs) == 1:
        return ()
    if fragment in theirs:
        return merged((*without(theirs, fragment), to))
    # 皮肤粗糙 and 皮肤…苍白 share a head, although it is a whole fragment in only one of them.
    if other.entity.label != moved.entity.label:
        return ()
    followed = merged(
        (
            to.start if start == fragment.start else start,
            to.end if end == fragment.end else end,
        )
        for start, end in theirs
    )
    return followed if followed != theirs and len(followed) == len(theirs) else ()


def _items_near(
    session: AnnotationSession, record_id: str, fragments: Fragments
) -> list[Annotation]:
    views = session.views(record_id, Fragment(fragments[0].start, fragments[-1].end))
    return [item for view in views for item in view.items]


def _suggestions_near(
    session: AnnotationSession, record_id: str, fragments: Fragments
) -> list[Annotation]:
    return [item for item in _items_near(session, record_id, fragments) if item.suggested]


def _displace(
    editor: RecordEditor,
    entity: Entity,
    offered: Iterable[Annotation],
    handled: Sequence[Annotation] = (),
) -> None:
    """Count as changed the suggestions that the annotator's own reading replaces."""
    for item in offered:
        is_itself = (item.entity.label, item.entity.fragments) == (entity.label, entity.fragments)
        if not is_itself and item not in handled and displaces(entity, item.entity):
            editor.decide(item, Decision.CHANGED)
