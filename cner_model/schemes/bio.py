"""The BIO scheme, for flat, contiguous entities."""

from collections.abc import Sequence

from cner_model.schemes.multi_label import follows_in_layer, layer_tags, read_layer
from cner_model.schemes.scheme import OUTSIDE, Scheme, size
from cner_model.text import Mention


class Bio(Scheme):
    """Encodes contiguous entities in one layer. Of entities that overlap, the longest is kept."""

    name = "bio"

    def write(self, length: int, mentions: Sequence[Mention]) -> list[str]:
        tags = [OUTSIDE] * length
        for mention in sorted(mentions, key=size, reverse=True):
            (start, end), *further = mention.fragments
            if not further and set(tags[start:end]) == {OUTSIDE}:
                tags[start:end] = layer_tags(mention)
        return tags

    def read(self, tags: Sequence[str]) -> list[Mention]:
        return list(read_layer(tags))

    def may_follow(self, previous: str, tag: str) -> bool:
        return follows_in_layer(previous, tag)
