"""The `Command` type, from which menus, shortcuts and the shortcut sheet are made."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any, Generic, TypeVar

from cner_model.text import Message

Target = TypeVar("Target", contravariant=True)


class Menu(Enum):
    """The menus of the menu bar."""

    FILE = auto()
    EDIT = auto()
    ENTITY = auto()
    SENTENCE = auto()
    VIEW = auto()
    PROJECT = auto()
    TEAM = auto()
    STUDY = auto()
    HELP = auto()


@dataclass(frozen=True, slots=True)
class Command(Generic[Target]):
    """Something that the user can do, with its title, keys and place in a menu.

    `run` takes the target that the command was added with. A feature's commands take a
    `WindowContext`. A `CnerError` from `run` is shown in a message box.
    """

    id: str
    title: Message
    run: Callable[[Target], None]
    menu: Menu | None = None
    group: str = ""
    """Commands of the same group are listed together between separators."""
    keys: tuple[str, ...] = ()
    lead_only: bool = False
    checked: Callable[[Target], bool] | None = None
    available: Callable[[Target], bool] | None = None
    """Says whether the command is enabled. It is called when the menu opens, and before `run`."""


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
