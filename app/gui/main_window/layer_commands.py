"""Commands for relations, codes and attribute values that need the canvas, a menu or a dialog."""

from collections.abc import Iterator

from app.gui.common.attributes import choices_of, has_long_list
from app.gui.common.command import Command, Menu
from app.gui.editor import code_actions, entity_actions, link_prompts
from app.gui.editor.entity_actions import NOTHING_SELECTED
from app.gui.editor.value_picker import pick_value
from app.gui.main_window.window import MainWindow
from app.gui.widgets.code_picker import pick_code
from app.workflow.annotation.session import AnnotationSession
from cner_model.text import Message


def layer_commands(session: AnnotationSession) -> Iterator[Command[MainWindow]]:
    """Make the commands of the layers that the project uses."""
    if session.relation_types:
        title = Message("Link to another entity")
        yield Command("link", title, _begin_link, Menu.ENTITY, "relations", ("-",))
        title = Message("Change the relation's type…")
        yield Command("retype", title, _retype, Menu.ENTITY, "relations", ("Shift+T",))
    if session.layer_settings.coded_labels:
        yield Command(
            "find_code", Message("Find a code…"), _find_code, Menu.ENTITY, "codes", ("/",)
        )
    if any(map(has_long_list, session.labels)):
        title = Message("Find an attribute value…")
        yield Command("find_value", title, _find_value, Menu.ENTITY, "about", (";",))


def _begin_link(window: MainWindow) -> None:
    link_prompts.begin_link(window.canvas, window.editor_state)


def _retype(window: MainWindow) -> None:
    link_prompts.retype(window.canvas, window.editor_state)


def _find_code(window: MainWindow) -> None:
    state = window.editor_state
    if state.selection.text_ranges or not (selected := state.selected_annotation):
        state.show_hint(NOTHING_SELECTED)
    elif selected.entity.label not in window.session.layer_settings.coded_labels:
        state.show_hint(Message("This label has no terminology."))
    else:
        offered = [one.concept for one in code_actions.choices(state)]
        words = selected.entity.surface(window.session.text(selected.record_id), "")
        project, label_id = window.session.project, selected.entity.label
        if concept := pick_code(window, project, label_id, words, offered):
            code_actions.add(state, concept)


def _find_value(window: MainWindow) -> None:
    state = window.editor_state
    targets = state.targets
    ids = {one.entity.label for one in targets}
    choices = [
        one for label in window.session.labels if label.id in ids for one in choices_of(label)
    ]
    if not choices:
        state.show_hint(Message("This label has no attribute.") if targets else NOTHING_SELECTED)
        return
    words = targets[0].entity.surface(window.session.text(targets[0].record_id))
    if choice := pick_value(window, words, choices):
        entity_actions.toggle_choice(state, choice)
