"""Find the terms of a list in a sentence."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from ahocorasick_rs import AhoCorasick, MatchKind

from cner_model.text import Fragment, Language
from cner_model.text.tokens import tokenize


def term_key(text: str, language: Language) -> str:
    """Return the form in which a term is compared: lower-case words, or unchanged in Chinese."""
    if language == "zh":
        return text
    return " ".join(token.of(text).lower() for token in tokenize(text, language))


class TermMatcher:
    """Finds the longest matches of terms, on whole tokens. Outside Chinese it ignores case."""

    def __init__(self, kinds: Mapping[str, str], language: Language) -> None:
        """Build a matcher from a mapping of each `term_key` to its kind, such as a label."""
        self.kinds = {term: kind for term, kind in kinds.items() if term}
        self._language = language
        self._terms = list(self.kinds)
        # A space on each side of every word keeps a match from starting or ending inside one.
        patterns = (
            term if language == "zh" else f" {term.replace(' ', '  ')} " for term in self._terms
        )
        self._automaton = AhoCorasick(patterns, MatchKind.LeftmostLongest)

    def find(self, text: str, tokens: Sequence[Fragment]) -> list[tuple[str, int, int]]:
        """Return each match as its term, its first token and the token after its last."""
        if self._language == "zh":
            matches = self._automaton.find_matches_as_indexes(text)
            return [(self._terms[term], start, end) for term, start, end in matches]
        words = [f" {token.of(text).lower()} " for token in tokens]
        token_at = {offset: at for at, offset in enumerate(accumulate(map(len, words), initial=0))}
        matches = self._automaton.find_matches_as_indexes("".join(words))
        return [(self._terms[term], token_at[start], token_at[end]) for term, start, end in matches]
