"""Add labels to a project, and check that they are valid."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlalchemy import Connection, func, select

from app.workflow.core.rows import Values
from cner.store.labels import load_labels
from cner_model.text import CnerError, Label
from db.tables.corpus import labels

# Okabe and Ito's colours and four of Paul Tol's, which colour-blind people can distinguish.
PALETTE = (
    *("#e69f00", "#56b4e9", "#cc79a7", "#009e73", "#332288", "#d55e00", "#f0e442"),
    *("#882255", "#999933", "#0072b2", "#888888"),
)
DEFAULT_KEYS = "1234567890"
LABEL_KEYS = DEFAULT_KEYS + "BDEGHIOQRTUVWYZ"
"""The keys that a label may have. The window's own commands use the other letters."""

_ID = re.compile(r"[A-Za-z0-9_-]+")
_COLOUR = re.compile(r"(#[0-9a-fA-F]{6})?")


def label_values(label: Label) -> Values:
    return {
        "id": label.id,
        "name": label.name,
        "colour": label.colour,
        "key": label.key,
        "guideline": label.guideline,
        "attributes": [[attribute.name, list(attribute.values)] for attribute in label.attributes],
    }


def next_position(connection: Connection) -> int:
    return (connection.scalar(select(func.max(labels.c.position))) or 0) + 1


def add_labels(connection: Connection, new: Iterable[Label]) -> None:
    """Add the labels whose ids are new, each with a colour and, if one is free, a key."""
    known = load_labels(connection)
    for label in new:
        if all(label.id != other.id for other in known):
            known.append(with_free_colour_and_key(label, known))
            connection.execute(
                labels.insert(), label_values(known[-1]) | {"position": next_position(connection)}
            )


def with_free_colour_and_key(label: Label, others: Sequence[Label]) -> Label:
    """Return the label with a free key, and with the least used colour if it has none."""
    colours = [other.colour for other in others]
    taken = {other.key for other in others} | {""}
    key = next((key for key in (label.key, *DEFAULT_KEYS) if key not in taken), "")
    return replace(label, colour=label.colour or min(PALETTE, key=colours.count), key=key)


def label_is_gone(label_id: str) -> CnerError:
    return CnerError("The label {label} no longer exists. Choose another.", label=label_id)


def check_label(label: Label, others: Sequence[Label]) -> None:
    """Raise `CnerError` if the label is invalid or clashes with one of the others."""
    if not label.name.strip():
        raise CnerError("A label needs a name. Type one.")
    if not _ID.fullmatch(label.id):
        raise CnerError(
            "“{id}” cannot be a label's id. Use only the letters A to Z, digits, _ and -.",
            id=label.id,
        )
    if not _COLOUR.fullmatch(label.colour):
        raise CnerError("“{colour}” is not a colour. Write one like #56b4e9.", colour=label.colour)
    if label.key not in ("", *LABEL_KEYS):
        raise CnerError(
            "“{key}” cannot be a label's key. Choose one of {keys}.", key=label.key, keys=LABEL_KEYS
        )
    for other in others:
        if label.id == other.id or label.name == other.name:
            raise CnerError(
                "The label “{label}” already has that name or id. Choose another, or merge them.",
                label=other.name,
            )
        if label.key and label.key == other.key:
            raise CnerError(
                "The key {key} belongs to “{label}”. Choose another.",
                key=label.key,
                label=other.name,
            )
    names = [attribute.name for attribute in label.attributes]
    for attribute in label.attributes:
        if not (attribute.name and attribute.values) or names.count(attribute.name) > 1:
            raise CnerError("Each attribute needs a name of its own and at least one value.")
