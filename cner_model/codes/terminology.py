"""A table of codes and names, and the search that finds a row as a person types."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice

from cner_model.codes.pinyin import Initials
from cner_model.text.links import Concept

__all__ = ["Concept", "Terminology", "folded"]

_PUNCTUATION = re.compile(r"[^\w\n]|_")


def folded(text: str) -> str:
    """Fold a term's width, case and whitespace, so that its spellings compare equal."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


class Terminology:
    """A named table of concepts, such as a hospital's ICD-10, for the entities of some labels."""

    def __init__(
        self, name: str, rows: Iterable[tuple[str, str]], labels: Iterable[str] = ()
    ) -> None:
        """`rows` are pairs of a bare code and a name. A code may have several names.

        Without `labels`, it serves every label.
        """
        self.name = name
        self.labels = tuple(labels)
        self.concepts = list(dict.fromkeys(Concept(f"{name}:{code}", term) for code, term in rows))

    def serves(self, label: str) -> bool:
        return not self.labels or label in self.labels

    def get(self, code: str) -> Concept | None:
        """Return the first concept with a code such as `ICD10:R51`."""
        return self._by_code.get(code)

    def search(self, query: str, limit: int = 50) -> list[Concept]:
        """Return the concepts that match part of a name, a code or pinyin initials, best first.

        The first search builds an index, which takes about a second for 50,000 rows. To do that
        ahead of time, call `prepare` on any thread.
        """
        return list(islice(_distinct(self._index.matches(folded(query))), limit))

    def prepare(self) -> None:
        self.search("")

    @cached_property
    def _by_code(self) -> dict[str, Concept]:
        return {concept.code: concept for concept in reversed(self.concepts)}

    @cached_property
    def _index(self) -> "_Index":
        return _Index(self.concepts)


class _Lines:
    """One line for each concept in a single string, which a regular expression scans quickly."""

    def __init__(self, concepts: Sequence[Concept], text: str) -> None:
        self._concepts = concepts
        self._text = f"\n{text}\n"
        self._lines = text.split("\n")
        self._starts = list(accumulate((len(line) + 1 for line in self._lines), initial=0))

    def matching(self, pattern: str, words: Sequence[str] = ()) -> Iterator[Concept]:
        """Yield the concepts whose lines match and contain the words. A line starts with \\n."""
        for match in re.finditer(f"{pattern}.*", self._text):
            row = bisect_right(self._starts, match.start()) - 1
            if all(map(self._lines[row].__contains__, words)):
                yield self._concepts[row]


class _Index:
    def __init__(self, concepts: Sequence[Concept]) -> None:
        # Matches come in the order of the lines, so the closest names and codes come first.
        by_name = sorted(concepts, key=lambda concept: len(concept.name))
        by_code = sorted(concepts, key=lambda concept: _bare(folded(concept.bare_code)))
        names = "\n".join(folded(concept.name) for concept in by_name)
        self._initials = Initials(names)
        self._names = _Lines(by_name, names)
        self._spelt = _Lines(by_name, self._initials.spell(_bare(names)))
        self._codes = _Lines(by_code, _bare("\n".join(folded(one.bare_code) for one in by_code)))

    def matches(self, query: str) -> Iterator[Concept]:
        if not query:
            return
        # An input method may put apostrophes between the initials.
        letters = _bare(query)
        is_latin = letters.isascii() and letters.isalnum()
        if is_latin and any(map(str.isdigit, letters)):
            yield from self._codes.matching(f"\n{letters}")
        yield from self._names.matching(f"\n{re.escape(query)}")
        if is_latin:
            yield from self._spelt.matching(f"\n{self._initials.pattern(letters)}")
            yield from self._codes.matching(f"\n{letters}")
        words = query.split()
        yield from self._names.matching(re.escape(max(words, key=len)), words)
        if is_latin:
            yield from self._spelt.matching(self._initials.pattern(letters))
            yield from self._codes.matching(letters)
        elif letters:
            # An abbreviation keeps some characters in order: 冠心病 is 冠状动脉粥样硬化性心脏病.
            later = "".join(f"[^\n{one}]*+{one}" for one in letters[1:])
            yield from self._names.matching(letters[0] + later)


def _bare(text: str) -> str:
    return _PUNCTUATION.sub("", text)


def _distinct(concepts: Iterable[Concept]) -> Iterator[Concept]:
    seen: set[str] = set()
    for concept in concepts:
        if concept.code not in seen:
            seen.add(concept.code)
            yield concept
