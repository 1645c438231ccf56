"""Count the project's progress, and its sentences and entities by split and label."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby, pairwise
from typing import get_args

from sqlalchemy import select

from app.workflow.core.annotator_versions import is_in_force
from app.workflow.core.people import Role
from app.workflow.core.project import Project
from app.workflow.core.rows import AnyRow, ConfirmationMode
from app.workflow.review.gold_scan import GoldScan, GoldSentence, rows_by_record, with_progress
from cner_model.text import Message, Progress, Split, no_progress
from cner_model.text.spans import share_a_character
from db.tables.corpus import annotators, sentences
from db.tables.labelling import confirmed_sentences

SPLITS: tuple[Split, ...] = get_args(Split)


class SentenceState(Enum):
    """How far a sentence has been labelled. If its versions differ, the first listed applies."""

    WAITING = auto()
    DISPUTED = auto()
    READ = auto()
    BULK = auto()
    IMPORTED = auto()
    MODEL_LABELLED = auto()
    OPEN = auto()

    @property
    def is_gold(self) -> bool:
        return self not in (SentenceState.WAITING, SentenceState.DISPUTED, SentenceState.OPEN)


@dataclass(slots=True)
class SplitFigures:
    """The counts for one split."""

    records: int = 0
    """A long record without a patient may have text in two splits, and counts in both."""
    sentences: int = 0
    characters: int = 0
    confirmed: int = 0
    confirmed_characters: int = 0
    entities: int = 0
    discontiguous: int = 0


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
class CorpusStats:
    """The counts for the whole project."""

    records: int
    finished_records: int = 0
    started_records: int = 0
    """The number of records that are started but not finished."""
    states: Counter[SentenceState] = field(default_factory=Counter)
    open_characters: int = 0
    """The length of the distinct open sentences whose text is not confirmed anywhere."""
    splits: dict[Split, SplitFigures] = field(
        default_factory=lambda: {split: SplitFigures() for split in SPLITS}
    )
    labels: defaultdict[str, LabelFigures] = field(
        default_factory=lambda: defaultdict(LabelFigures)
    )

    @property
    def confirmed(self) -> int:
        return sum(figures.confirmed for figures in self.splits.values())

    @property
    def entities(self) -> int:
        return sum(figures.entities for figures in self.splits.values())

    @property
    def discontiguous(self) -> int:
        return sum(figures.discontiguous for figures in self.splits.values())


_SENTENCES = (
    select(sentences, confirmed_sentences.c.how, annotators.c.role)
    .select_from(sentences)
    .outerjoin(
        confirmed_sentences,
        (confirmed_sentences.c.sentence_id == sentences.c.id) & is_in_force(confirmed_sentences),
    )
    .outerjoin(annotators, annotators.c.id == confirmed_sentences.c.annotator_id)
    .order_by(sentences.c.record_id)
)


def corpus_stats(project: Project, scan: GoldScan, progress: Progress = no_progress) -> CorpusStats:
    stats = CorpusStats(len(scan.record_ids))
    open_lengths: dict[int, int] = {}
    read: set[int] = set()
    rows = rows_by_record(project, _SENTENCES, sentences.c.record_id, scan.record_ids)
    for done, (_, of_record) in enumerate(groupby(rows, key=lambda row: row.record_id)):
        progress(Message("Counting the sentences"), done, stats.records)
        found = _sentence_states(of_record, scan)
        _count_record(stats, found)
        for row, state in found:
            if state == SentenceState.OPEN:
                open_lengths[row.text_key] = row.end - row.start
            else:
                read.add(row.text_key)
    stats.open_characters = sum(size for key, size in open_lengths.items() if key not in read)
    for sentence in with_progress(scan.sentences, Message("Counting the entities"), progress):
        _count_entities(stats, sentence)
    return stats


def _sentence_states(rows: Iterable[AnyRow], scan: GoldScan) -> list[tuple[AnyRow, SentenceState]]:
    """Return one row and state for each sentence, given a row for each of its confirmations."""
    last_first = sorted(((row, _state(row, scan)) for row in rows), key=lambda one: -one[1].value)
    return list({row.id: (row, state) for row, state in last_first}.values())


def _state(row: AnyRow, scan: GoldScan) -> SentenceState:
    if row.how is None:
        return SentenceState.OPEN
    if row.record_id in scan.waiting:
        return SentenceState.WAITING
    if row.id in scan.disputed:
        return SentenceState.DISPUTED
    if row.role == Role.MODEL:
        return SentenceState.MODEL_LABELLED
    return {
        ConfirmationMode.BULK: SentenceState.BULK,
        ConfirmationMode.IMPORTED: SentenceState.IMPORTED,
    }.get(row.how, SentenceState.READ)


def _count_record(stats: CorpusStats, found: Sequence[tuple[AnyRow, SentenceState]]) -> None:
    for row, state in found:
        stats.states[state] += 1
        figures = stats.splits[row.split]
        figures.sentences += 1
        figures.characters += row.end - row.start
        if state.is_gold:
            figures.confirmed += 1
            figures.confirmed_characters += row.end - row.start
    for split in {row.split for row, _ in found}:
        stats.splits[split].records += 1
    if all(state.is_gold for _, state in found):
        stats.finished_records += 1
    elif any(state != SentenceState.OPEN for _, state in found):
        stats.started_records += 1


def _count_entities(stats: CorpusStats, sentence: GoldSentence) -> None:
    entities, of_split = sentence.entities, stats.splits[sentence.split]
    any_overlap = any(one.end > following.start for one, following in pairwise(entities))
    for entity in entities:
        figures, has_gap = stats.labels[entity.label], len(entity.fragments) > 1
        of_split.entities += 1
        of_split.discontiguous += has_gap
        figures.by_split[sentence.split] += 1
        figures.discontiguous += has_gap
        figures.overlapping += any_overlap and any(
            other is not entity and share_a_character(entity.fragments, other.fragments)
            for other in entities
        )
        figures.terms["…".join([part.of(sentence.text) for part in entity.fragments])] += 1
        for setting in entity.attributes.items():
            figures.values[setting] += 1
