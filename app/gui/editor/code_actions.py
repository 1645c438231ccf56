"""The actions behind the keys that give an entity its codes."""

from typing import NamedTuple

from app.gui.editor.entity_actions import NOTHING_SELECTED
from app.gui.editor.state import EditorState
from app.workflow.annotation import codes
from app.workflow.suggestions.annotations import Annotation, CodeView
from cner_model.text import Message
from cner_model.text.links import Concept

OPTIONS_SHOWN = 5


class CodeChoice(NamedTuple):
    """A code that the selected entity has, or that is offered for it."""

    concept: Concept
    shown: CodeView | None
    """The stored or suggested code, or None if it is only offered."""

    @property
    def title(self) -> str:
        return f"{self.concept.bare_code} {self.concept.name}".strip()


def coded_entity(state: EditorState) -> Annotation | None:
    """Return the selected entity if its label has a terminology, or if it has codes."""
    entity = None if state.selection.text_ranges else state.selected_annotation
    if entity is None or state.page is None:
        return None
    is_served = entity.entity.label in state.session.layer_settings.coded_labels
    return entity if is_served or state.page.codes_for(entity) else None


def choices(state: EditorState) -> list[CodeChoice]:
    """Return the best few codes for the selected entity, and then any others that it has.

    The offered ones come first, so that their keys stay the same as codes come and go.
    """
    entity, page = coded_entity(state), state.page
    if entity is None or page is None:
        return []
    shown, offered = page.codes_for(entity), page.options_for(entity)[:OPTIONS_SHOWN]
    concepts = {one.choice: Concept(one.code, one.name) for one in (*offered, *shown)}
    by_choice = {one.choice: one for one in shown}
    return [CodeChoice(concept, by_choice.get(choice)) for choice, concept in concepts.items()]


def toggle(state: EditorState, number: int) -> None:
    """Add or accept the code with this index among the choices, or remove it if it is stored."""
    found = choices(state)
    if number >= len(found):
        hint = Message("No code is offered on that key. Press / to find one.")
        state.show_hint(hint if state.selected_annotation else NOTHING_SELECTED)
    elif (shown := found[number].shown) and not shown.suggested:
        state.apply(codes.delete(state.session, [shown]))
    else:
        add(state, found[number].concept)


def add(state: EditorState, concept: Concept) -> None:
    if entity := coded_entity(state):
        state.apply(codes.add(state.session, entity, *concept))


def clear(state: EditorState) -> None:
    """Remove the selected entity's codes, and reject its suggested ones."""
    if shown := [one.shown for one in choices(state) if one.shown]:
        state.apply(codes.delete(state.session, shown))
    else:
        state.show_hint(Message("Select an entity that has a code first."))
