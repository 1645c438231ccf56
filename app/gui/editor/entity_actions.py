"""What each editing key means, given what is in hand."""

from dataclasses import replace

from app.gui.canvas.caret import by_character
from app.gui.canvas.selection import marks_at
from app.gui.common.attributes import Choice, choices_of
from app.gui.editor.selection_actions import pick_suggestion_after
from app.gui.editor.state import Bench
from app.workflow.annotation import entities
from app.workflow.core.journal import Change
from app.workflow.suggestions.annotations import Item
from cner_model.text import Fragment, Mention, Message
from cner_model.text.spans import canonical, without

NOTHING_IN_HAND = Message("Click an entity or a suggestion first, or press Tab.")


def apply_label(bench: Bench, label: str) -> None:
    """Make an entity of the selection, or relabel what is in hand."""
    page, chosen, held = bench.page, bench.selection, bench.held
    if held and not chosen.loose:
        _keep_in_hand(bench, entities.relabel(bench.session, [held], label), chosen.just_made)
    elif page and canonical(page.text, chosen.loose or chosen.pinned):
        _keep_in_hand(
            bench, entities.create(bench.session, page.record_id, label, chosen.fragments)
        )
    else:
        bench.on_hint(Message("Select some characters first, then press the label's key."))


def accept(bench: Bench) -> None:
    """Accept the suggestions in hand and take up the next; with none in hand, only take it up."""
    chosen = bench.selection
    meant = bench.targets if chosen.loose or chosen.picked else []
    suggested = [item for item in meant if item.suggested]
    if suggested:
        _go_on(bench, entities.accept(bench.session, suggested), suggested[-1])
    else:
        pick_suggestion_after(bench, bench.held)


def delete(bench: Bench) -> None:
    if targets := _targets(bench):
        _go_on(bench, entities.delete(bench.session, targets), targets[-1])


def never_suggest(bench: Bench) -> None:
    if targets := _targets(bench):
        _go_on(bench, entities.never_suggest(bench.session, targets[0]), targets[0])
        words = targets[0].entity.surface(bench.session.text(targets[0].record_id))
        bench.on_hint(Message("“{words}” will not be suggested to you again.", words=words))


def clear_suggestions(bench: Bench) -> None:
    if view := bench.view:
        bench.apply(entities.delete(bench.session, view.suggestions))


def join(bench: Bench) -> None:
    """Make one entity of the marks and characters in hand."""
    chosen, held, items = bench.selection, bench.held, bench.targets
    spans = chosen.fragments
    if chosen.taken:
        items += [held] if held and held not in items else []
    elif held and not (chosen.just_made and items):
        items = [held]
    elif len(items) > 1:
        # A sweep over several marks means those marks, not the words between them.
        spans = chosen.pinned
    if len(items) + bool(spans) < 2:
        bench.on_hint(Message("Ctrl+click the entities to join, or pick one and select more."))
    else:
        _keep_in_hand(bench, entities.join(bench.session, items, spans))


def split(bench: Bench) -> None:
    caret, held = bench.selection.caret, bench.held
    under = [*([held] if held else []), *bench.items_of(marks_at(bench.marks, caret))]
    item = next((one for one in under if one.entity.start < caret < one.entity.end), None)
    if item is None:
        bench.on_hint(Message("Put the caret inside an entity, where it should be split."))
    else:
        _let_go(bench, entities.split(bench.session, item, caret))


def remove_fragment(bench: Bench) -> None:
    """Cut the selected characters, or else the fragment at the caret, out of an entity."""
    if not (item := _one_target(bench)):
        return
    left = item.entity.fragments
    for hole in bench.selection.loose or [_fragment_at_caret(bench, item)]:
        left = without(left, hole)
    if left:
        _keep_in_hand(bench, entities.reshape(bench.session, item, left), just_made=False)
    else:
        bench.on_hint(Message("Nothing would be left of the entity. Press Delete to remove it."))


def nudge_edge(bench: Bench, step: int, *, is_end: bool) -> None:
    """Move one edge of the fragment at the caret by a character."""
    if not (item := _one_target(bench)):
        return
    text, fragment = bench.session.text(item.record_id), _fragment_at_caret(bench, item)
    edge = by_character(text, fragment[is_end], step)
    while 0 < edge < len(text) and text[edge - is_end].isspace():
        edge += step
    moved = Fragment(fragment.start, edge) if is_end else Fragment(edge, fragment.end)
    if moved.start < moved.end:
        move_fragment(bench, item, fragment, moved)


def move_fragment(bench: Bench, item: Item, fragment: Fragment, to: Fragment) -> None:
    change = entities.move_fragment(bench.session, item, fragment, to)
    bench.selection = bench.selection.moved(to.start)
    _keep_in_hand(bench, change, just_made=False)


def toggle_choice(bench: Bench, choice: Choice) -> None:
    """Set the value on everything in hand; if all of it has the value already, unset it."""
    fitting = {label.id for label in bench.session.labels if choice in choices_of(label)}
    targets = _targets(bench)
    items = [item for item in targets if item.entity.label in fitting]
    if items:
        is_set = all(item.entity.attributes.get(choice.attribute) == choice.value for item in items)
        value = "" if is_set else choice.value
        bench.apply(entities.set_attribute(bench.session, items, choice.attribute, value))
    elif targets:
        bench.on_hint(Message("This label has no such attribute."))


def _targets(bench: Bench) -> list[Item]:
    targets = bench.targets
    if not targets:
        bench.on_hint(NOTHING_IN_HAND)
    return targets


def _one_target(bench: Bench) -> Item | None:
    held = bench.held
    if held and not (bench.selection.just_made and bench.selection.loose):
        return held
    return next(iter(_targets(bench)), None)


def _fragment_at_caret(bench: Bench, item: Item) -> Fragment:
    caret = bench.selection.caret
    return min(item.entity.fragments, key=lambda part: max(part.start - caret, caret - part.end, 0))


def _keep_in_hand(bench: Bench, change: Change, just_made: bool = True) -> None:
    update = bench.absorb(change)
    made = next((mark for mark in bench.marks if mark.entity.id in change.entity_ids[:1]), None)
    key: Mention | None = made.key if made else bench.selection.picked
    cleared = bench.selection.restarted(bench.selection.caret)
    bench.select(replace(cleared, picked=key, just_made=just_made), update=update)


def _let_go(bench: Bench, change: Change) -> None:
    update = bench.absorb(change)
    bench.select(bench.selection.restarted(bench.selection.caret), update=update)


def _go_on(bench: Bench, change: Change, last: Item) -> None:
    """After a verdict on a suggestion, the next one comes into hand."""
    _let_go(bench, change)
    if last.suggested:
        pick_suggestion_after(bench, last, wrap=False)
