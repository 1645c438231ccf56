"""Describe the entities of a sentence by their own words and by the clauses around them."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from cner_model.classifier.hashing import Buckets, Hashes, buckets, hash_of, hashes, joined
from cner_model.text import Entity, Fragment
from cner_model.text.masked import masked, words_of

_CLAUSE_ENDS = frozenset(",;.!。")
_REACH = 14
"""How many words of a clause are read on each side of an entity."""


def entity_features(text: str, span: Fragment, entities: Sequence[Entity]) -> list[list[str]]:
    """Return the features of each entity of one sentence."""
    words, starts = masked(text, span, entities)
    # Which label a neighbour has matters less than that it is one.
    words = ["<>" if len(word) > 2 and word[0] == "<" else word for word in words]
    found = []
    for entity in entities:
        # In 皮肤无黄染 the word that matters stands before the last fragment.
        at = max(0, bisect_right(starts, entity.fragments[-1].start) - 1)
        before, after = _clauses(words[:at]), _clauses(words[at + 1 :])
        found.append([*_own(text, entity), *_context(before, after)])
    return found


def value_features(
    described: Sequence[Sequence[str]], cued: Sequence[str], name: str, values: Sequence[str]
) -> list[Buckets]:
    """Return one row for each entity and value of an attribute, given the cues' values."""
    own = np.zeros((len(described), max(map(len, described))), np.uint64)
    for row, features in zip(own, described, strict=True):
        row[: len(features)] = hashes(features)
    own = np.repeat(own, len(values), axis=0)
    value: Hashes = np.tile(joined(hash_of(name), hashes(values)), len(described))
    cue = np.repeat(hashes(cued), len(values))
    return [buckets("any", [own, cue], value), buckets("by cue", [own], joined(value, cue))]


def _clauses(words: Sequence[str]) -> list[list[str]]:
    clauses: list[list[str]] = [[]]
    for word in words:
        if word in _CLAUSE_ENDS:
            clauses.append([])
        else:
            clauses[-1].append(word)
    return clauses


def _own(text: str, entity: Entity) -> list[str]:
    words = words_of(entity.surface(text, " ")) or [""]
    features = [f"label {entity.label}", f"term {words}", f"ending {words[-1]}"]
    return features + [f"own {word}" for word in words[-_REACH:]]


def _context(before: Sequence[list[str]], after: Sequence[list[str]]) -> list[str]:
    left, right = _without_list(before[-1]), _without_list(after[0])
    features = [
        *_grams("left", ["^", *left][-_REACH:]),
        *_grams("right", [*right, "$"][:_REACH]),
        *(f"last {before[-1][-size:]}" for size in (1, 2, 3)),
        *(f"next {after[0][:size]}" for size in (1, 2)),
        *(f"before list {left[-size:]}" for size in (1, 2)),
        *(f"after list {right[:size]}" for size in (1, 2)),
        *(f"opening {before[-1][:size]}" for size in (1, 2)),
        f"closing {right[-2:]}",
    ]
    # A clause with few words of its own may go on with a list that an earlier clause began.
    kind = f"{min(len(left), 2)}{min(len(right), 1)}"
    earlier = [own for clause in before[:-1] if (own := _without_list(clause))]
    lead = next((one for one in reversed(earlier) if len(one) <= _REACH), [])
    later = [own for clause in after[1:] if (own := _without_list(clause))]
    features += [f"kind {kind} {len(before) > 1 and before[-2][-1:] == ['<>']}"]
    features += [
        f"lead {kind} {word}" for word in dict.fromkeys(earlier[-1][-6:] if earlier else ())
    ]
    features += [f"lead opening {kind} {lead[:1]}", f"lead opening {bool(left)} {lead[:1]}"]
    features += [f"later {kind} {later[0][:1] if later else ''}"]
    if len(before) > 1:
        features += [f"sentence {word}" for word in dict.fromkeys(before[0][:6])]
    return features


def _without_list(words: Sequence[str]) -> list[str]:
    """Drop the entities and the marks between them, so that a long list hides no word."""
    return [word for word in words if word not in ("<>", "、")]


def _grams(side: str, words: Sequence[str]) -> list[str]:
    pairs = (f"{first} {second}" for first, second in pairwise(words))
    return [f"{side} {gram}" for gram in dict.fromkeys([*words, *pairs])]
