"""Keep many large regular expressions quick to import and to search with."""

import re
import string
from collections.abc import Iterator
from functools import cache
from typing import Any, cast

import regex


class _Lazy:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, value)
        return value


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Return a pattern that is compiled when first used, so that the program starts sooner."""
    return cast("re.Pattern[str]", _Lazy(pattern, flags))


def scan(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """Yield the matches of a pattern that starts with an ASCII character or one that it names."""
    starts, whole = _compiled(pattern)
    offset = 0
    while (start := starts.search(text, offset)) and (match := whole.match(text, start.start())):
        yield match
        offset = match.end()


@cache
def _compiled(pattern: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    # `re` tries every alternative at every offset, unless a pattern opens with a set of characters.
    # A partial match shows which characters can come first.
    partial = regex.compile(pattern)
    first = (one for one in {*pattern, *string.printable} if partial.match(one, partial=True))
    starts = f"[{re.escape(''.join(sorted(first)))}](?<=(?={pattern})(?s:.))"
    return re.compile(starts), re.compile(pattern)
