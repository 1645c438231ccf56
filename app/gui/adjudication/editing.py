"""Edit the ruling by hand, with the same keys and rules as in the main window."""

from app.gui.adjudication.state import AdjudicationState
from app.gui.canvas.caret import with_edge_moved
from app.gui.canvas.selection import key_of
from app.gui.canvas.sentence_layout import EdgeHandle
from app.gui.common.attributes import AttributeChoice
from app.workflow.annotation import edits
from app.workflow.annotation.edits import Edit, Replacement
from app.workflow.core.rows import Provenance
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import Entity, Fragment, Label, Message

_NOTHING_SELECTED = Message("Select characters or click an entity in the ruling first.")


def apply_label(state: AdjudicationState, label: Label) -> None:
    """Make an entity of the selected text, or relabel the selected entity."""
    selection = state.selection
    if target := selection.relabel_target(_annotations(state)):
        edit = edits.relabel([target.entity], label)
        _apply_and_select(state, edit, just_edited=selection.just_edited)
    else:
        edit = edits.create(_text(state), label.id, selection.fragments)
        _apply_and_select(state, edit, just_edited=True)


def toggle_choice(state: AdjudicationState, choice: AttributeChoice) -> None:
    _apply(state, edits.toggle_attribute(_targets(state), state.session.labels, *choice))


def delete(state: AdjudicationState) -> None:
    _apply_and_select(state, [Replacement(entity, None) for entity in _targets(state)])


def split(state: AdjudicationState) -> None:
    selection = state.selection
    if not (target := selection.split_target(_annotations(state))):
        state.hint = Message("Put the caret inside an entity, where it should be split.")
    elif _apply(state, edits.split(_text(state), target.entity, selection.caret)):
        state.selection = selection.cleared(selection.caret)


def nudge_edge(state: AdjudicationState, step: int, *, is_end: bool) -> None:
    """Move one edge of the fragment at the caret by a character."""
    if target := state.selection.reshape_target(_annotations(state)):
        fragment = state.selection.nearest_fragment(target.entity)
        to = with_edge_moved(_text(state), fragment, step, is_end=is_end)
        _move_fragment(state, target.entity, fragment, to)
    else:
        state.hint = _NOTHING_SELECTED


def move_edge(state: AdjudicationState, edge_handle: EdgeHandle, to: Fragment) -> None:
    _move_fragment(state, edge_handle.drawn.entity, edge_handle.fragment, to)


def _move_fragment(state: AdjudicationState, entity: Entity, old: Fragment, to: Fragment) -> None:
    neighbours = [one.entity for one in _annotations(state)]
    if edit := edits.move_fragment(_text(state), entity, old, to, neighbours):
        state.selection = state.selection.moved(to.start)
        _apply_and_select(state, edit)


def _text(state: AdjudicationState) -> str:
    return state.dispute.text if state.dispute else ""


def _annotations(state: AdjudicationState) -> list[Annotation]:
    if not (state.position and state.dispute):
        return []
    record_id, entities = state.dispute.sentence.record_id, state.position.ruling.entities
    return [Annotation(record_id, one, Provenance.PERSON, suggested=False) for one in entities]


def _targets(state: AdjudicationState) -> list[Entity]:
    return [one.entity for one in state.selection.targets(_annotations(state))]


def _apply_and_select(state: AdjudicationState, edit: Edit, *, just_edited: bool = False) -> None:
    if _apply(state, edit):
        key = key_of(first) if (first := edit[0].new) else None
        state.selection = state.selection.with_entity_selected(key, just_edited=just_edited)


def _apply(state: AdjudicationState, edit: Edit) -> bool:
    """Apply an edit to the ruling. If that is impossible, set a hint and return False."""
    position, dispute = state.position, state.dispute
    if not (position and dispute and edit):
        state.hint = _NOTHING_SELECTED
        return False
    removed = [old for old, _ in edit if old]
    # As in the main window, an entity that is already there keeps its attributes and note.
    existing = {key_of(one): one for one in position.ruling.entities if one not in removed}
    added = [existing.get(key_of(new), new) for _, new in edit if new]
    span = dispute.sentence.span
    if not all(span.start <= entity.start < span.end for entity in added):
        state.hint = Message("An entity must start in the disputed sentence.")
        return False
    state.amend(position.ruling.editing(removed, added))
    return True
