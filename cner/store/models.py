"""Read the project's stored models."""

import json
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from sqlalchemy import LargeBinary, column, select, table

from cner.store.database import Readable
from cner.store.settings import Setting
from cner_model.encoders.installed import PretrainedEncoder, encoder_in
from cner_model.tagger import StoredModel
from cner_model.text.errors import DamagedModelError

ACTIVE_MODEL: Setting[Mapping[str, Any]] = Setting("publication", {})

_DESCRIPTION, _WEIGHTS = "description", "weights"
_BLOBS = table("blobs", *map(column, ("owner_id", "name", "position")), column("data", LargeBinary))


def read_blob(project: Readable, owner_id: str, name: str) -> bytes:
    """Read a large value, one piece in each transaction. It is empty if none is stored."""
    query = select(_BLOBS.c.data).where(_BLOBS.c.owner_id == owner_id, _BLOBS.c.name == name)
    pieces = []
    for position in count():
        with project.read() as connection:
            piece = connection.scalar(query.where(_BLOBS.c.position == position))
        if not isinstance(piece, bytes):
            break
        pieces.append(piece)
    return b"".join(pieces)


def weight_blobs(stored: StoredModel) -> dict[str, bytes]:
    """Return the blobs that `read_weights` reads back, by name."""
    return {_DESCRIPTION: json.dumps(dict(stored.description)).encode(), _WEIGHTS: stored.weights}


def read_weights(project: Readable, model_id: str) -> StoredModel:
    try:
        description = json.loads(read_blob(project, model_id, _DESCRIPTION))
    except ValueError:
        raise DamagedModelError.create() from None
    return StoredModel(description, read_blob(project, model_id, _WEIGHTS))


def read_active(project: Readable, task: str) -> StoredModel | None:
    """Read the model that is in use for relations, attributes or codes, if there is one."""
    with project.read() as connection:
        active = replace(ACTIVE_MODEL, key=f"{ACTIVE_MODEL.key}:{task}").get(connection)
    return read_weights(project, active["model_id"]) if active.get("model_id") else None


def encoder_of(project: Readable, model_id: str) -> PretrainedEncoder | None:
    """Return the encoder that a model was trained with, without loading the model."""
    try:
        return encoder_in(json.loads(read_blob(project, model_id, _DESCRIPTION)))
    except (ValueError, LookupError):
        return None
