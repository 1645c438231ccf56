"""Read the gold labels sentence by sentence, for the review list and the reports."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, bindparam, select

from app.workflow.core.gold import HAS_CONFIRMED_WORK, GoldRecord, gold_records
from app.workflow.core.project import Project
from app.workflow.core.rows import AnyRow, pack_fragments, text_key
from cner_model.text import Entity, Fragment, Message, Progress, Record, Split, no_progress
from cner_model.text.links import Concept, codes_of, relations_of
from cner_model.text.passages import canonical_entities, starting_in
from cner_model.text.sentences import join_crossed
from cner_model.text.spans import canonical, covers
from db.bulk import batches
from db.tables.corpus import records

Item = TypeVar("Item")

_RECORDS_PER_READ = 200
_ITEMS_PER_REPORT = 500


@dataclass(frozen=True, slots=True)
class SentenceLocation:
    """Where a sentence starts in its record."""

    record_id: str
    record_name: str
    start: int


@dataclass(frozen=True, slots=True)
class GoldSentence:
    """A confirmed sentence, or several that an entity crosses."""

    place: SentenceLocation
    text: str
    entities: tuple[Entity, ...]
    """In canonical form and reading order, with offsets from the sentence's start."""
    split: Split
    section: str = ""

    @property
    def span(self) -> Fragment:
        return Fragment(0, len(self.text)).shifted(self.place.start)

    @property
    def labelling(self) -> int:
        """A hash that is equal for sentences with the same text and entities."""
        annotations = [
            (one.label, pack_fragments(one.fragments), sorted(one.attributes.items()))
            for one in self.entities
        ]
        return text_key(f"{annotations} {self.text}")


@dataclass(slots=True)
class GoldScan:
    """The gold sentences of some records, and the ids of the sentences that were left out."""

    sentences: list[GoldSentence] = field(default_factory=list)
    disputed: set[str] = field(default_factory=set)
    """Ids of the sentences whose versions differ."""
    relations: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """The number of relations, by type and the labels of the head and the tail."""
    codes: Counter[Concept] = field(default_factory=Counter)


def scan_gold(project: Project, progress: Progress = no_progress) -> GoldScan:
    """Read every gold sentence of the project."""
    with project.read() as connection:
        begun = select(records.c.id).where(HAS_CONFIRMED_WORK).order_by(records.c.position)
        record_ids = connection.scalars(begun).all()
    return scan_records(project, record_ids, progress)


def scan_records(project: Project, record_ids: Sequence[str], progress: Progress) -> GoldScan:
    """Read the gold sentences of these records."""
    scan, shared = GoldScan(), _SharedEntities()
    found = chain.from_iterable(
        gold_records(project, records.c.id.in_(some), HAS_CONFIRMED_WORK)
        for some in batches(record_ids, _RECORDS_PER_READ)
    )
    for done, gold in enumerate(found):
        progress(Message("Reading the labels"), done, len(record_ids))
        scan.disputed.update(one.id for one in gold.sentences if covers(gold.disputed, one.span))
        scan.sentences += _labelled(gold, shared)
        if gold.record.links:
            _count_links(scan, gold.record)
    return scan


def rows_by_record(
    project: Project,
    query: Select[*tuple[Any, ...]],
    record_id: ColumnElement[str],
    record_ids: Iterable[str],
) -> Iterator[AnyRow]:
    """Yield the query's rows for the records, in short transactions so that editing can go on."""
    query = query.where(record_id.in_(bindparam("record_ids")))
    for chunk in batches(record_ids, _RECORDS_PER_READ):
        with project.read() as connection:
            rows = connection.execute(query, {"record_ids": chunk}).all()
        yield from rows


def with_progress(items: Collection[Item], stage: Message, progress: Progress) -> Iterator[Item]:
    """Yield the items, reporting progress at intervals."""
    for done, item in enumerate(items):
        if done % _ITEMS_PER_REPORT == 0:
            progress(stage, done, len(items))
        yield item


class _SharedEntities(dict[Entity, Entity]):
    """Keeps one object for equal entities, which saves memory because many sentences repeat."""

    def __missing__(self, entity: Entity) -> Entity:
        return self.setdefault(entity, entity)


def _count_links(scan: GoldScan, record: Record) -> None:
    labels = {entity.id: entity.label for entity in record.entities}
    found = relations_of(record)
    scan.relations.update((one.type, labels[one.head], labels[one.tail]) for one in found)
    scan.codes.update(chain.from_iterable(codes_of(record).values()))


def _labelled(gold: GoldRecord, shared: _SharedEntities) -> Iterator[GoldSentence]:
    record = gold.record
    entities = canonical_entities(record.text, record.entities)
    confirmed = canonical(record.text, record.confirmed)
    splits = {sentence.span.start: sentence.split for sentence in gold.sentences}
    for span in join_crossed([sentence.span for sentence in gold.sentences], entities):
        if covers(confirmed, span):
            yield GoldSentence(
                SentenceLocation(gold.id, record.name, span.start),
                span.of(record.text),
                tuple([shared[_within(span, one)] for one in starting_in(entities, span)]),
                splits[span.start],
                record.section_at(span.start),
            )


def _within(span: Fragment, entity: Entity) -> Entity:
    fragments = tuple([fragment.shifted(-span.start) for fragment in entity.fragments])
    return Entity(entity.label, fragments, entity.attributes)
