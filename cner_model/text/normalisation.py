"""How tokens are spelt for embeddings. Imports no torch."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from cner_model.text import Fragment, Language
from cner_model.text.tokens import tokenize

_DIGIT = re.compile(r"\d")


@lru_cache(maxsize=100_000)
def normalise(word: str) -> str:
    """Width, case, kinds of whitespace and the value of a digit say little about a token."""
    return _DIGIT.sub("0", unicodedata.normalize("NFKC", word).lower()).strip() or " "


def token_texts(text: str, tokens: Sequence[Fragment]) -> Sequence[str]:
    return text if len(tokens) == len(text) else [text[start:end] for start, end in tokens]


def normalised_tokens(text: str, language: Language) -> list[str]:
    words = text if language == "zh" else token_texts(text, tokenize(text, language))
    return list(map(normalise, words))


def bigrams(words: Sequence[str]) -> list[str]:
    """Each word with the next; the last stands alone."""
    return [word + following for word, following in zip(words, [*words[1:], ""], strict=False)]
