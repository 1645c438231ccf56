"""Keep the model that has learnt from people's marks. It never leaves the project."""

from typing import TypedDict

from sqlalchemy import Connection

from cner.store.settings import Setting
from db.tables.identifiers import identifier_models


class ModelNote(TypedDict):
    """Which model is in use, and how much work there was when it learnt."""

    id: str
    decisions: int
    checks: int
    read_at: float


MODEL: Setting[ModelNote] = Setting(
    "identifier_model", {"id": "", "decisions": 0, "checks": 0, "read_at": 0.0}
)


def forget_model(connection: Connection) -> None:
    connection.execute(identifier_models.delete())
    MODEL.clear(connection)
