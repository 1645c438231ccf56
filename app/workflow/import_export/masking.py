"""Write `*` over given words wherever they occur, however they are spaced or cased."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from ahocorasick_rs import AhoCorasick

from cner_model.text import Fragment
from cner_model.text.spans import merged

MASK = "*"
_SHORTEST_INSIDE_A_WORD = 6
"""A shorter word in Latin letters or digits is masked only on its own: Li, but not Liver."""


class Masker:
    """Masks a fixed set of words in any text."""

    def __init__(self, words: Iterable[str], phrases: Iterable[tuple[str, int]] = ()) -> None:
        """Prepare to mask the words, and in each phrase only the character at its offset."""
        self._offsets: dict[str, int | None] = {fold(phrase): at for phrase, at in phrases}
        words = list(words)
        parts = {fold(part) for word in words for part in _parts_of_name(word)}
        self._capitalised = parts - set(map(fold, words))
        """Parts of names that are masked only if capitalised: May and Long are also words."""
        self._offsets |= dict.fromkeys(parts)
        self._offsets |= {folded: None for word in words if (folded := fold(word))}
        self._patterns = list(self._offsets)
        self._finder = AhoCorasick(self._patterns)

    def masked(self, text: str, also: Iterable[Fragment] = ()) -> str:
        """Return the text with the words and the given spans masked. Its length stays the same."""
        pieces, done = [], 0
        for start, end in merged([*also, *self._find(text)]):
            pieces += [text[done:start], re.sub(r"\S", MASK, text[start:end])]
            done = end
        return "".join([*pieces, text[done:]])

    def _find(self, text: str) -> Iterator[Fragment]:
        parts = list(map(_fold_character, text))
        matches = self._finder.find_matches_as_indexes("".join(parts), overlapping=True)
        origins = [at for at, part in enumerate(parts) for _ in part] if matches else []
        for index, start, end in matches:
            offset = self._offsets[self._patterns[index]]
            if offset is not None:
                yield Fragment(origins[start + offset], origins[start + offset] + 1)
                continue
            span = Fragment(origins[start], origins[end - 1] + 1)
            is_inside = _continues(text, span.start) or _continues(text, span.end)
            if self._patterns[index] in self._capitalised:
                yield from [span] * (text[span.start].isupper() and not is_inside)
            elif end - start >= _SHORTEST_INSIDE_A_WORD or not is_inside:
                yield span


def _parts_of_name(name: str) -> list[str]:
    """Return the capitalised words of a name in Latin letters, each of which may stand alone."""
    return [word for word in re.findall(r"[^\W\d_]{3,}", name) if word[0].isupper()]


def fold(text: str) -> str:
    """Return the text without case, accents, full-width forms, spacing and hyphens."""
    return "".join(map(_fold_character, text))


@cache
def _fold_character(character: str) -> str:
    plain = unicodedata.normalize("NFKD", character).casefold()
    return "".join(
        one
        for one in plain
        if not (one.isspace() or one == "·" or unicodedata.category(one) in ("Mn", "Cf", "Pd"))
    )


def _continues(text: str, offset: int) -> bool:
    """Return whether a Latin word or a number goes on across the offset. LiWei is two words."""
    if not 0 < offset < len(text):
        return False
    before, after = text[offset - 1], text[offset]
    pair = fold(before) + fold(after)
    is_word = pair.isascii() and pair.isalpha() and not (before.islower() and after.isupper())
    return len(pair) > 1 and (is_word or pair.isdigit())
