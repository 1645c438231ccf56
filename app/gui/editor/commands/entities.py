"""Commands that select text and edit entities."""

from collections.abc import Iterator, Sequence
from functools import partial

from app.gui.canvas.caret import by_character, by_word
from app.gui.common.attributes import AttributeChoice, listed_choices
from app.gui.common.command import Command, Menu, caret_commands, command_group
from app.gui.editor import entity_actions, selection_actions
from app.gui.editor.state import EditorState
from cner_model.text import Label, Message


def label_commands(labels: Sequence[Label]) -> Iterator[Command[EditorState]]:
    """Make a command for each label and each attribute value."""
    for label in labels:
        title, run = (
            Message("{name}", name=label.name),
            partial(entity_actions.apply_label, label=label.id),
        )
        yield from command_group(
            Menu.ENTITY, "labels", (label_command(label), title, run, label.key)
        )
    for choice, key in listed_choices(labels).items():
        title, run = (
            Message("{name}", name=choice.name),
            partial(entity_actions.toggle_choice, choice=choice),
        )
        yield from command_group(
            Menu.ENTITY, "attributes", (choice_command(choice), title, run, key)
        )


def label_command(label: Label) -> str:
    """Return the id of a label's command."""
    return f"label {label.id}"


def choice_command(choice: AttributeChoice) -> str:
    """Return the id of an attribute value's command."""
    return f"attribute {choice.attribute} {choice.value}"


def _caret_moves() -> Iterator[Command[EditorState]]:
    by = selection_actions.move_caret
    return caret_commands(
        ("Left", Message("Previous character"), partial(by, caret_step=by_character, step=-1)),
        ("Right", Message("Next character"), partial(by, caret_step=by_character, step=1)),
        ("Ctrl+Left", Message("Previous word or clause"), partial(by, caret_step=by_word, step=-1)),
        ("Ctrl+Right", Message("Next word or clause"), partial(by, caret_step=by_word, step=1)),
        (
            "Home",
            Message("Start of the sentence"),
            partial(selection_actions.move_to_edge, is_end=False),
        ),
        (
            "End",
            Message("End of the sentence"),
            partial(selection_actions.move_to_edge, is_end=True),
        ),
    )


ENTITY_COMMANDS: list[Command[EditorState]] = [
    *command_group(
        Menu.EDIT,
        "selection",
        ("add_fragment", Message("Keep as a fragment"), selection_actions.add_fragment, "F"),
        ("pin", Message("Pin or unpin a fragment"), selection_actions.pin, "P"),
        (
            "select_sentence",
            Message("Select the sentence"),
            selection_actions.select_sentence,
            "Ctrl+A",
        ),
        ("deselect", Message("Deselect"), selection_actions.deselect, "Esc"),
    ),
    *command_group(
        Menu.EDIT,
        "next_entity",
        (
            "next_entity",
            Message("Next entity"),
            partial(selection_actions.cycle_entities, step=1),
            "Tab",
        ),
        (
            "previous_entity",
            Message("Previous entity"),
            partial(selection_actions.cycle_entities, step=-1),
            "Shift+Tab",
        ),
        ("next_suggestion", Message("Next suggestion"), selection_actions.next_suggestion, "N"),
    ),
    *command_group(
        Menu.ENTITY,
        "decisions",
        ("accept", Message("Accept the suggestion"), entity_actions.accept, "A Space"),
        ("delete", Message("Delete or reject"), entity_actions.delete, "Del Backspace"),
        ("never", Message("Never suggest these words"), entity_actions.never_suggest, "Shift+Del"),
        (
            "clear",
            Message("Reject the sentence's suggestions"),
            entity_actions.clear_suggestions,
            "C",
        ),
        (
            "renew",
            Message("Use the new model on this sentence"),
            EditorState.renew_suggestions,
            "F9",
        ),
    ),
    *command_group(
        Menu.ENTITY,
        "repair",
        ("join", Message("Join, or add a fragment"), entity_actions.join, "J"),
        ("split", Message("Split at the caret"), entity_actions.split, "S"),
        ("remove_fragment", Message("Remove a fragment"), entity_actions.remove_fragment, "X"),
    ),
    *command_group(
        Menu.ENTITY,
        "edges",
        (
            "start_left",
            Message("Move the start left"),
            partial(entity_actions.nudge_edge, step=-1, is_end=False),
            "[",
        ),
        (
            "start_right",
            Message("Move the start right"),
            partial(entity_actions.nudge_edge, step=1, is_end=False),
            "]",
        ),
        (
            "end_left",
            Message("Move the end left"),
            partial(entity_actions.nudge_edge, step=-1, is_end=True),
            ",",
        ),
        (
            "end_right",
            Message("Move the end right"),
            partial(entity_actions.nudge_edge, step=1, is_end=True),
            ".",
        ),
    ),
    *_caret_moves(),
]
