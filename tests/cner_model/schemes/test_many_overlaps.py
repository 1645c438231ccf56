"""The schemes update their tags in place. These tests compare them with simple versions."""

import random
from itertools import groupby

import pytest

from cner_model.schemes import SCHEMES
from cner_model.schemes.scheme import size
from cner_model.text.records import overlap_groups, reading_position
from tests.random_mentions import random_mentions


def plain_biohd_tags(length, mentions):
    owners = [
        [one for one in mentions if any(a <= at < b for a, b in one.fragments)]
        for at in range(length)
    ]
    tags = ["O"] * length
    for mention in mentions:
        runs = [
            list(run)
            for part in mention.fragments
            for _, run in groupby(range(*part), owners.__getitem__)
        ]
        shared = [len(owners[run[0]]) > 1 for run in runs]
        for index, run in enumerate(runs):
            if shared[index]:
                kind = "H"
            elif len(runs) == 1:
                kind = ""
            elif any(shared[:index][-1:]):
                kind = "D1"
            elif any(shared[index + 1 : index + 2]):
                kind = "D3"
            else:
                kind = "D4" if not index or (any(shared) and not any(shared[:index])) else "D2"
            for at in run:
                tags[at] = f"{kind}{'B' if at == run[0] else 'I'}-{owners[at][0].label}"
    return tags


def plain_biohd(length, mentions):
    """Drop the smallest mention that does not read back, and tag the rest again."""
    tags = ["O"] * length
    for kept in overlap_groups(mentions):
        while (
            read := set(SCHEMES["biohd1234"].read(own := plain_biohd_tags(length, kept)))
        ) != set(kept):
            kept.remove(min([one for one in kept if one not in read] or kept, key=size))
        tags = [new if new != "O" else old for old, new in zip(tags, own, strict=True)]
    return tags


def layer_tags(mention):
    """Return the tags that encode a mention in one layer, from its first token to its last."""
    roles = []
    for start, end in mention.fragments:
        gap = start - mention.fragments[0].start - len(roles)
        roles += ["G"] * gap + ["C" if roles else "B"] + ["I"] * (end - start - 1)
    return [f"{role}-{mention.label}" for role in roles]


def plain_multi_label(length, mentions):
    layers = []
    for mention in mentions:
        start, end = mention.fragments[0].start, mention.fragments[-1].end
        layer = next((one for one in layers if set(one[start:end]) == {"O"}), None)
        if layer is None:
            layers.append(layer := ["O"] * length)
        layer[start:end] = layer_tags(mention)
    stacks = ([layer[at] for layer in layers] for at in range(length))
    return ["|".join(stack).rstrip("|O") or "O" for stack in stacks]


@pytest.mark.parametrize(
    ("name", "plain"), [("biohd1234", plain_biohd), ("multi-label", plain_multi_label)]
)
def test_the_tags_are_those_of_the_plain_definition(name, plain):
    rng = random.Random(0)
    for _ in range(1500):
        length = rng.choice([6, 12, 30])
        mentions = sorted(random_mentions(rng, length), key=reading_position)
        assert SCHEMES[name].write(length, mentions) == plain(length, mentions), mentions
