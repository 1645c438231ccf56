"""Measure how much each person confirmed each day, and the active time that it took."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, select

from app.workflow.core.journal import EventState
from app.workflow.core.people import all_annotators
from app.workflow.core.project import Project
from app.workflow.core.rows import AnyRow, ConfirmationMode
from app.workflow.review.gold_scan import GoldScan, rows_by_record
from db.tables.corpus import sentences
from db.tables.history import events
from db.tables.labelling import confirmed_sentences

_EVENTS_PER_READ = 20_000
_IN_EFFECT = (EventState.DONE, EventState.FINAL)


@dataclass(slots=True)
class DailyWork:
    """An amount of labelling work. Amounts can be added together."""

    sentences: int = 0
    """The number of sentences that were read and confirmed."""
    characters: int = 0
    bulk: int = 0
    """The number of repeats that were confirmed in bulk, without being read."""
    minutes: float = 0.0
    """Active time, including that spent on sentences that were skipped or undone."""
    timed_characters: int = 0

    def __add__(self, other: "DailyWork") -> "DailyWork":
        return DailyWork(
            self.sentences + other.sentences,
            self.characters + other.characters,
            self.bulk + other.bulk,
            self.minutes + other.minutes,
            self.timed_characters + other.timed_characters,
        )

    @property
    def pace(self) -> float | None:
        """The number of characters confirmed per active minute."""
        return self.timed_characters / self.minutes if self.minutes else None


@dataclass(frozen=True, slots=True)
class Effort:
    """The work done in a project, by day and person."""

    work: Mapping[tuple[date, str], DailyWork]
    """Keyed and sorted by local date and the person's name."""

    @property
    def total(self) -> DailyWork:
        return sum(self.work.values(), DailyWork())

    def by_day(self) -> dict[date, DailyWork]:
        days: defaultdict[date, DailyWork] = defaultdict(DailyWork)
        for (day, _), work in self.work.items():
            days[day] += work
        return dict(days)

    def by_person(self) -> dict[str, DailyWork]:
        people: defaultdict[str, DailyWork] = defaultdict(DailyWork)
        for (_, name), work in self.work.items():
            people[name] += work
        return dict(sorted(people.items()))


def measure_effort(project: Project, scan: GoldScan) -> Effort:
    with project.read() as connection:
        names = {one.id: one.name for one in all_annotators(connection) if one.is_person}
    work: defaultdict[tuple[date, str], DailyWork] = defaultdict(DailyWork)
    for row in _confirmed_here(project, scan):
        if row.annotator_id in names:
            done = work[date.fromtimestamp(row.at), names[row.annotator_id]]
            if row.how == ConfirmationMode.BULK:
                done.bulk += 1
            else:
                done.sentences += 1
                done.characters += row.end - row.start
    for row in (row for row in _timed_events(project) if row.annotator_id in names):
        done = work[date.fromtimestamp(row.at), names[row.annotator_id]]
        done.minutes += row.active_seconds / 60
        if row.operation == "confirm" and row.state in _IN_EFFECT and row.start is not None:
            done.timed_characters += row.end - row.start
    return Effort(dict(sorted(work.items())))


def _confirmed_here(project: Project, scan: GoldScan) -> Iterator[AnyRow]:
    query = (
        select(confirmed_sentences, sentences.c.start, sentences.c.end)
        .select_from(confirmed_sentences)
        .join(sentences)
        .where(
            confirmed_sentences.c.how.in_(
                [ConfirmationMode.BLIND, ConfirmationMode.ASSISTED, ConfirmationMode.BULK]
            )
        )
    )
    return rows_by_record(project, query, sentences.c.record_id, scan.record_ids)


def _timed_events(project: Project) -> Iterator[AnyRow]:
    with project.read() as connection:
        last = connection.scalar(select(func.max(events.c.number))) or 0
    for first in range(0, last + 1, _EVENTS_PER_READ):
        page = events.c.number.between(first, first + _EVENTS_PER_READ - 1)
        with project.read() as connection:
            rows = connection.execute(select(events).where(page, events.c.active_seconds > 0)).all()
        yield from rows
