"""Keep the model that has learnt from people's marks. It never leaves the project."""

import json
from typing import TYPE_CHECKING, TypedDict

from sqlalchemy import Connection, select

from cner.store.settings import Setting
from cner_model.tagger import StoredModel
from db.bulk import insert_all
from db.ids import new_id
from db.tables.identifiers import identifier_models

if TYPE_CHECKING:
    from cner_model.identifiers.model import IdentifierModel


class ModelNote(TypedDict):
    """Which model is in use, and how much work there was when it learnt."""

    id: str
    decisions: int
    checks: int
    last_at: float


MODEL: Setting[ModelNote] = Setting(
    "identifier_model", {"id": "", "decisions": 0, "checks": 0, "last_at": 0.0}
)


def load_model(connection: Connection) -> "IdentifierModel | None":
    rows = select(identifier_models.c.name, identifier_models.c.data)
    parts = dict(connection.execute(rows).all())
    if not parts:
        return None
    # The window starts without NumPy.
    from cner_model.identifiers.model import IdentifierModel

    return IdentifierModel.load(StoredModel(json.loads(parts["description"]), parts["weights"]))


def store_model(
    connection: Connection, model: "IdentifierModel", decisions: int, checks: int, last_at: float
) -> None:
    """Put a model in place of the current one. Every record then counts as not yet scanned."""
    forget_model(connection)
    stored, model_id = model.store(), new_id()
    parts = {"description": json.dumps(stored.description).encode(), "weights": stored.weights}
    rows = ({"model_id": model_id, "name": name, "data": data} for name, data in parts.items())
    insert_all(connection, identifier_models, rows)
    note = ModelNote(id=model_id, decisions=decisions, checks=checks, last_at=last_at)
    MODEL.set(connection, note)


def forget_model(connection: Connection) -> None:
    connection.execute(identifier_models.delete())
    MODEL.clear(connection)
