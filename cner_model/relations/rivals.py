"""Describe each candidate relation by the scores of the others that share one of its entities.

An entity often has one partner of a type, and the items of a list often share theirs.
"""

import numpy as np

from cner_model.classifier.hashing import Hashes, joined
from cner_model.classifier.model import Floats, Integers, probability
from cner_model.relations.candidates import Candidates
from cner_model.relations.layout import Layout


def network_inputs(
    layout: Layout, candidates: Candidates, described: Floats, signatures: int, by_group: Floats
) -> Floats:
    """Add each candidate's type, its linear score and those of its rivals to its own inputs."""
    scores = by_group.sum(axis=1)
    chances = probability(scores)
    closeness = 5 / (5 + layout.gaps(candidates.first, candidates.second))
    head, tail, kind = candidates.head, candidates.tail, candidates.signature
    columns = [
        described,
        by_group,
        kind[:, None] == np.arange(signatures),
        np.clip(scores, -8, 8),
        chances,
    ]
    columns += _best_other(joined(candidates.first, candidates.second), chances)
    for own, partner in ((head, tail), (tail, head)):
        group = joined(own, kind)
        columns += _best_other(group, chances)
        columns += _best_other(group, closeness)
        columns += _best_other(joined(own, 0), chances)
        columns += _best_other(joined(group, candidates.is_backward), chances)
        columns += _best_other(joined(group, layout.terms[partner]), chances)
        columns += _adjacent(layout, group, own, partner, chances)
    return np.column_stack(columns).astype(np.float32)


def _best_other(keys: Hashes, chances: Floats) -> list[Floats]:
    """Return the best and the total of the others with the same key, and the lead on the best."""
    groups = np.unique(keys, return_inverse=True)[1]
    order = np.lexsort((-chances, groups))
    sizes = np.bincount(groups)
    top = (np.cumsum(sizes) - sizes)[groups]
    is_top = order[top] == np.arange(len(keys))
    best = chances[order.take(top + is_top, mode="clip")] * (sizes[groups] > 1)
    total = np.maximum(np.bincount(groups, chances)[groups] - chances, 0)
    return [best, np.log1p(total), np.log((chances + 0.01) / (best + 0.01))]


def _adjacent(
    layout: Layout, keys: Hashes, own: Integers, partner: Integers, chances: Floats
) -> list[Floats]:
    """Describe the group's next partner towards the shared entity, and the next away from it."""
    order = np.lexsort((partner, keys))
    place = np.argsort(order)
    outward = np.sign(partner - own)
    columns = []
    for side in (-outward, outward):
        other = order.take(place + side, mode="clip")
        exists = (keys[other] == keys) & (partner[other] != partner)
        pair = np.minimum(partner, partner[other]), np.maximum(partner, partner[other])
        gap, marks = layout.gaps(*pair), layout.marks_between(*pair)
        same_side = outward[other] == outward
        facts = [exists, same_side, chances[other], chances[other] * (gap <= 5), np.log1p(gap)]
        columns.append(np.column_stack([*facts, marks[:, :4] > 0]) * exists[:, None])
    return columns
