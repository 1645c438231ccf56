"""Cut text into hashed n-grams, by which the default strategy compares sentences."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cner_model.text import Language

Integers = NDArray[np.intp]

NOISE = re.compile(
    r"(?:\d+|[〇○零一二三四五六七八九十两]+(?=[年月日号时点天周]))[年月日号时点分秒天周岁]?|[\W_]+"
)
"""Matches numbers, dates and punctuation. A model is often unsure of them, but they are ignored."""

MAX_NGRAM_TOKENS: dict[Language, int] = {"zh": 3, "es": 2, "en": 2}
_WORD = re.compile(r"[^\W\d_]+")
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, slots=True)
class NGrams:
    """Occurrences of n-grams in a text, as parallel arrays of hashes and character offsets."""

    keys: NDArray[np.uint64]
    starts: Integers
    ends: Integers


def join_texts(texts: Iterable[str]) -> str:
    """Join the texts, with a full stop after each so that no n-gram spans two of them."""
    return ".".join([*texts, ""])


def ngrams(text: str, language: Language) -> NGrams:
    """Find every n-gram of characters (in Chinese) or words that contains no `NOISE`."""
    tokens = _characters(text) if language == "zh" else _words(text)
    if language == "zh":
        touches = tokens.starts[1:] == tokens.ends[:-1]
    else:
        touches = np.array([text[end:start] == " " for end, start in _gaps(tokens)], dtype=bool)
    parts, rolling, unbroken = [tokens], tokens.keys, np.ones(len(tokens.keys), dtype=bool)
    for shift in range(1, MAX_NGRAM_TOKENS[language]):
        rolling = rolling[:-1] * _HASH_MULTIPLIER + tokens.keys[shift:]
        unbroken = unbroken[:-1] & touches[shift - 1 :]
        parts.append(
            NGrams(
                rolling[unbroken], tokens.starts[:-shift][unbroken], tokens.ends[shift:][unbroken]
            )
        )
    return NGrams(
        np.concatenate([part.keys for part in parts]),
        np.concatenate([part.starts for part in parts]),
        np.concatenate([part.ends for part in parts]),
    )


def without_noise(text: str) -> str:
    """Replace each character that `NOISE` matches with a null, which keeps the offsets."""
    return NOISE.sub(lambda noise: "\0" * len(noise[0]), text)


def _characters(text: str) -> NGrams:
    codes = np.frombuffer(without_noise(text).encode("utf-32-le"), np.uint32)
    starts = np.flatnonzero(codes)
    return NGrams(codes[starts].astype(np.uint64), starts, starts + 1)


def _words(text: str) -> NGrams:
    words = [(crc32(word[0].lower().encode()), *word.span()) for word in _WORD.finditer(text)]
    codes, starts, ends = np.array(words, np.intp).reshape(-1, 3).T
    return NGrams(codes.astype(np.uint64), starts, ends)


def _gaps(tokens: NGrams) -> Iterable[tuple[int, int]]:
    return zip(tokens.ends[:-1].tolist(), tokens.starts[1:].tolist(), strict=True)
