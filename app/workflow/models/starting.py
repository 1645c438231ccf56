"""Record which versions came from the model file that the project started from."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, select

from cner.store.settings import Setting
from db.tables.training import models

STARTING_MODELS: Setting[Mapping[str, Mapping[str, Any]]] = Setting("starting_models", {})
"""For each task, its version's `id`, and its part of the file's `card`."""


def starting_ids(connection: Connection) -> dict[str, str]:
    """Return the id of each task's starting model, unless the lead has deleted it.

    These have read none of the project's text, and every retrain builds on them.
    """
    ids = [one["id"] for one in STARTING_MODELS.get(connection).values()]
    kept = select(models.c.task, models.c.id).where(models.c.id.in_(ids), models.c.kept)
    return dict(connection.execute(kept).all()) if ids else {}
