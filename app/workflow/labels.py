"""The project's labels."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlalchemy import Connection, func, select

from app.workflow.rows import Values
from cner_model.text import Attribute, Label
from db.tables.corpus import label_aliases, labels

# Okabe and Ito's colours, then four of Paul Tol's: told apart with any common colour blindness.
PALETTE = (
    *("#e69f00", "#56b4e9", "#cc79a7", "#009e73", "#0072b2", "#d55e00", "#f0e442"),
    *("#882255", "#999933", "#332288", "#888888"),
)
DEFAULT_KEYS = "123456789"


def load_labels(connection: Connection) -> list[Label]:
    rows = connection.execute(select(labels).order_by(labels.c.position, labels.c.id))
    return [
        Label(
            row.id,
            row.name,
            row.colour,
            row.key,
            row.guideline,
            tuple(Attribute(name, tuple(values)) for name, values in row.attributes),
        )
        for row in rows
    ]


def current_label_ids(connection: Connection) -> dict[str, str]:
    """For every id that a label has or had, its id today."""
    aliases = {row.id: row.label_id for row in connection.execute(select(label_aliases))}
    return aliases | {label: label for label in connection.scalars(select(labels.c.id))}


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
    """Add those whose ids are unknown, each with a colour and, while they last, a key."""
    known = load_labels(connection)
    for label in new:
        if all(label.id != other.id for other in known):
            known.append(with_free_colour_and_key(label, known))
            connection.execute(
                labels.insert(), label_values(known[-1]) | {"position": next_position(connection)}
            )


def with_free_colour_and_key(label: Label, others: Sequence[Label]) -> Label:
    colours = [other.colour for other in others]
    taken = {other.key for other in others} | {""}
    key = next((key for key in (label.key, *DEFAULT_KEYS) if key not in taken), "")
    return replace(label, colour=label.colour or min(PALETTE, key=colours.count), key=key)
