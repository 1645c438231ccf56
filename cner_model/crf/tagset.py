"""The tags that a model can predict, and the transitions between them. Imports no torch."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from cner_model.crf.lattice import FORBIDDEN, Booleans, Integers, Transitions
from cner_model.schemes.scheme import OUTSIDE, Scheme, to_token_offsets
from cner_model.text import Entity, Fragment, Mention
from cner_model.text.passages import canonical_entities

MAX_TAGS = 160
"""The limit on a model's tags, since a CRF's time grows with the square of their number."""


def tags_for(scheme: Scheme, tokens: Sequence[Fragment], entities: Iterable[Entity]) -> list[str]:
    """Return the scheme's tags for canonical entities.

    This is faster than `Scheme.encode`, because it does not check which entities are lost.
    """
    in_tokens = {to_token_offsets(tokens, Mention(one.label, one.fragments)) for one in entities}
    ordered = sorted(
        (one for one in in_tokens if one.fragments),
        key=lambda one: (one.fragments[0].start, one.fragments[-1].end, one[::-1]),
    )
    return scheme.write(len(tokens), ordered)


class TagSet:
    """The numbered tags of one model, under one scheme."""

    def __init__(self, scheme: Scheme, tags: Sequence[str]) -> None:
        self.scheme = scheme
        self.tags = tuple(tags)
        self.index = {tag: number for number, tag in enumerate(tags)}

    @classmethod
    def from_sequences(
        cls, scheme: Scheme, sequences: Iterable[Sequence[str]], max_tags: int = MAX_TAGS
    ) -> "TagSet":
        """Collect `OUTSIDE`, every single-layer tag, and the commonest composite tags that fit."""
        counts = Counter(tag for tags in sequences for tag in tags if tag != OUTSIDE)
        simple = [tag for tag in counts if not scheme.is_composite(tag)]
        least = scheme.rarest_composite * counts.total()
        composite = [
            tag
            for tag, count in counts.most_common()
            if scheme.is_composite(tag) and count >= least
        ]
        return cls(
            scheme, [OUTSIDE, *sorted(simple + composite[: max(0, max_tags - len(simple) - 1)])]
        )

    def __len__(self) -> int:
        return len(self.tags)

    def encode(
        self, text: str, tokens: Sequence[Fragment], entities: Sequence[Entity]
    ) -> list[str]:
        """Tag the tokens using only this set, dropping entities that need other tags.

        Where several entities could be dropped, the longest goes first.
        """
        return self.encode_canonical(tokens, canonical_entities(text, entities))

    def encode_canonical(self, tokens: Sequence[Fragment], entities: Sequence[Entity]) -> list[str]:
        """Do the same as `encode`, for entities that are already canonical."""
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
        """The masks of tags that may start a sentence, follow each other, and end a sentence."""
        may_follow = self.scheme.may_follow
        return (
            np.array([may_follow(OUTSIDE, tag) for tag in self.tags]),
            np.array([[may_follow(previous, tag) for tag in self.tags] for previous in self.tags]),
            np.array([may_follow(tag, OUTSIDE) for tag in self.tags]),
        )

    def constrain(self, transitions: Transitions) -> Transitions:
        """Give the score `FORBIDDEN` to each transition that the scheme does not allow."""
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
    """The tags of a tag set, split into one symbol per layer of the scheme.

    The tag `I-Test|B-Body` has the symbols `I-Test` and `B-Body`. A flat scheme has one layer.
    """

    def __init__(self, tagset: TagSet) -> None:
        parts = [tagset.scheme.layers(tag) for tag in tagset.tags]
        depth = max(map(len, parts))
        self.symbols = list(dict.fromkeys([OUTSIDE, *(part for tag in parts for part in tag)]))
        self.of_tags: Integers = np.array(
            [[self.symbols.index(part) for part in tag] + [0] * (depth - len(tag)) for tag in parts]
        ).T
        """The index of each tag's symbol in each layer (layers, tags). 0 is `OUTSIDE`."""
        opens = np.array([tagset.scheme.may_follow(OUTSIDE, symbol) for symbol in self.symbols])
        holds = self.of_tags == np.arange(len(self.symbols))[:, None, None]
        self.masks: Booleans = np.concatenate([holds, opens[self.of_tags][None]])
        """Which tags have a given symbol in a given layer (symbols + 1, layers, tags)."""
        self.closing = len(self.symbols)
        """The index of the last mask, of the tags that do not continue a layer's entity."""
