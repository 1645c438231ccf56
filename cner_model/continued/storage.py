"""Store a starting model and a project's own as one model."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cner_model.storage import Arrays, pack, unpack
from cner_model.tagger import StoredModel

CONTINUED = "continued"


def pack_both(
    start: StoredModel,
    own: StoredModel | None,
    description: Mapping[str, Any],
    arrays: Arrays | None = None,
) -> StoredModel:
    parts = {"start": start} | ({"own": own} if own else {})
    return pack(
        CONTINUED,
        {**description, **{name: one.description for name, one in parts.items()}},
        {name: np.frombuffer(one.weights, np.uint8) for name, one in parts.items()}
        | dict(arrays or {}),
    )


def unpack_both(stored: StoredModel) -> tuple[StoredModel, StoredModel | None, Arrays]:
    """Return the starting model, the project's own if there is one, and all of the arrays."""
    arrays, described = unpack(stored), stored.description
    own = StoredModel(described["own"], arrays["own"].tobytes()) if "own" in described else None
    return StoredModel(described["start"], arrays["start"].tobytes()), own, arrays
