"""The adjudication window's keys. Labels cannot use any of its letters."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from app.gui.adjudication import editing
from app.gui.adjudication.state import AdjudicationState
from app.gui.common.attributes import choice_keys
from app.gui.common.i18n import tr
from cner_model.text import Label

VERSION_KEYS = "JKLMNP"


class Key(NamedTuple):
    """An action with its shortcuts and its button's title."""

    keys: tuple[str, ...]
    title: str
    """Empty if the action has no button."""
    run: Callable[[AdjudicationState], None]
    colour: str = ""


def deciding_keys() -> list[Key]:
    """Return the keys that choose between versions and move between differences."""
    keys = [
        Key(("A",), tr("Keep all"), _choose_all),
        Key(("X",), tr("Keep none"), lambda adjudication: adjudication.choose([])),
        Key(
            ("Tab", "Right"),
            tr("Next difference"),
            lambda adjudication: adjudication.next_difference(1),
        ),
        Key(("Shift+Tab", "Left"), "", lambda adjudication: adjudication.next_difference(-1)),
        Key(("PgUp", "Up"), tr("Previous sentence"), lambda adjudication: adjudication.move(-1)),
        Key(("PgDown", "Down"), tr("Next sentence"), lambda adjudication: adjudication.move(1)),
        Key(("Ctrl+Z",), tr("Undo"), AdjudicationState.undo),
    ]
    for opinion, letter in enumerate(VERSION_KEYS):
        keys.append(Key((letter,), "", partial(choose_version, opinion=opinion)))
        whole = partial(choose_version, opinion=opinion, throughout=True)
        keys.append(Key((f"Shift+{letter}",), "", whole))
    return keys


def editing_keys(labels: Sequence[Label]) -> list[Key]:
    """Return the keys that edit the ruling, which are the same as in the main window."""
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
        Key(("S",), tr("Split"), editing.split),
        Key(("[",), "", partial(editing.nudge_edge, step=-1, is_end=False)),
        Key(("]",), "", partial(editing.nudge_edge, step=1, is_end=False)),
        Key((",",), "", partial(editing.nudge_edge, step=-1, is_end=True)),
        Key((".",), "", partial(editing.nudge_edge, step=1, is_end=True)),
    ]


def choose_version(adjudication: AdjudicationState, opinion: int, throughout: bool = False) -> None:
    """Decide the current difference, or with `throughout` all of them, as one version has it."""
    if adjudication.dispute and opinion < len(adjudication.dispute.opinions):
        adjudication.choose_throughout(opinion) if throughout else adjudication.choose([opinion])


def _choose_all(adjudication: AdjudicationState) -> None:
    if adjudication.dispute:
        adjudication.choose(range(len(adjudication.dispute.opinions)))
