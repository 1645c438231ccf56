"""Serialise models as JSON and safetensors, with a format version and a checksum."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from cner_model.tagger import StoredModel
from cner_model.text.errors import DamagedModelError

FORMAT = 1

Arrays = Mapping[str, NDArray[Any]]


def pack(model: str, description: Mapping[str, Any], arrays: Arrays) -> StoredModel:
    """Serialise a model's arrays, and add its name, format and checksum to the description."""
    weights = to_bytes(arrays)
    header = {"model": model, "format": FORMAT, "sha256": sha256(weights).hexdigest()}
    return StoredModel({**description, **header}, weights)


def unpack(stored: StoredModel) -> Arrays:
    """Return a stored model's arrays, after checking its format version and checksum."""
    if stored.description["format"] > FORMAT:
        raise DamagedModelError("A newer CNER Annotator trained this model. Upgrade, or retrain.")
    if stored.description["sha256"] != sha256(stored.weights).hexdigest():
        raise DamagedModelError.create()
    return safetensors.numpy.load(stored.weights)


def to_bytes(arrays: Arrays) -> bytes:
    return safetensors.numpy.save({name: np.ascontiguousarray(a) for name, a in arrays.items()})


def json_array(value: object) -> NDArray[np.uint8]:
    """Encode a value as JSON in a byte array, so that it can be stored with the weights.

    Vocabularies are stored this way, which keeps record text out of the description.
    """
    return np.frombuffer(json.dumps(value, separators=(",", ":")).encode(), dtype=np.uint8)


def from_json_array(array: NDArray[np.uint8]) -> Any:
    return json.loads(array.tobytes())
