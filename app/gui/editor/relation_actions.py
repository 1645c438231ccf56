"""The actions behind the keys and drags that make and edit relations."""

from collections.abc import Callable

from app.gui.canvas.selection import RelationKey, following, key_of
from app.gui.editor.page import relation_key
from app.gui.editor.state import EditorState, StateChange
from app.workflow.annotation import relations
from app.workflow.annotation.relations import Candidate
from app.workflow.core.change import Change
from app.workflow.suggestions.annotations import RelationView
from cner_model.text import Mention, Message

NO_RELATION_SELECTED = Message("Click a relation first, or press =.")


def candidates(state: EditorState, first: Mention, second: Mention) -> list[Candidate]:
    """Return the relations that may join two entities. If there is none, say why."""
    page = state.page
    if not (page and (one := page.find(first)) and (other := page.find(second))):
        return []
    if not (found := relations.fitting(state.session, one, other)):
        first_name, second_name = (page.captions.label_of(end.entity).name for end in (one, other))
        state.show_hint(
            Message(
                "No type of relation joins {first} and {second}.",
                first=first_name,
                second=second_name,
            )
        )
    return found


def create(state: EditorState, candidate: Candidate) -> None:
    """Make a relation. Its first entity stays selected, so that it can be linked again."""
    kind, head, tail = candidate
    state.apply(relations.create(state.session, kind.id, head, tail))
    text = state.session.text(head.record_id)
    state.show_hint(
        Message(
            "{type}: {head} → {tail}",
            type=kind.name or kind.id,
            head=head.entity.surface(text),
            tail=tail.entity.surface(text),
        )
    )


def retype(state: EditorState, candidate: Candidate) -> None:
    if relation := state.selected_relation:
        _apply_and_select(state, relations.retype(state.session, relation, candidate.type.id))


def reverse(state: EditorState) -> None:
    relation = state.selected_relation
    if relation is None:
        state.show_hint(NO_RELATION_SELECTED)
    elif relations.can_reverse(state.session, relation):
        _apply_and_select(state, relations.reverse(state.session, relation))
    else:
        state.show_hint(Message("This type of relation leads only one way between these labels."))


def accept(state: EditorState, relation: RelationView) -> None:
    _decide(state, relation, relations.accept)


def delete(state: EditorState, relation: RelationView) -> None:
    _decide(state, relation, relations.delete)


def cycle(state: EditorState, step: int) -> None:
    """Select the sentence's next or previous relation, starting with the selected entity's."""
    keys, selection = list(map(relation_key, state.relations)), state.selection
    own = [key for key in keys if selection.selected_key in key.ends]
    if keys:
        select(state, following(own or keys, selection.relation_key, step))
    else:
        state.show_hint(Message("This sentence has no relation."))


def select(state: EditorState, key: RelationKey | None) -> None:
    """Select a relation, and put the caret at its end in this sentence, to scroll it into view."""
    here = {key_of(one.entity) for one in state.annotations}
    starts = (end.fragments[-1].start for end in (key.ends if key else ()) if end in here)
    state.select(
        state.selection.moved(next(starts, state.selection.caret)).with_relation_selected(key),
        update=StateChange.CARET,
    )


def suggested_after(state: EditorState, relation: RelationView | None) -> list[RelationKey]:
    """Return the sentence's suggested relations that follow one, or all of them."""
    found = list(state.relations)
    later = found[found.index(relation) + 1 :] if relation in found else found
    return [relation_key(one) for one in later if one.suggested]


def _decide(state: EditorState, relation: RelationView, decide: Callable[..., Change]) -> None:
    later = suggested_after(state, relation) if relation.suggested else []
    state.apply(decide(state.session, [relation]))
    select(state, next(iter(later), None))


def _apply_and_select(state: EditorState, change: Change) -> None:
    state.apply(change)
    edited = (one for one in state.relations if one.id in change.link_ids)
    select(state, next(map(relation_key, edited), state.selection.relation_key))
