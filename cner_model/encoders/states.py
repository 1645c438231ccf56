"""Get an encoder's states for sentences, from a cache or by running the encoder."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError

from cner_model.encoders.cache import MemoryCache, StateCache
from cner_model.encoders.installed import PretrainedEncoder
from cner_model.text import CnerError, Message, Progress, no_progress
from cner_model.text.tokens import TokenizedSentence

if TYPE_CHECKING:
    from cner_model.encoders.transformer import Transformer

States = NDArray[np.int8]
"""A sentence's states (tokens, size), as whole numbers."""

_STEPS_PER_UNIT = 24
_CHARACTERS_AT_ONCE = 600
"""About two seconds of work, after which progress is reported and the cache is written."""
_RECENT_BYTES = 60_000_000


def read_states(
    encoder: PretrainedEncoder,
    sentences: Sequence[TokenizedSentence],
    cache: StateCache,
    progress: Progress = no_progress,
) -> list[States]:
    """Return the states of each sentence, which must have at least one token."""
    distinct = {sentence.text: sentence for sentence in sentences}
    packed = dict(cache.read(encoder.checksum, distinct))
    missing = [sentence for text, sentence in distinct.items() if text not in packed]
    done, total = 0, sum(len(sentence.text) for sentence in missing)
    for some in _of_similar_length(missing):
        progress(Message("Reading with the encoder"), done, total)
        encoded = _encoded(encoder, some)
        cache.write(encoder.checksum, encoded)
        packed |= encoded
        done += sum(map(len, encoded))
    return [
        np.frombuffer(packed[one.text], np.int8).reshape(len(one.tokens), -1) for one in sentences
    ]


def pooled(layers: NDArray[np.float32]) -> States:
    """Reduce states (tokens, layers, size) to what is cached. Stored models depend on this."""
    mean = layers[:, layers.shape[1] // 3 :].mean(axis=1)
    states: States = np.clip(np.rint(mean * _STEPS_PER_UNIT), -127, 127).astype(np.int8)
    return states


def _of_similar_length(sentences: list[TokenizedSentence]) -> Iterator[list[TokenizedSentence]]:
    some: list[TokenizedSentence] = []
    for sentence in sorted(sentences, key=lambda one: len(one.text)):
        if some and (len(some) + 1) * len(sentence.text) > _CHARACTERS_AT_ONCE:
            yield some
            some = []
        some.append(sentence)
    if some:
        yield some


def _encoded(encoder: PretrainedEncoder, sentences: list[TokenizedSentence]) -> dict[str, bytes]:
    transformer, recent = _loaded(encoder, encoder.folder)
    # The sentences that were read for an annotator are the next ones to be trained on.
    found = dict(recent.read(encoder.checksum, [sentence.text for sentence in sentences]))
    if new := [sentence for sentence in sentences if sentence.text not in found]:
        for sentence, layers in zip(new, transformer.layer_states(new), strict=True):
            found[sentence.text] = pooled(layers).tobytes()
        recent.write(encoder.checksum, found)
    return found


@lru_cache(maxsize=1)
def _loaded(encoder: PretrainedEncoder, folder: Path) -> tuple["Transformer", MemoryCache]:
    from cner_model.encoders.transformer import Transformer

    try:
        return Transformer(folder), MemoryCache(_RECENT_BYTES)
    except (OSError, LookupError, TypeError, ValueError, RuntimeError, SafetensorError) as error:
        raise CnerError(
            "The encoder {name} in {folder} cannot be loaded. Install it again, or remove it to "
            "work without it.",
            name=encoder.name,
            folder=folder,
        ) from error
