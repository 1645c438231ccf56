"""Read the project's labels and relation types, and the cues for attributes."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from sqlalchemy import JSON, Connection, column, select, table

from cner.store.settings import Setting
from cner_model.attributes.cues import DEFAULT_CUES, Cue
from cner_model.text import Attribute, Label, Language, RelationType

CUES: Setting[list[Cue] | None] = Setting("cues", None)
RELATION_TYPES: Setting[list[dict[str, Any]]] = Setting("relation_types", [])

_LABELS = table(
    "labels",
    *map(column, ("id", "name", "colour", "key", "guideline", "position")),
    column("attributes", JSON),
)
_IN_ORDER = select(_LABELS).order_by(_LABELS.c.position, _LABELS.c.id)
_IDS = select(_LABELS.c.id)
_ALIASES = select(table("label_aliases", column("id"), column("label_id")))


def load_labels(connection: Connection) -> list[Label]:
    return [
        Label(
            row.id,
            row.name,
            row.colour,
            row.key,
            row.guideline,
            tuple(Attribute(name, tuple(values)) for name, values in row.attributes),
        )
        for row in connection.execute(_IN_ORDER)
    ]


def load_relation_types(connection: Connection) -> list[RelationType]:
    """Return the relation types in the lead's order. A project from before them has none."""
    return list(map(RelationType.from_json, RELATION_TYPES.get(connection)))


def stored_relation_types(types: Iterable[RelationType]) -> list[dict[str, Any]]:
    """Return the value of the setting that holds these types."""
    return [asdict(one) | {"heads": list(one.heads), "tails": list(one.tails)} for one in types]


def current_label_ids(connection: Connection) -> dict[str, str]:
    """Map every id that a label has or once had to its current id."""
    aliases = {row.id: row.label_id for row in connection.execute(_ALIASES)}
    return aliases | {label: label for label in connection.scalars(_IDS)}


def load_cues(connection: Connection, language: Language) -> list[Cue]:
    """Return the project's cues, or the language's defaults if the lead has not edited them."""
    stored = CUES.get(connection)
    return DEFAULT_CUES[language] if stored is None else [Cue(*cue) for cue in stored]
