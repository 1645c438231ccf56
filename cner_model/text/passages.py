"""Passages, which are sentences taken out of their records for a model to train on or tag."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from cner_model.text.records import Entity, Language, Record, in_reading_order
from cner_model.text.sentences import join_crossed, split_sentences
from cner_model.text.spans import Fragment, canonical, covers


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence and any entities in it, with offsets from the start of the sentence."""

    text: str
    entities: tuple[Entity, ...] = ()
    section: str = ""


def has_gaps(passages: Iterable[Passage]) -> bool:
    """Tell whether any of the passages has a discontiguous entity."""
    return any(len(entity.fragments) > 1 for one in passages for entity in one.entities)


def starting_in(ordered: Sequence[Entity], span: Fragment) -> Sequence[Entity]:
    """Return the entities that start in the span. They must be given in reading order."""
    first = bisect_left(ordered, span.start, key=_start)
    return ordered[first : bisect_left(ordered, span.end, first, key=_start)]


def _start(entity: Entity) -> int:
    return entity.fragments[0].start


def by_sentence(
    text: str, language: Language, ordered: Sequence[Entity]
) -> Iterator[tuple[Fragment, Sequence[Entity]]]:
    """Yield each sentence that has entities, with them. They must be given in reading order.

    An entity that starts in the whitespace before a sentence belongs to that sentence.
    """
    sentences = split_sentences(text, language) or [Fragment(0, len(text))]
    ends = [0, *(span.end for span in sentences[:-1]), len(text) + 1]
    for span, (start, end) in zip(sentences, pairwise(ends), strict=True):
        if shown := starting_in(ordered, Fragment(start, end)):
            yield span, shown


def canonical_entities(text: str, entities: Iterable[Entity]) -> tuple[Entity, ...]:
    """Return the entities in canonical form and reading order, without duplicates or blanks."""
    by_mention = {entity.mention(text): entity for entity in entities}
    return in_reading_order(
        entity if entity.fragments == fragments else replace(entity, fragments=fragments)
        for (_, fragments), entity in by_mention.items()
        if fragments
    )


def confirmed_entities(record: Record) -> list[Entity]:
    """Return the record's entities whose fragments all lie in its confirmed ranges."""
    confirmed = canonical(record.text, record.confirmed)
    return [
        entity
        for entity in record.entities
        if all(covers(confirmed, part) for part in canonical(record.text, entity.fragments))
    ]


def confirmed_passages(
    record: Record, language: Language, sentences: Sequence[Fragment] | None = None
) -> list[Passage]:
    """Return a record's confirmed sentences, joining those that an entity crosses."""
    if sentences is None:
        sentences = split_sentences(record.text, language)
    entities = canonical_entities(record.text, record.entities)
    confirmed = canonical(record.text, record.confirmed)
    return [
        Passage(
            span.of(record.text),
            tuple(entity.shifted(-span.start) for entity in starting_in(entities, span)),
            record.section_at(span.start),
        )
        for span in join_crossed(sentences, entities)
        if covers(confirmed, span)
    ]
