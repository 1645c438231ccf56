"""Sort the records into those whose gold the database can count, and those that must be read.

A record is *plain* if no sentence of it has two confirmed versions or a conflict, and its gold
entities are exactly the rows in its confirmed sentences. The other records go through `core.gold`,
which is much slower.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import bindparam, case, func, select

from app.workflow.core.annotator_versions import is_waiting
from app.workflow.core.project import Project
from app.workflow.core.rows import LONGEST_TERM, unpack_fragments
from app.workflow.review.gold_scan import GoldScan, rows_by_record, scan_records, with_progress
from cner_model.text import Message, Progress, Split
from cner_model.text.spans import canonical
from db.bulk import batches
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmed_sentences, entities
from db.tables.team import assignments, conflicts

CONFIRMED_ENTITIES = sentences.join(confirmed_sentences).join(
    entities,
    (entities.c.record_id == sentences.c.record_id)
    & (entities.c.start >= sentences.c.start)
    & (entities.c.start < sentences.c.end)
    & (entities.c.annotator_id == confirmed_sentences.c.annotator_id),
)
"""The entities of confirmed versions, each with the sentence that it starts in."""

_RECORDS_PER_READ = 200
_KIND = sentences.c.split, confirmed_sentences.c.annotator_id, confirmed_sentences.c.how
_SIZES = select(sentences.c.record_id, func.count()).group_by(sentences.c.record_id)
_GROUPS = (
    select(sentences.c.record_id, *_KIND, func.count())
    .add_columns(func.sum(sentences.c.end - sentences.c.start))
    .outerjoin(confirmed_sentences)
    .group_by(sentences.c.record_id, *_KIND)
)
_IS_LONG = entities.c.end - entities.c.start > LONGEST_TERM
# A short entity lacks a term only if it has a gap. In a long one, the gaps may all be whitespace.
_TOTALS = (
    func.count(),
    func.count(case(((entities.c.term == "") & ~_IS_LONG, 1))),
    func.count(case((_IS_LONG & entities.c.fragments.contains(";"), 1))),
)
_OWNER = entities.c.annotator_id
_TOTALS_BY_RECORD = select(
    entities.c.record_id, *_TOTALS, func.min(_OWNER), func.max(_OWNER)
).group_by(entities.c.record_id)
_TOTALS_BY_SENTENCE = (
    select(sentences.c.record_id, *_TOTALS, func.max(entities.c.end - sentences.c.end))
    .select_from(CONFIRMED_ENTITIES)
    .group_by(sentences.c.record_id)
)
_EXTENT = entities.c["record_id", "start", "end"]
# The index alone finds the few extents that several entities have.
_SHARED_EXTENTS = (
    select(*_EXTENT)
    .where(entities.c.record_id.in_(bindparam("record_ids")))
    .group_by(*_EXTENT)
    .having(func.count() > 1)
    .subquery()
)
_WITH_SHARED_EXTENT = select(
    *entities.c["record_id", "annotator_id", "label_id", "fragments"]
).where(*(column == _SHARED_EXTENTS.c[column.name] for column in _EXTENT))
_TEXTS = select(records.c.id, records.c.text).where(records.c.id.in_(bindparam("record_ids")))


class SentenceGroup(NamedTuple):
    """The sentences of one record and split that one annotator has confirmed in one way."""

    split: Split
    annotator_id: str | None
    """None for the sentences that nobody has confirmed."""
    how: str | None
    sentences: int
    characters: int


class EntityTotals(NamedTuple):
    """The number of gold entities in a record."""

    entities: int
    discontiguous: int


@dataclass(frozen=True, slots=True)
class Survey:
    """The project's records, sorted by how their figures are counted."""

    record_ids: Sequence[str]
    """The ids of all records, labelled or not."""
    waiting: set[str]
    """The ids of the shared records that someone has not finished. Their labels are left out."""
    groups: Mapping[str, Sequence[SentenceGroup]]
    """By record id. A sentence is in a group for each of its confirmed versions."""
    compared: set[str]
    """The ids of the records in which a sentence has several versions to choose between."""
    plain: Mapping[str, EntityTotals]
    """The plain records that have gold entities, by id."""
    rest: GoldScan
    """The gold of the records that are not plain."""


