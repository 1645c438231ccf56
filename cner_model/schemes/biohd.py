"""Tang et al.'s BIOHD1234: shared heads, and fragments that say which way they join."""

from bisect import bisect_left
from collections.abc import Sequence

from cner_model.schemes.biohd_pieces import (
    HEAD,
    PLAIN,
    TO_HEAD_ON_LEFT,
    TO_HEAD_ON_RIGHT,
    TO_LEFT,
    TO_RIGHT,
    Piece,
    faithful_pieces,
)
from cner_model.schemes.scheme import OUTSIDE, Scheme, role_and_label
from cner_model.text import Fragment, Mention
from cner_model.text.records import overlap_groups
from cner_model.text.spans import merged


class Biohd1234(Scheme):
    name = "biohd1234"

    def write(self, length: int, mentions: Sequence[Mention]) -> list[str]:
        tags = [OUTSIDE] * length
        for tangle in overlap_groups(mentions):
            for (start, end), kind, label in faithful_pieces(tangle):
                tags[start:end] = [f"{kind}B-{label}"] + [f"{kind}I-{label}"] * (end - start - 1)
        return tags

    def read(self, tags: Sequence[str]) -> list[Mention]:
        pieces: list[Piece] = []
        for position, tag in enumerate(tags):
            if tag == OUTSIDE:
                continue
            role, label = role_and_label(tag)
            continues = position > 0 and role.endswith("I") and _alike(tags[position - 1], tag)
            start = pieces.pop().run.start if continues else position
            pieces.append(Piece(Fragment(start, position + 1), role[:-1], label))
        return _assemble(pieces)

    def may_follow(self, previous: str, tag: str) -> bool:
        return not role_and_label(tag)[0].endswith("I") or _alike(previous, tag)


def _alike(first: str, second: str) -> bool:
    (role, label), (other_role, other_label) = role_and_label(first), role_and_label(second)
    return label == other_label and role[:-1] == other_role[:-1]


def _assemble(pieces: Sequence[Piece]) -> list[Mention]:
    """A fragment with nothing to join, and a head that nothing joins, stand alone."""
    heads = [piece for piece in pieces if piece.kind == HEAD]
    alone = [piece for piece in pieces if piece.kind == PLAIN]
    chains: list[list[Piece]] = []
    for piece in pieces:
        if piece.kind in (HEAD, PLAIN):
            continue
        if chains and (piece.kind == TO_LEFT or chains[-1][-1].kind == TO_RIGHT):
            chains[-1].append(piece)
        else:
            chains.append([piece])
    for chain in chains:
        chain += [head for piece in chain for head in _joined_head(piece, heads)]
    joined = {piece for chain in chains for piece in chain}
    chains += [[piece] for piece in alone + heads if piece not in joined]
    return [Mention(chain[0].label, merged(piece.run for piece in chain)) for chain in chains]


def _joined_head(piece: Piece, heads: Sequence[Piece]) -> Sequence[Piece]:
    at = bisect_left(heads, piece)
    if piece.kind == TO_HEAD_ON_LEFT:
        return heads[max(at - 1, 0) : at]
    return heads[at : at + 1] if piece.kind == TO_HEAD_ON_RIGHT else []
