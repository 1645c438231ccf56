"""Cut passages out of a record for export, and put exported passages back in their place.

A passage is named after its record and its offsets, as in `case-7@120-185`. Passages that a
relation joins stay together, a line each, as in `case-7@0-14+120-185`.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from app.formats.core.links import renamed, split_dangling
from cner_model.text import Entity, Fragment, Fragments, Link, Record, Section
from cner_model.text.spans import merged

_NAME = re.compile(r"(.+)@((?:[0-9]{1,9}-[0-9]{1,9}\+)*[0-9]{1,9}-[0-9]{1,9})", re.S)
_MOST_NAMED_SPANS = 12
"""More would not fit a file name."""


def cut_passages(record: Record, spans: Fragments) -> Iterator[Record]:
    """Yield a record for each span, extended to the end of the entities that start in it."""
    inside = [one for one in record.entities if _index(spans, _start(record, one)) is not None]
    spans = merged([*spans, *(entity.extent for entity in inside)])
    by_span: list[list[Entity]] = [[] for _ in spans]
    places = {}
    for entity in inside:
        places[entity.id] = index = _index(spans, entity.start) or 0
        by_span[index].append(entity)
    links = split_dangling(record.links, places)[0]
    for group in _joined_by_links(len(spans), places, links):
        entities = tuple(entity for index in group for entity in by_span[index])
        own_links = tuple(split_dangling(links, (entity.id for entity in entities))[0])
        part = replace(record, entities=entities, links=own_links)
        yield passage_of(part, [spans[index] for index in group])


def passage_of(record: Record, spans: Sequence[Fragment]) -> Record:
    """Return a record of the spans' text, with the parts of the annotations that lie in them."""
    moves = list(zip(spans, _starts(spans), strict=True))

    def moved(ranges: Sequence[Fragment]) -> Fragments:
        return merged(
            (max(start, span.start) + at - span.start, min(end, span.end) + at - span.start)
            for span, at in moves
            for start, end in ranges
        )

    named = spans if len(spans) <= _MOST_NAMED_SPANS else [Fragment(spans[0].start, spans[-1].end)]
    return replace(
        record,
        name=f"{record.name}@{'+'.join(f'{start}-{end}' for start, end in named)}",
        text="\n".join(span.of(record.text) for span in spans),
        entities=tuple(
            replace(entity, fragments=fragments)
            for entity in record.entities
            if (fragments := moved(entity.fragments))
        ),
        confirmed=moved(record.confirmed),
        sections=tuple(
            Section(name, *piece)
            for name, start, end in record.sections
            for piece in moved([Fragment(start, end)])
        ),
    )


def passage_source(name: str) -> tuple[str, Fragments] | None:
    """Return the record name and the spans in a passage's name, or None for any other name."""
    found = _NAME.fullmatch(name)
    if found is None:
        return None
    return found[1], tuple(Fragment(*map(int, span.split("-"))) for span in found[2].split("+"))


def in_whole_text(passage: Record, name: str, text: str, spans: Fragments) -> Record | None:
    """Move a passage's annotations to their offsets in the whole text.

    Return None if the text at those spans is not the passage's.
    """
    if passage.text != "\n".join(span.of(text) for span in spans):
        return None
    moves = list(zip(spans, _starts(spans), strict=True))

    def moved(ranges: Iterable[Fragment]) -> Fragments:
        return merged(
            (max(start - at, 0) + span.start, min(end - at + span.start, span.end, len(text)))
            for start, end in ranges
            for span, at in moves
        )

    entities = tuple(replace(one, fragments=moved(one.fragments)) for one in passage.entities)
    return replace(
        passage, name=name, text=text, entities=entities, confirmed=moved(passage.confirmed)
    )


def cut_alike(records: Sequence[Record], pattern: Sequence[Record]) -> list[Record]:
    """Cut or join the records, so that they are the same passages as those in `pattern`."""
    result = {record.name: record for record in records}
    wanted = {record.name: record for record in pattern}
    cut = set()
    for name in [name for name in result if name not in wanted]:
        source = passage_source(name)
        whole = source and wanted.get(source[0])
        part = source and whole and in_whole_text(result[name], whole.name, whole.text, source[1])
        if part:
            result[part.name] = _added(result.get(part.name), part, f"{name} ")
            del result[name]
    for name in (name for name in wanted if name not in result):
        source = passage_source(name)
        whole = source and result.get(source[0])
        if source and whole:
            inside = (e for e in whole.entities if _index(source[1], _start(whole, e)) is not None)
            result[name] = passage_of(replace(whole, entities=tuple(inside)), source[1])
            cut.add(whole.name)
    return [record for name, record in result.items() if name in wanted or name not in cut]


def _added(earlier: Record | None, part: Record, prefix: str) -> Record:
    """Add a passage's annotations to its record's. Their ids get the prefix, to stay distinct."""
    earlier = earlier or replace(part, entities=(), links=())
    ids = {
        one: prefix + one for one in (*(e.id for e in part.entities), *(k.id for k in part.links))
    }
    entities = (replace(one, id=ids[one.id]) for one in part.entities)
    links = (*earlier.links, *renamed(part.links, ids))
    return replace(earlier, entities=(*earlier.entities, *entities), links=links)


def _starts(spans: Sequence[Fragment]) -> list[int]:
    """Return the offset of each span in the passage's text."""
    return [0, *accumulate(end - start + 1 for start, end in spans[:-1])]


def _start(record: Record, entity: Entity) -> int:
    return (entity.mention(record.text).fragments or entity.fragments)[0].start


def _index(spans: Fragments, offset: int) -> int | None:
    index = bisect_right(spans, offset, key=lambda span: span.start) - 1
    return index if index >= 0 and offset < spans[index].end else None


def _joined_by_links(count: int, places: dict[str, int], links: Sequence[Link]) -> list[list[int]]:
    """Group the spans' numbers, so that no link leaves its group."""
    groups: dict[int | str, list[int | str]] = {
        one: [one] for one in (*range(count), *(link.id for link in links))
    }
    for link in links:
        for _, target in link.arguments:
            smaller, larger = sorted((groups[link.id], groups[places.get(target, target)]), key=len)
            if smaller is not larger:
                larger += smaller
                groups.update(dict.fromkeys(smaller, larger))
    distinct = {id(groups[index]): groups[index] for index in range(count)}
    return [sorted(one for one in group if isinstance(one, int)) for group in distinct.values()]
