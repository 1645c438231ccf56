"""One row of the table that feeds the menus, the keys and the shortcut sheet."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any, Generic, TypeVar

from cner_model.text import Message

Target = TypeVar("Target", contravariant=True)


class Menu(Enum):
    FILE = auto()
    EDIT = auto()
    ENTITY = auto()
    SENTENCE = auto()
    VIEW = auto()
    PROJECT = auto()
    TEAM = auto()
    HELP = auto()


@dataclass(frozen=True, slots=True)
class Command(Generic[Target]):
    """`Command[WindowContext]` is all that a feature needs. A `CnerError` from `run` is shown."""

    id: str
    title: Message
    run: Callable[[Target], None]
    menu: Menu | None = None
    group: str = ""
    """Commands of one group stand together between separators."""
    keys: tuple[str, ...] = ()
    lead_only: bool = False
    checked: Callable[[Target], bool] | None = None
    available: Callable[[Target], bool] | None = None
    """Asked when the menu opens."""


def command_group(
    menu: Menu | None, group: str, *rows: tuple[str, Message, Callable[[Target], None], str]
) -> list[Command[Target]]:
    """Make the commands of one menu group.

    Each row has an id, a title, the function to run, and the keys separated by spaces.
    """
    return [
        Command(name, title, run, menu, group, tuple(keys.split()))
        for name, title, run, keys in rows
    ]


def caret_commands(*moves: tuple[str, Message, Callable[..., None]]) -> Iterator[Command[Any]]:
    """Make two commands for each caret move: its key, and Shift with it to select."""
    for key, title, move in moves:
        yield Command(key, title, move, None, "caret", (key,))
        yield Command(
            f"Shift+{key}", title, partial(move, extend=True), None, "extend", (f"Shift+{key}",)
        )
