"""The command that opens the review of identifiers."""

from app.gui.common.command import Command, Menu
from app.gui.common.context import WindowContext
from cner_model.text import Message


def _review(context: WindowContext) -> None:
    from app.gui.identifiers.review_window import open_review

    open_review(context)


COMMANDS = (
    Command(
        "identifiers",
        Message("Review identifiers…"),
        _review,
        Menu.PROJECT,
        "identifiers",
        ("Ctrl+Shift+I",),
    ),
)
