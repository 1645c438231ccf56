"""Match what was typed into the search box, within a time limit."""

from math import prod
from time import process_time

import regex

from cner_model.text import CnerError, Fragment
from cner_model.text.spans import trimmed

_SECONDS_PER_BATCH = 0.4
_MOST_REPEATS = 20_000


class PatternError(CnerError):
    """A regular expression is unfinished, wrong or too slow."""


class SearchPattern:
    """Words or a regular expression. Case is ignored, and `^` and `$` match at every line."""

    def __init__(self, text: str, is_regex: bool) -> None:
        if is_regex and _repeats(text) > _MOST_REPEATS:
            raise _too_slow()
        try:
            source = text if is_regex else regex.escape(text)
            self._compiled = regex.compile(source, regex.IGNORECASE | regex.MULTILINE)
        except (regex.error, RecursionError, ValueError, KeyError) as error:
            raise PatternError(
                "This regular expression is unfinished or wrong, near character {position}.",
                position=min((getattr(error, "pos", None) or 0) + 1, len(text)),
            ) from None

    def matches(self, texts: list[str]) -> list[list[Fragment]]:
        """Return the matches in each text, without edge whitespace. All share one time limit."""
        deadline = process_time() + _SECONDS_PER_BATCH + sum(map(len, texts)) / 1e6
        found = []
        try:
            for text in texts:
                matches = self._compiled.finditer(text, timeout=max(deadline - process_time(), 0))
                spans = [trimmed(text, match.span()) for match in matches]
                found.append([span for span in spans if span.start < span.end])
        except (TimeoutError, MemoryError):
            raise _too_slow() from None
        return found


def _repeats(pattern: str) -> int:
    """Return a bound on the copies that compiling makes, since compiling has no time limit."""
    counts = regex.findall(r"(\)?)\s*\{\s*(\d{1,12})", pattern)
    groups = prod(max(int(count), 1) for bracket, count in counts if bracket)
    return groups * max((int(count) or 1 for bracket, count in counts if not bracket), default=1)


def _too_slow() -> PatternError:
    return PatternError(
        "This regular expression is too slow, so the search stopped. Make it more specific."
    )
