"""Look inside a stored model: list the words that it holds, and take out what must not leave."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from cner_model.storage import from_json_array, pack, unpack
from cner_model.tagger import StoredModel

_FINGERPRINTS = ("lessons", "strong.examples")
"""Checksums of the training sentences, with which someone could test whether a sentence was one."""
_NOT_WORDS = ("prefix", "stem", "suffix", "long_suffix", "shape", "letter", "radical")
"""Vocabularies of parts of words, where the “rosa” of rosacea is nobody's name."""


def for_sharing(stored: StoredModel) -> StoredModel:
    """Return the model without its sentences' checksums and its paths. It predicts the same."""
    description, arrays = dict(stored.description), dict(unpack(stored))
    for name in arrays.keys() & _FINGERPRINTS:
        arrays[name] = arrays[name][:0]
    parts = {name: for_sharing(part) for name, part in _parts(stored).items()}
    arrays |= {name: np.frombuffer(part.weights, np.uint8) for name, part in parts.items()}
    if "voters" in description:
        description["voters"] = [part.description for part in parts.values()]
    elif parts:
        description["own"] = parts["own"].description
    return pack(description["model"], _without_paths(description), arrays)


def learned_words(stored: StoredModel) -> Iterator[str]:
    """Yield each word and term that the model has taken from its project's text or dictionary.

    Everything else that it holds is numbers, or comes from a model file or a file of vectors.
    """
    parts, description = _parts(stored), stored.description
    for part in parts.values():
        yield from learned_words(part)
    has_given_vectors = description.get("settings", {}).get("vectors")
    skipped = (*_NOT_WORDS, "token_vectors") if has_given_vectors else _NOT_WORDS
    for name, array in unpack(stored).items():
        if array.dtype != np.uint8 or name in (*parts, "start"):
            continue
        listed = from_json_array(array)
        if description["model"] == "codes":
            listed = [term for term, *_ in listed]
        elif name.endswith("vocabularies") and isinstance(listed, dict):
            listed = [words for table, words in listed.items() if table not in skipped]
        yield from strings_in(listed)


def strings_in(value: object) -> Iterator[str]:
    """Yield every string in nested lists and mappings, keys included."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for one in value.items() if isinstance(value, Mapping) else value:
            yield from strings_in(one)


def _parts(stored: StoredModel) -> dict[str, StoredModel]:
    """Return the models that were trained in the project and are stored inside this one."""
    described = {str(at): one for at, one in enumerate(stored.description.get("voters", ()))}
    if own := stored.description.get("own"):
        described["own"] = own
    arrays = unpack(stored) if described else {}
    return {name: StoredModel(one, arrays[name].tobytes()) for name, one in described.items()}


def _without_paths(description: Mapping[str, Any]) -> dict[str, Any]:
    cleaned = {
        key: _without_paths(value) if isinstance(value, Mapping) else value
        for key, value in description.items()
    }
    if isinstance(cleaned.get("vectors"), str) and cleaned["vectors"]:
        cleaned["vectors"] = "given"
    return cleaned
