"""Score predicted entities against gold ones by micro-averaged precision, recall and F1."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from cner_model.text.overlaps import max_matching_size
from cner_model.text.records import Entity, Mention


@dataclass(frozen=True, slots=True)
class Counts:
    """The numbers of matched, gold and predicted entities.

    Counts can be added over sentences, records and labels. Their ratios run from 0 to 1.
    """

    matched: int = 0
    gold: int = 0
    predicted: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.matched + other.matched, self.gold + other.gold, self.predicted + other.predicted
        )

    @property
    def precision(self) -> float:
        return self.matched / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.matched / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.matched / (self.gold + self.predicted) if self.matched else 0.0

    def as_json(self) -> dict[str, float]:
        names = ("precision", "recall", "f1", "matched", "gold", "predicted")
        return {name: getattr(self, name) for name in names}


@dataclass(slots=True)
class Breakdown:
    """The counts for strict or for relaxed matching, by label and by contiguity."""

    by_label: defaultdict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))
    contiguous: Counts = field(default_factory=Counts)
    discontiguous: Counts = field(default_factory=Counts)

    @property
    def overall(self) -> Counts:
        return sum(self.by_label.values(), Counts())

    def as_json(self) -> dict[str, object]:
        return {
            **self.overall.as_json(),
            "contiguous": self.contiguous.as_json(),
            "discontiguous": self.discontiguous.as_json(),
            "labels": {label: counts.as_json() for label, counts in sorted(self.by_label.items())},
        }


@dataclass(slots=True)
class Scores:
    """Accumulates strict and relaxed scores over texts."""

    strict: Breakdown = field(default_factory=Breakdown)
    relaxed: Breakdown = field(default_factory=Breakdown)

    def add(self, text: str, gold: Iterable[Entity], predicted: Iterable[Entity]) -> None:
        """Add the counts for one text's gold and predicted entities."""
        wanted, found = mentions(text, gold), mentions(text, predicted)
        _add_counts(self.strict, strict_counts, wanted, found)
        _add_counts(self.relaxed, relaxed_counts, wanted, found)

    def as_json(self) -> dict[str, object]:
        return {"strict": self.strict.as_json(), "relaxed": self.relaxed.as_json()}


def mentions(text: str, entities: Iterable[Entity]) -> list[Mention]:
    """Return the entities' distinct canonical mentions, sorted by position."""
    distinct = {entity.mention(text) for entity in entities}
    return sorted((one for one in distinct if one.fragments), key=lambda one: one[::-1])


def strict_counts(gold: Sequence[Mention], predicted: Sequence[Mention]) -> Counts:
    """Count the mentions whose label and fragments match exactly."""
    return Counts(len(set(gold) & set(predicted)), len(gold), len(predicted))


def relaxed_counts(gold: Sequence[Mention], predicted: Sequence[Mention]) -> Counts:
    """Count the largest one-to-one matching of mentions that share a label and a character."""
    matched = sum(
        max_matching_size([one.fragments for one in wanted], [one.fragments for one in found])
        for wanted, found in _by_label(gold, predicted).values()
        if wanted and found
    )
    return Counts(matched, len(gold), len(predicted))


def _by_label(
    gold: Sequence[Mention], predicted: Sequence[Mention]
) -> dict[str, tuple[list[Mention], list[Mention]]]:
    groups: defaultdict[str, tuple[list[Mention], list[Mention]]] = defaultdict(lambda: ([], []))
    for side, some in enumerate((gold, predicted)):
        for mention in some:
            groups[mention.label][side].append(mention)
    return groups


def _add_counts(
    breakdown: Breakdown,
    count: Callable[[Sequence[Mention], Sequence[Mention]], Counts],
    gold: Sequence[Mention],
    predicted: Sequence[Mention],
) -> None:
    def among(keep: Callable[[Mention], bool]) -> Counts:
        return count(list(filter(keep, gold)), list(filter(keep, predicted)))

    for label, (wanted, found) in _by_label(gold, predicted).items():
        breakdown.by_label[label] += count(wanted, found)
    breakdown.contiguous += among(lambda mention: len(mention.fragments) == 1)
    breakdown.discontiguous += among(lambda mention: len(mention.fragments) > 1)
