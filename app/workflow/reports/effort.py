"""Measure how much each person confirmed each day, and the active time that it took."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, case, func, literal_column, select

from app.workflow.core.journal import EventState
from app.workflow.core.people import all_annotators
from app.workflow.core.project import Project
from app.workflow.core.rows import AnyRow, ConfirmationMode
from app.workflow.reports.survey import Survey
from app.workflow.review.gold_scan import rows_by_record
from db.tables.corpus import sentences
from db.tables.history import events
from db.tables.labelling import confirmed_sentences

_EVENTS_PER_READ = 20_000
_IN_EFFECT = (EventState.DONE, EventState.FINAL)
_IN_THE_WINDOW = (ConfirmationMode.BLIND, ConfirmationMode.ASSISTED, ConfirmationMode.BULK)
_PERIOD_SECONDS = 900
"""The database adds up each quarter of an hour, which lies within one day in any time zone."""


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


def measure_effort(project: Project, survey: Survey) -> Effort:
    with project.read() as connection:
        names = {one.id: one.name for one in all_annotators(connection) if one.is_person}
    work: defaultdict[tuple[date, str], DailyWork] = defaultdict(DailyWork)
    for annotator_id, at, how, count, characters in _confirmed_here(project, survey):
        if annotator_id in names:
            done = work[date.fromtimestamp(at), names[annotator_id]]
            if how == ConfirmationMode.BULK:
                done.bulk += count
            else:
                done.sentences += count
                done.characters += characters
    for annotator_id, at, seconds, characters in _timed_events(project):
        if annotator_id in names:
            done = work[date.fromtimestamp(at), names[annotator_id]]
            done.minutes += seconds / 60
            done.timed_characters += characters or 0
    return Effort(dict(sorted(work.items())))


def _period(at: ColumnElement[float]) -> ColumnElement[float]:
    return func.floor(at / literal_column(str(_PERIOD_SECONDS)))


def _confirmed_here(project: Project, survey: Survey) -> Iterator[AnyRow]:
    done = confirmed_sentences.c
    query = (
        select(done.annotator_id, func.min(done.at), done.how, func.count())
        .add_columns(func.sum(sentences.c.end - sentences.c.start))
        .join_from(confirmed_sentences, sentences)
        .where(done.how.in_(_IN_THE_WINDOW))
        .group_by(done.annotator_id, _period(done.at), done.how)
    )
    worked_on = [
        record_id
        for record_id, groups in survey.groups.items()
        if any(group.how in _IN_THE_WINDOW for group in groups)
    ]
    return rows_by_record(project, query, sentences.c.record_id, worked_on)


def _timed_events(project: Project) -> Iterator[AnyRow]:
    is_confirmation = (events.c.operation == "confirm") & events.c.state.in_(_IN_EFFECT)
    query = (
        select(events.c.annotator_id, func.min(events.c.at), func.sum(events.c.active_seconds))
        .add_columns(func.sum(case((is_confirmation, events.c.end - events.c.start))))
        .where(events.c.active_seconds > 0)
        .group_by(_period(events.c.at), events.c.annotator_id)
    )
    with project.read() as connection:
        last = connection.scalar(select(func.max(events.c.number))) or 0
    for first in range(0, last + 1, _EVENTS_PER_READ):
        page = events.c.number.between(first, first + _EVENTS_PER_READ - 1)
        with project.read() as connection:
            rows = connection.execute(query.where(page)).all()
        yield from rows
