"""The actions behind the keys that edit entities in the main window."""

from app.gui.canvas.caret import with_edge_moved
from app.gui.canvas.selection import key_of
from app.gui.common.attributes import AttributeChoice
from app.gui.editor import relation_actions
from app.gui.editor.selection_actions import select_suggestion_after
from app.gui.editor.state import EditorState
from app.workflow.annotation import edits, entities, sentences
from app.workflow.core.change import Change
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import Fragment, Message
from cner_model.text.spans import canonical, without

NOTHING_SELECTED = Message("Click an entity or a suggestion first, or press Tab.")


def apply_label(state: EditorState, label: str) -> None:
    """Make an entity of the selected text, or relabel the selected entity."""
    page, selection = state.page, state.selection
    if target := selection.relabel_target(state.annotations):
        change = entities.relabel(state.session, [target], label)
        _apply_and_select(state, change, just_edited=selection.just_edited)
    elif page and canonical(page.text, selection.text_ranges or selection.pinned):
        change = entities.create(
            state.session, page.record_id, label, selection.fragments, state.annotations
        )
        _apply_and_select(state, change, just_edited=True)
    else:
        state.show_hint(Message("Select some characters first, then press the label's key."))


def accept(state: EditorState) -> None:
    """Accept the selected suggestions, if there are any, and select the next suggestion."""
    selection = state.selection
    targets = state.targets if selection.text_ranges or selection.selected_key else []
    if (relation := state.selected_relation) and relation.suggested:
        relation_actions.accept(state, relation)
    elif suggestions := [one for one in targets if one.suggested]:
        _apply_and_select_next(state, entities.accept(state.session, suggestions), suggestions[-1])
    else:
        select_suggestion_after(state, state.selected_annotation)


def delete(state: EditorState) -> None:
    if relation := state.selected_relation:
        relation_actions.delete(state, relation)
    elif targets := _targets(state):
        _apply_and_select_next(state, entities.delete(state.session, targets), targets[-1])


def never_suggest(state: EditorState) -> None:
    for target in _targets(state)[:1]:
        _apply_and_select_next(state, entities.never_suggest(state.session, target), target)
        words = target.entity.surface(state.session.text(target.record_id))
        state.show_hint(Message("“{words}” will not be suggested to you again.", words=words))


def clear_suggestions(state: EditorState) -> None:
    if view := state.view:
        state.apply(sentences.reject_suggestions(state.session, view))


def join(state: EditorState) -> None:
    """Make one entity of the selected entities and text."""
    selection, selected, targets = state.selection, state.selected_annotation, state.targets
    spans = selection.fragments
    if selection.added_keys:
        targets += [selected] if selected and selected not in targets else []
    elif selected and not (selection.just_edited and targets):
        targets = [selected]
    elif len(targets) > 1:
        # Dragging over several entities means those entities, not the words between them.
        spans = selection.pinned
    if len(targets) + bool(spans) < 2:
        state.show_hint(
            Message("Ctrl+click the entities to join, or click one and select more text.")
        )
    else:
        _apply_and_select(state, entities.join(state.session, targets, spans), just_edited=True)


def split(state: EditorState) -> None:
    if target := state.selection.split_target(state.annotations):
        _apply_and_deselect(state, entities.split(state.session, target, state.selection.caret))
    else:
        state.show_hint(Message("Put the caret inside an entity, where it should be split."))


def remove_fragment(state: EditorState) -> None:
    """Cut the selected text, or else the fragment at the caret, out of an entity."""
    if not (target := _reshape_target(state)):
        return
    remaining = target.entity.fragments
    for cut in state.selection.text_ranges or [state.selection.nearest_fragment(target.entity)]:
        remaining = without(remaining, cut)
    if remaining:
        _apply_and_select(state, entities.reshape(state.session, target, remaining))
    else:
        state.show_hint(Message("Nothing would be left of the entity. Press Delete to remove it."))


def nudge_edge(state: EditorState, step: int, *, is_end: bool) -> None:
    """Move one edge of the fragment at the caret by a character."""
    if target := _reshape_target(state):
        fragment = state.selection.nearest_fragment(target.entity)
        to = with_edge_moved(state.session.text(target.record_id), fragment, step, is_end=is_end)
        if to != fragment:
            move_fragment(state, target, fragment, to)


def move_fragment(state: EditorState, target: Annotation, fragment: Fragment, to: Fragment) -> None:
    change = entities.move_fragment(state.session, target, fragment, to)
    state.selection = state.selection.moved(to.start)
    _apply_and_select(state, change)


def toggle_choice(state: EditorState, choice: AttributeChoice) -> None:
    """Set an attribute value on the selected entities, or unset it if they all have it."""
    targets = _targets(state)
    edit = edits.toggle_attribute([one.entity for one in targets], state.session.labels, *choice)
    if edit and (first := edit[0].new):
        edited = [one for one in targets if any(one.entity == old for old, _ in edit)]
        value = first.attributes.get(choice.attribute, "")
        state.apply(entities.set_attribute(state.session, edited, choice.attribute, value))
    elif targets:
        state.show_hint(Message("This label has no such attribute."))


def _targets(state: EditorState) -> list[Annotation]:
    targets = state.targets
    if not targets:
        state.show_hint(NOTHING_SELECTED)
    return targets


def _reshape_target(state: EditorState) -> Annotation | None:
    target = state.selection.reshape_target(state.annotations)
    if target is None:
        state.show_hint(NOTHING_SELECTED)
    return target


def _apply_and_select(state: EditorState, change: Change, *, just_edited: bool = False) -> None:
    update = state.apply_without_redraw(change)
    edited = (one.entity for one in state.annotations if one.entity.id in change.entity_ids[:1])
    key = next(map(key_of, edited), state.selection.selected_key)
    state.select(state.selection.with_entity_selected(key, just_edited=just_edited), update=update)


def _apply_and_deselect(state: EditorState, change: Change) -> None:
    update = state.apply_without_redraw(change)
    state.select(state.selection.cleared(state.selection.caret), update=update)


def _apply_and_select_next(state: EditorState, change: Change, last: Annotation) -> None:
    _apply_and_deselect(state, change)
    if last.suggested:
        select_suggestion_after(state, last, wrap=False)
