"""The one pointer that says which model, suggestions and ranking are in use."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import Connection

from cner.store.models import ACTIVE_MODEL


@dataclass(frozen=True, slots=True)
class ActiveModel:
    model_id: str = ""
    round: int = 0
    """Predictions of later rounds are still being written."""
    ranking_id: str = ""
    ranked_for: str = ""
    """The state of the project that the ranking reflects."""
    tagged_for: str = ""
    """The state in which every open sentence last had a prediction from the current model."""
    edition: int = 0
    """Rises with every switch."""


def active_model(connection: Connection) -> ActiveModel:
    return ActiveModel(**ACTIVE_MODEL.get(connection))


def set_active_model(connection: Connection, **changes: Any) -> None:
    current = active_model(connection)
    ACTIVE_MODEL.set(connection, asdict(replace(current, edition=current.edition + 1, **changes)))
