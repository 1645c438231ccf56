"""Record which model, predictions and ranking are in use for each task."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import Connection

from app.workflow.models.tasks import ENTITY_TASK, by_task, for_task
from cner.store.models import ACTIVE_MODEL

_REVISION = "edition"


@dataclass(frozen=True, slots=True)
class ActiveModel:
    """The model, predictions and ranking that are in use for one task."""

    model_id: str = ""
    round: int = 0
    """The latest round of predictions that is shown. Later ones are still being written."""
    ranking_id: str = ""
    """The stored ranking in use. The queue reads only that of the entity task."""
    ranked_for: str = ""
    """The project's fingerprint when the ranking was made."""
    tagged_for: str = ""
    """The project's fingerprint when this model last finished tagging every open sentence."""


def active_model(connection: Connection, task: str = ENTITY_TASK) -> ActiveModel:
    stored = for_task(ACTIVE_MODEL, task).get(connection)
    return ActiveModel(**{name: value for name, value in stored.items() if name != _REVISION})


def set_active_model(connection: Connection, task: str = ENTITY_TASK, **changes: Any) -> None:
    """Change fields of the task's `ActiveModel`, and increase its revision."""
    setting = for_task(ACTIVE_MODEL, task)
    changed = asdict(replace(active_model(connection, task), **changes))
    setting.set(connection, changed | {_REVISION: setting.get(connection).get(_REVISION, 0) + 1})


def active_revision(connection: Connection) -> int:
    """Return a number that rises whenever any task's model, predictions or ranking is switched."""
    return sum(stored[_REVISION] for stored in by_task(connection, ACTIVE_MODEL).values())


def tasks_using(connection: Connection, model_ids: Collection[str]) -> list[str]:
    """Return the tasks whose active model is one of these."""
    active = by_task(connection, ACTIVE_MODEL)
    return [task for task, stored in active.items() if stored["model_id"] in model_ids]
