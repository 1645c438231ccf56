"""Sentences as sets of short token sequences, to tell what one adds to the others."""

from collections.abc import Collection
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cner_model.selection.doubt import NOISE
from cner_model.text import Language

_BREAK = 0
_MIXER = np.uint64(0x9E3779B97F4A7C15)
LONGEST_GRAM: dict[Language, int] = {"zh": 3, "es": 2, "en": 2}


@dataclass(frozen=True, slots=True)
class Grams:
    """Every occurrence of an n-gram without noise, as a hash, with the sentence that holds it."""

    keys: NDArray[np.uint64]
    sentences: NDArray[np.intp]


def grams(texts: Collection[str], language: Language) -> Grams:
    codes, sentences = _token_codes(texts, language)
    rolling, whole = codes, codes != _BREAK
    keys, owners = [rolling[whole]], [sentences[whole]]
    for reach in range(1, LONGEST_GRAM[language]):
        rolling = rolling[:-1] * _MIXER + codes[reach:]
        whole = whole[:-1] & (codes[reach:] != _BREAK)
        keys.append(rolling[whole])
        owners.append(sentences[reach:][whole])
    return Grams(np.concatenate(keys), np.concatenate(owners))


def _token_codes(
    texts: Collection[str], language: Language
) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    if language == "zh":
        pieces = [NOISE.sub(chr(_BREAK), text) + chr(_BREAK) for text in texts]
        codes = np.frombuffer("".join(pieces).encode("utf-32-le"), np.uint32)
        lengths = list(map(len, pieces))
    else:
        words = [[*NOISE.split(text.lower()), ""] for text in texts]
        codes = np.array([crc32(word.encode()) for line in words for word in line], np.uint32)
        lengths = list(map(len, words))
    return codes.astype(np.uint64), np.repeat(np.arange(len(texts)), lengths)
