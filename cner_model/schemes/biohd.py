"""Tang et al.'s BIOHD1234 scheme, for discontiguous entities and entities that share text."""

from bisect import bisect_left
from collections.abc import Sequence

from cner_model.schemes.biohd_segments import (
    HEAD,
    PLAIN,
    TO_HEAD_ON_LEFT,
    TO_HEAD_ON_RIGHT,
    TO_LEFT,
    TO_RIGHT,
    Segment,
    expressible_segments,
)
from cner_model.schemes.scheme import OUTSIDE, Scheme, role_and_label
from cner_model.text import Fragment, Mention
from cner_model.text.records import overlap_groups
from cner_model.text.spans import merged


class Biohd1234(Scheme):
    """Tags shared text as a head (`H`), and other fragments by what they join (`D1` to `D4`)."""

    name = "biohd1234"

    def write(self, length: int, mentions: Sequence[Mention]) -> list[str]:
        tags = [OUTSIDE] * length
        for group in overlap_groups(mentions):
            for (start, end), kind, label in expressible_segments(group):
                tags[start:end] = [f"{kind}B-{label}"] + [f"{kind}I-{label}"] * (end - start - 1)
        return tags

    def read(self, tags: Sequence[str]) -> list[Mention]:
        segments: list[Segment] = []
        for position, tag in enumerate(tags):
            if tag == OUTSIDE:
                continue
            role, label = role_and_label(tag)
            continues = position > 0 and role.endswith("I") and _same_kind(tags[position - 1], tag)
            start = segments.pop().run.start if continues else position
            segments.append(Segment(Fragment(start, position + 1), role[:-1], label))
        return _assemble(segments)

    def may_follow(self, previous: str, tag: str) -> bool:
        return not role_and_label(tag)[0].endswith("I") or _same_kind(previous, tag)


def _same_kind(first: str, second: str) -> bool:
    (role, label), (other_role, other_label) = role_and_label(first), role_and_label(second)
    return label == other_label and role[:-1] == other_role[:-1]


def _assemble(segments: Sequence[Segment]) -> list[Mention]:
    """Join segments into mentions. A segment that joins nothing becomes a mention by itself."""
    heads = [segment for segment in segments if segment.kind == HEAD]
    alone = [segment for segment in segments if segment.kind == PLAIN]
    chains: list[list[Segment]] = []
    for segment in segments:
        if segment.kind in (HEAD, PLAIN):
            continue
        if chains and (segment.kind == TO_LEFT or chains[-1][-1].kind == TO_RIGHT):
            chains[-1].append(segment)
        else:
            chains.append([segment])
    for chain in chains:
        chain += [head for segment in chain for head in _joined_head(segment, heads)]
    joined = {segment for chain in chains for segment in chain}
    chains += [[segment] for segment in alone + heads if segment not in joined]
    return [Mention(chain[0].label, merged(segment.run for segment in chain)) for chain in chains]


def _joined_head(segment: Segment, heads: Sequence[Segment]) -> Sequence[Segment]:
    at = bisect_left(heads, segment)
    if segment.kind == TO_HEAD_ON_LEFT:
        return heads[max(at - 1, 0) : at]
    return heads[at : at + 1] if segment.kind == TO_HEAD_ON_RIGHT else []
