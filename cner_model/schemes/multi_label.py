"""The multi-label scheme, which stacks layers of tags so that it can encode any entities."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import groupby, pairwise, zip_longest

from cner_model.schemes.scheme import OUTSIDE, Scheme, role_and_label
from cner_model.text import Mention
from cner_model.text.spans import merged

BETWEEN_LAYERS = "|"


class MultiLabel(Scheme):
    """Puts overlapping entities in separate layers, and joins a token's layers into one tag.

    Within a layer, `B` opens an entity, `I` continues it, `G` is a gap and `C` resumes after a gap.
    """

    name = "multi-label"
    lossless = True

    def layers(self, tag: str) -> Sequence[str]:
        return tag.split(BETWEEN_LAYERS)

    def write(self, length: int, mentions: Sequence[Mention]) -> list[str]:
        changes: defaultdict[int, dict[int, str]] = defaultdict(dict)
        for (label, fragments), layer in zip(mentions, _layers(mentions), strict=True):
            for index, (start, end) in enumerate(fragments):
                changes[start][layer] = f"{'C' if index else 'B'}-{label}"
                changes[start + 1][layer] = f"I-{label}"
                changes[end][layer] = f"G-{label}"
            changes[fragments[-1].end][layer] = OUTSIDE
        tags, tag = [], OUTSIDE
        stack: list[str] = []
        for position in range(length):
            if position in changes:
                for layer, part in changes[position].items():
                    stack += [OUTSIDE] * (layer + 1 - len(stack))
                    stack[layer] = part
                while stack and stack[-1] == OUTSIDE:
                    stack.pop()
                tag = BETWEEN_LAYERS.join(stack) or OUTSIDE
            tags.append(tag)
        return tags

    def read(self, tags: Sequence[str]) -> list[Mention]:
        if BETWEEN_LAYERS not in "".join(tags):
            return list(read_layer(tags))
        layers = zip_longest(*map(self.layers, tags), fillvalue=OUTSIDE)
        return [mention for layer in layers for mention in read_layer(layer)]

    def may_follow(self, previous: str, tag: str) -> bool:
        pairs = zip_longest(self.layers(previous), self.layers(tag), fillvalue=OUTSIDE)
        return all(follows_in_layer(before, after) for before, after in set(pairs))


def _layers(mentions: Sequence[Mention]) -> Iterator[int]:
    """Yield for each of the sorted mentions the lowest layer that is free from its start."""
    free: list[int] = []
    busy: list[tuple[int, int]] = []
    for _, fragments in mentions:
        while busy and busy[0][0] <= fragments[0].start:
            heappush(free, heappop(busy)[1])
        layer = heappop(free) if free else len(busy)
        heappush(busy, (fragments[-1].end, layer))
        yield layer


def read_layer(parts: Iterable[str]) -> Iterator[Mention]:
    """Decode one layer's tags into mentions.

    A tag with nothing to continue opens an entity, as in other tools' BIO files.
    """
    label = ""
    spans: list[tuple[int, int]] = []
    end = 0
    for part, run in groupby(parts):
        role, part_label = role_and_label(part)
        start, end = end, end + len(list(run))
        # Each B opens an entity. A run of any other part is read in one step.
        for span in pairwise(range(start, end + 1)) if role == "B" else [(start, end)]:
            if spans and (role == "B" or part_label != label):
                yield Mention(label, merged(spans))
                spans = []
            label = part_label
            if role not in (OUTSIDE, "G"):
                spans.append(span)
    if spans:
        yield Mention(label, merged(spans))


def follows_in_layer(previous: str, part: str) -> bool:
    """Tell whether one tag may follow another within a layer."""
    before, label_before = role_and_label(previous)
    role, label = role_and_label(part)
    if role in (OUTSIDE, "B"):
        return before != "G"
    return label == label_before and (role == "G" or (role == "C") == (before == "G"))
