"""What each editing key means, given what is in hand."""

from dataclasses import replace

from app.gui.canvas.caret import by_character
from app.gui.canvas.selection import entities_at
from app.gui.common.attributes import AttributeChoice, choices_of
from app.gui.editor.selection_actions import select_suggestion_after
from app.gui.editor.state import EditorState
from app.workflow.annotation import entities
from app.workflow.core.change import Change
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import Fragment, Mention, Message
from cner_model.text.spans import canonical, without

NOTHING_SELECTED = Message("Click an entity or a suggestion first, or press Tab.")


def apply_label(editor_state: EditorState, label: str) -> None:
    """Make an entity of the selection, or relabel what is in hand."""
    page, selection, selected_annotation = (
        editor_state.page,
        editor_state.selection,
        editor_state.selected_annotation,
    )
    if selected_annotation and not selection.text_ranges:
        _apply_and_select(
            editor_state,
            entities.relabel(editor_state.session, [selected_annotation], label),
            selection.just_edited,
        )
    elif page and canonical(page.text, selection.text_ranges or selection.pinned):
        _apply_and_select(
            editor_state,
            entities.create(editor_state.session, page.record_id, label, selection.fragments),
        )
    else:
        editor_state.on_hint(Message("Select some characters first, then press the label's key."))


def accept(editor_state: EditorState) -> None:
    """Accept the suggestions in hand and take up the next; with none in hand, only take it up."""
    selection = editor_state.selection
    meant = editor_state.targets if selection.text_ranges or selection.selected_key else []
    suggested = [annotation for annotation in meant if annotation.suggested]
    if suggested:
        _apply_and_select_next(
            editor_state, entities.accept(editor_state.session, suggested), suggested[-1]
        )
    else:
        select_suggestion_after(editor_state, editor_state.selected_annotation)


def delete(editor_state: EditorState) -> None:
    if targets := _targets(editor_state):
        _apply_and_select_next(
            editor_state, entities.delete(editor_state.session, targets), targets[-1]
        )


def never_suggest(editor_state: EditorState) -> None:
    if targets := _targets(editor_state):
        _apply_and_select_next(
            editor_state, entities.never_suggest(editor_state.session, targets[0]), targets[0]
        )
        words = targets[0].entity.surface(editor_state.session.text(targets[0].record_id))
        editor_state.on_hint(Message("“{words}” will not be suggested to you again.", words=words))


def clear_suggestions(editor_state: EditorState) -> None:
    if view := editor_state.view:
        editor_state.apply(entities.delete(editor_state.session, view.suggestions))


def join(editor_state: EditorState) -> None:
    """Make one entity of the marks and characters in hand."""
    selection, selected_annotation, items = (
        editor_state.selection,
        editor_state.selected_annotation,
        editor_state.targets,
    )
    spans = selection.fragments
    if selection.added_keys:
        items += (
            [selected_annotation]
            if selected_annotation and selected_annotation not in items
            else []
        )
    elif selected_annotation and not (selection.just_edited and items):
        items = [selected_annotation]
    elif len(items) > 1:
        # A sweep over several marks means those marks, not the words between them.
        spans = selection.pinned
    if len(items) + bool(spans) < 2:
        editor_state.on_hint(
            Message("Ctrl+click the entities to join, or pick one and select more.")
        )
    else:
        _apply_and_select(editor_state, entities.join(editor_state.session, items, spans))


def split(editor_state: EditorState) -> None:
    caret, selected_annotation = editor_state.selection.caret, editor_state.selected_annotation
    under = [
        *([selected_annotation] if selected_annotation else []),
        *editor_state.items_of(entities_at(editor_state.marks, caret)),
    ]
    annotation = next((one for one in under if one.entity.start < caret < one.entity.end), None)
    if annotation is None:
        editor_state.on_hint(Message("Put the caret inside an entity, where it should be split."))
    else:
        _apply_and_deselect(editor_state, entities.split(editor_state.session, annotation, caret))


