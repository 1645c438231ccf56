"""Describe each candidate concept by the scores of the term's other candidates."""

import numpy as np

from cner_model.classifier.hashing import hashes
from cner_model.classifier.model import Floats, Integers, probability
from cner_model.codes.features import Described


def network_inputs(described: Described, by_group: Floats) -> Floats:
    """Add to each candidate's measures its linear score, and how it compares with its rivals.

    A term may have several concepts, but each part of it seldom has more than one.
    """
    scores = described.prior + by_group.sum(axis=1)
    chances, explains = probability(scores), described.explains
    systems = hashes(one.system for one in described.concepts)
    is_rival = (systems[:, None] == systems) & ~np.eye(len(scores), dtype=bool)
    rivals, is_ahead = chances * is_rival, scores > scores[:, None]
    has = (explains > 0).astype(np.float32)
    overlap = (explains @ has.T) / (explains.sum(axis=1, keepdims=True) + 1e-6)
    names = _name_overlap(described.units)
    categories = hashes(one.bare_code[:3] or one.name for one in described.concepts)
    columns = [
        described.measures,
        by_group,
        np.clip(scores, -9, 9),
        chances,
        np.log1p(is_ahead.sum(axis=1)),
    ]
    for some in (rivals, rivals * is_ahead):
        unclaimed = np.exp(np.log1p(-0.99 * some) @ has)
        left = (explains * unclaimed).sum(axis=1)
        columns += [left, left / (explains.sum(axis=1) + 1e-3), np.log1p(some.sum(axis=1))]
    contains, is_contained = overlap.T > 0.99, overlap > 0.99
    for likeness in (
        1,
        overlap,
        names,
        names.T,
        names * names.T,
        contains & is_contained,
        contains & ~is_contained,
        is_contained & ~contains,
        categories[:, None] == categories,
    ):
        strongest = (rivals * likeness).max(axis=1)
        columns += [strongest, np.log((chances + 0.02) / (strongest + 0.02))]
    return np.column_stack(columns).astype(np.float32)


def _name_overlap(units: Integers) -> Floats:
    """Return the share of each name's units that each other name has."""
    distinct, columns = np.unique(units, return_inverse=True)
    has = np.zeros((len(units), len(distinct)), np.float32)
    np.put_along_axis(has, columns.reshape(units.shape), units > 0, axis=1)
    shares: Floats = has @ has.T / (has.sum(axis=1, keepdims=True) + 1e-6)
    return shares
