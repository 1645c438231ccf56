"""Ask for a relation's other end on the canvas, and for its type in a menu."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from app.gui.canvas.linking import TARGET_KEYS
from app.gui.canvas.linking_view import LinkingCanvas
from app.gui.canvas.selection import key_of
from app.gui.common.dialogs import showing_errors
from app.gui.editor import relation_actions
from app.gui.editor.context_menu import menu_text
from app.gui.editor.entity_actions import NOTHING_SELECTED
from app.gui.editor.state import EditorState
from app.workflow.annotation.relations import Candidate
from cner_model.text import Mention, Message

_LONGEST_QUOTE = 20


def begin_link(canvas: LinkingCanvas, state: EditorState) -> None:
    """Put a key beside each entity that the selected one can be linked to."""
    source = None if state.selection.text_ranges else next(iter(state.targets), None)
    if source is None or state.page is None:
        state.show_hint(NOTHING_SELECTED)
        return
    state.select(state.selection.with_entity_selected(key_of(source.entity)))
    if not canvas.begin_link(state.page.captions.drawn_entity(source, state.page.text)):
        state.show_hint(Message("No entity on the screen can be linked to this one."))


def link(canvas: LinkingCanvas, state: EditorState, first: Mention, second: Mention) -> None:
    """Join two entities. Ask for the type only if several fit."""
    with showing_errors(canvas):
        found = relation_actions.candidates(state, first, second)
        if len(found) == 1:
            relation_actions.create(state, found[0])
        elif found:
            _offer_types(canvas, state, found, second, relation_actions.create)


def retype(canvas: LinkingCanvas, state: EditorState) -> None:
    key = state.selection.relation_key
    if key is None:
        state.show_hint(relation_actions.NO_RELATION_SELECTED)
    elif found := relation_actions.candidates(state, key.head, key.tail):
        _offer_types(canvas, state, found, key.head, relation_actions.retype)


def _offer_types(
    canvas: LinkingCanvas,
    state: EditorState,
    candidates: Sequence[Candidate],
    near: Mention,
    choose: Callable[[EditorState, Candidate], None],
) -> None:
    """Show a numbered menu under an entity. A menu takes single keys whatever the input method."""

    def run(candidate: Candidate) -> None:
        with showing_errors(canvas):
            choose(state, candidate)

    menu, text = QMenu(canvas), state.session.text(candidates[0].head.record_id)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for number, one in enumerate(candidates):
        key = f"&{TARGET_KEYS[number]}  " if number < len(TARGET_KEYS) else ""
        ends = (end.entity.surface(text)[:_LONGEST_QUOTE] for end in (one.head, one.tail))
        title = f"{key}{menu_text(one.type.name or one.type.id)}\t{menu_text(' → '.join(ends))}"
        menu.addAction(title, partial(run, one))
    menu.popup(canvas.point_below(near))
    # While the canvas has the focus, a digit would run its label's shortcut instead.
    menu.setFocus()
    menu.setActiveAction(menu.actions()[0])
