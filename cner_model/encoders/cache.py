"""The interface of the places that keep an encoder's states. Imports no torch or numpy."""

from collections.abc import Collection, Mapping
from typing import Protocol

EXPERIMENT_BYTES = 600_000_000
"""The size of the cache of an experiment, which has no project to keep states in."""


class StateCache(Protocol):
    """Keeps the states of texts, so that each text is encoded only once.

    `encoder` is the encoder's checksum. States are as confidential as their text.
    """

    def read(self, encoder: str, texts: Collection[str]) -> Mapping[str, bytes]:
        """Return the states of those texts that are in the cache."""

    def write(self, encoder: str, states: Mapping[str, bytes]) -> None:
        """Add the states of these texts."""


class MemoryCache:
    """Keeps states in memory, and drops the least recently used beyond `max_bytes`."""

    def __init__(self, max_bytes: int = 0) -> None:
        self._max_bytes, self._bytes = max_bytes, 0
        self._states: dict[tuple[str, str], bytes] = {}

    def read(self, encoder: str, texts: Collection[str]) -> Mapping[str, bytes]:
        keys = ((encoder, text) for text in texts)
        found = {key[1]: self._states[key] for key in keys if key in self._states}
        self.write(encoder, found)
        return found

    def write(self, encoder: str, states: Mapping[str, bytes]) -> None:
        for text, packed in states.items():
            self._bytes += len(packed) - len(self._states.pop((encoder, text), b""))
            self._states[encoder, text] = packed
        while self._bytes > self._max_bytes:
            self._bytes -= len(self._states.pop(next(iter(self._states))))
