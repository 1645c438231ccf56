"""The tags that a model knows, and which may follow which. Imports no torch."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from cner_model.crf.lattice import FORBIDDEN, Booleans, Integers, Transitions
from cner_model.schemes.scheme import OUTSIDE, Scheme, to_token_offsets
from cner_model.text import Entity, Fragment, Mention
from cner_model.text.passages import canonical_entities

MAX_TAGS = 160
"""The CRF's time grows with the square of the number of tags."""


def tags_for(scheme: Scheme, tokens: Sequence[Fragment], entities: Iterable[Entity]) -> list[str]:
    """The scheme's tags for canonical entities, without the costly check of what they lose."""
    in_tokens = {to_token_offsets(tokens, Mention(one.label, one.fragments)) for one in entities}
    ordered = sorted(
        (one for one in in_tokens if one.fragments),
        key=lambda one: (one.fragments[0].start, one.fragments[-1].end, one[::-1]),
    )
    return scheme.write(len(tokens), ordered)


class TagSet:
    def __init__(self, scheme: Scheme, tags: Sequence[str]) -> None:
        self.scheme = scheme
        self.tags = tuple(tags)
        self.index = {tag: number for number, tag in enumerate(tags)}

    @classmethod
    def from_sequences(
        cls, scheme: Scheme, sequences: Iterable[Sequence[str]], max_tags: int = MAX_TAGS
    ) -> "TagSet":
        """`OUTSIDE`, every tag of one layer, and as many of the composite tags as fit."""
        counts = Counter(tag for tags in sequences for tag in tags if tag != OUTSIDE)
        simple = [tag for tag in counts if len(scheme.layers(tag)) == 1]
        composite = [tag for tag, _ in counts.most_common() if len(scheme.layers(tag)) > 1]
        return cls(
            scheme, [OUTSIDE, *sorted(simple + composite[: max(0, max_tags - len(simple) - 1)])]
        )

    def __len__(self) -> int:
        return len(self.tags)

    def encode(
        self, text: str, tokens: Sequence[Fragment], entities: Sequence[Entity]
    ) -> list[str]:
        """Tags from this set alone. Entities that need others are left out, the longest first."""
        return self.encode_canonical(tokens, canonical_entities(text, entities))

    def encode_canonical(self, tokens: Sequence[Fragment], entities: Sequence[Entity]) -> list[str]:
        """As `encode`, for entities that are known to be canonical."""
        kept = sorted(entities, key=lambda entity: entity.end - entity.start)
        while True:
            tags = tags_for(self.scheme, tokens, kept)
            pairs = zip(tokens, tags, strict=True)
            unknown = next((token for token, tag in pairs if tag not in self.index), None)
            if unknown is None:
                return tags
            kept.remove([one for one in kept if one.extent.overlaps(unknown)][-1])

    @cached_property
    def allowed(self) -> tuple[Booleans, Booleans, Booleans]:
        """Which tags may start a sentence, which may follow which, and which may end one."""
        may_follow = self.scheme.may_follow
        return (
            np.array([may_follow(OUTSIDE, tag) for tag in self.tags]),
            np.array([[may_follow(previous, tag) for tag in self.tags] for previous in self.tags]),
            np.array([may_follow(tag, OUTSIDE) for tag in self.tags]),
        )

    def constrain(self, transitions: Transitions) -> Transitions:
        may_start, may_follow, may_end = self.allowed
        return Transitions(
            np.where(may_start, transitions.start, FORBIDDEN),
            np.where(may_follow, transitions.between, FORBIDDEN),
            np.where(may_end, transitions.end, FORBIDDEN),
        )

    @cached_property
    def layers(self) -> "TagLayers":
        return TagLayers(self)


class TagLayers:
    """Each tag as one symbol in every layer. A scheme without layers has just one."""

    def __init__(self, tagset: TagSet) -> None:
        parts = [tagset.scheme.layers(tag) for tag in tagset.tags]
        depth = max(map(len, parts))
        self.symbols = list(dict.fromkeys([OUTSIDE, *(part for tag in parts for part in tag)]))
        self.of_tags: Integers = np.array(
            [[self.symbols.index(part) for part in tag] + [0] * (depth - len(tag)) for tag in parts]
        ).T
        """(layers, tags): indexes into the symbols, where 0 is `OUTSIDE`."""
        opens = np.array([tagset.scheme.may_follow(OUTSIDE, symbol) for symbol in self.symbols])
        holds = self.of_tags == np.arange(len(self.symbols))[:, None, None]
        self.masks: Booleans = np.concatenate([holds, opens[self.of_tags][None]])
        """(symbols + 1, layers, tags): the tags that hold a symbol in a layer."""
        self.closing = len(self.symbols)
        """The last mask: the tags that do not continue the layer's previous entity."""
