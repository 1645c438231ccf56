"""The command that opens the list of terminologies."""

from app.gui.common.command import Command, Menu
from app.gui.common.context import WindowContext
from cner_model.text import Message


def _show_terminologies(context: WindowContext) -> None:
    from app.gui.terminologies.terminology_list import TerminologyList

    TerminologyList(context).open()


COMMANDS: tuple[Command[WindowContext], ...] = (
    Command(
        "terminologies",
        Message("Terminologies…"),
        _show_terminologies,
        Menu.PROJECT,
        "label_set",
        lead_only=True,
    ),
)
