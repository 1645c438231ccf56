"""What the labelled sentences and the dictionary say about the terms in a sentence."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ahocorasick_rs import AhoCorasick

from cner_model.neural.reading import Tokenized
from cner_model.text import Passage

_LONGEST_TERM = 60


class Terms:
    def __init__(self, kinds: Mapping[str, str]) -> None:
        self.kinds = kinds
        """For each term, its usual label and how reliably it is an entity."""
        self._kinds = list(kinds.values())
        self._finder = AhoCorasick(list(kinds))

    @classmethod
    def learn(cls, passages: Sequence[Passage], dictionary: Mapping[str, str]) -> "Terms":
        labels: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for passage in passages:
            for label, fragment in {(e.label, f) for e in passage.entities for f in e.fragments}:
                labels[_folded(fragment.of(passage.text))][label] += 1
        for term, label in dictionary.items():
            labels[_folded(term)][label] += 1
        terms = [term for term in sorted(labels) if 0 < len(term) <= _LONGEST_TERM]
        text = _folded("\n".join(passage.text for passage in passages))
        found = Counter(AhoCorasick(terms).find_matches_as_strings(text, overlapping=True))
        kinds = {}
        for term in terms:
            label, count = max(labels[term].items(), key=lambda pair: pair[::-1])
            share = count / max(count, found[term])
            kinds[term] = f"{label} {(share > 0.2) + (share > 0.7)}"
        return cls(kinds)

    def marks(self, sentence: Tokenized) -> tuple[list[str], list[str], list[str]]:
        """For each token: the longest term that starts at it, ends at it, and covers it."""
        starting, ending, covering = ([""] * len(sentence.tokens) for _ in range(3))
        for length, first, kind in sorted(self._matches(sentence), reverse=True):
            last, mark = first + length - 1, f"{kind} {min(length, 3)}"
            starting[first] = starting[first] or mark
            ending[last] = ending[last] or mark
            if not any(covering[first : last + 1]):
                roles = "S" if length == 1 else f"B{'I' * (length - 2)}E"
                covering[first : last + 1] = [f"{kind} {role}" for role in roles]
        return starting, ending, covering

    def _matches(self, sentence: Tokenized) -> list[tuple[int, int, str]]:
        """The length and first token of each term that keeps to token boundaries, and its kind."""
        found = self._finder.find_matches_as_indexes(_folded(sentence.text), overlapping=True)
        if len(sentence.tokens) == len(sentence.text):
            return [(end - start, start, self._kinds[term]) for term, start, end in found]
        firsts = {token.start: number for number, token in enumerate(sentence.tokens)}
        afters = {token.end: number + 1 for number, token in enumerate(sentence.tokens)}
        return [
            (afters[end] - firsts[start], firsts[start], self._kinds[term])
            for term, start, end in found
            if start in firsts and end in afters
        ]


def _folded(text: str) -> str:
    """Lower case at the same offsets: İ is the only letter whose lower case is longer."""
    return text.replace("İ", "i").lower()
