"""The eHealth-KD challenge's metric for key phrases, which gives half credit for an overlap."""

import re
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import asdict, dataclass

from cner_model.text.overlaps import OverlapIndex
from cner_model.text.records import Entity, Mention
from cner_model.text.spans import Fragment, Fragments

_WORD = re.compile(r"\S+")


@dataclass(slots=True)
class KeyPhraseScores:
    """The counts of the challenge's five kinds of match, added up over texts."""

    correct: int = 0
    incorrect: int = 0
    partial: int = 0
    spurious: int = 0
    missing: int = 0

    def add(self, text: str, gold: Iterable[Entity], predicted: Iterable[Entity]) -> None:
        """Score a text with one sentence per line. Lines without gold entities are ignored."""
        line_ends = [match.end() for match in re.finditer(r"\r\n?|\n", text)]
        found = _by_line(text, line_ends, predicted)
        for line, wanted in _by_line(text, line_ends, gold).items():
            self._add_sentence(wanted, found[line])

    def _add_sentence(self, wanted: list[Mention], found: list[Mention]) -> None:
        self.correct += _match(wanted, found, lambda one: one)
        self.incorrect += _match(wanted, found, lambda one: one.fragments)
        unmatched = OverlapIndex(enumerate(one.fragments for one in wanted))
        partial = sum(unmatched.take(one.fragments) is not None for one in found)
        self.partial += partial
        self.spurious += len(found) - partial
        self.missing += len(wanted) - partial

    @property
    def precision(self) -> float:
        return self._credit(unmatched=self.spurious)

    @property
    def recall(self) -> float:
        return self._credit(unmatched=self.missing)

    @property
    def f1(self) -> float:
        both = self.precision + self.recall
        return 2 * self.precision * self.recall / both if both else 0.0

    def as_json(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1, **asdict(self)}

    def _credit(self, unmatched: int) -> float:
        total = self.correct + self.incorrect + self.partial + unmatched
        return (self.correct + self.partial / 2) / total if total else 0.0


def words(text: str, fragments: Fragments) -> Fragments:
    """Split the fragments at whitespace, into one fragment per word."""
    return tuple(
        Fragment(*word.span())
        for start, end in fragments
        for word in _WORD.finditer(text, start, end)
    )


def _by_line(
    text: str, line_ends: list[int], entities: Iterable[Entity]
) -> defaultdict[int, list[Mention]]:
    phrases = {Mention(entity.label, words(text, entity.fragments)) for entity in entities}
    lines = defaultdict(list)
    for phrase in sorted(phrases, key=lambda one: one[::-1]):
        if phrase.fragments:
            lines[bisect_right(line_ends, phrase.fragments[0].start)].append(phrase)
    return lines


def _match(wanted: list[Mention], found: list[Mention], key: Callable[[Mention], Hashable]) -> int:
    """Pair predictions with gold phrases of equal key, remove both, and count the pairs."""
    waiting: defaultdict[Hashable, deque[Mention]] = defaultdict(deque)
    for phrase in wanted:
        waiting[key(phrase)].append(phrase)
    matches = {one: waiting[key(one)].popleft() for one in found if waiting[key(one)]}
    taken = set(matches.values())
    wanted[:] = [one for one in wanted if one not in taken]
    found[:] = [one for one in found if one not in matches]
    return len(matches)
