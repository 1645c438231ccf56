"""Count the gold entities by label, split, term and attribute value."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from operator import itemgetter

from sqlalchemy import Text, cast, select

from app.workflow.core.project import Project
from app.workflow.core.rows import AnyRow, unpack_fragments
from app.workflow.reports.survey import CONFIRMED_ENTITIES, Survey
from app.workflow.review.gold_scan import GoldSentence, rows_by_record, with_progress
from cner_model.text import Fragments, Mention, Message, Progress, Split
from cner_model.text.records import overlap_groups
from cner_model.text.spans import canonical, share_a_character
from db.bulk import batches
from db.tables.corpus import records, sentences
from db.tables.labelling import entities

_RECORDS_PER_READ = 50
_TEXTS = select(records.c.id, records.c.text)
_ENTITIES = (
    select(sentences.c.record_id, *entities.c["start", "end", "label_id", "fragments"])
    .add_columns(sentences.c.split, cast(entities.c.attributes, Text))
    .select_from(CONFIRMED_ENTITIES)
    .order_by(sentences.c.record_id)
)

_Kind = tuple[str, Split, str, bool, str]
"""An entity's label, split and term, whether it has a gap, and its attributes as stored."""


@dataclass(slots=True)
class LabelFigures:
    """The counts of one label's gold entities."""

    by_split: Counter[Split] = field(default_factory=Counter)
    discontiguous: int = 0
    overlapping: int = 0
    """The number that share a character with another entity."""
    terms: Counter[str] = field(default_factory=Counter)
    values: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The number of entities for each attribute and value."""

    @property
    def entities(self) -> int:
        return self.by_split.total()


@dataclass(slots=True)
class EntityStats:
    """The counts of the project's gold entities."""

    labels: defaultdict[str, LabelFigures] = field(
        default_factory=lambda: defaultdict(LabelFigures)
    )
    by_split: Counter[Split] = field(default_factory=Counter)
    discontiguous: Counter[Split] = field(default_factory=Counter)

    def add(
        self,
        label: str,
        split: Split,
        term: str,
        has_gap: bool,
        attributes: Mapping[str, str],
        count: int = 1,
    ) -> None:
        figures = self.labels[label]
        self.by_split[split] += count
        figures.by_split[split] += count
        figures.terms[term] += count
        if has_gap:
            self.discontiguous[split] += count
            figures.discontiguous += count
        for name, value in attributes.items():
            if value:
                figures.values[name, value] += count

    def add_overlaps(self, group: Sequence[Mention]) -> None:
        """Count those of the entities that share a character with another of them."""
        for one in group:
            self.labels[one.label].overlapping += any(
                other is not one and share_a_character(one.fragments, other.fragments)
                for other in group
            )


def entity_stats(project: Project, survey: Survey, progress: Progress) -> EntityStats:
    stats, kinds = EntityStats(), Counter[_Kind]()
    plain = with_progress(survey.plain, Message("Counting the entities"), progress)
    for text, rows in _plain_records(project, plain):
        kinds.update(_kinds(text, rows))
        for group in _overlapping(text, rows):
            stats.add_overlaps(group)
    parsed = cache(json.loads)
    for (label, split, term, has_gap, attributes), count in kinds.items():
        stats.add(label, split, term, has_gap, parsed(attributes), count)
    for sentence in survey.rest.sentences:
        _count_sentence(stats, sentence)
    return stats


def _plain_records(
    project: Project, record_ids: Iterable[str]
) -> Iterator[tuple[str, list[AnyRow]]]:
    """Yield each record's text with the rows of its gold entities, by start."""
    for some in batches(record_ids, _RECORDS_PER_READ):
        texts = {row.id: row.text for row in rows_by_record(project, _TEXTS, records.c.id, some)}
        rows = rows_by_record(project, _ENTITIES, sentences.c.record_id, texts)
        for record_id, of_record in groupby(rows, itemgetter(0)):
            yield texts[record_id], sorted(of_record, key=itemgetter(1))


def _kinds(text: str, rows: Iterable[AnyRow]) -> list[_Kind]:
    # Rows are unpacked by position, which for a whole corpus is much faster than by name.
    return [
        (label, split, _term(text, parts), True, attributes)
        if ";" in packed and len(parts := canonical(text, unpack_fragments(packed))) > 1
        else (label, split, text[start:end], False, attributes)
        for _, start, end, label, packed, split, attributes in rows
    ]


def _overlapping(text: str, rows: Sequence[AnyRow]) -> Iterator[list[Mention]]:
    """Yield the groups of two or more entities whose extents overlap."""
    first = reach = 0
    groups: dict[int, int] = {}
    for number, (_, start, end, _, _, _, _) in enumerate(rows):
        if start < reach:
            groups[first] = number + 1
        else:
            first = number
        if end > reach:
            reach = end
    for first, after in groups.items():
        yield [
            Mention(label, canonical(text, unpack_fragments(packed)))
            for _, _, _, label, packed, _, _ in rows[first:after]
        ]


def _count_sentence(stats: EntityStats, sentence: GoldSentence) -> None:
    for one in sentence.entities:
        term = _term(sentence.text, one.fragments)
        stats.add(one.label, sentence.split, term, len(one.fragments) > 1, one.attributes)
    for group in overlap_groups(sentence.entities):
        if len(group) > 1:
            stats.add_overlaps([Mention(one.label, one.fragments) for one in group])


def _term(text: str, fragments: Fragments) -> str:
    return "…".join([text[start:end] for start, end in fragments])
