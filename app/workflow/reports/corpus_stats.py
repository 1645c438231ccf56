"""Count the project's progress: its records, its sentences by state and split, and its entities."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import get_args

from sqlalchemy import exists, literal, select

from app.workflow.core.annotator_versions import EARLIER_LABELS, is_in_force
from app.workflow.core.people import Role, all_annotators
from app.workflow.core.project import Project
from app.workflow.core.rows import ConfirmationMode
from app.workflow.reports.survey import SentenceGroup, Survey
from app.workflow.review.gold_scan import rows_by_record
from cner_model.text import Split
from db.tables.corpus import sentences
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
    """The counts of one split's text."""

    records: int = 0
    """A long record without a patient may have text in two splits, and counts in both."""
    sentences: int = 0
    characters: int = 0
    confirmed: int = 0
    confirmed_characters: int = 0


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
    entities: int = 0
    discontiguous: int = 0

    @property
    def confirmed(self) -> int:
        return sum(figures.confirmed for figures in self.splits.values())


_Counted = tuple[SentenceState, SentenceGroup]

_LENGTH = sentences.c.end - sentences.c.start
_EACH_VERSION = (
    select(*sentences.c["record_id", "id", "split"], *confirmed_sentences.c["annotator_id", "how"])
    .add_columns(literal(1), _LENGTH)
    .outerjoin(confirmed_sentences)
)
_twin = sentences.alias()
_CONFIRMED_NOWHERE = select(sentences.c.text_key, _LENGTH).where(
    ~exists().where(
        confirmed_sentences.c.text_key == sentences.c.text_key,
        confirmed_sentences.c.sentence_id == _twin.c.id,
        is_in_force(confirmed_sentences, _twin),
    )
)
_STATES: dict[str, SentenceState] = {
    ConfirmationMode.BULK: SentenceState.BULK,
    ConfirmationMode.IMPORTED: SentenceState.IMPORTED,
}


def corpus_stats(project: Project, survey: Survey) -> CorpusStats:
    stats, unfinished = CorpusStats(len(survey.record_ids)), []
    for record_id, counted in _sentence_states(project, survey):
        states = _count_record(stats, counted)
        if SentenceState.OPEN in states:
            unfinished.append(record_id)
    rows = rows_by_record(project, _CONFIRMED_NOWHERE, sentences.c.record_id, unfinished)
    stats.open_characters = sum({key: length for key, length in rows}.values())  # noqa: C416
    for totals in survey.plain.values():
        stats.entities += totals.entities
        stats.discontiguous += totals.discontiguous
    for sentence in survey.rest.sentences:
        stats.entities += len(sentence.entities)
        stats.discontiguous += sum(len(one.fragments) > 1 for one in sentence.entities)
    return stats


def _sentence_states(project: Project, survey: Survey) -> Iterator[tuple[str, list[_Counted]]]:
    """Yield each record's id with its sentences, grouped so that each is counted once."""
    with project.read() as connection:
        models = {one.id for one in all_annotators(connection) if one.role == Role.MODEL}
    for record_id, groups in survey.groups.items():
        if record_id not in survey.compared:
            is_waiting = record_id in survey.waiting
            yield record_id, [(_state(one, models, is_waiting), one) for one in groups]
    compared: defaultdict[str, dict[str, _Counted]] = defaultdict(dict)
    rows = rows_by_record(project, _EACH_VERSION, sentences.c.record_id, sorted(survey.compared))
    for record_id, sentence_id, *values in rows:
        version, of_record = SentenceGroup(*values), compared[record_id]
        is_disputed = sentence_id in survey.rest.disputed
        state = _state(version, models, record_id in survey.waiting, is_disputed)
        if sentence_id not in of_record or state.value < of_record[sentence_id][0].value:
            of_record[sentence_id] = state, version
    yield from ((record_id, list(found.values())) for record_id, found in compared.items())


def _state(
    group: SentenceGroup, model_ids: Collection[str], is_waiting: bool, is_disputed: bool = False
) -> SentenceState:
    if group.how is None or (group.annotator_id == EARLIER_LABELS.id and group.split != "train"):
        return SentenceState.OPEN
    if is_waiting:
        return SentenceState.WAITING
    if is_disputed:
        return SentenceState.DISPUTED
    if group.annotator_id in model_ids:
        return SentenceState.MODEL_LABELLED
    return _STATES.get(group.how, SentenceState.READ)


def _count_record(stats: CorpusStats, counted: Sequence[_Counted]) -> set[SentenceState]:
    """Add one record to the counts, and return the states of its sentences."""
    for state, group in counted:
        stats.states[state] += group.sentences
        figures = stats.splits[group.split]
        figures.sentences += group.sentences
        figures.characters += group.characters
        if state.is_gold:
            figures.confirmed += group.sentences
            figures.confirmed_characters += group.characters
    for split in {group.split for _, group in counted}:
        stats.splits[split].records += 1
    states = {state for state, _ in counted}
    if all(state.is_gold for state in states):
        stats.finished_records += 1
    elif states != {SentenceState.OPEN}:
        stats.started_records += 1
    return states
