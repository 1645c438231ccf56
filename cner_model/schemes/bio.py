"""The BIO scheme, for flat, contiguous entities."""

from collections.abc import Sequence

from cner_model.schemes.multi_label import follows_in_layer, read_layer
from cner_model.schemes.scheme import OUTSIDE, Scheme
from cner_model.text import Mention


class Bio(Scheme):
    """Encodes contiguous entities in one layer. Of entities that overlap, the longest is kept."""

    name = "bio"

    def write(self, length: int, mentions: Sequence[Mention]) -> list[str]:
        tags = [OUTSIDE] * length
        contiguous = [one for one in mentions if len(one.fragments) == 1]
        for mention in sorted(contiguous, key=_length, reverse=True):
            start, end = mention.fragments[0]
            if tags[start:end].count(OUTSIDE) == end - start:
                tags[start:end] = [f"I-{mention.label}"] * (end - start)
                tags[start] = f"B-{mention.label}"
        return tags

    def read(self, tags: Sequence[str]) -> list[Mention]:
        return list(read_layer(tags))

    def may_follow(self, previous: str, tag: str) -> bool:
        return follows_in_layer(previous, tag)


def _length(contiguous: Mention) -> int:
    start, end = contiguous.fragments[0]
    return end - start