def remove_fragment(editor_state: EditorState) -> None:
    """Cut the selected characters, or else the fragment at the caret, out of an entity."""
    if not (annotation := _one_target(editor_state)):
        return
    left = annotation.entity.fragments
    for hole in editor_state.selection.text_ranges or [
        _fragment_at_caret(editor_state, annotation)
    ]:
        left = without(left, hole)
    if left:
        _apply_and_select(
            editor_state,
            entities.reshape(editor_state.session, annotation, left),
            just_edited=False,
        )
    else:
        editor_state.on_hint(
            Message("Nothing would be left of the entity. Press Delete to remove it.")
        )


def nudge_edge(editor_state: EditorState, step: int, *, is_end: bool) -> None:
    """Move one edge of the fragment at the caret by a character."""
    if not (annotation := _one_target(editor_state)):
        return
    text, fragment = (
        editor_state.session.text(annotation.record_id),
        _fragment_at_caret(editor_state, annotation),
    )
    edge = by_character(text, fragment[is_end], step)
    while 0 < edge < len(text) and text[edge - is_end].isspace():
        edge += step
    moved = Fragment(fragment.start, edge) if is_end else Fragment(edge, fragment.end)
    if moved.start < moved.end:
        move_fragment(editor_state, annotation, fragment, moved)


def move_fragment(
    editor_state: EditorState, annotation: Annotation, fragment: Fragment, to: Fragment
) -> None:
    change = entities.move_fragment(editor_state.session, annotation, fragment, to)
    editor_state.selection = editor_state.selection.moved(to.start)
    _apply_and_select(editor_state, change, just_edited=False)


def toggle_choice(editor_state: EditorState, choice: AttributeChoice) -> None:
    """Set the value on everything in hand; if all of it has the value already, unset it."""
    fitting = {label.id for label in editor_state.session.labels if choice in choices_of(label)}
    targets = _targets(editor_state)
    items = [annotation for annotation in targets if annotation.entity.label in fitting]
    if items:
        is_set = all(
            annotation.entity.attributes.get(choice.attribute) == choice.value
            for annotation in items
        )
        value = "" if is_set else choice.value
        editor_state.apply(
            entities.set_attribute(editor_state.session, items, choice.attribute, value)
        )
    elif targets:
        editor_state.on_hint(Message("This label has no such attribute."))


def _targets(editor_state: EditorState) -> list[Annotation]:
    targets = editor_state.targets
    if not targets:
        editor_state.on_hint(NOTHING_SELECTED)
    return targets


def _one_target(editor_state: EditorState) -> Annotation | None:
    selected_annotation = editor_state.selected_annotation
    if selected_annotation and not (
        editor_state.selection.just_edited and editor_state.selection.text_ranges
    ):
        return selected_annotation
    return next(iter(_targets(editor_state)), None)


def _fragment_at_caret(editor_state: EditorState, annotation: Annotation) -> Fragment:
    caret = editor_state.selection.caret
    return min(
        annotation.entity.fragments, key=lambda part: max(part.start - caret, caret - part.end, 0)
    )


def _apply_and_select(editor_state: EditorState, change: Change, just_edited: bool = True) -> None:
    update = editor_state.apply_without_redraw(change)
    made = next(
        (mark for mark in editor_state.marks if mark.entity.id in change.entity_ids[:1]), None
    )
    key: Mention | None = made.key if made else editor_state.selection.selected_key
    cleared = editor_state.selection.cleared(editor_state.selection.caret)
    editor_state.select(replace(cleared, selected_key=key, just_edited=just_edited), update=update)


def _apply_and_deselect(editor_state: EditorState, change: Change) -> None:
    update = editor_state.apply_without_redraw(change)
    editor_state.select(editor_state.selection.cleared(editor_state.selection.caret), update=update)


def _apply_and_select_next(editor_state: EditorState, change: Change, last: Annotation) -> None:
    """After a verdict on a suggestion, the next one comes into hand."""
    _apply_and_deselect(editor_state, change)
    if last.suggested:
        select_suggestion_after(editor_state, last, wrap=False)
