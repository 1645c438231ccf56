"""Train word2vec vectors on the project's text and cache them, or read vectors from a file."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from safetensors import SafetensorError

from cner_model.storage import Arrays, from_json_array, json_array, to_bytes
from cner_model.tagger import TrainData
from cner_model.text import CnerError, Language, Message, Progress
from cner_model.text.normalisation import bigrams, normalise, normalised_tokens

Unit = Literal["token", "bigram"]

MAX_CHARACTERS = 3_000_000
MAX_WORDS = 60_000
MAX_CHANGED_SHARE = 0.2
"""The share of sentences that may be added or removed before pretraining is repeated."""


@dataclass(frozen=True)
class Vectors:
    """A table of pretrained embeddings."""

    words: Sequence[str]
    """The normalised token or bigram of each row, commonest first."""
    table: NDArray[np.float16]
    """The vectors (words, size). Each column has mean 0 and a variance of about 1."""

    @property
    def checksum(self) -> int:
        return zlib.crc32(self.table.tobytes())


def pretrain_vectors(
    train_data: TrainData, language: Language, unit: Unit, size: int, progress: Progress
) -> Vectors:
    """Return word2vec vectors for the tokens or bigrams of the text, from the cache if possible.

    The result does not depend on the model's seed, so all models share it.
    """

    def learn(sentences: Sequence[Sequence[str]]) -> Arrays:
        units = list(map(bigrams, sentences)) if unit == "bigram" else sentences
        vectors = _word2vec(units, size, progress)
        return {"words": json_array(vectors.words), "table": vectors.table}

    arrays = cached_pretraining(train_data, language, f"word2vec-{language}-{unit}-{size}", learn)
    return Vectors(from_json_array(arrays["words"]), arrays["table"])


def cached_pretraining(
    train_data: TrainData,
    language: Language,
    key: str,
    learn: Callable[[Sequence[Sequence[str]]], Arrays],
    dependency_checksum: int = 0,
) -> Arrays:
    """Return the arrays cached under `key`, or call `learn` on the text and cache its result.

    The cache is used while the text is much the same and `dependency_checksum` is unchanged.
    """
    by_hash = {zlib.crc32(text.encode()): text for text in sorted(train_data.texts())}
    hashes = np.array(sorted(by_hash), dtype=np.uint32)
    with suppress(SafetensorError, KeyError, ValueError):
        cached = safetensors.numpy.load(train_data.cache.get(key, b""))
        cached_hashes = cached.pop("text")
        changed = np.setxor1d(cached_hashes, hashes, assume_unique=True)
        if cached.pop("basis") == dependency_checksum and len(changed) <= MAX_CHANGED_SHARE * len(
            cached_hashes
        ):
            return cached
    # Ordering by hash shuffles the sentences, so cutting off a long list leaves a random sample.
    arrays = learn(
        [normalised_tokens(text, language) for text in _up_to_limit(by_hash[h] for h in hashes)]
    )
    train_data.cache[key] = to_bytes(
        {**arrays, "text": hashes, "basis": np.array([dependency_checksum])}
    )
    return arrays


def read_vectors(path: Path) -> Vectors:
    """Read a word2vec file, which may be compressed. It is binary if its name has `.bin`."""
    from gensim.models import KeyedVectors

    try:
        loaded = KeyedVectors.load_word2vec_format(
            path.resolve(), binary=".bin" in path.suffixes, limit=2 * MAX_WORDS
        )
    except OSError as error:
        raise CnerError(
            "The vectors in {path} cannot be read: {cause}. Check the setting “vectors”.",
            path=path,
            cause=error.strerror or error,
        ) from error
    except (ValueError, EOFError):
        loaded = None
    if loaded is None or not loaded.vectors.size or not np.isfinite(loaded.vectors).all():
        raise CnerError(
            "{path} is not a word2vec file. It must be UTF-8 and begin with a line that gives the "
            "number of words and their size; a binary file's name must end in .bin.",
            path=path,
        )
    rows: dict[str, int] = {}
    for word, row in loaded.key_to_index.items():
        rows.setdefault(normalise(word), row)
    return Vectors(list(rows), _standardised(loaded.vectors[list(rows.values())]))


def _up_to_limit(texts: Iterable[str]) -> Iterator[str]:
    characters = 0
    for text in texts:
        if characters > MAX_CHARACTERS:
            return
        characters += len(text)
        yield text


def _word2vec(sentences: Sequence[Sequence[str]], size: int, progress: Progress) -> Vectors:
    # gensim takes a second to import, and a run with cached vectors does not need it.
    from gensim.models import Word2Vec

    # One worker, because several would make the result depend on their timing.
    model = Word2Vec(
        vector_size=size, sg=1, window=3, min_count=2, max_final_vocab=MAX_WORDS, workers=1
    )
    model.build_vocab(sentences)
    if not len(model.wv):
        return Vectors([], np.zeros((0, size), dtype=np.float16))
    passes = int(np.clip(5_000_000 // model.corpus_total_words, 3, 15))
    # Training is split into short calls, because it can be cancelled only between them.
    parts = [sentences[start : start + 3000] for start in range(0, len(sentences), 3000)] * passes
    rates = np.linspace(0.05, 0.0005, len(parts) + 1)
    for done, part in enumerate(parts):
        progress(Message("Pretraining embeddings"), done, len(parts))
        start, end = rates[done : done + 2]
        model.train(part, total_examples=len(part), epochs=1, start_alpha=start, end_alpha=end)
    return Vectors(model.wv.index_to_key, _standardised(model.wv.vectors))


def _standardised(table: NDArray[np.float32]) -> NDArray[np.float16]:
    centred = table - table.mean(axis=0)
    scaled: NDArray[np.float16] = (centred / (centred.std() or 1)).astype(np.float16)
    return scaled
