"""The `Scheme` base class, and conversion between character offsets and token offsets."""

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
    """The result of encoding one text's entities as tags."""

    tags: tuple[str, ...]
    """One tag for each token."""
    lost: tuple[Entity, ...]
    """The entities that decoding the tags does not give back."""


class Scheme(ABC):
    """A way to encode entities as one tag per token.

    A subclass implements `write`, `read` and `may_follow`, on mentions with offsets in tokens.
    """

    name: str
    lossless = False
    """Whether every mention can be encoded, so that `encode` need not check by decoding."""
    rarest_composite = 0.0
    """The least share of the tagged tokens that a composite tag needs for a model to have it."""

    def encode(
        self,
        text: str,
        tokens: Sequence[Fragment],
        entities: Sequence[Entity],
        *,
        verbatim: bool = False,
    ) -> Encoding:
        """Encode the entities as tags, and report those that the scheme loses.

        Entities are made canonical first, unless `verbatim` is set. An entity that ends inside a
        token is tagged on the whole token, and counts as lost.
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
        """Decode tags into entities in reading order. Any sequence of valid tags is accepted."""
        return list(
            in_reading_order(to_character_offsets(tokens, one) for one in set(self.read(tags)))
        )

    def layers(self, tag: str) -> Sequence[str]:
        """Split a tag into its part in each layer. Any further layers are `OUTSIDE`."""
        return (tag,)

    def is_composite(self, tag: str) -> bool:
        """Tell whether only entities that overlap need this tag."""
        return len(self.layers(tag)) > 1

    @abstractmethod
    def write(self, length: int, mentions: Sequence[Mention]) -> list[str]:
        """Return `length` tags that encode as many of the distinct, sorted mentions as possible."""

    @abstractmethod
    def read(self, tags: Sequence[str]) -> list[Mention]:
        """Return the mentions that the tags encode."""

    @abstractmethod
    def may_follow(self, previous: str, tag: str) -> bool:
        """Tell whether `tag` may follow `previous`. Sentence edges count as `OUTSIDE`."""


def to_token_offsets(tokens: Sequence[Fragment], mention: Mention) -> Mention:
    """Convert a mention's character offsets to the ranges of tokens that it touches."""
    runs = (
        (bisect_right(tokens, start, key=_END), bisect_left(tokens, end, key=_START))
        for start, end in mention.fragments
    )
    return Mention(mention.label, merged(runs))


def to_character_offsets(tokens: Sequence[Fragment], mention: Mention) -> Entity:
    """Convert a mention with offsets in tokens to an entity with offsets in characters."""
    spans = ((tokens[first].start, tokens[last - 1].end) for first, last in mention.fragments)
    return Entity.at(mention.label, *spans)


def role_and_label(tag: str) -> tuple[str, str]:
    """Split a tag at its first hyphen: `B-Body-part` gives `B` and `Body-part`."""
    role, _, label = tag.partition("-")
    return role, label


def size(mention: Mention) -> int:
    """Return the total length of a mention's fragments."""
    return sum(end - start for start, end in mention.fragments)
