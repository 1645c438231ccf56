"""Commands that confirm, skip, split and merge sentences, and move between them."""

from functools import partial

from app.gui.common.command import Command, Menu, command_group
from app.gui.editor import sentence_actions
from app.gui.editor.navigation import Navigator
from cner_model.text import Message

_by_sentence, _by_record = Navigator.step_sentence, Navigator.step_record

CONFIRM_COMMANDS: list[Command[Navigator]] = command_group(
    Menu.SENTENCE,
    "decisions",
    ("confirm", Message("Confirm and go on"), sentence_actions.confirm, "Return Enter"),
    ("skip", Message("Skip"), sentence_actions.skip, "K"),
    ("reopen", Message("Reopen"), sentence_actions.reopen, "Ctrl+R"),
)

MOVE_COMMANDS: list[Command[Navigator]] = [
    *command_group(
        Menu.SENTENCE,
        "cuts",
        (
            "split_sentence",
            Message("Split the sentence at the caret"),
            sentence_actions.split_sentence,
            "Shift+S",
        ),
        (
            "merge_sentences",
            Message("Merge with the next sentence"),
            sentence_actions.merge_sentences,
            "Shift+J",
        ),
    ),
    *command_group(
        Menu.SENTENCE,
        "go",
        ("back", Message("Go back"), Navigator.back, "Alt+Left"),
        ("next_sentence", Message("Next sentence"), partial(_by_sentence, step=1), "Ctrl+Down"),
        (
            "previous_sentence",
            Message("Previous sentence"),
            partial(_by_sentence, step=-1),
            "Ctrl+Up",
        ),
        ("next_record", Message("Next record"), partial(_by_record, step=1), "PgDown"),
        ("previous_record", Message("Previous record"), partial(_by_record, step=-1), "PgUp"),
        (
            "next_of_patient",
            Message("The patient's next record"),
            partial(Navigator.step_patient_record, step=1),
            "Ctrl+PgDown",
        ),
        (
            "previous_of_patient",
            Message("The patient's previous record"),
            partial(Navigator.step_patient_record, step=-1),
            "Ctrl+PgUp",
        ),
    ),
]
