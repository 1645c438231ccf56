"""Split text into tokens: characters in Chinese, words and punctuation in Spanish and English."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from cner_model.text.records import Language
from cner_model.text.spans import Fragment

# Combining accents are not `\w`, yet belong to their word.
_WORD_OR_MARK = re.compile(r"[\w\u0300-\u036f]+|\S")


def tokenize(text: str, language: Language, cuts: Iterable[int] = ()) -> list[Fragment]:
    """Return the ranges of the tokens.

    In Chinese, whitespace characters are tokens too. Words are also split at each offset in `cuts`.
    """
    if language == "zh":
        return [Fragment(offset, offset + 1) for offset in range(len(text))]
    return [
        Fragment(*match.span())
        for start, end in pairwise(sorted({0, len(text), *cuts}))
        for match in _WORD_OR_MARK.finditer(text, start, end)
    ]


@dataclass(frozen=True, slots=True)
class TokenizedSentence:
    """A sentence with its tokens and the name of its section, ready for a model."""

    text: str
    section: str
    tokens: Sequence[Fragment]

    @classmethod
    def from_text(cls, text: str, section: str, language: Language) -> "TokenizedSentence":
        tokens = character_tokens(len(text)) if language == "zh" else tokenize(text, language)
        return cls(text, section, tokens)


@lru_cache(maxsize=256)
def character_tokens(count: int) -> Sequence[Fragment]:
    """Return one token per character. This is cached because it took a tenth of tagging time."""
    return tuple(tokenize(" " * count, "zh"))
