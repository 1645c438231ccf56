"""Keep a separate copy of a setting for each task.

A task is what a model predicts. Each has its own versions, active model, jobs and predictions.
`app.worker.tasks` says how each is trained.
"""

from dataclasses import replace

from sqlalchemy import Connection, select

from app.workflow.core.layers import ATTRIBUTES, CODES, RELATIONS, Layer
from cner.store.settings import Setting, Value
from cner_model.text import Message
from db.tables.corpus import settings

ENTITY_TASK = "entities"
LAYER_TASKS: dict[str, Layer] = {layer.name: layer for layer in (ATTRIBUTES, RELATIONS, CODES)}
"""The layers that are predicted on given entities, by the name of their task."""


def of_layer(layer: Layer, message: Message) -> Message:
    """Put the name of a layer before a message about it."""
    return Message("{layer}: {outcome}", layer=layer.title, outcome=message)


def for_task(setting: Setting[Value], task: str) -> Setting[Value]:
    """Return the task's own copy of a setting. The entity task uses the key without a suffix."""
    return setting if task == ENTITY_TASK else replace(setting, key=f"{setting.key}:{task}")


def by_task(connection: Connection, setting: Setting[Value]) -> dict[str, Value]:
    """Read the setting's value for each task that has stored one."""
    is_copy = (settings.c.id == setting.key) | settings.c.id.startswith(f"{setting.key}:")
    rows = connection.execute(select(settings).where(is_copy))
    return {row.id.partition(":")[2] or ENTITY_TASK: row.value for row in rows}
