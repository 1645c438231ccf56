"""Read the project's training, dev and test data."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import exists, func, select

from app.workflow.core.batched_writer import PacedWriter
from app.workflow.core.gold import HAS_CONFIRMED_WORK, GoldRecord, gold_records
from app.workflow.core.journal import EventState
from app.workflow.core.project import Project
from app.workflow.identifiers.blanking import Blanks
from app.workflow.models.registry import TrainedOn
from app.workflow.models.scores import HeldOut
from app.workflow.models.seen_data import SeenData
from app.workflow.queue.conditions import on_sentence
from app.workflow.queue.pool import PoolSentence
from cner_model.text import Fragment, Language, Message, Passage, Progress, Split
from cner_model.text.passages import canonical_entities, confirmed_passages
from cner_model.text.sentences import join_crossed
from cner_model.text.spans import canonical, covers
from db.tables.corpus import dictionary, sentences
from db.tables.history import events

_EVENTS_PER_READ = 2000
_SPLITS_BY_PRECEDENCE: tuple[Split, ...] = ("train", "dev", "test")


@dataclass(frozen=True, slots=True)
class TrainingData:
    """Everything that one retrain reads from the project."""

    read_at: float
    train: Sequence[Passage]
    dev: Sequence[HeldOut]
    test: Sequence[HeldOut]
    unlabelled: Sequence[str]
    """Text for pretraining. It includes no dev or test text."""
    dictionary: Mapping[str, str]
    seen_data: SeenData
    trained_on: TrainedOn
    disputed: int
    """Sentences left out because their versions differ."""
    assisted: Counter[Split]
    """Dev and test sentences left out because they were labelled with suggestions."""


def read_training_data(
    project: Project, pool: Sequence[PoolSentence], progress: Progress
) -> TrainingData:
    """Read the gold passages of each split, and the unlabelled training text."""
    read_at = time.time()
    draws = {(one.sentence.record_id, one.sentence.span.start): one.draw for one in pool}
    by_split: dict[Split, list[HeldOut]] = {split: [] for split in _SPLITS_BY_PRECEDENCE}
    stage, disputed = Message("Reading confirmed work"), 0
    assisted: Counter[Split] = Counter()
    trainable = [one for one in pool if one.sentence.split == "train"]
    ids = dict.fromkeys(one.sentence.record_id for one in trainable)
    blanks = Blanks(PacedWriter(project), ids, progress)
    for gold in gold_records(project, HAS_CONFIRMED_WORK):
        progress(stage, 0, 0)
        disputed += len(gold.disputed)
        for split, span, passage in _blanked_for_training(gold, blanks, project.language):
            if any(map(span.overlaps, gold.assisted)):
                assisted[split] += 1
            # A sentence that was added since the pool was read waits for the next retrain.
            elif (group := draws.get((gold.id, span.start))) is not None:
                by_split[split].append(HeldOut(passage, group, gold.id, span.start))
    train = [one.passage for one in by_split["train"]]
    unlabelled = (
        blanks.sentence(one.sentence.record_id, one.sentence.span, one.passage.text)
        for one in trainable
        if not one.is_labelled
    )
    with project.read() as connection:
        terms = dict(connection.execute(select(dictionary.c.term, dictionary.c.label_id)).all())
    return TrainingData(
        read_at,
        train,
        by_split["dev"],
        by_split["test"],
        list(dict.fromkeys(unlabelled)),
        {term: label for term, label in terms.items() if blanks.is_clean(term)},
        SeenData.of(((one.sentence.record_id, one.draw) for one in trainable), blanks.places()),
        TrainedOn(
            len(train),
            sum(len(passage.text) for passage in train),
            sum(len(passage.entities) for passage in train),
            _active_seconds(project),
        ),
        disputed,
        assisted,
    )


def _blanked_for_training(
    gold: GoldRecord, blanks: Blanks, language: Language
) -> Iterator[tuple[Split, Fragment, Passage]]:
    """Yield the passages. Those for training have no identifiers; the others are only scored."""
    record = blanks.record(gold.id, gold.record)
    passages = list(_passages(gold, language))
    if record is not gold.record:
        blanked = _passages(replace(gold, record=record), language)
        passages = [
            *(one for one in blanked if one[0] == "train"),
            *(one for one in passages if one[0] != "train"),
        ]
    yield from passages


def _passages(gold: GoldRecord, language: Language) -> Iterator[tuple[Split, Fragment, Passage]]:
    """Return the record's confirmed passages, each with its split and span.

    Sentences that an entity crosses form one passage. If their splits differ, test wins over dev,
    and dev over train.
    """
    record, remaining = gold.record, iter(gold.sentences)
    entities = canonical_entities(record.text, record.entities)
    confirmed = canonical(record.text, record.confirmed)
    splits: dict[Fragment, Split] = {}
    for span in join_crossed([sentence.span for sentence in gold.sentences], entities):
        joined = [next(remaining)]
        while joined[-1].span.end < span.end:
            joined.append(next(remaining))
        if covers(confirmed, span):
            splits[span] = max(
                (sentence.split for sentence in joined), key=_SPLITS_BY_PRECEDENCE.index
            )
    passages = confirmed_passages(record, language, list(splits))
    return zip(splits.values(), splits, passages, strict=True)


def _active_seconds(project: Project) -> float:
    """Return the active time that people have spent on training sentences."""
    spent = select(func.sum(events.c.active_seconds)).where(
        events.c.active_seconds.is_not(None),
        events.c.state.in_([EventState.DONE.value, EventState.FINAL.value]),
        exists().where(on_sentence(events), sentences.c.split.not_in(["dev", "test"])),
    )
    with project.read() as connection:
        last = connection.scalar(select(func.max(events.c.number))) or 0
    seconds = 0.0
    for first in range(0, last + 1, _EVENTS_PER_READ):
        some = events.c.number.between(first, first + _EVENTS_PER_READ - 1)
        with project.read() as connection:
            seconds += connection.scalar(spent.where(some)) or 0.0
    return seconds
