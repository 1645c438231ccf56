"""Commands that select text and edit entities."""

from collections.abc import Iterator, Sequence
from functools import partial

from app.gui.attributes import Choice, choice_keys
from app.gui.canvas.caret import by_character, by_word
from app.gui.command import Command, Menu
from app.gui.workbench import editing, picking
from app.gui.workbench.bench import Bench
from app.gui.workbench.commands.rows import caret_rows, rows
from cner_model.text import Label, Message


def label_commands(labels: Sequence[Label]) -> Iterator[Command[Bench]]:
    for label in labels:
        title, run = (
            Message("{name}", name=label.name),
            partial(editing.apply_label, label=label.id),
        )
        yield from rows(Menu.ENTITY, "labels", (label_command(label), title, run, label.key))
    for choice, key in choice_keys(labels).items():
        title, run = (
            Message("{name}", name=choice.name),
            partial(editing.toggle_choice, choice=choice),
        )
        yield from rows(Menu.ENTITY, "attributes", (choice_command(choice), title, run, key))


def label_command(label: Label) -> str:
    return f"label {label.id}"


def choice_command(choice: Choice) -> str:
    return f"attribute {choice.attribute} {choice.value}"


def _caret_commands() -> Iterator[Command[Bench]]:
    by = picking.move_caret
    return caret_rows(
        ("Left", Message("Back a character"), partial(by, stride=by_character, step=-1)),
        ("Right", Message("On a character"), partial(by, stride=by_character, step=1)),
        ("Ctrl+Left", Message("Back a word or clause"), partial(by, stride=by_word, step=-1)),
        ("Ctrl+Right", Message("On a word or clause"), partial(by, stride=by_word, step=1)),
        ("Home", Message("Start of the sentence"), partial(picking.move_to_edge, is_end=False)),
        ("End", Message("End of the sentence"), partial(picking.move_to_edge, is_end=True)),
    )


ENTITY_COMMANDS: list[Command[Bench]] = [
    *rows(
        Menu.EDIT,
        "selection",
        ("add_fragment", Message("Keep as a fragment"), picking.add_fragment, "F"),
        ("pin", Message("Pin or unpin a fragment"), picking.pin, "P"),
        ("select_sentence", Message("Select the sentence"), picking.select_sentence, "Ctrl+A"),
        ("drop", Message("Deselect"), picking.drop, "Esc"),
    ),
    *rows(
        Menu.EDIT,
        "picking",
        ("next_mark", Message("Next entity"), partial(picking.cycle_marks, step=1), "Tab"),
        (
            "last_mark",
            Message("Previous entity"),
            partial(picking.cycle_marks, step=-1),
            "Shift+Tab",
        ),
        ("next_suggestion", Message("Next suggestion"), picking.next_suggestion, "N"),
    ),
    *rows(
        Menu.ENTITY,
        "verdicts",
        ("accept", Message("Accept the suggestion"), editing.accept, "A Space"),
        ("delete", Message("Delete or reject"), editing.delete, "Del Backspace"),
        ("never", Message("Never suggest these words"), editing.never_suggest, "Shift+Del"),
        ("clear", Message("Reject the sentence's suggestions"), editing.clear_suggestions, "C"),
        ("renew", Message("Use the new model on this sentence"), Bench.renew_suggestions, "F9"),
    ),
    *rows(
        Menu.ENTITY,
        "repair",
        ("join", Message("Join, or add a fragment"), editing.join, "J"),
        ("split", Message("Split at the caret"), editing.split, "S"),
        ("remove_fragment", Message("Remove a fragment"), editing.remove_fragment, "X"),
    ),
    *rows(
        Menu.ENTITY,
        "edges",
        (
            "start_left",
            Message("Move the start left"),
            partial(editing.nudge_edge, step=-1, is_end=False),
            "[",
        ),
        (
            "start_right",
            Message("Move the start right"),
            partial(editing.nudge_edge, step=1, is_end=False),
            "]",
        ),
        (
            "end_left",
            Message("Move the end left"),
            partial(editing.nudge_edge, step=-1, is_end=True),
            ",",
        ),
        (
            "end_right",
            Message("Move the end right"),
            partial(editing.nudge_edge, step=1, is_end=True),
            ".",
        ),
    ),
    *_caret_commands(),
]
