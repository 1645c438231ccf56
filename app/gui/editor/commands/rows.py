"""Write commands as the rows of a table."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar

from app.gui.common.command import Command, Menu
from cner_model.text import Message

Target = TypeVar("Target")


def rows(
    menu: Menu | None, group: str, *table: tuple[str, Message, Callable[[Target], None], str]
) -> list[Command[Target]]:
    """Each row is an id, a title, what to run, and its keys with spaces between."""
    return [
        Command(name, title, run, menu, group, tuple(keys.split()))
        for name, title, run, keys in table
    ]


def caret_rows(*moves: tuple[str, Message, Callable[..., None]]) -> Iterator[Command[Any]]:
    """Each move by its key, and again with Shift to extend the selection."""
    for key, title, move in moves:
        yield Command(key, title, move, None, "caret", (key,))
        yield Command(
            f"Shift+{key}", title, partial(move, extend=True), None, "extend", (f"Shift+{key}",)
        )
