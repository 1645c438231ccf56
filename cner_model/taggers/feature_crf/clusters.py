"""Cluster tokens by their word2vec vectors, so that the CRF generalises to similar tokens."""

import numpy as np

from cner_model.pretraining import pretrain_vectors
from cner_model.tagger import TrainData
from cner_model.text import Language, Progress

VECTOR_SIZE = 50
"""The networks' default embedding size, so that both kinds of model share one cached table."""
ROUNDS = 10


def embedding_clusters(
    train_data: TrainData, language: Language, count: int, progress: Progress
) -> dict[str, int]:
    """Map each normalised token to one of `count` clusters, by spherical k-means.

    The commonest tokens are the initial centres, so no seed is needed.
    """
    if not count:
        return {}
    vectors = pretrain_vectors(train_data, language, "token", VECTOR_SIZE, progress)
    if not vectors.words:
        return {}
    table = vectors.table.astype(np.float32)
    table /= np.linalg.norm(table, axis=1, keepdims=True) + 1e-6
    centres = table[:count].copy()
    for _ in range(ROUNDS):
        nearest = (table @ centres.T).argmax(axis=1)
        np.add.at(centres, nearest, table)
        centres /= np.linalg.norm(centres, axis=1, keepdims=True) + 1e-6
    return dict(zip(vectors.words, nearest.tolist(), strict=True))
