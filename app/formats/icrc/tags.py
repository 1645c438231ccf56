"""Compute the two tag columns of `icrc`.

A corpus has few shapes of entity, so the tags of each shape are cached.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cner_model.schemes import OUTSIDE, SCHEMES
from cner_model.text import Entity
from cner_model.text.tokens import tokenize

UNCONFIRMED_TAG = "_"
NO_ENTITY = f"{OUTSIDE}\t{OUTSIDE}"

_CONTENT = re.compile(r"\S")
_SPACE = re.compile(r"\s")
_LARGEST_REMEMBERED = 1000
_Shape = tuple[tuple[str, tuple[tuple[int, int], ...]], ...]


class TagColumns(NamedTuple):
    """The tags of a stretch of text that holds one group of overlapping entities."""

    start: int
    columns: Sequence[str]
    """For each character from `start`, its biohd1234 and multi-label tags with a tab between."""
    lost: Sequence[Entity]
    """What the biohd1234 column does not hold."""


def tag_group(text: str, group: Sequence[Entity]) -> TagColumns:
    """Tag one group of overlapping entities in both schemes."""
    start, end = group[0].start, max([one.end for one in group])
    shape = tuple(
        (one.label, tuple((left - start, right - start) for left, right in one.fragments))
        for one in group
    )
    # Of the text, only its whitespace bears on the tags.
    has_space = _SPACE.search(text, start, end)
    outline = _CONTENT.sub("x", text[start:end]) if has_space else "x" * (end - start)
    tags_of = _remembered_tags_of if len(group) * len(outline) <= _LARGEST_REMEMBERED else _tags_of
    columns, lost = tags_of(outline, shape)
    return TagColumns(start, columns, [group[index] for index in lost])


def _tags_of(outline: str, shape: _Shape) -> tuple[tuple[str, ...], tuple[int, ...]]:
    entities = [Entity.at(label, *spans) for label, spans in shape]
    tokens = tokenize(outline, "zh")
    biohd = SCHEMES["biohd1234"].encode(outline, tokens, entities)
    layered = SCHEMES["multi-label"].encode(outline, tokens, entities, verbatim=True)
    lost = set(biohd.lost)
    return (
        tuple(map("\t".join, zip(biohd.tags, layered.tags, strict=True))),
        tuple(index for index, entity in enumerate(entities) if entity in lost),
    )


_remembered_tags_of = lru_cache(maxsize=4096)(_tags_of)
