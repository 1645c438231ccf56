"""Tang et al.'s BIOHD1234: shared heads, and fragments that say which way they join."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cner_model.schemes.scheme import OUTSIDE, Scheme, role_and_label, size
from cner_model.text import Fragment, Mention
from cner_model.text.records import tangles
from cner_model.text.spans import merged

PLAIN, HEAD = "", "H"
TO_HEAD_ON_LEFT, TO_LEFT, TO_HEAD_ON_RIGHT, TO_RIGHT = "D1", "D2", "D3", "D4"


class Piece(NamedTuple):
    """A run of tokens under one kind of tag."""

    run: Fragment
    kind: str
    label: str


class Biohd1234(Scheme):
    name = "biohd1234"

    def write(self, length: int, mentions: Sequence[Mention]) -> list[str]:
        tags = [OUTSIDE] * length
        for tangle in tangles(mentions):
            for (start, end), kind, label in _faithful_pieces(tangle):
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


def _faithful_pieces(mentions: list[Mention]) -> list[Piece]:
    """Gives up the smallest inexpressible mention until the tags invent no entity."""
    while True:
        pieces = _pieces(mentions)
        read = set(_assemble(pieces))
        if read == set(mentions):
            return pieces
        culprit = min([one for one in mentions if one not in read] or mentions, key=size)
        mentions = [one for one in mentions if one != culprit]


def _pieces(mentions: Sequence[Mention]) -> list[Piece]:
    owners: defaultdict[int, list[Mention]] = defaultdict(list)
    for mention in mentions:
        for run in mention.fragments:
            for position in range(*run):
                owners[position].append(mention)
    heads: dict[Fragment, Piece] = {}
    own: list[Piece] = []
    for mention in mentions:
        runs = list(_runs_by_owners(mention, owners))
        shared = [run for run in runs if len(owners[run.start]) > 1]
        heads |= {run: Piece(run, HEAD, owners[run.start][0].label) for run in shared}
        own += [
            Piece(run, _kind(index, runs, shared), mention.label)
            for index, run in enumerate(runs)
            if run not in shared
        ]
    return sorted([*heads.values(), *own])


def _runs_by_owners(mention: Mention, owners: dict[int, list[Mention]]) -> Iterator[Fragment]:
    for run in mention.fragments:
        for _, group in groupby(range(*run), key=owners.__getitem__):
            positions = list(group)
            yield Fragment(positions[0], positions[-1] + 1)


def _kind(index: int, runs: Sequence[Fragment], shared: Sequence[Fragment]) -> str:
    if len(runs) == 1:
        return PLAIN
    if index > 0 and runs[index - 1] in shared:
        return TO_HEAD_ON_LEFT
    if index + 1 < len(runs) and runs[index + 1] in shared:
        return TO_HEAD_ON_RIGHT
    return TO_RIGHT if index == 0 or (shared and runs[index] < shared[0]) else TO_LEFT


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


def _joined_head(piece: Piece, heads: Sequence[Piece]) -> list[Piece]:
    if piece.kind == TO_HEAD_ON_LEFT:
        return [head for head in heads if head < piece][-1:]
    if piece.kind == TO_HEAD_ON_RIGHT:
        return [head for head in heads if head > piece][:1]
    return []
