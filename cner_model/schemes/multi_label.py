"""One tag for each entity that a token lies in, stacked in layers. Lossless."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from cner_model.schemes.scheme import OUTSIDE, Scheme, role_and_label
from cner_model.text import Mention
from cner_model.text.spans import merged

BETWEEN_LAYERS = "|"


class MultiLabel(Scheme):
    """In a layer `B` opens an entity, `I` continues, `G` is a gap and `C` ends the gap."""

    name = "multi-label"

    def layers(self, tag: str) -> Sequence[str]:
        return tag.split(BETWEEN_LAYERS)

    def write(self, length: int, mentions: Sequence[Mention]) -> list[str]:
        stacks: list[list[str]] = [[] for _ in range(length)]
        free_from: dict[int, int] = {}
        for mention in mentions:
            first = mention.fragments[0].start
            layer = next((at for at, end in free_from.items() if end <= first), len(free_from))
            free_from[layer] = mention.fragments[-1].end
            for position, part in enumerate(spelling(mention), first):
                stack = stacks[position]
                stack += [OUTSIDE] * (layer + 1 - len(stack))
                stack[layer] = part
        return [BETWEEN_LAYERS.join(stack) or OUTSIDE for stack in stacks]

    def read(self, tags: Sequence[str]) -> list[Mention]:
        if BETWEEN_LAYERS not in "".join(tags):
            return list(read_layer(tags))
        layers = zip_longest(*map(self.layers, tags), fillvalue=OUTSIDE)
        return [mention for layer in layers for mention in read_layer(layer)]

    def may_follow(self, previous: str, tag: str) -> bool:
        pairs = zip_longest(self.layers(previous), self.layers(tag), fillvalue=OUTSIDE)
        return all(follows_in_layer(before, after) for before, after in pairs)


def spelling(mention: Mention) -> list[str]:
    """The parts of one layer, from the mention's first token to its last."""
    roles: list[str] = []
    for start, end in mention.fragments:
        gap = start - mention.fragments[0].start - len(roles)
        roles += ["G"] * gap + ["C" if roles else "B"] + ["I"] * (end - start - 1)
    return [f"{role}-{mention.label}" for role in roles]


def read_layer(parts: Iterable[str]) -> Iterator[Mention]:
    """A part that continues nothing opens an entity, as in other tools' BIO files."""
    label = ""
    held: list[tuple[int, int]] = []
    for position, part in enumerate(parts):
        if part == OUTSIDE and not held:
            continue
        role, part_label = role_and_label(part)
        if held and (role == "B" or part_label != label):
            yield Mention(label, merged(held))
            held = []
        label = part_label
        if role not in (OUTSIDE, "G"):
            held.append((position, position + 1))
    if held:
        yield Mention(label, merged(held))


def follows_in_layer(previous: str, part: str) -> bool:
    before, label_before = role_and_label(previous)
    role, label = role_and_label(part)
    if role in (OUTSIDE, "B"):
        return before != "G"
    return label == label_before and (role == "G" or (role == "C") == (before == "G"))