def survey_records(project: Project, progress: Progress) -> Survey:
    with project.read() as connection:
        record_ids = connection.scalars(select(records.c.id).order_by(records.c.position)).all()
        compared = set(
            connection.scalars(select(conflicts.c.record_id).where(~conflicts.c.settled))
        )
        assigned = connection.scalars(select(assignments.c.record_id).distinct()).all()
    unfinished = select(records.c.id).where(is_waiting(records.c.id))
    waiting = {key for (key,) in rows_by_record(project, unfinished, records.c.id, assigned)}
    groups: defaultdict[str, list[SentenceGroup]] = defaultdict(list)
    counted = with_progress(record_ids, Message("Counting the sentences"), progress)
    for key, *group in rows_by_record(project, _GROUPS, sentences.c.record_id, counted):
        groups[key].append(SentenceGroup(*group))
    mixed = [key for key, found in groups.items() if len(found) > 1]
    for key, size in rows_by_record(project, _SIZES, sentences.c.record_id, mixed):
        if size != sum(group.sentences for group in groups[key]):
            compared.add(key)
    begun = [
        key
        for key in record_ids
        if key not in waiting and any(group.how for group in groups.get(key, ()))
    ]
    totals: dict[str, EntityTotals | None] = dict.fromkeys(compared)
    single = [key for key in begun if key not in compared]
    for some in batches(
        with_progress(single, Message("Counting the entities"), progress), _RECORDS_PER_READ
    ):
        totals.update(_entity_totals(project, some, groups))
    plain = {key: found for key in begun if (found := totals.get(key))}
    rest = [key for key in begun if key in totals and key not in plain]
    scan = scan_records(project, rest, progress)
    return Survey(record_ids, waiting, dict(groups), compared, plain, scan)


def _entity_totals(
    project: Project, record_ids: Sequence[str], groups: Mapping[str, Sequence[SentenceGroup]]
) -> Iterator[tuple[str, EntityTotals | None]]:
    """Yield the totals of the records with entities, and then None for any that is not plain."""
    authors = {key: author for key in record_ids if (author := _sole_author(groups[key]))}
    # Most records are confirmed whole by one person, and finding their sentences doubles the time.
    rows = rows_by_record(project, _TOTALS_BY_RECORD, entities.c.record_id, authors)
    for key, count, gapped, unclear, first_owner, last_owner in rows:
        is_plain = first_owner == last_owner == authors[key] and not unclear
        yield key, EntityTotals(count, gapped) if is_plain else None
    others = [key for key in record_ids if key not in authors]
    rows = rows_by_record(project, _TOTALS_BY_SENTENCE, sentences.c.record_id, others)
    for key, count, gapped, unclear, past_sentence in rows:
        is_plain = past_sentence <= 0 and not unclear
        yield key, EntityTotals(count, gapped) if is_plain else None
    yield from ((key, None) for key in _repeating_an_entity(project, record_ids))


def _repeating_an_entity(project: Project, record_ids: Sequence[str]) -> list[str]:
    """Return the ids of the records in which a version has an entity twice, as a file may."""
    with project.read() as connection:
        rows = connection.execute(_WITH_SHARED_EXTENT, {"record_ids": record_ids}).all()
        wanted = {"record_ids": list({row.record_id for row in rows})}
        texts = {row.id: row.text for row in connection.execute(_TEXTS, wanted)}
    mentions = Counter(
        (key, owner, label, canonical(texts[key], unpack_fragments(fragments)))
        for key, owner, label, fragments in rows
    )
    return [key for (key, *_), count in mentions.items() if count > 1]


def _sole_author(groups: Iterable[SentenceGroup]) -> str | None:
    """Return who has confirmed all of a record, if one annotator has and it is in one split."""
    (_, author), *others = {(group.split, group.annotator_id) for group in groups}
    return None if others else author
