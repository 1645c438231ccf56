"""Find known values in a text, however they are spaced, wrapped or cased."""

from collections.abc import Iterable

from ahocorasick_rs import AhoCorasick

from cner_model.identifiers.folding import Shortened, bare, value_key
from cner_model.identifiers.kinds import Identifier, Known


class ValueMatcher:
    """Finds every occurrence of a fixed set of values."""

    def __init__(self, values: Iterable[Known]) -> None:
        kinds = {key: one.kind for one in values if len(key := value_key(one.value)) > 1}
        self._kinds = list(kinds.values())
        self._automaton = AhoCorasick(kinds)

    def find(self, text: str) -> list[Identifier]:
        """Return the occurrences, which may overlap."""
        short = Shortened(bare(text))
        return [
            Identifier(*short.original(start, end), self._kinds[index])
            for index, start, end in self._automaton.find_matches_as_indexes(short.text, True)
        ]
