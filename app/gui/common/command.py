"""One row of the table that feeds the menus, the keys and the shortcut sheet."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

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
