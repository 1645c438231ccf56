"""List the pairs of entities that a relation could join."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cner_model.classifier.model import Flags, Integers
from cner_model.text import Entity

MOST_BETWEEN = 40
"""A relation is not looked for across more entities than this."""
_SHORTEST_REACH, _LONGEST_REACH = 30, 400
_LEAST_SHARE = 0.005
"""If a type joins fewer of two labels' nearby pairs than this, those few are taken for slips."""


class Signature(NamedTuple):
    """What the confirmed relations of one type have joined, and across how many characters."""

    type: str
    labels: Sequence[Sequence[str]]
    """Pairs of a head's label and a tail's label."""
    reach: int


class Candidates(NamedTuple):
    """Possible relations. Entities are given by their index in reading order."""

    first: Integers
    second: Integers
    signature: Integers
    is_backward: Flags
    """Whether the relation leads from the second entity to the first."""

    @property
    def head(self) -> Integers:
        return np.where(self.is_backward, self.second, self.first)

    @property
    def tail(self) -> Integers:
        return np.where(self.is_backward, self.first, self.second)

    def where(self, kept: Flags) -> "Candidates":
        return Candidates(
            self.first[kept], self.second[kept], self.signature[kept], self.is_backward[kept]
        )


def signatures_of(
    relations: Iterable[tuple[str, Entity, Entity]], records: Iterable[Sequence[Entity]]
) -> list[Signature]:
    """Summarise relations, each a type, a head and a tail, among the entities of some records."""
    gaps: defaultdict[str, list[int]] = defaultdict(list)
    joined: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for name, head, tail in relations:
        if (gap := max(head.start - tail.end, tail.start - head.end)) <= _LONGEST_REACH:
            gaps[name].append(gap)
            joined[name][head.label, tail.label] += 1
    signatures = [
        Signature(name, sorted(joined[name]), _reach(gaps[name])) for name in sorted(gaps)
    ]
    nearby: Counter[tuple[int, str, str]] = Counter()
    for entities in records:
        found = find_candidates(entities, signatures)
        labels = np.array([one.label for one in entities], object)
        nearby.update(
            zip(found.signature.tolist(), labels[found.head], labels[found.tail], strict=True)
        )
    return [
        one._replace(
            labels=[
                (head, tail)
                for (head, tail), count in sorted(joined[one.type].items())
                if count >= _LEAST_SHARE * nearby[number, head, tail]
                or count == max(joined[one.type].values())
            ]
        )
        for number, one in enumerate(signatures)
    ]


def _reach(gaps: Sequence[int]) -> int:
    # The fewer the examples, the further a new one may lie beyond them.
    reach = np.quantile(gaps, 0.95) * (1.3 + 3 / len(gaps) ** 0.5)
    return int(np.clip(reach, _SHORTEST_REACH, _LONGEST_REACH))


def find_candidates(entities: Sequence[Entity], signatures: Sequence[Signature]) -> Candidates:
    """Pair up entities, which must be in reading order."""
    starts, ends = np.array([one.extent for one in entities], int).reshape(-1, 2).T
    reaches = np.array([one.reach for one in signatures], int)
    first, step = np.indices((len(entities), MOST_BETWEEN + 1)).reshape(2, -1)
    second = first + step + 1
    first, second = first[second < len(entities)], second[second < len(entities)]
    is_near = (starts[second] - ends[first])[:, None] <= reaches
    names = {name: number for number, name in enumerate({one.label for one in entities})}
    joins = np.zeros((len(names), len(names), len(signatures)), bool)
    for number, one in enumerate(signatures):
        for head, tail in one.labels:
            if head in names and tail in names:
                joins[names[head], names[tail], number] = True
    labels = np.array([names[one.label] for one in entities], int)
    forward, backward = joins[labels[first], labels[second]], joins[labels[second], labels[first]]
    pair, signature, direction = np.nonzero(np.stack([forward & is_near, backward & is_near], -1))
    return Candidates(first[pair], second[pair], signature, direction == 1)
