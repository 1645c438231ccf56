"""The command that opens the search dialog."""

from app.gui.common.command import Command, Menu
from app.gui.common.context import WindowContext
from cner_model.text import Message


def _search(context: WindowContext) -> None:
    from app.gui.search.dialog import open_search
    from app.workflow.annotation.search import SearchQuery

    open_search(context, SearchQuery(context.selected_text) if context.selected_text else None)


COMMANDS = (Command("search", Message("Search…"), _search, Menu.EDIT, "search", ("Ctrl+F",)),)
