"""The keys of the adjudication view. Its letters are among those that no label may take."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from app.gui.adjudication import editing
from app.gui.adjudication.state import Hearing
from app.gui.common.attributes import choice_keys
from app.gui.common.i18n import tr
from cner_model.text import Label

VERSION_KEYS = "JKLMNP"


class Key(NamedTuple):
    keys: tuple[str, ...]
    title: str
    """Empty for a key without a button."""
    run: Callable[[Hearing], None]
    colour: str = ""


def deciding_keys() -> list[Key]:
    keys = [
        Key(("A",), tr("Keep all"), _choose_all),
        Key(("X",), tr("Keep none"), lambda hearing: hearing.choose([])),
        Key(("Tab", "Right"), tr("Next difference"), lambda hearing: hearing.next_difference(1)),
        Key(("Shift+Tab", "Left"), "", lambda hearing: hearing.next_difference(-1)),
        Key(("PgUp", "Up"), tr("Previous sentence"), lambda hearing: hearing.move(-1)),
        Key(("PgDown", "Down"), tr("Next sentence"), lambda hearing: hearing.move(1)),
        Key(("Ctrl+Z",), tr("Undo"), Hearing.undo),
    ]
    for opinion, letter in enumerate(VERSION_KEYS):
        keys.append(Key((letter,), "", partial(choose_version, opinion=opinion)))
        whole = partial(choose_version, opinion=opinion, throughout=True)
        keys.append(Key((f"Shift+{letter}",), "", whole))
    return keys


def editing_keys(labels: Sequence[Label]) -> list[Key]:
    return [
        *(
            Key((label.key,), label.name, partial(editing.apply_label, label=label), label.colour)
            for label in labels
        ),
        *(
            Key((key,), choice.name, partial(editing.toggle_choice, choice=choice))
            for choice, key in choice_keys(labels).items()
        ),
        Key(("Del", "Backspace"), tr("Delete"), editing.delete),
    ]


def choose_version(hearing: Hearing, opinion: int, throughout: bool = False) -> None:
    if hearing.dispute and opinion < len(hearing.dispute.opinions):
        hearing.choose_throughout(opinion) if throughout else hearing.choose([opinion])


def _choose_all(hearing: Hearing) -> None:
    if hearing.dispute:
        hearing.choose(range(len(hearing.dispute.opinions)))
