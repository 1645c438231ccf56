"""Normalise tokens into the keys of embedding tables and features."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from cner_model.text import Fragment, Language
from cner_model.text.tokens import tokenize

_DIGIT = re.compile(r"\d")


@lru_cache(maxsize=100_000)
def normalise(word: str) -> str:
    """Fold a token's width, case and whitespace, and replace every digit with 0."""
    return _DIGIT.sub("0", unicodedata.normalize("NFKC", word).lower()).strip() or " "


def token_texts(text: str, tokens: Sequence[Fragment]) -> Sequence[str]:
    """Return the text of each token. If every token is one character, that is the text itself."""
    return text if len(tokens) == len(text) else [text[start:end] for start, end in tokens]


def normalised_tokens(text: str, language: Language) -> list[str]:
    words = text if language == "zh" else token_texts(text, tokenize(text, language))
    return list(map(normalise, words))


def bigrams(words: Sequence[str]) -> list[str]:
    """Join each token with the next one. The last token stays alone."""
    return [word + following for word, following in zip(words, [*words[1:], ""], strict=False)]
