"""Cut terms and names into grams, and look texts up by the grams that they share.

A unit is a Chinese character, a number or a piece of a word. A gram is a unit or a pair of them.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cner_model.classifier.hashing import hash_of
from cner_model.classifier.model import Floats, Integers
from cner_model.codes.terminology import folded

_MOST_UNITS = 80
_MODULUS = (1 << 31) - 1
# Words are cut every four letters, so that related ones share their first pieces.
_UNIT = re.compile(r"\d+|[^\W\d_\u2e80-\U0010ffff]{1,4}|[^\W_]")


def unit_rows(texts: Sequence[str]) -> Integers:
    """Return one row of hashed units for each text, which ends with at least one 0."""
    units = [_UNIT.findall(folded(text))[:_MOST_UNITS] for text in texts]
    lengths = np.array(list(map(len, units)), int)
    rows = np.zeros((len(units), lengths.max(initial=0) + 1), np.int32)
    is_used = np.arange(rows.shape[1]) < lengths[:, None]
    rows[is_used] = [hash_of(unit) % _MODULUS + 1 for some in units for unit in some]
    return rows


def pairs_of(units: Integers) -> Integers:
    """Join each unit with the next one along the last axis. The last unit of a text gets 0."""
    following = np.roll(units, -1, axis=-1).astype(np.int64)
    pairs = (units * np.int64(1_000_003) + following * 7) % _MODULUS + 1
    return np.where((following > 0) & (units > 0), pairs, 0).astype(np.int32)


class Entries(NamedTuple):
    """The distinct items of some rows, sorted by row."""

    rows: Integers
    items: Integers

    @classmethod
    def distinct(cls, rows: Integers, items: Integers) -> "Entries":
        keys = np.sort(rows.astype(np.int64) << 32 | items)
        keys = keys[np.diff(keys, prepend=-1) > 0]
        return cls(keys >> 32, keys & 0xFFFFFFFF)

    @classmethod
    def grams(cls, units: Integers) -> "Entries":
        grams = np.hstack([units, pairs_of(units)])
        return cls.distinct(np.nonzero(grams)[0], grams[grams > 0])


class Weights(NamedTuple):
    """A number for each of some sorted keys, and 0 for any other."""

    keys: Integers
    values: Floats

    @classmethod
    def highest(cls, keys: Integers, values: Floats) -> "Weights":
        order = np.argsort(-values, kind="stable")
        distinct, first = np.unique(keys[order], return_index=True)
        return cls(distinct, values[order[first]])

    def of(self, keys: Integers) -> Floats:
        if not len(self.keys):
            return np.zeros(keys.shape)
        at = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        found: Floats = self.values[at] * (self.keys[at] == keys)
        return found


def matches(ordered: Integers, keys: Integers) -> tuple[Integers, Integers]:
    """Return every place in a sorted array that holds one of the keys, and which key it holds."""
    keys = keys.astype(ordered.dtype)
    starts = np.searchsorted(ordered, keys)
    counts = np.searchsorted(ordered, keys, "right") - starts
    which = np.repeat(np.arange(len(keys)), counts)
    return np.arange(len(which)) + (starts - np.cumsum(counts) + counts)[which], which


def best(scores: Floats, most: int) -> Integers:
    """Return the places of the highest positive scores, highest first."""
    places = np.flatnonzero(scores > 0.2 * scores.max(initial=0))
    if len(places) > most:
        places = places[np.argpartition(-scores[places], most)[:most]]
    return places[np.argsort(-scores[places], kind="stable")]


class GramIndex:
    """Finds the texts that share rare grams with a query."""

    def __init__(self, units: Integers) -> None:
        self.units = units
        rows, grams = Entries.grams(units)
        order = np.argsort(grams, kind="stable")
        self._grams, self._rows = grams[order], rows[order]
        distinct, counts = np.unique(grams, return_counts=True)
        self.counts = Weights(distinct, counts.astype(float))
        """How many of the texts have each gram."""
        self.masses = np.bincount(rows, self.rarity(grams), len(units)) + 1e-6
        """The total rarity of each text's grams."""

    def rarity(self, grams: Integers) -> Floats:
        rarities: Floats = np.log((len(self.units) + 10) / (self.counts.of(grams) + 1))
        return rarities

    def shared(self, query: Weights) -> Floats:
        """Return for each text the total rarity of its grams, each weighted as in the query."""
        starts, ends = (
            np.searchsorted(self._grams, query.keys, side) for side in ("left", "right")
        )
        # Copying slices is several times faster than indexing, and a common gram has thousands.
        rows = [self._rows[start:end] for start, end in zip(starts, ends, strict=True)]
        weights = np.repeat(query.values * self.rarity(query.keys), ends - starts)
        totals = np.bincount(np.concatenate([self._rows[:0], *rows]), weights, len(self.units))
        return totals.astype(float, copy=False)


class Associations:
    """How often a row that has a gram also has an item, such as a concept."""

    def __init__(self, grams: Entries, items: Entries, least: float) -> None:
        places, which = matches(items.rows, grams.rows)
        keys, counts = np.unique(grams.items[which] << 32 | items.items[places], return_counts=True)
        distinct, totals = np.unique(grams.items, return_counts=True)
        # A gram that was seen once proves little.
        shares = (counts - 0.5) / (totals[np.searchsorted(distinct, keys >> 32)] + 1)
        keys, self._shares = keys[shares >= least], shares[shares >= least]
        self._grams, self._items = keys >> 32, keys & 0xFFFFFFFF

    def strongest(self, grams: Integers) -> Weights:
        """Return the items that go with any of the grams, each with its highest share."""
        places, _ = matches(self._grams, grams)
        return Weights.highest(self._items[places], self._shares[places])
