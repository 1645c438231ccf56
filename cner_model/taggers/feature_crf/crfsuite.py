"""Train a linear-chain CRF with CRFsuite, and extract its weights.

CRFsuite is given only numbers, so its temporary files hold no record text.
"""

import locale
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite
from numpy.typing import NDArray

from cner_model.settings import within
from cner_model.taggers.feature_crf.features import Hashes
from cner_model.text import Message, Progress


@dataclass(frozen=True)
class CrfWeights:
    """The weights of a trained feature CRF."""

    features: Hashes
    """The sorted hashes of the features that have weights."""
    states: NDArray[np.float32]
    """Each feature's weights (features + 1, tags). The last row is zeros, for unknown ones."""
    transitions: NDArray[np.float32]
    """(previous tag, tag)"""

    def emissions(self, hashes: Hashes) -> NDArray[np.float32]:
        """Sum the weights of the features (templates, tokens) into scores (tokens, tags)."""
        distinct, inverse = np.unique(hashes, return_inverse=True)
        rows = np.searchsorted(self.features, distinct)
        rows[np.append(self.features, np.uint64(0))[rows] != distinct] = len(self.features)
        scores = np.zeros((hashes.shape[1], self.states.shape[1]), np.float32)
        for of_template in rows[inverse].reshape(hashes.shape):
            scores += self.states.take(of_template, axis=0)
        return scores


@dataclass(frozen=True, slots=True)
class CrfSettings:
    """The settings of the `crf` model that `--set` can change."""

    l1: float = within(0.02, 0, 100)
    l2: float = within(0.1, 0, 100)
    iterations: int = within(40, 1, 10_000)
    clusters: int = within(128, 0, 2000)
    """The number of word2vec clusters. With 0, there is no pretraining."""


def fit(
    hashes: Hashes,
    paths: Sequence[Sequence[int]],
    tags: int,
    settings: CrfSettings,
    progress: Progress,
) -> CrfWeights:
    """Train on the features of all tokens (`hashes`) and each sentence's tag numbers (`paths`)."""
    features, numbers = np.unique(hashes.T, return_inverse=True)
    names = np.array([b"%d" % number for number in range(len(features))], dtype=object)
    numbers = numbers.reshape(hashes.T.shape)
    trainer = _Trainer(settings, progress)
    edges = pairwise(accumulate(map(len, paths), initial=0))
    for done, (path, (start, end)) in enumerate(zip(paths, edges, strict=True)):
        if done % 500 == 0:
            progress(Message("Reading the features"), done, len(paths))
        trainer.append(names[numbers[start:end]].tolist(), list(map(str, path)))
    with TemporaryDirectory() as folder:
        file = Path(folder) / "weights"
        # CRFsuite's fopen takes the system's own encoding, which on Windows is not UTF-8.
        trainer.train(str(file).encode(locale.getencoding()))
        return _read(file.read_bytes(), features, tags)


class _Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
    """CRFsuite's trainer, which here reports each iteration as progress."""

    def __init__(self, settings: CrfSettings, progress: Progress) -> None:
        super().__init__(verbose=False)
        self.set_params(
            {
                "c1": settings.l1,
                "c2": settings.l2,
                "max_iterations": settings.iterations,
                "feature.possible_transitions": True,
            }
        )
        self._progress, self._done, self._total = progress, 0, settings.iterations

    def message(self, message: str) -> None:
        if message.startswith("***** Iteration"):
            self._done += 1
            self._progress(Message("Training the feature CRF"), self._done, self._total)


def _read(model: bytes, features: Hashes, tags: int) -> CrfWeights:
    reader = pycrfsuite.Tagger()
    reader.open_inmemory(model)
    dump = reader.info()
    transitions = np.zeros((tags, tags), np.float32)
    for (previous, tag), weight in dump.transitions.items():
        transitions[int(previous), int(tag)] = weight
    cells = np.array([list(map(int, cell)) for cell in dump.state_features], np.intp).reshape(-1, 2)
    used, rows = np.unique(cells[:, 0], return_inverse=True)
    states = np.zeros((len(used) + 1, tags), np.float32)
    states[rows, cells[:, 1]] = list(dump.state_features.values())
    return CrfWeights(features[used], states, transitions)
