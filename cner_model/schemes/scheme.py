"""The contract between entities and tags."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from cner_model.text import Entity, Fragment, Mention
from cner_model.text.records import in_reading_order, reading_position
from cner_model.text.spans import merged

OUTSIDE = "O"

_START, _END = attrgetter("start"), attrgetter("end")


@dataclass(frozen=True, slots=True)
class Encoding:
    tags: tuple[str, ...]
    """One for each token."""
    lost: tuple[Entity, ...]
    """The entities that decoding the tags does not give back."""


class Scheme(ABC):
    """Subclasses work on mentions whose fragments count tokens, not characters."""

    name: str
    lossless = False
    """Whether every mention reads back, so that there is no need to try."""

    def encode(
        self,
        text: str,
        tokens: Sequence[Fragment],
        entities: Sequence[Entity],
        *,
        verbatim: bool = False,
    ) -> Encoding:
        """Tag the canonical entities, or with `verbatim` their fragments as they are.

        An entity that ends inside a token is tagged on the whole token, and counts as lost.
        """

        def form(entity: Entity) -> Mention:
            return Mention(entity.label, entity.fragments) if verbatim else entity.mention(text)

        forms = [form(entity) for entity in entities]
        in_tokens = {to_token_offsets(tokens, one) for one in forms}
        ordered = sorted((one for one in in_tokens if one.fragments), key=reading_position)
        tags = self.write(len(tokens), ordered)
        decoded = ordered if self.lossless else self.read(tags)
        kept = {form(to_character_offsets(tokens, one)) for one in decoded}
        lost = (entity for entity, one in zip(entities, forms, strict=True) if one not in kept)
        return Encoding(tuple(tags), tuple(lost))

    def decode(self, tokens: Sequence[Fragment], tags: Sequence[str]) -> list[Entity]:
        """The entities in reading order. Any sequence of well-formed tags decodes."""
        return list(
            in_reading_order(to_character_offsets(tokens, one) for one in set(self.read(tags)))
        )

    def layers(self, tag: str) -> Sequence[str]:
        """The tag's part in each layer; every further layer is `OUTSIDE`."""
        return (tag,)

    @abstractmethod
    def write(self, length: int, mentions: Sequence[Mention]) -> list[str]:
        """Tags for as many of the distinct, sorted mentions as the scheme can hold."""

    @abstractmethod
    def read(self, tags: Sequence[str]) -> list[Mention]: ...

    @abstractmethod
    def may_follow(self, previous: str, tag: str) -> bool:
        """A sentence begins after, and ends before, `OUTSIDE`."""


def to_token_offsets(tokens: Sequence[Fragment], mention: Mention) -> Mention:
    """The same mention, as runs of the tokens that it touches."""
    runs = (
        (bisect_right(tokens, start, key=_END), bisect_left(tokens, end, key=_START))
        for start, end in mention.fragments
    )
    return Mention(mention.label, merged(runs))


def to_character_offsets(tokens: Sequence[Fragment], mention: Mention) -> Entity:
    spans = ((tokens[first].start, tokens[last - 1].end) for first, last in mention.fragments)
    return Entity.at(mention.label, *spans)


def role_and_label(tag: str) -> tuple[str, str]:
    """`B-Body-part` gives `B` and `Body-part`."""
    role, _, label = tag.partition("-")
    return role, label


def size(mention: Mention) -> int:
    return sum(end - start for start, end in mention.fragments)
