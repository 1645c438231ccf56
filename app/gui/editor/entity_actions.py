"""What each editing key means, given what is in hand."""

from dataclasses import replace

from app.gui.canvas.caret import by_character
from app.gui.canvas.selection import marks_at
from app.gui.common.attributes import AttributeChoice, choices_of
from app.gui.editor.selection_actions import pick_suggestion_after
from app.gui.editor.state import EditorState
from app.workflow.annotation import entities
from app.workflow.core.change import Change
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import Fragment, Mention, Message
from cner_model.text.spans import canonical, without

NOTHING_IN_HAND = Message("Click an entity or a suggestion first, or press Tab.")


def apply_label(editor_state: EditorState, label: str) -> None:
    """Make an entity of the selection, or relabel what is in hand."""
    page, chosen, held = editor_state.page, editor_state.selection, editor_state.held
    if held and not chosen.loose:
        _keep_in_hand(
            editor_state, entities.relabel(editor_state.session, [held], label), chosen.just_made
        )
    elif page and canonical(page.text, chosen.loose or chosen.pinned):
        _keep_in_hand(
            editor_state,
            entities.create(editor_state.session, page.record_id, label, chosen.fragments),
        )
    else:
        editor_state.on_hint(Message("Select some characters first, then press the label's key."))


def accept(editor_state: EditorState) -> None:
    """Accept the suggestions in hand and take up the next; with none in hand, only take it up."""
    chosen = editor_state.selection
    meant = editor_state.targets if chosen.loose or chosen.picked else []
    suggested = [item for item in meant if item.suggested]
    if suggested:
        _go_on(editor_state, entities.accept(editor_state.session, suggested), suggested[-1])
    else:
        pick_suggestion_after(editor_state, editor_state.held)


def delete(editor_state: EditorState) -> None:
    if targets := _targets(editor_state):
        _go_on(editor_state, entities.delete(editor_state.session, targets), targets[-1])


def never_suggest(editor_state: EditorState) -> None:
    if targets := _targets(editor_state):
        _go_on(editor_state, entities.never_suggest(editor_state.session, targets[0]), targets[0])
        words = targets[0].entity.surface(editor_state.session.text(targets[0].record_id))
        editor_state.on_hint(Message("“{words}” will not be suggested to you again.", words=words))


def clear_suggestions(editor_state: EditorState) -> None:
    if view := editor_state.view:
        editor_state.apply(entities.delete(editor_state.session, view.suggestions))


def join(editor_state: EditorState) -> None:
    """Make one entity of the marks and characters in hand."""
    chosen, held, items = editor_state.selection, editor_state.held, editor_state.targets
    spans = chosen.fragments
    if chosen.taken:
        items += [held] if held and held not in items else []
    elif held and not (chosen.just_made and items):
        items = [held]
    elif len(items) > 1:
        # A sweep over several marks means those marks, not the words between them.
        spans = chosen.pinned
    if len(items) + bool(spans) < 2:
        editor_state.on_hint(
            Message("Ctrl+click the entities to join, or pick one and select more.")
        )
    else:
        _keep_in_hand(editor_state, entities.join(editor_state.session, items, spans))


def split(editor_state: EditorState) -> None:
    caret, held = editor_state.selection.caret, editor_state.held
    under = [*([held] if held else []), *editor_state.items_of(marks_at(editor_state.marks, caret))]
    item = next((one for one in under if one.entity.start < caret < one.entity.end), None)
    if item is None:
        editor_state.on_hint(Message("Put the caret inside an entity, where it should be split."))
    else:
        _let_go(editor_state, entities.split(editor_state.session, item, caret))


def remove_fragment(editor_state: EditorState) -> None:
    """Cut the selected characters, or else the fragment at the caret, out of an entity."""
    if not (item := _one_target(editor_state)):
        return
    left = item.entity.fragments
    for hole in editor_state.selection.loose or [_fragment_at_caret(editor_state, item)]:
        left = without(left, hole)
    if left:
        _keep_in_hand(
            editor_state, entities.reshape(editor_state.session, item, left), just_made=False
        )
    else:
        editor_state.on_hint(
            Message("Nothing would be left of the entity. Press Delete to remove it.")
        )


def nudge_edge(editor_state: EditorState, step: int, *, is_end: bool) -> None:
    """Move one edge of the fragment at the caret by a character."""
    if not (item := _one_target(editor_state)):
        return
    text, fragment = (
        editor_state.session.text(item.record_id),
        _fragment_at_caret(editor_state, item),
    )
    edge = by_character(text, fragment[is_end], step)
    while 0 < edge < len(text) and text[edge - is_end].isspace():
        edge += step
    moved = Fragment(fragment.start, edge) if is_end else Fragment(edge, fragment.end)
    if moved.start < moved.end:
        move_fragment(editor_state, item, fragment, moved)


def move_fragment(
    editor_state: EditorState, item: Annotation, fragment: Fragment, to: Fragment
) -> None:
    change = entities.move_fragment(editor_state.session, item, fragment, to)
    editor_state.selection = editor_state.selection.moved(to.start)
    _keep_in_hand(editor_state, change, just_made=False)


def toggle_choice(editor_state: EditorState, choice: AttributeChoice) -> None:
    """Set the value on everything in hand; if all of it has the value already, unset it."""
    fitting = {label.id for label in editor_state.session.labels if choice in choices_of(label)}
    targets = _targets(editor_state)
    items = [item for item in targets if item.entity.label in fitting]
    if items:
        is_set = all(item.entity.attributes.get(choice.attribute) == choice.value for item in items)
        value = "" if is_set else choice.value
        editor_state.apply(
            entities.set_attribute(editor_state.session, items, choice.attribute, value)
        )
    elif targets:
        editor_state.on_hint(Message("This label has no such attribute."))


def _targets(editor_state: EditorState) -> list[Annotation]:
    targets = editor_state.targets
    if not targets:
        editor_state.on_hint(NOTHING_IN_HAND)
    return targets


def _one_target(editor_state: EditorState) -> Annotation | None:
    held = editor_state.held
    if held and not (editor_state.selection.just_made and editor_state.selection.loose):
        return held
    return next(iter(_targets(editor_state)), None)


def _fragment_at_caret(editor_state: EditorState, item: Annotation) -> Fragment:
    caret = editor_state.selection.caret
    return min(item.entity.fragments, key=lambda part: max(part.start - caret, caret - part.end, 0))


def _keep_in_hand(editor_state: EditorState, change: Change, just_made: bool = True) -> None:
    update = editor_state.absorb(change)
    made = next(
        (mark for mark in editor_state.marks if mark.entity.id in change.entity_ids[:1]), None
    )
    key: Mention | None = made.key if made else editor_state.selection.picked
    cleared = editor_state.selection.restarted(editor_state.selection.caret)
    editor_state.select(replace(cleared, picked=key, just_made=just_made), update=update)


def _let_go(editor_state: EditorState, change: Change) -> None:
    update = editor_state.absorb(change)
    editor_state.select(
        editor_state.selection.restarted(editor_state.selection.caret), update=update
    )


def _go_on(editor_state: EditorState, change: Change, last: Annotation) -> None:
    """After a verdict on a suggestion, the next one comes into hand."""
    _let_go(editor_state, change)
    if last.suggested:
        pick_suggestion_after(editor_state, last, wrap=False)
